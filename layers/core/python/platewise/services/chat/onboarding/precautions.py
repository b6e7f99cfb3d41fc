"""The health and allergies in an onboarding message. They count wherever they are said."""

import re
from dataclasses import dataclass, field

from platewise.domain.food.foods import ALLERGENS
from platewise.domain.food.terms import FoodTerms
from platewise.domain.people.onboarding import Ask, Onboarding
from platewise.language.food.allergies import read_allergies
from platewise.language.food.diet import read_diet
from platewise.language.food.diet_doubts import WHICH_DIET
from platewise.language.person.health import health_named, read_health
from platewise.language.person.household import of_home_and_visitors
from platewise.language.person.profile_edits import ProfileEdit
from platewise.language.person.statement import STATED, Fields
from platewise.language.person.supplements import find_supplements
from platewise.language.safety import flags_eating_disorder
from platewise.language.text.negations import stretches
from platewise.language.text.short_replies import read_reply, split_question
from platewise.language.text.utterance import Utterance

_MEDICAL = r"(?:conditions?|medic\w+|meds|health|illness\w*|diagnos\w+|disease|tablets|prescri\w+)"
_WELL = re.compile(
    rf"\b(?:no|not|dont|without)\b (?:\w+ ){{0,3}}{_MEDICAL}\b|\b{_MEDICAL} (?:, )?(?:none|no)\b|"
    r"\b(?:im|otherwise|perfectly|and) healthy\b(?! eat| food| meal)|in good health"
)
_NO_ALLERGY = re.compile(
    r"\bno (?:(?:\w+ )?(?:restrictions|diet|intolerances) (?:, )?(?:or|and no) )?"
    r"(?:other |more |known )?(?:food )?allergies\b(?! (?:, )?(?:except|but|apart|other|bes))"
)
_OPINION = re.compile(
    r"\b(?:like|hate|dislike|fan|prefer|stand|keen|no|not|allerg\w+|intoleran\w+)\b"
)
# Only what follows it at once is denied: "I don't take any because of my warfarin" denies none.
_DENIAL = re.compile(
    r"\b(?:not|no longer|dont|never)(?: (?:actually|really|have|had|take|taking|on|an?))* "
    r"(?!any|with|sure|for)(\w+(?: (?!with|because|for)\w+){0,2})"
)
_PLAINLY = 0.9


@dataclass
class Precautions:
    fields: Fields = field(default_factory=dict)  # lists, to be added to those on record
    doubts: list[Ask] = field(default_factory=list)
    denied: list[str] = field(default_factory=list)  # stored allergens and conditions
    well: bool = False  # there is nothing (more) to tell of their health
    other_conditions: tuple[str, ...] = ()  # known, but with no bearing on a plan
    unsure_foods: tuple[str, ...] = ()  # each may be an allergy or a dislike
    of_visitors: tuple[str, ...] = ()  # allergens that are not stored


def hear_precautions(
    message: Utterance, edit: ProfileEdit, state: Onboarding, terms: FoodTerms, ask: Ask | None
) -> Precautions:
    """`edit` is the rest of what the message states, and has the words that are left over."""
    heard, answers = Precautions(), bool(edit.rest.words or edit.aside.words)
    _health(heard, message, edit, state, asked=ask == "health" and answers)
    _allergies(heard, message, edit, state, terms, asked=ask == "diet" and answers)
    return heard


def _health(
    heard: Precautions, message: Utterance, edit: ProfileEdit, state: Onboarding, *, asked: bool
) -> None:
    facts, said = read_health(message.text), message.said
    conditions = [*facts.conditions, *["eating_disorder"] * flags_eating_disorder(message.text)]
    medicines = [name for name in facts.medicines if not find_supplements(name)]
    told = bool(conditions or medicines or facts.others)
    has, has_none = (edit.chances.get(fact, 0) for fact in ("condition", "condition_none"))
    denies = facts.none or (has_none >= STATED and has < STATED)
    heard.well = bool(_WELL.search(said)) or (asked and (denies or bool(facts.others)))
    heard.other_conditions = facts.others if asked or has >= STATED else ()
    if conditions or heard.well or (asked and medicines):
        heard.fields["health"] = conditions
    if medicines:
        heard.fields["medicines"] = medicines
    if facts.trimester:
        heard.fields["trimester"] = facts.trimester
    if asked:
        elsewhere = edit.fields or re.search(r"allerg|intoleran|co?eliac", said)
        owns = has >= STATED or re.match(r"(?:yes\W+)?(?:i have|ive|i take|im on) (?!no)", said)
        unclear = facts.unclear or bool(owns and not (told or heard.well or elsewhere))
    else:
        stated = split_question(message)[0]
        medical = (
            p.text for p in stated.pieces if re.search(rf"\b{_MEDICAL}\b", " ".join(p.words))
        )
        unclear = facts.unclear and any(read_health(text).unclear for text in medical)
    if unclear:
        heard.doubts.append("health")
    stored = set(state.listed("health")) - set(conditions)
    for stretch in stretches(said) if stored else ():
        if denial := _DENIAL.search(stretch):
            heard.denied += stored.intersection(health_named(denial[1])[0])


def _allergies(
    heard: Precautions,
    message: Utterance,
    edit: ProfileEdit,
    state: Onboarding,
    terms: FoodTerms,
    *,
    asked: bool,
) -> None:
    home, visitors = of_home_and_visitors(message)
    said, told = home.said, read_allergies(home.text, terms)
    # At the question on food, even a bare "peanuts" is an allergy.
    unclaimed = "".join(piece.text for piece in (*edit.rest.pieces, *edit.aside.pieces))
    answer = (
        Utterance(tuple(piece for piece in home.pieces if piece.text in unclaimed))
        if asked
        else home
    )
    facts = read_diet(answer.text, terms, asked=asked)
    # People live "dairy free" for their body's sake often enough to take the safe reading.
    free = (term for food in facts.free_of for term in terms.allergy(food) if term in ALLERGENS)
    strict = () if _NO_ALLERGY.search(said) or facts.lactose_intolerant else free
    allergens = list(dict.fromkeys((*told.allergens, *facts.allergens, *strict)))
    stated = split_question(home)[0].words or re.search(r"\b(?:im|my|am|have)\b", said)
    unclear = told.unclear and bool(stated)
    follows_up = asked and ("diet" in state.doubts or "diet_type" in state.answers)
    if asked and state.unsure_foods and not allergens and _settles_doubt(heard, home, state, terms):
        return
    if follows_up and not (allergens or facts.diet_type or _OPINION.search(said)):
        named = read_allergies(f"I am allergic to {answer.text}", terms)
        allergens, unclear = list(named.allergens), named.unclear if named.allergens else unclear
    if asked and facts.question not in (None, WHICH_DIET) and not _NO_ALLERGY.search(said):
        heard.unsure_foods = tuple(
            f for f in facts.doubted if not set(terms.allergy(f)) <= {*allergens}
        )
        unclear = unclear or bool(heard.unsure_foods or allergens or facts.no_allergies)
    if _NO_ALLERGY.fullmatch(said.removeprefix("i have ").rstrip(" .")):
        unclear = False
    # The classifier hears an allergy that the words' own reader has found no food for.
    has, has_none = (edit.chances.get(fact, 0) for fact in ("allergy", "allergy_none"))
    none = bool(_NO_ALLERGY.search(said)) or (facts.no_allergies and "allerg" in said)
    accounted = allergens or told.denied or facts.lactose_intolerant or visitors.words or none
    unclear = unclear or (
        asked and has >= _PLAINLY and not accounted and "diet" not in state.doubts
    )
    # Once an allergy is in doubt, "I eat everything" does not take it back.
    if asked and "diet" not in state.doubts:
        none = none or facts.no_allergies or (has_none >= _PLAINLY and facts.understood)
    if allergens or (none and not unclear):
        heard.fields["allergens"] = allergens
    if unclear:
        heard.doubts.append("diet")
    if facts.lactose_intolerant:
        heard.fields["health"] = [*heard.fields.get("health", ()), "lactose_intolerance"]
    theirs = read_allergies(visitors.text, terms).allergens if visitors.words else ()
    heard.of_visitors = tuple(term for term in theirs if term not in allergens)
    stored = set(state.listed("allergens")) - set(allergens)
    heard.denied += [term for term in told.denied if term in stored]


def _settles_doubt(
    heard: Precautions, home: Utterance, state: Onboarding, terms: FoodTerms
) -> bool:
    """Whether it answers "is that an allergy?" without naming the food again."""
    reply, foods = read_reply(home.text), " and ".join(state.unsure_foods)
    if reply == "yes" or re.fullmatch(r"(?:(?:yes|its|an|im|,) )*allerg\w+(?: \.)?", home.said):
        heard.fields["allergens"] = list(
            read_allergies(f"I am allergic to {foods}", terms).allergens
        )
        return True
    if reply == "no" or re.search(
        r"\b(?:rather|intoleran\w+|dislike|not (?:an )?allerg\w+)", home.said
    ):
        facts = read_diet(home.text, terms)
        if facts.lactose_intolerant and {*state.unsure_foods} <= {"milk", "dairy"}:
            health = [*heard.fields.get("health", ()), "lactose_intolerance"]
            heard.fields |= {"allergens": [], "health": health}
            return True
        refused, unsure = {*facts.avoid_ingredients}, {*state.unsure_foods}
        if (not refused or refused & unsure) and not facts.lactose_intolerant:
            heard.fields |= {"allergens": [], "avoid_ingredients": list(state.unsure_foods)}
            return True
    return False
