"""A person's goal and sex, read from their own words."""

import re

from platewise.domain.people.profile import Goal, Sex
from platewise.language.text.phrases import Occurrence, Phrase, Speller

SPELLER = Speller(
    [
        "weight",
        "weigh",
        "height",
        "female",
        "woman",
        "maintain",
        "maintenance",
        "muscle",
        "muscles",
        "pounds",
        "kilos",
        "kilograms",
        "stone",
        "years",
        "inches",
        "metres",
        "meters",
        "centimetres",
        "centimeters",
        "losing",
        "bulking",
    ],
    known="lose: loose loos lsoe; losing: loosing; weight: wieght weigt wight wt wgt waight;"
    "weigh: wiegh wieigh; height: hieght heigth hight ht; muscle: muscel mucle musle mussle;"
    "female: femal femle femail; maintain: maintane mantain; gain: gian; build: biuld bulid; "
    "foot: fot;"
    "woman: wman; male: mael mlae mail; years: yeras yers; feet: feat; tall: tal",
    real="women mountain mountains maintains maintained centimetre centimeter kilogram",
)

_AMOUNT = (
    r"(\d\S*|weight|fat|pounds|lbs|kilos|kgs?|stones?|inches|belly|gut|tummy|flab|sizes?|timber|"
    r"love handles|muffin top|spare tyre|spare tire|paunch|podge|chub|moobs|dad bod|few)"
)
_GOALS: dict[Goal, Phrase] = {
    "lose": Phrase(
        r"(lose|losing)(?! (my |any |more )?(muscle|strength|gains|motivation|track|hope))",
        r"(drop|dropping|shed|shedding|shift|burn|burning|reduce|lower|decrease|get rid of|melt|"
        r"take off|ditch|"
        rf"shrink|trim|knock off) ~ {_AMOUNT}|to reduce(?! \w+)|"
        r"(become|more|look) (thin|slim|lean)|(get|come) down",
        r"(weight|fat) ?(loss|reduction)|(slim|slimming|trim|lean|leaning) (down|out|up)|size down|"
        r"slimmer",
        r"(cut|cutting)(?! (out|back|down on|carbs|sugar))|shred\w*|deficit|leaner|thinner|lighter",
        r"(get|be|getting) (lean|slim|thin|ripped|skinny|smaller)|(weight|\d\S* \w+) (off|down)|"
        r"slimming",
        r"(belly|gut|tummy|weight|fat) (needs|has|got) to go|pre (baby|pregnancy) (weight|body)|"
        r"fit (back )?in(to)? ~ (dress|jeans|clothes|suit|trousers)|weigh less|less of me|"
        r"(want|need|get) (it|them|that|this) (gone|off)|see my (abs|toes|feet)|flat(ter)? "
        r"(stomach|belly|tummy)|(im|got|gotten) (too|a bit) (fat|heavy|chubby|tubby)",
    ),
    "gain": Phrase(
        r"(gain|gaining)(?! (confidence|energy|strength|fitness|stamina|flexibility|endurance))",
        r"bulk\w*|(build|building|add|adding|grow|more|increase) ~ (muscles?|mass|size)|gains|"
        r"gainz",
        rf"(put|putting|pack|packing|stack|pile|slap) on ~ ({_AMOUNT}|muscles?|mass)|"
        r"put (\w+ ){1,2}on|surplus",
        r"(get|be|getting) (\w+ )?(big|bigger|jacked|swole|huge|heavier|buff|muscular|hench)",
        r"(sick|tired) of being (so |the )?(skinny|scrawny|thin|small)|hard ?gainer|weigh more|"
        r"meat on (my|these) bones|(im|am) too (skinny|thin|scrawny)|mass up|size up",
        r"hypertrophy|muscle (growth|building|mass)|(beef|fill) (up|out)|"
        r"(add|increase) ~ (weight|kg|lbs)",
    ),
    "maintain": Phrase(
        r"maint(ain\w*|enance)(?! (my )?(muscle|strength))|recomp\w*|(weight )?(stable|steady)",
        r"(stay|staying|keep|keeping|remain|hold) ~ (same|where|as i?m|as is|as i am|"
        r"weight(?! off)|this size)(?<!ing weight)",
        r"(happy|fine|ok|okay|content|comfortable) (with|at|where) ~ (weight|size|im|is)",
        r"(stay|remain|hold) (at|around|about) \d\S*|(no|not|dont) ~ change (my |in )?weight|"
        r"no (weight change|change in weight)",
        r"(^|only |just )keep (it|the weight) off|status quo|tick(ing)? over|"
        r"(not|dont want to) (lose|"
        r"gain) any more(?= [.,] (only|just))",
    ),
}
_NEITHER = Phrase(
    r"(dont|not|no|neither) ~ (lose|gain|losing|gaining) (weight )?n?or (to )?(lose|gain)\w*"
)
_TONING = Phrase(r"ton(e|ed|ing)|firm up")
_UNWANTED = Phrase(
    r"(dont|not|never|no|without|stop|avoid|instead of|rather than|done|finished|tired of|"
    r"sick of|scared of|afraid of|no longer|wont)( (really|want|wanting|need|trying|looking|to|"
    r"interested|in|a|the|here|be|get|look|too|care|about|desire|interest|plan|on|with|my|"
    r"for)){0,5} ?$",
    r"(keep|kept|been|was|tend to|always|easily|used to|after( a| my)?)( \w+ly)? ?$",
)
_CHANGE_OF_MIND = Phrase(
    r"actually|i mean|i meant|no wait|scratch that|instead|now|changed my mind"
)
_FIRST = Phrase(r"then|later|eventually|after that|afterwards")
_MAINLY = Phrase(r"mainly|mostly|main|priority|primarily|first")


def _wanted(mention: Occurrence) -> bool:
    struggle = re.search(r"\b(cant|struggl\w+|hard)\b|\bto keep $", mention.before)
    # "Baby weight" and "for my son's wedding" name others without being about them.
    another = Occurrence(mention.text, mention.start, mention.start).of_another and re.search(
        r"\b(wants|needs|is|s?hes?)\b", mention.before
    )
    return not another and bool(struggle or not _UNWANTED.occurs(mention.before))


def goals_in(said: str) -> set[Goal]:
    """The goals that a text in plain form asks for. More than one means that it is torn."""
    if _NEITHER.occurs(said):
        return {"maintain"}
    found = sorted(
        ((m, goal) for goal, phrase in _GOALS.items() for m in phrase.mentions(said) if _wanted(m)),
        key=lambda pair: pair[0].start,
    )
    goals = {goal for _, goal in found}
    if len(goals) < 2:
        return goals or ({"maintain"} if any(map(_wanted, _TONING.mentions(said))) else set())
    between = said[found[0][0].end : found[-1][0].start]
    if main := [goal for mention, goal in found if _MAINLY.occurs(mention.before)]:
        return {main[0]}
    if _CHANGE_OF_MIND.occurs(between):
        return {found[-1][1]}
    if _FIRST.occurs(between):
        return {found[0][1]}
    if re.search(r"\bor\b", between):
        return goals
    if "maintain" in goals and re.search(
        r"recomp|same weight|keep my weight|weight the same|maintain", said
    ):
        return {"maintain"}
    # Less fat and more muscle at once is done at maintenance; losing weight is a deficit.
    if goals == {"lose", "gain"} and re.search(r"\bmuscle", said):
        return {
            "lose" if re.search(r"(lose|losing|drop) (\w+ ){0,3}(weight|\d)", said) else "maintain"
        }
    return goals


_SEXES: dict[Sex, Phrase] = {
    "female": Phrase(
        r"female|woman|women|lady|girl|gal|fem|f|afab|she her|widow|nonna|granny|nana|housewife|"
        r"mama|lass",
    ),
    "male": Phrase(
        r"male|(?<!oh )(?<!hey )(?<!thanks )man|guy|(?<!hey )dude|bloke|boy|lad|gentleman|gent|"
        r"fella|"
        r"chap|widower|nonno|m|amab|he him",
    ),
    "unspecified": Phrase(
        r"non ?binary|enby|nb|genderqueer|gender ?fluid|agender|intersex|unspecified|they them",
        r"(prefer|rather) not (to )?(say|give|share|specify|answer)(?! (my )?(weight|age|height))",
        r"(sex|gender) (, )?(is )?(other|x|private)",
    ),
}


def sexes_in(said: str) -> set[Sex]:
    if born := re.search(
        r"\b(?:born|assigned|biologically|use(?: the)?|go with) (female|male)\b", said
    ):
        return {"female" if born[1] == "female" else "male"}
    found: set[Sex] = set()
    for sex, phrase in _SEXES.items():
        for mention in phrase.mentions(said):
            lead = mention.before
            another = re.search(r"\b(my|our|for a|have an?)( \w+)? $", lead) and "sex" not in lead
            spoken_to = mention.start == 0 and re.match(r"(man|dude|boy|girl) (, )?i", said)
            named = mention.of_another and " " not in mention.words
            if not (mention.denied or another or spoken_to or named):
                found.add(sex)
    return {"unspecified"} if "unspecified" in found else found
