"""What saving a profile has to work out from meals: settings that follow, and a routine's fit."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from pydantic.alias_generators import to_camel

from platewise.domain.errors import InvalidError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.batches import repeats_needed
from platewise.domain.meals.candidates import rules_for
from platewise.domain.people.profile import CURRENCY_OF, Profile
from platewise.domain.people.routine import RoutineEntry
from platewise.domain.text import listed, spoken

P = TypeVar("P", bound=Profile)


def with_what_follows(profile: P, before: Profile | None, given: Collection[str]) -> P:
    """Unless they are `given`, the currency follows the region, and repeats the cook days."""
    if before and "currency" not in given and before.currency == CURRENCY_OF[before.region]:
        profile = profile.but(currency=CURRENCY_OF[profile.region])
    if "max_repeats" not in given and not (before and before.cook_days == profile.cook_days):
        profile = profile.but(max_repeats=max(profile.max_repeats, repeats_needed(profile)))
    return profile


def refuse_unknown_ids(
    fields: Mapping[str, Any], before: Mapping[str, Any], catalogue: Catalogue
) -> None:
    """An id that was stored stands, though its recipe has gone."""

    def new(name: str, known: Collection[str]) -> list[str]:
        return [
            key
            for key in fields.get(name, ())
            if key not in before.get(name, ()) and key not in known
        ]

    dishes, foods = catalogue.dishes, catalogue.foods
    for name, known in (("favourites", dishes), ("disliked_recipes", dishes), ("prices", foods)):
        for key in new(name, known):
            raise InvalidError("invalid_field", f"{to_camel(name)}: '{key}' is not a known id.")
    for name in new("cuisines", catalogue.cuisines):
        text = f"no recipe is '{name}'. There are {', '.join(sorted(catalogue.cuisines))}."
        raise InvalidError("invalid_field", f"cuisines: {text}")


def refuse_unfit_routine(profile: Profile, before: Profile | None, catalogue: Catalogue) -> None:
    """Only of new entries: a new allergy is never refused because of an old habit."""
    for entry in (one for one in profile.routine if not (before and one in before.routine)):
        if why := why_unfit(entry, profile, catalogue):
            raise InvalidError("invalid_field", f"routine: {why}")


def why_unfit(entry: RoutineEntry, profile: Profile, catalogue: Catalogue) -> str | None:
    if not (entry.recipe_id and entry.slot):
        return None
    if entry.slot not in profile.meal_slots:
        return f"{spoken(entry.slot)} is not one of your meals. Add it to mealSlots."
    if (dish := catalogue.dishes.get(entry.recipe_id)) is None:
        return f"'{entry.recipe_id}' is not a known id."
    rules = rules_for(profile, catalogue, entry.slot)
    broken = [rule.text for rule in rules if rule.hard and not rule.allows(dish)]
    return f"{dish.name} does not fit {listed(broken)}." if broken else None
