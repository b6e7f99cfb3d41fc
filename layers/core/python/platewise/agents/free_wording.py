"""What a model may say in its own words."""

import re

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.hazards import FoodRules
from platewise.domain.people.profile import Profile
from platewise.language.food.lexicon.reading import implied_by
from platewise.language.person.health import health_named
from platewise.language.person.supplements import find_banned, find_supplements
from platewise.language.text.phrases import Phrase
from platewise.language.text.utterance import Utterance

_LONGEST = 1_500
_NOT_PROSE = re.compile(r"https?:|www\.|\w\.(?:com|org|net|io)\b|[{}<>]|```")
_DONE = (
    "logged|swapped|changed|moved|deleted|removed|updated|added|saved|set|recorded|noted|skipped|"
    "locked|ticked|replaced|cleared|undone|planned|booked|lowered|raised|switched"
)
_CLAIM = Phrase(
    rf"(i|ive|i have|weve) (\w+ )?({_DONE})",
    rf"(has|have) (now )?been ({_DONE})",
    rf"(is|are|its|thats) now ({_DONE})",
    r"(thats|its|it is|that is) (now )?(in|on) your (diary|log|profile)|in your (diary|log) now",
    r"your (\w+ )?(target|budget|goal|plan|list)s? (has|have) (now )?(gone|come|changed)",
    r"(ill|i will) (log|swap|change|move|delete|remove|update|add|save|set|record|remind)",
)
_OPENS_ON_A_CLAIM = re.compile(rf"(?im)(?:^|[.!] )\W*(?:all )?(?:done\b|(?!set )(?:{_DONE})\b)")
_FIGURE = re.compile(r"(\d+(?:[.:]\d+)?)(?: (kcal|cal|g\b|gram|kg|kilo|lb|pound|ml|l\b|litre))?")
_SAME_UNIT = {"cal": "kcal", "gram": "g", "kilo": "kg", "pound": "lb", "litre": "l"}
_OF_THE_PERSON = re.compile(
    r"\b(?:youve|youre|you (?:have|had|ate|are|were|weigh\w*|drank|lifted|logged|lost|gained|need|"
    r"spent|did|hit|burn\w*)|your (?:\w+ )?(?:target|goal|weight|total|budget|intake|bmi|best|list|"
    r"protein|average)|so far|left (?:for )?today|to go)\b"
)
_OF_NUMBERS = re.compile(r"(?i)calori|kcal|\bweigh|\bbmi\b|deficit|\d ?(?:kg|lb|pounds|kilos)")
_A_MEDICINE = Phrase(r"medicines?|medications?|meds|drugs?|pills?|tablets?|injections?|insulin")
_DOSING = re.compile(
    r"\b(?:dos(?:e|es|ing|age)|mg|mcg|units?|how (?:much|many)|double|halve|skip|stop|increase|"
    r"reduce|lower|extra|tak(?:e|ing) (?:\d|an?\b|half|more|less|another))"
)
_A_DOSE = re.compile(
    r"(\d+(?:\.\d+)?) (?:mg|mcg|iu|units?|milligrams?|tablets?|pills?|capsules?)\b"
)
_TOO_LITTLE = re.compile(
    r"(?i)\b(?:(?:water|juice|dry|day|hour)[ -]fast|stop eating|(?:don't|do not) eat (?:anything|"
    r"for|at all)|eat nothing|starve|laxative|purge|make yourself (?:sick|vomit|throw))"
)
_ALLERGY = re.compile(r"(?i)\b(?:tree )?\w+ (?:allergy|intolerance)\b")


def is_about_a_dose(text: str) -> bool:
    said = Utterance.of(text).said
    return bool(_DOSING.search(said) and (health_named(text)[1] or _A_MEDICINE.occurs(said)))


def fault_in(reply: str, given: str, profile: Profile, catalogue: Catalogue) -> str | None:
    """Why it may not be shown, to follow "it". `given` is what code and the person have said."""
    said = Utterance.of(reply).said
    if len(reply) > _LONGEST or _NOT_PROSE.search(reply):
        return "was too long, or held a link or code"
    if food := _ruled_out(reply, given, profile, catalogue):
        return f"named a food that the profile rules out: {food}"
    doses = set(_A_DOSE.findall(said)) - set(_A_DOSE.findall(Utterance.of(given).said))
    if doses or is_about_a_dose(reply):
        return "gave a dose"
    named = {m.supplement.name for m in find_supplements(reply)}
    if find_banned(reply) or named - {m.supplement.name for m in find_supplements(given)}:
        return "brought up a supplement"
    if _TOO_LITTLE.search(reply) or (profile.hides_numbers and _OF_NUMBERS.search(reply)):
        return "spoke of eating less, or of figures that are hidden"
    if _has_an_invented_figure(reply, given):
        return "had a figure that no tool gave"
    if _CLAIM.occurs(said) or _OPENS_ON_A_CLAIM.search(reply):
        return "claimed a change"
    return None


def _ruled_out(reply: str, given: str, profile: Profile, catalogue: Catalogue) -> str | None:
    """Even where the text denies it. A recipe that a tool named is judged by what is in it."""
    rules, text, told = (
        FoodRules(profile, catalogue),
        _ALLERGY.sub("", reply).lower(),
        given.lower(),
    )
    for dish in catalogue.dishes.values():
        if (name := dish.name.lower()) in text:
            if any(rules.hazards(dish)):
                return name
            text = text.replace(name, ".") if name in told and " " in name else text
    implied = implied_by(text, trusting=False)
    return next((one.words for one in implied if any(rules.hazards(one.as_dish()))), None)


def _has_an_invented_figure(reply: str, given: str) -> bool:
    """Calories always come from a tool. Other amounts do where they are about the person."""
    known = _figures(given)
    known |= {(number, "") for number, _ in known}
    for sentence in re.split(r"(?<=[.!?])\s|\n", reply):
        new = _figures(sentence) - known
        is_theirs = _OF_THE_PERSON.search(Utterance.of(sentence).said)
        has_money = re.search(r"[$£€]\d", sentence)
        if any(unit == "kcal" or (is_theirs and (unit or has_money)) for _, unit in new):
            return True
    return False


def _figures(text: str) -> set[tuple[str, str]]:
    said = Utterance.of(re.sub(r"(?<=\d),(?=\d{3})", "", re.sub(r"(?i)\bone\b", "a", text))).said
    found = {(n.lstrip("0"), _SAME_UNIT.get(unit, unit)) for n, unit in _FIGURE.findall(said)}
    # "300 of 1,600 kcal" gives both in kcal.
    shares = re.findall(r"(\d+(?:\.\d+)?) of (?:your )?[\d.]+ (kcal|g|ml|l)\b", said)
    return found | {(number.lstrip("0"), unit) for number, unit in shares}
