"""The normaliser and tokeniser for messages, and patterns for the words that they give."""

import re
from functools import lru_cache

from platewise.language.text.digits import with_digits
from platewise.language.text.phrases import Speller, unaccented

SLOT = "(breakfast|lunch|dinner|snack)s?"
WEEKDAY = "(mon|tues|wednes|thurs|fri|satur|sun)days?"
N = r"\d+(?:\.\d+)?"
KCAL = "(?:kcals?|cals?|calories?|kilocalories)"

_SPELLER = Speller(
    """breakfast lunch dinner snack today tonight tomorrow yesterday monday tuesday wednesday
    thursday friday saturday sunday weekend morning calories protein carbs recipe ingredients
    shopping groceries grocery pantry workout exercise training schedule progress water glasses
    weight weighed target cheaper quicker healthier delete remove change replace planned
    remaining budget allergy allergic allergies creatine supplement supplements actually
    reminders minutes drank squats deadlift vegetarian thanks options profile unlock please
    something instead doing bench litres bottle bottles kilos pounds month""".split(),  # noqa: SIM905
    known="""what: wat wht wut waht whta; whats: wats whts wahts whatz wuts; how: hw hwo;
    you: u ya; are: r; for: fr fro; the: teh; and: nd adn n; please: pls plz plse;
    tomorrow: tmrw tmr tmrow tomoz tomorow tommorow tommorrow tomoro 2moro 2morrow tomorrows tmw
    tmrws tmoro tomo; today: tdy 2day todays; tonight: tonite tonites 2nite tonights tnite;
    yesterday: yday yesterdays yest; night: nite nigt; something: somthing sumthing smth;
    breakfast: brekkie brekky bfast brekfast breakfst brekkfast; dinner: din diner dinr supper dins;
    lunch: luch lunh lnch brunch; calories: calores calroies calries; protein: protien protine;
    monday: mon; tuesday: tue tues teusday; wednesday: wed weds wensday wednsday wendsday;
    thursday: thu thur thurs thrusday; friday: fri; recipe: recipie reciepe receipe recepie;
    water: watr h2o wter; weight: wieght weigth wt; swap: swop swpa sawp swp; plan: paln pln;
    list: lsit lst; fibre: fiber; litres: liters ltrs; litre: liter ltr; favourite: favorite fave;
    favourites: favorites faves; had: hda; have: hav hv; ate: eated aet; week: wk weeek wek;
    thanks: thx thanx ty thnx tnx; much: mcuh mch; many: mnay; left: lfet; next: nxt nex;
    make: mkae mak; with: wiht wth w; show: shwo; need: nede ned; buy: byu; eggs: egs""",
    real="""launch winner sinner planed plane planet planner raining trailing mourning remote
    calorie ingredient exercises workouts reminder targets weights weigher eight option grocer
    reaming retaining regaining remainder remainders creative creating creatinine changed
    replaced deleted removed scheduled minute glassed weekends mornings mondays tuesdays
    wednesdays thursdays fridays saturdays sundays breakfasts proteins recipes deadlifts
    shipping chopping stopping hopping healthy exercised draining straining vegetarians crabs
    reminding reminded panty dingo waiter""",
)
_JOINED = {
    "what is": "whats", "what s": "whats", "i am": "im", "do not": "dont", "did not": "didnt",
    "i have got": "ive got", "have not": "havent", "can not": "cant", "cannot": "cant",
    "work out": "workout", "work outs": "workouts", "gonna": "going to", "wanna": "want to",
    "i will": "ill", "i would": "id", "how is": "hows", "when is": "whens", "it is": "its",
    "last nights": "last night", "this mornings": "this morning",
    "evening meal": "dinner", "main meal": "dinner", "midday meal": "lunch",
    "lunch and tea": "lunch and dinner",
    "for tea": "for dinner", "weigh in": "weighin", "w/": "with",
    "that is": "thats", "weighed in": "weighed", "i have had": "ive had", "fl oz": "floz",
    "i have eaten": "ive eaten", "gimme": "give me", "will not": "wont",
    "comma": ",", "full stop": ".", "question mark": "?",
}  # fmt: skip
_TO_JOIN = re.compile(rf"(?<!\S)(?:{'|'.join(_JOINED)})(?!\S)")
_DAY = rf"(?:{WEEKDAY}|today|tonight|tomorrow)"
_MEAL = rf"(?:{SLOT}|tea|night|morning|evening|afternoon|meals?|workout|session)"
# Words that name a day or a meal only beside another such word.
_BY_NEIGHBOUR = (
    (rf"\b(?P<lead>(?:on|for|to|til+|until|this|next|{SLOT}|{WEEKDAY}(?: and| or| ,)?) )"
     r"(?P<day>sat|sun)s?\b(?! (?:down|fat|dried))", r"\g<lead>\g<day>_day"),
    (rf"\b(?P<day>sat|sun)s?(?= (?:{_MEAL}|(?:and |or )?sun)\b)", r"\g<day>_day"),
    (r"\b(?P<lead>sat_day (?:and |or |, )?)sun\b", r"\g<lead>sun_day"),
    (r"sat_day", "saturday"),
    (r"sun_day", "sunday"),
    (rf"\b(?P<lead>{_DAY} |(?:swap|skip|change|lock|(?:had|ate|eaten) (?:my|me|our)) )tea\b",
     r"\g<lead>dinner"),
    (rf"(?<!of )(?<!a )\btea(?= (?:on |for )?(?:tonight|tomorrow|{WEEKDAY})\b)", "dinner"),
)  # fmt: skip
_TOKEN = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{2,4})?(?![\d/])|\d+(?:[.:]\d+)?(?:st|nd|rd|th)?\b|w/|\w+|"
    r"[,.@$£€₹%?]|[\u2600-\u27bf\U0001f300-\U0001faff]"
)


def _folded(text: str) -> str:
    """Lower case, with no accents or apostrophes, and every number in digits."""
    text = re.sub(r"(?i)\bon (\d\d?)/(\d\d?)\b(?! (?:of|an?|cup))", r"on \1|\2", text)  # a date
    text = re.sub(
        r"\b\d\d?(?:/\d\d?)+/(?:\d|1\d)\b", lambda reps: reps[0].replace("/", " , "), text
    )
    said = unaccented(with_digits(text.replace("×", "x")))
    said = re.sub(r"\d{8,}", "9" * 7, said)  # still too much for any field, but finite
    said = re.sub(r"\b([4-6]) ?' ?(?=\d)", r"\1 ft ", said)  # a height
    said = re.sub(r"\b(mon|tue|wed|thur?|fri)'s\b", r"\1", said)
    said = re.sub(r"(day|week|breakfast|lunch|dinner|ning|night)'s\b", r"\1", said).replace("'", "")
    return re.sub(r"(?<=\d)\|(?=\d)", "/", said)


@lru_cache(maxsize=256)
def words_of(text: str) -> tuple[str, ...]:
    """Words with typos and shorthand mended. A comma, a stop and a question mark are words."""
    said = re.sub(r"(?<=\d)(?=(?!(?:st|nd|rd|th)\b|day|nite|mor)[a-z])(?<!h2)", " ", _folded(text))
    said = re.sub(r"\b(\d\d?)st(?= ?\d)|\b([1-9]?[02-9]|11)st\b", r"\1\2 st ", said)
    said = re.sub(r"(?<![a-z])(x|rpe|rir)(?=\d)", r"\1 ", said).replace("w/o", "without")
    said = re.sub(r"\b(mon|tue|wed|thu|fri|sat)([a-z]*) ?- ?(?=tue|wed|thu|fri|sat|sun)",
                  r"\1\2 to ", re.sub(r"[&+]", " and ", said))  # fmt: skip
    said = re.sub(r"\b([ap])\.m\.?", r"\1m", re.sub(r"[;()]| - |:(?!\d)", ",", said))
    said = _SPELLER.mend(" ".join(_TOKEN.findall(re.sub(r"[!\n]|\.{2,}", " . ", said))))
    said = re.sub(r"\b(?:u[hm]+|erm?)\b(?: ,)?", "", said)
    said = _TO_JOIN.sub(lambda found: _JOINED[found[0]], " ".join(said.split()))
    said = re.sub(r"\b\d\d? % (?=milk|yog|greek|fat|lean|mince|beef|dark|choc|cottage)", "", said)
    for pattern, meaning in _BY_NEIGHBOUR:
        said = re.sub(pattern, meaning, said)
    return tuple(said.split())
