"""The one form in which requests are matched, and whether they ask, intend or tell."""

import re
import unicodedata
from functools import lru_cache

from platewise.language.text.digits import with_digits
from platewise.language.text.phrases import Phrase, Speller

SLOT = "(breakfast|lunch|dinner|snack)s?"
WEEKDAY = "(mon|tues|wednes|thurs|fri|satur|sun)days?"
DAY = f"({WEEKDAY}|today|tonight|tomorrow|yesterday|weekend)"
N = r"\d+(?:\.\d+)?"
KCAL = "(?:kcals?|cals?|calories?|kilocalories)"
NUTRIENT = f"({KCAL}|protein|carbs?|carbohydrates?|fat|fibre|sodium|salt|macros?|nutrition\\w*)"
WORKOUT = "(workouts?|training|session|gym|leg day|exercises?)"
PRONOUN = Phrase("it|that|this(?! (week|morning|evening|afternoon))|them|those")

_SPELLER = Speller(
    """breakfast lunch dinner snack today tonight tomorrow yesterday monday tuesday wednesday
    thursday friday saturday sunday weekend morning calories protein carbs recipe ingredients
    shopping groceries grocery pantry workout exercise training schedule progress water glasses
    weight weighed target cheaper quicker healthier delete remove change replace planned
    remaining budget allergy allergic allergies creatine supplement supplements actually
    reminders minutes drank squats deadlift vegetarian thanks options profile unlock please
    something instead doing bench litres kilos pounds month""".split(),  # noqa: SIM905
    known="""what: wat wht wut waht whta; whats: wats whts wahts whatz wuts; how: hw hwo;
    you: u ya; are: r; for: fr fro; the: teh; and: nd adn n; please: pls plz plse;
    tomorrow: tmrw tmr tmrow tomoz tomorow tommorow tommorrow tomoro 2moro 2morrow tomorrows;
    today: tdy 2day todays; tonight: tonite tonites 2nite tonights tnite;
    yesterday: yday yesterdays yest;
    breakfast: brekkie brekky bfast brekfast breakfst brekkfast; dinner: diner dinr supper dins;
    lunch: luch lunh lnch brunch; calories: calores calroies calries; protein: protien protine;
    monday: mon; tuesday: tue tues teusday; wednesday: wed weds wensday wednsday wendsday;
    thursday: thu thur thurs thrusday; friday: fri; recipe: recipie reciepe receipe recepie;
    water: watr h2o wter; weight: wieght weigth wt; swap: swop swpa sawp swp; plan: paln pln;
    list: lsit lst; fibre: fiber; litres: liters ltrs; litre: liter ltr; favourite: favorite fave;
    favourites: favorites faves; had: hda; have: hav hv; ate: eated aet; week: wk weeek wek;
    thanks: thx thanx ty thnx tnx; much: mcuh mch; many: mnay; left: lfet; next: nxt nex;
    make: mkae mak; with: wiht wth; show: shwo; need: nede ned; buy: byu; eggs: egs; going: gona""",
    real="""launch winner sinner planed plane planet planner raining trailing mourning remote
    calorie ingredient exercises workouts reminder targets weights weigher eight option grocer
    reaming retaining regaining remainder remainders creative creating creatinine changed
    replaced deleted removed scheduled minute glassed weekends mornings mondays tuesdays
    wednesdays thursdays fridays saturdays sundays breakfasts proteins recipes deadlifts
    shipping chopping stopping hopping healthy exercised draining straining vegetarians crabs
    panty dingo waiter""",
)
_JOINED = {
    "what is": "whats", "what s": "whats", "i am": "im", "do not": "dont", "did not": "didnt",
    "i have got": "ive got", "have not": "havent", "can not": "cant", "cannot": "cant",
    "work out": "workout", "work outs": "workouts", "gonna": "going to", "wanna": "want to",
    "i will": "ill", "i would": "id", "how is": "hows", "when is": "whens", "it is": "its",
    "evening meal": "dinner", "for tea": "for dinner", "weigh in": "weighin", "w/": "with",
    "that is": "thats", "weighed in": "weighed", "on sat": "on saturday", "on sun": "on sunday",
    "i have had": "ive had", "i have eaten": "ive eaten", "fl oz": "floz", "gimme": "give me",
}  # fmt: skip
_TO_JOIN = re.compile(rf"(?<!\S)(?:{'|'.join(_JOINED)})(?!\S)")
_TOKEN = re.compile(r"\d{4}-\d\d-\d\d|\d+(?:[.:]\d+)?(?:st|nd|rd|th)?\b|w/|\w+|[,@$£€%?]")
_OPENING = Phrase(
    r"^((hi|hey|hello|yo|ok|okay|so|and|also|then|now(?! \d)|well|um+|hm+|oh|right|alright|btw|"
    r"fyi|coach|platewise|please|quick question|by the way|good morning|thanks|thank you|great|"
    r"cool|kindly|plus|ugh|lol|but|yes|yeah|sure|,) )+(?=\S)\S+"
)
_SECOND_THOUGHT = re.compile(r"(?:(?:actually|sorry|wait|oops|no|,) )+")
_BIDDING = re.compile(
    r"(?:(?:can|could|would|will) (?:you|we)(?: please| just| maybe)?|lets|go ahead and|help me|"
    r"(?:id like|i want|i need|id love) you to|(?:id like|i want|i need|i wish|id love) to"
    r"(?= (?:change|swap|switch|move|log|add|set|update|see|know|plan|remove|delete|record|skip|"
    r"lock|undo|replace|check|track|make|reschedule|turn|stop|raise|lower|increase|reduce)\b)) "
)
_QUESTION = Phrase(
    r"^(whats?|whens?|wheres?|why|hows?|which|who|whos|is|are|am i|does|do (i|you|we)|any|"
    r"(did|have|had|was|will|would|can|could|may|must) (i|we|my|it|that|there)(?! (planned|usual|"
    r"breakfast|lunch|dinner|snack|workout))|should|shall|tell me|explain|i wonder|wondering|"
    r"(would|will) \w+ing|has my)"
)
_INTENTION = Phrase(
    r"going to|about to|(planning|plan|hoping|hope|want|need|tempted|intend|like|love) to",
    r"ill|might|may|maybe|thinking|considering|craving|fancy|planning on|later|tomorrow",
    r"if i|suppose|imagine|wish|would|should|could|will|almost|nearly(?= (ate|had))|usually|"
    r"normally|always|often|every (day|morning|night)|used to|i want|i feel like|next week",
    r"(goal|aim|target|max|record|pr|pb)( \w+){0,2} is|aiming|trying to|^i can",
    r"(have|got|had) to|supposed to|meant to|remind me",
)
LONG_AGO = Phrase(r"last (week|month|year|summer|winter)|(weeks?|months?|years?) ago|when i was",
                  r"in (19|20)\d\d(?! (kcal|cal\w*|ml|g))")  # fmt: skip
HEARSAY = Phrase(r"(?<!i )said|says|told|tells|thinks|recommends|heard|read that|apparently")
_DENIAL = Phrase(
    r"(didnt|havent|dont|never|not|wont|cant|couldnt)( yet| actually| really| ever| even)? "
    r"(eat|ate|eaten|have|had|drink|drank|drunk|do|did|done|log|train\w*|workout|go|weigh\w*|"
    r"delete|remove|change|swap|move|tick|skip|undo|plan|make|record|add|buy|bought|run|walk)"
)
_SOMEONE_ELSE = Phrase(
    r"^(my (\w+ )?(wife|husband|partner|\w*friend|son|daughter|kids?|dog|cat|mum|mom|dad|brother|"
    r"sister|boss|\w*mate|baby|colleague)|he|she|they|someone|you)(?! and i)",
    r"^((the|our|my|his|her) \w+|every(1|one|body)|nobody) (had|ate|drank|ran|did)",
)
_BY_NAME = re.compile(
    rf"(?!(?i:{DAY}|{SLOT}|\w+ly|just|also|already|then|and|but|so|have|ive|we|weve|oops|sorry|ok|"
    r"okay|yes|yeah|well|now|earlier|still|both|hey|hi|plus|again|morning|me|log|um|oh)\b)"
    r"[A-Z][a-z]+ (?:had|ate|drank)\b"
)


@lru_cache(maxsize=256)
def _read(text: str) -> tuple[str, bool]:
    letters = unicodedata.normalize("NFKD", with_digits(text.replace("×", "x")))
    said = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    said = re.sub(r"\d{8,}", "9" * 7, said)  # still too much for any field, but finite
    said = re.sub(r"(day|week|breakfast|lunch|dinner|night)'s\b", r"\1", said).replace("'", "")
    said = re.sub(r"(?<=\d)(?=(?!(?:st|nd|rd|th)\b|day|nite|mor)[a-z])(?<!h2)", " ", said)
    said = re.sub(r"\b(\d\d?)st(?= ?\d)|\b([1-9]?[02-9]|11)st\b", r"\1\2 st ", said)
    said = re.sub(r"(?<![a-z])x(?=\d)", "x ", said).replace("&", " and ").replace("+", " and ")
    said = _SPELLER.mend(" ".join(_TOKEN.findall(re.sub(r"[;(]| - ", ",", said))))
    said = re.sub(r"(?<=\S) (?:u[hm]+|erm?)\b(?: ,)?", "", said)
    said = _TO_JOIN.sub(lambda found: _JOINED[found[0]], said)
    marked = said.endswith("?")
    said = " ".join(said.replace("?", " ").split()).strip(" ,")
    if opening := _OPENING.pattern.match(said):
        said = said[opening[0].rindex(" ") + 1 :]
    if (second := _SECOND_THOUGHT.match(said)) and _QUESTION.occurs(said[second.end() :]):
        said = said[second.end() :]
    if bidding := _BIDDING.match(said):
        said, marked = said[bidding.end() :], False
    said = re.sub(r"(?: ,)?(?: (?:please|thanks|thank you|for me|lol|haha|btw|tbh))+$", "", said)
    return said, marked or _QUESTION.occurs(said)


def form(text: str) -> str:
    """Lower case, with digits, typos mended, commas as words, and no politeness at either end."""
    return _read(text)[0]


def asks(text: str) -> bool:
    """Whether it is a question. "Could you swap it?" is a request."""
    return _read(text)[1]


def denies(text: str) -> bool:
    return _DENIAL.occurs(form(text))


def reports(text: str) -> bool:
    """Whether it could tell of what the speaker did: no question, plan, habit or denial."""
    said = form(text)
    unreal = (_INTENTION, _SOMEONE_ELSE, LONG_AGO)
    # "Down from 80 last week" dates only the comparison.
    said = re.sub(r"\b(?:from|than|since|as) (?:\S+ ){0,3}last \w+", "", said)
    if _BY_NAME.match(text) and _BY_NAME.match(said.capitalize()):
        return False
    return not (asks(text) or denies(text) or any(phrase.occurs(said) for phrase in unreal))
