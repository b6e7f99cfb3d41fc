"""A person's goal and sex. A goal that is not named outright is left to the classifier."""

import re
from collections.abc import Mapping

from platewise.domain.people.profile import Goal, Sex
from platewise.language.text.phrases import Occurrence, Phrase, Speller

GOAL_FACTS: dict[str, Goal] = {
    "goal_lose": "lose", "goal_maintain": "maintain", "goal_gain": "gain",
}  # fmt: skip
SPELLER = Speller(
    """weight weigh height female woman maintain maintenance muscle muscles pounds kilos kilograms
    stone years inches metres meters centimetres centimeters
    losing bulking""".split(),  # noqa: SIM905
    known="lose: loose loos lsoe; losing: loosing; weight: wieght weigt wight wt wgt waight;"
    "weigh: wiegh wieigh; height: hieght heigth hight ht; muscle: muscel mucle musle mussle;"
    "female: femal femle femail; maintain: maintane mantain; gain: gian; build: biuld bulid; "
    "foot: fot; woman: wman; male: mael mlae mail; years: yeras yers; feet: feat; tall: tal",
    real="women mountain mountains maintains maintained centimetre centimeter kilogram",
)

_GOALS: dict[Goal, Phrase] = {
    "lose": Phrase(
        r"(lose|losing)(?! (my |any |more )?(muscle|strength|gains|motivation|track|hope))",
        r"(weight|fat) ?loss|(cut|cutting)(?! (out|back|down on|carbs|sugar))",
        r"shed|slim(ming|mer)?|leaner|lighter|thinner|shred\w*|lean (out|down)|get (lean|down)",
        r"(drop|shift|burn|reduce|get rid of) ~ (\d|weight|fat|pounds|kilos|belly|gut)",
        r"(get|take) (\w+ ){0,3}(weight|pounds|kilos) off|reduce(?= ?[,.]|$)",
    ),
    "gain": Phrase(
        r"(gain|gaining)(?! (confidence|energy|strength|fitness|stamina|flexibility|endurance))",
        r"bulk\w*|(build|building|add|more) ~ (muscles?|mass)|hypertrophy|hard ?gainer",
        r"(put|pack) on ~ (\d|weight|muscles?|mass|size)|get (\w+ )?(big|bigger|jacked|swole)",
    ),
    "maintain": Phrase(
        r"maint(ain\w*|enance)(?! (my )?(muscle|strength))|recomp\w*|no weight change",
        r"(stay|keep) ~ (same|weight(?! off)|at \d)(?<!ing weight)",
        r"(dont|not|neither) ~ lose ~ n?or (to )?gain",
        r"(happy|fine) (with|at) ~ (weight|size)|(only|just) keep it off",
    ),
}
_UNWANTED = Phrase(
    r"(dont|not|never|no|without|stop|avoid|instead of|rather than|done|finished|tired of|"
    r"sick of|scared of|afraid of|no longer|wont)( (really|want|wanting|need|trying|looking|to|"
    r"interested|in|a|the|here|be|get|look|too|care|about|desire|interest|plan|on|with|my|"
    r"for|lose|weight|n?or)){0,6} ?$",
    r"(keep|kept|been|was|tend to|always|easily|used to|after( a| my)?)( \w+ly)? ?$",
)
_ONLY_FIGURES = re.compile(
    r"[\d\W]|\b(?:i|im|am|an?|and|age|years?|old|yo|(?:fe)?male|(?:wo)?man|[fmx]|tall|height|"
    r"weigh\w*|"
    r"about|cm|kgs?|kilos?|ft|feet|foot|in|inch(?:es)?|lbs?|pounds|st|stone)\b"
)
_TONING = Phrase(r"ton(e|ed|ing)|firm up")


def _wanted(mention: Occurrence) -> bool:
    another = mention.of_another and re.search(r"\b(wants|needs|is)\b", mention.before)
    return not another and not _UNWANTED.occurs(mention.before)


def is_only_figures(said: str) -> bool:
    """Then the classifier would guess a goal from the weight."""
    return not _ONLY_FIGURES.sub("", said).strip()


def goals_in(said: str, chances: Mapping[str, float]) -> set[Goal]:
    """The goals that a text in plain form asks for. More than one means that it is torn."""
    named = [(m, goal) for goal, phrase in _GOALS.items() for m in phrase.mentions(said)]
    found = sorted((m.start, goal) for m, goal in named if _wanted(m))
    goals = {goal for _, goal in found}
    if not goals and is_only_figures(said):
        return set()
    if not goals:
        refused = {goal for mention, goal in named if mention.denied}
        open_ = [fact for fact, goal in GOAL_FACTS.items() if goal not in refused]
        best = max(open_ or GOAL_FACTS, key=lambda fact: chances.get(fact, 0))
        toning: set[Goal] = {"maintain"} if any(map(_wanted, _TONING.mentions(said))) else set()
        return {GOAL_FACTS[best]} if chances.get(best, 0) >= 0.5 else toning
    between = said[found[0][0] : found[-1][0]]
    if re.search(r"\b(?:actually|meant?|wait|instead|now|mainly|mostly)\b", between):
        return {found[-1][1]}
    if re.search(r"\b(?:then|later|eventually|first)\b", between) or "mainly" in said:
        return {found[0][1]}
    if len(goals) == 1 or re.search(r"\bor\b", between):
        return goals
    # Less fat and more muscle at once is done at maintenance; losing weight is a deficit.
    slims = "maintain" not in goals and re.search(r"los(e|ing) (\w+ ){0,3}(weight|\d)", said)
    return {"lose" if slims else "maintain"}


_SEXES: dict[Sex, Phrase] = {
    "female": Phrase(
        r"female|woman|women|lady|girl|gal|fem|f|afab|she her|widow|nonna|granny|nana|housewife|"
        r"mama|lass",
    ),
    "male": Phrase(
        r"male|(?<!oh )(?<!hey )(?<!thanks )man|guy|(?<!hey )dude|bloke|boy|lad|gentleman|gent|"
        r"fella|fellow|chap|widower|nonno|m|amab|he him",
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
