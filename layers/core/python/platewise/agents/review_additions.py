"""What a model adds to the built-in reading of a reason. The person sees it before it is done."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from pydantic import Field

from platewise.agents.review_target import PLACE_WORDS, ReviewCase
from platewise.domain.meals.instructions import Substitution, Wishes
from platewise.domain.model import Model
from platewise.domain.runs import Tier
from platewise.domain.text import listed, normalise, spoken, words
from platewise.language.food.feedback import Feedback, read_feedback
from platewise.language.food.wishes import AIM_FIELDS

_FILLER = PLACE_WORDS | set(
    normalise(
        "a about all an and any anything are at be bit but by can change could different dish do"
        " dont else for from get give have i im in instead is it its just less let like little make"
        " me more much my need no not of on one or our plan please really recipe replace so some"
        " something swap than thank that the them thing this to too use very want we with would you"
    ).split()
)
_MOST_ITEMS = 8
_MOST_WORDS = 40
Aim = Literal[
    "cheaper", "quicker", "more_protein", "healthier", "low_carb", "lighter", "bigger", "different"
]


class RedFlag(Model):
    quote: str = Field(description="Its words, copied exactly")
    tier: Tier


class ChangeMeals(Model):
    wishes: tuple[Aim, ...] = ()
    avoid: tuple[str, ...] = Field((), description="Foods not wanted")
    include: tuple[str, ...] = Field((), description="Foods asked for")
    substitutions: tuple[Substitution, ...] = ()
    allergens: tuple[str, ...] = Field((), description="Foods that they react to")
    lasting: bool = Field(False, description="A dislike is for good")
    meal: int | None = Field(None, description="The number of the one meal described")
    red_flag: RedFlag | None = Field(
        None, description="A symptom that needs care, self-harm (crisis) or disordered eating"
    )


def has_unread_words(text: str, case: ReviewCase) -> bool:
    """Whether any word means nothing to the built-in engine."""
    terms = case.catalogue.terms
    return any(
        normalise(word) not in _FILLER
        and not terms.dislike(word)
        and read_feedback(word, terms).wishes == Wishes()
        for word in words(text)[:_MOST_WORDS]
    )


def with_additions(case: ReviewCase, known: Feedback, reading: ChangeMeals) -> Feedback:
    """Nothing is taken away from the built-in reading, or turned round."""
    terms, own = case.catalogue.terms, known.wishes

    def foods(names: Iterable[str], placed: Iterable[str], allergy: bool = False) -> list[str]:
        meaning = terms.allergy if allergy else terms.dislike
        found = (term for name in list(names)[:_MOST_ITEMS] for term in meaning(name))
        return [term for term in dict.fromkeys(found) if term not in set(placed)]

    wishes = own
    for aim in reading.wishes:
        effect = AIM_FIELDS.get(aim, {})
        settled = wishes.calorie_direction or wishes.portion_multiplier
        barred = settled or (aim == "lighter" and case.profile.hides_numbers)
        wishes = wishes if "calorie_direction" in effect and barred else wishes.but(**effect)
    allergens = foods(reading.allergens, (*own.allergens, *case.profile.allergens), allergy=True)
    placed = (*own.avoid_ingredients, *own.include_ingredients)
    avoid = foods(reading.avoid, placed)
    unwanted = (*own.avoid_ingredients, *own.allergens, *case.profile.allergens, *avoid, *allergens)
    pairs = ((foods([s.from_], ()), foods([s.to], unwanted)) for s in reading.substitutions)
    swaps = [
        Substitution.model_validate({"from": old[0], "to": new[0]})
        for old, new in pairs
        if len(old) == len(new) == 1 and not own.substitutions
    ][:_MOST_ITEMS]
    lasting = avoid if reading.lasting else []
    wishes = wishes.but(
        avoid_ingredients=(*own.avoid_ingredients, *avoid),
        include_ingredients=(*own.include_ingredients, *foods(reading.include, placed + unwanted)),
        substitutions=(*own.substitutions, *swaps),
        allergens=(*own.allergens, *allergens),
        remember=own.remember or bool(lasting),
    )
    return replace(
        known,
        wishes=wishes,
        understood=known.understood or "different" in reading.wishes or wishes != own,
        modify=known.modify or bool(swaps),
        lasting=(*known.lasting, *lasting),
    )


def is_quoted(flag: RedFlag, case: ReviewCase) -> bool:
    quoted = f" {normalise(flag.quote)} " in f" {normalise(case.text)} "
    return quoted and has_unread_words(flag.quote, case)


def preview(place: str, feedback: Feedback) -> str:
    """To follow "Shall I"."""
    wishes = feedback.wishes
    aims = [
        *(spoken(aim) for aim, fields in AIM_FIELDS.items() if wishes.but(**fields) == wishes),
        *(f"no {spoken(food)}" for food in wishes.avoid_ingredients),
        *(f"with {spoken(food)}" for food in wishes.include_ingredients),
        *(f"{spoken(one.to)} in place of {spoken(one.from_)}" for one in wishes.substitutions),
    ]
    parts = [f"change {place}" + (f" ({', '.join(aims)})" if aims else "")]
    if feedback.lasting:
        parts.append(f"leave out {listed(map(spoken, feedback.lasting))} from now on")
    if wishes.allergens:
        parts.append(f"record an allergy to {listed(map(spoken, wishes.allergens))}")
    return ", and ".join(parts)
