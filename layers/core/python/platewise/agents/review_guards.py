"""What a model may add to the built-in reading: only what the person's own words bear out.

Nothing here takes anything away from that reading.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field
from pydantic.config import JsonDict
from rapidfuzz.distance import OSA

from platewise.agents.review_target import PLACE_WORDS, ReviewCase, Spot, wish_words
from platewise.domain.meals.instructions import Substitution, Wishes
from platewise.domain.model import Model
from platewise.domain.runs import Tier
from platewise.domain.text import normalise, words
from platewise.language.food.allergies import Allergies
from platewise.language.food.feedback import Feedback, read_feedback
from platewise.language.food.wishes import AIM_FIELDS

# A model knows three of the aims by other names.
_EFFECTS = AIM_FIELDS | {
    "lower_carb": AIM_FIELDS["low_carb"],
    "fewer_calories": AIM_FIELDS["lighter"],
    "more_calories": AIM_FIELDS["bigger"],
    "different": {},
}
_FILLER = PLACE_WORDS | set(
    normalise(
        "a about all an and any anything are at be bit but by can change could different dish do"
        " dont else for from get give have i im in instead is it its just less let like little make"
        " me more much my need no not of on one or our plan please really recipe replace so some"
        " something swap than thank that the them thing this to too use very want we with would you"
    ).split()
)
_REACTION = re.compile(
    r"allerg|intoleran|anaphyla|epi ?pen|react|hives|rash|swell|swollen|itch|c(o|)eliac|wheez"
)
_CLAUSE_END = re.compile(r"[.,;!?\n]|\b(?:but|though|although|and i|so)\b", re.IGNORECASE)
_FOR_NOW = frozenset(words("today tonight tomorrow now time week mood"))
_MOST_ITEMS = 8
_FEW: JsonDict = {"maxItems": _MOST_ITEMS}
_QUOTE_WORDS = 20
_NAME_WORDS = 3


class Wish(Model):
    quote: str
    wish: Literal[
        "cheaper",
        "more_protein",
        "healthier",
        "lower_carb",
        "quicker",
        "fewer_calories",
        "more_calories",
        "different",
    ]


class RedFlag(Model):
    quote: str
    tier: Tier


class ReasonReading(Model):
    """What the person's text asks for."""

    wishes: tuple[Wish, ...] = Field((), json_schema_extra=_FEW)
    avoid: tuple[str, ...] = Field((), json_schema_extra=_FEW)
    include: tuple[str, ...] = Field((), json_schema_extra=_FEW)
    substitutions: tuple[Substitution, ...] = Field((), json_schema_extra=_FEW)
    allergens: tuple[str, ...] = Field((), json_schema_extra=_FEW)
    lasting: bool = False
    meal: int | None = None
    red_flag: RedFlag | None = None


@dataclass(frozen=True)
class Merged:
    feedback: Feedback
    allergy_found: bool = False  # one that the built-in engine did not find
    spot: Spot | None = None
    tier: Tier | None = None
    caught: tuple[str, ...] = ()  # the kinds of claim that were thrown out


def merge(
    case: ReviewCase, known: Feedback, allergies: Allergies, reading: ReasonReading
) -> Merged:
    guard = _Guard(case, known, allergies)
    own = known.wishes
    changes, heard = guard.wishes(reading.wishes)
    avoid = guard.foods("avoid", reading.avoid, own.avoid_ingredients, own.include_ingredients)
    allergens = guard.allergens(reading.allergens)
    unwanted = (*own.avoid_ingredients, *own.allergens, *avoid, *allergens)
    include = guard.foods("include", reading.include, own.include_ingredients, unwanted)
    swaps = guard.substitutions(reading.substitutions, unwanted)
    for_good = reading.lasting and not case.places.dates and _FOR_NOW.isdisjoint(guard.said)
    lasting = avoid if for_good else ()
    wishes = own.but(
        **changes,
        avoid_ingredients=(*own.avoid_ingredients, *avoid),
        include_ingredients=(*own.include_ingredients, *include),
        substitutions=(*own.substitutions, *swaps),
        allergens=(*own.allergens, *allergens),
        remember=own.remember or bool(lasting),
    )
    feedback = replace(
        known,
        wishes=wishes,
        understood=known.understood or heard or wishes != own,
        modify=known.modify or bool(swaps),
        lasting=(*known.lasting, *lasting),
    )
    spot, tier = guard.spot(reading.meal, wishes), guard.tier(reading.red_flag)
    return Merged(feedback, bool(allergens), spot, tier, tuple(dict.fromkeys(guard.caught)))


class _Guard:
    def __init__(self, case: ReviewCase, known: Feedback, allergies: Allergies) -> None:
        self._case, self._known, self._allergies = case, known, allergies
        self._terms = case.catalogue.terms
        self.said = normalise(case.text).split()
        self.caught: list[str] = []

    def wishes(self, claimed: Iterable[Wish]) -> tuple[dict[str, Any], bool]:
        """The fields to set, and whether any wish was borne out."""
        changes: dict[str, Any] = {}
        used: set[str] = set()
        for claim in list(claimed)[:_MOST_ITEMS]:
            effect, so_far = _EFFECTS[claim.wish], self._known.wishes.but(**changes)
            if effect and so_far.but(**effect) == so_far:
                continue
            # The same words do not ask for two things.
            fresh = self._unread(claim.quote) - used
            clashes = "calorie_direction" in effect and (
                so_far.calorie_direction
                or so_far.portion_multiplier
                or (claim.wish == "fewer_calories" and self._case.profile.hides_numbers)
            )
            if self._check("wish", bool(fresh) and not clashes and not self._settled(claim.quote)):
                changes |= effect
                used |= fresh
        return changes, bool(used)

    def foods(
        self, kind: str, claimed: Iterable[str], have: Iterable[str], against: Iterable[str]
    ) -> tuple[str, ...]:
        """Where the built-in engine understood, it has already placed each food of the text."""
        found: list[str] = []
        had, opposed = set(have), set(against)
        for name in list(claimed)[:_MOST_ITEMS]:
            terms = self._terms.dislike(name)
            if terms and had.issuperset(terms):
                continue
            open_to_it = not self._known.understood and opposed.isdisjoint(terms)
            if self._check(kind, open_to_it and self._mentions(self.said, name)):
                found += terms
        return tuple(term for term in dict.fromkeys(found) if term not in had)

    def substitutions(
        self, claimed: Iterable[Substitution], unwanted: Iterable[str]
    ) -> tuple[Substitution, ...]:
        found = list(self._known.wishes.substitutions)
        for swap in list(claimed)[:_MOST_ITEMS]:
            old, new = self._terms.dislike(swap.from_), self._terms.dislike(swap.to)
            if any(old == (s.from_,) and new == (s.to,) for s in found):
                continue
            taken = {*unwanted, *old, *(s.from_ for s in found)}
            if self._check(
                "substitution",
                not self._known.understood
                and len(old) == len(new) == 1
                and new[0] not in taken
                and all(self._mentions(self.said, name) for name in (swap.from_, swap.to)),
            ):
                found.append(Substitution.model_validate({"from": old[0], "to": new[0]}))
        return tuple(found[len(self._known.wishes.substitutions) :])

    def allergens(self, claimed: Iterable[str]) -> tuple[str, ...]:
        """Each must share a clause with a reaction that the built-in engine did not explain."""
        own, allergies = self._known.wishes, self._allergies
        had = {*own.allergens, *self._case.profile.allergens}
        unaccounted = allergies.unclear or not (own.allergens or allergies.denied)
        clauses = [normalise(clause) for clause in _CLAUSE_END.split(self._case.text)]
        reactions = [clause.split() for clause in clauses if _REACTION.search(clause)]
        found: list[str] = []
        for name in list(claimed)[:_MOST_ITEMS]:
            terms = self._terms.allergy(name)
            if terms and had.issuperset(terms):
                continue
            stated = any(self._mentions(clause, name, allergy=True) for clause in reactions)
            denied = not set(terms).isdisjoint(allergies.denied)
            if self._check("allergen", unaccounted and stated and not denied):
                found += terms
        return tuple(term for term in dict.fromkeys(found) if term not in own.allergens)

    def spot(self, number: int | None, wishes: Wishes) -> Spot | None:
        """The meal, if the text has a word for its cuisine or foods that fits no other dish."""
        spots = self._case.spots
        if number is None or not self._check("meal", 1 <= number <= len(spots)):
            return None
        clues = set(self.said) - _FILLER - wish_words(wishes)
        chosen = spots[number - 1]
        fits = {spot.meal.recipe_id: clues & self._about(spot) for spot in spots if spot.meal}
        own = fits.pop(chosen.meal.recipe_id) if chosen.meal else set()
        return chosen if own.difference(*fits.values()) else None

    def tier(self, flag: RedFlag | None) -> Tier | None:
        if flag and self._check("referral", bool(self._unread(flag.quote))):
            return flag.tier
        return None

    def _check(self, kind: str, passed: bool) -> bool:
        if not passed:
            self.caught.append(kind)
        return passed

    def _about(self, spot: Spot) -> set[str]:
        assert spot.meal
        dish = self._case.plan.dish(spot.meal)
        about = [dish.name, dish.recipe.cuisine, *dish.groups]
        about += [food.name for food in dish.foods if not food.staple]
        return set(normalise(" ".join(about)).split())

    def _unread(self, quote: str) -> set[str]:
        """The words of a true quotation that mean nothing to the built-in engine."""
        quoted = normalise(quote)
        if not quoted or f" {quoted} " not in f" {' '.join(self.said)} ":
            return set()
        return {
            normalise(word)
            for word in words(quote)[:_QUOTE_WORDS]
            if normalise(word) not in _FILLER
            and not self._terms.dislike(word)
            and read_feedback(word, self._terms).wishes == Wishes()
        }

    def _settled(self, quote: str) -> bool:
        """Whether the built-in engine has had its say on these words, as for "not any cheaper"."""
        said = words(quote)[:_QUOTE_WORDS]
        return self._known.understood and any(
            read_feedback(" ".join(said[start:]), self._terms).wishes != Wishes()
            for start in range(len(said))
        )

    def _mentions(self, said: list[str], name: str, *, allergy: bool = False) -> bool:
        """By any of the food's names, or by the model's name for it with a slip of the keys."""
        meaning = self._terms.allergy if allergy else self._terms.dislike
        if not (meant := set(meaning(name))):
            return False
        key = normalise(name)
        phrases = {
            " ".join(said[start : start + length])
            for length in range(1, _NAME_WORDS + 1)
            for start in range(len(said))
        }
        return any(
            meant <= set(found)
            if (found := meaning(phrase))
            else phrase[0] == key[0] and OSA.distance(phrase, key) <= (len(key) - 2) // 3
            for phrase in phrases
        )
