"""Every fact in one onboarding message, whichever question it answers."""

import re
from dataclasses import dataclass, field
from typing import Any

from platewise.domain.food.terms import FoodTerms
from platewise.domain.people import typed
from platewise.domain.people.onboarding import BODY_FIELDS, Ask, Onboarding
from platewise.domain.people.schedule import SLOTS
from platewise.language.food.allergies import read_allergies
from platewise.language.food.diet import read_diet
from platewise.language.person import fitness, kitchen
from platewise.language.person.body import BodyFacts, read_body
from platewise.language.person.health import read_health
from platewise.language.person.mealtimes import read_meals
from platewise.language.person.supplements import find_supplements, read_supplements
from platewise.language.person.water import read_water
from platewise.language.safety import flags_eating_disorder
from platewise.language.text.short_replies import (
    clauses,
    is_question,
    read_correction,
    sentences,
    tidy,
)
from platewise.language.values.zones import read_zone
from platewise.services.chat.onboarding.questions import body_wanted

Fields = dict[str, Any]

_MEDICAL = r"(?:conditions?|medic\w+|meds|health|illness\w*|diagnos\w+|disease|tablets|prescri\w+)"
_WELL = (
    rf"\b(?:no|not|dont|without)\b (?:\w+ ){{0,3}}{_MEDICAL}\b|\b{_MEDICAL}:? (?:none|no)\b|"
    r"\b(?:im|am|otherwise|perfectly|and) healthy\b(?! eat| food| meal)|in good health"
)
_WELL_IF_ASKED = (
    r"^(?:no\W+)?(?:healthy|(?:im |all )+(?:good|fine|clear)|nothing else|thats (?:all|it))\b"
)
_NO_ALLERGY = (
    r"\bno (?:(?:\w+ )?(?:restrictions|diet|intolerances),? (?:or|and no) )?"
    r"(?:other |more |known )?(?:food )?allergies\b(?! except| but| apart| other| bes)"
)
_EATS_ANYTHING = r"\b(?:i|we|ill) eat (?:every|any)thing\b|\bomnivore\b|\bno special diet\b"
_ABOUT_THE_BODY = (
    r"\b(?:weigh\w*|age|years? old|yo|height|tall|goal|lose|gain|maintain|bulk|muscle|male|female|"
    r"woman|man|sex|im (?:actually )?\d|am \d)|(?:actually|sorry|meant|correction).*\d ?(?:kg|"
    r"lb|cm|st)"
)
_UNITS = {"age": (1.0,), "weight_kg": (1.0, typed.KG_A_POUND), "height_cm": (1.0, 100.0)}


@dataclass
class Heard:
    fields: Fields = field(default_factory=dict)
    doubts: list[Ask] = field(default_factory=list)
    denied: list[str] = field(default_factory=list)  # stored allergens and conditions
    queries: list[str] = field(default_factory=list)  # what a reader wants cleared up
    question: str = ""  # the person's own
    well: bool = False  # said outright that there is nothing (more) to tell of their health


def split_question(text: str) -> tuple[str, str]:
    """What a message states, and what it asks."""
    stated, asked = [], []
    for sentence in sentences(text):
        parts = re.split(r"(?<=,) |(?= - )| (?=but )", sentence)
        first = next((n for n, part in enumerate(parts) if is_question(part)), None)
        if first is None:
            first = 0 if is_question(sentence) else len(parts)
        stated.append(" ".join(parts[:first]))
        asked.append(" ".join(parts[first:]))
    question = " ".join(filter(None, asked))
    return " ".join(filter(None, stated)) if question else text, question


def hear(text: str, state: Onboarding, terms: FoodTerms, ask: Ask | None) -> Heard:
    """`ask` is the question that the message replies to, or None to take only plain statements."""
    stated, question = split_question(text)
    heard = Heard(question=question)
    if corrected := _correction(stated, state):
        heard.fields, stated, ask = corrected, "", None
    # In "7 not 8", the 8 is no fact.
    stated = re.sub(r"(?<=\w),? (?:not|instead of) \d[\d.,:]*\w*", "", stated)
    if stated:
        heard.fields |= _everyday(stated, state, ask)
        _body(heard, stated, state, ask)
    _health(heard, text, state, ask == "health" and bool(stated))
    _diet(heard, text, stated, state, terms, ask == "diet" and bool(stated))
    return heard


def _everyday(text: str, state: Onboarding, ask: Ask | None) -> Fields:
    known = state.answers
    slots = tuple(known.get("meal_slots", SLOTS[:4]))
    found = {
        **fitness.read_fitness(text, asked=ask == "fitness"),
        **fitness.read_equipment(text, asked=ask == "kit"),
        **fitness.read_injuries(text, asked=ask == "kit"),
        **kitchen.read_targets(text, asked=ask == "targets"),
        **kitchen.read_budget(text, asked=ask == "targets"),
        **kitchen.read_household(text, asked=ask == "targets"),
        **kitchen.read_cooking(text),
        **read_meals(text, slots, asked=ask == "meals"),
        **fitness.read_workouts(text, asked=ask == "workouts"),
        **read_water(text, asked=ask == "water"),
        **read_supplements(text, asked=ask == "supplements"),
    }
    no_zone = "meals" in state.answered and known.get("time_zone", "UTC") == "UTC"
    late = no_zone and len(text.split()) < 4
    if zone := read_zone(text, asked=ask == "meals" or late):
        found["time_zone"] = zone
    # The next message often finishes the last answer: "Mon and Thu", then "7am".
    previous = state.answered[-1] if state.answered and not found else None
    if previous == "workouts" and re.search(r"\d ?[ap]m|\d:\d\d|morning|evening|min", text.lower()):
        return fitness.read_workouts(text)
    return fitness.read_fitness(text) if previous == "fitness" and len(text.split()) < 3 else found


def _correction(text: str, state: Onboarding) -> Fields:
    """The number that "68 not 86" or "I meant 68" is about."""
    numbers = read_correction(text)
    if numbers is None or len(re.findall(r"\d+(?:[.,]\d+)?", text)) > 2:
        return {}
    right, wrong = numbers
    held = [(name, unit) for name, units in _UNITS.items() for unit in units]
    held += [("calorie_target", 1.0), ("protein_target", 1.0), ("weekly_budget", 1.0)]
    gaps = sorted(
        (abs((wrong or right) * unit / state.answers[name] - 1), name, unit)
        for name, unit in held
        if state.answers.get(name)
    )
    # With no wrong number to go by, only a single near value will do.
    near = [gap for gap in gaps if gap[0] < (0.005 if wrong else 0.3)]
    if len({name for _, name, _ in near}) != 1 or not (wrong or state.current_state <= 3):
        return {}
    _, name, unit = near[0]
    return {name: round(right * unit, 1)}


def _body(heard: Heard, text: str, state: Onboarding, ask: Ask | None) -> None:
    names = (*BODY_FIELDS, "goal_weight_kg")
    wanted = body_wanted(state) if ask == "body" else []
    if alone := _lone_answer(tidy(text), wanted):
        heard.fields |= alone
        return
    earlier: Fields = {name: state.answers.get(name) for name in names}
    facts = read_body(text, BodyFacts(**earlier))
    found = {name: value for name in names if (value := getattr(facts, name)) is not None}
    plainly = len(found) > 2 or re.search(_ABOUT_THE_BODY, tidy(text))
    if ask == "body" or plainly or (state.missing_body and not heard.fields and ask):
        heard.fields |= found
    if ask == "body" and facts.question and re.search(r"\d", text):
        heard.queries.append(facts.question)


def _lone_answer(plain: str, wanted: list[str]) -> Fields:
    """A bare number is whichever figure is still wanted, if only one could be that."""
    if "sex" in wanted and re.fullmatch(
        r"(?:id )?(?:prefer|rather) not(?: to)?(?: say)?\W*", plain
    ):
        return {"sex": "unspecified"} if wanted[0] == "sex" else {}
    found = re.fullmatch(r"(?:im |about |around )*(\d+(?:[.,]\d+)?)\W*", plain)
    if not found:
        return {}
    value = float(found[1].replace(",", "."))
    fits = {
        "age": 10 <= value <= 110 and value.is_integer(),
        "height_cm": 120 <= value <= 230 or 1.2 <= value <= 2.3,
        "weight_kg": 30 <= value <= 110,  # more than that could be pounds
    }
    return next(({name: value} for name in wanted if fits.get(name)), {})


def _health(heard: Heard, text: str, state: Onboarding, asked: bool) -> None:
    facts, plain = read_health(text), tidy(text)
    conditions = [*facts.conditions, *(["eating_disorder"] if flags_eating_disorder(text) else [])]
    medicines = [name for name in facts.medicines if not find_supplements(name)]
    medical = [part for part in sentences(text) if re.search(rf"\b{_MEDICAL}\b", part.lower())]
    only_health = asked and not heard.fields
    heard.well = bool(re.search(_WELL, plain)) or (
        asked and not heard.fields and (facts.none or bool(re.search(_WELL_IF_ASKED, plain)))
    )
    if conditions or heard.well or (asked and medicines):
        heard.fields["health"] = conditions
    if medicines:
        heard.fields["medicines"] = medicines
    if facts.trimester:
        heard.fields["trimester"] = facts.trimester
    unknown = not heard.fields and re.match(r"(?:yes\W+)?(?:i have|ive|i take|im on) (?!no)", plain)
    if only_health:
        unclear = facts.unclear or bool(unknown and not re.search(r"allerg|intoleran", plain))
    else:
        unclear = any(read_health(part).unclear for part in medical if not is_question(part))
    if unclear:
        heard.doubts.append("health")
    for clause in clauses(plain):
        affirmed, denials = re.subn(r"\b(?:not|no longer|dont|do not|never) ", "", clause)
        stored = set(state.listed("health")) - set(conditions)
        if denials and stored:
            heard.denied += stored.intersection(read_health(affirmed).conditions)


def _diet(
    heard: Heard, text: str, stated: str, state: Onboarding, terms: FoodTerms, asked: bool
) -> None:
    plain = tidy(text)
    # "No equipment" answers another question, and says nothing of allergies.
    asked = asked and (not heard.fields or bool(re.search(r"allerg|intoleran|\beat\b", plain)))
    allergies, facts = read_allergies(text, terms), read_diet(stated, terms, asked=asked)
    allergens, dislikes = [*allergies.allergens, *facts.allergens], list(facts.avoid_ingredients)
    unclear = allergies.unclear and bool(stated or re.search(r"\b(?:im|my|am|have)\b", plain))
    only_allergies = asked and ("diet" in state.doubts or "diet_type" in state.answers)
    opinion = r"\b(?:like|hate|dislike|fan|prefer|stand|keen|no|not|allerg\w+|intoleran\w+)\b"
    if only_allergies and not allergens and not facts.diet_type and not re.search(opinion, plain):
        named = read_allergies(f"I am allergic to {stated}", terms)
        if named.allergens:
            allergens, dislikes, unclear = list(named.allergens), [], named.unclear
    elif asked and not facts.understood and (allergens or facts.no_allergies):
        unclear = unclear or not re.search(_NO_ALLERGY, plain)
    if re.fullmatch(rf"(?:i have )?{_NO_ALLERGY}\W*", plain):
        unclear = False
    # Once an allergy is in doubt, "I eat everything" does not take it back.
    implied = asked and "diet" not in state.doubts
    none = re.search(_NO_ALLERGY, plain) or (facts.no_allergies and (implied or "allerg" in plain))
    if allergens or (none and not unclear):
        heard.fields["allergens"] = allergens
    if unclear:
        heard.doubts.append("diet")
    if facts.diet_type:
        heard.fields["diet_type"] = facts.diet_type
    elif "diet_type" not in state.answers and re.search(_EATS_ANYTHING, tidy(stated)):
        heard.fields["diet_type"] = "omnivore"
    if dislikes:
        heard.fields["avoid_ingredients"] = dislikes
    if facts.lactose_intolerant:
        heard.fields["health"] = [*heard.fields.get("health", ()), "lactose_intolerance"]
    stored = set(state.listed("allergens")) - set(allergens)
    heard.denied += [term for term in allergies.denied if term in stored]
