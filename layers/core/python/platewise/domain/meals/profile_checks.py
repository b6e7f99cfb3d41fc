"""What saving a profile has to work out from meals: settings that follow, and a routine's fit."""

from collections.abc import Collection
from typing import TypeVar

from platewise.domain.errors import InvalidError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.batches import repeats_needed
from platewise.domain.meals.candidates import rules_for
from platewise.domain.people.profile import CURRENCY_OF, Profile
from platewise.domain.text import listed, spoken

P = TypeVar("P", bound=Profile)


def with_what_follows(profile: P, before: Profile | None, given: Collection[str]) -> P:
    """Unless they are `given`, the currency follows the region, and repeats the cook days."""
    if before and "currency" not in given and before.currency == CURRENCY_OF[before.region]:
        profile = profile.but(currency=CURRENCY_OF[profile.region])
    if "max_repeats" not in given and not (before and before.cook_days == profile.cook_days):
        profile = profile.but(max_repeats=max(profile.max_repeats, repeats_needed(profile)))
    return profile


def refuse_unfit_routine(profile: Profile, before: Profile | None, catalogue: Catalogue) -> None:
    """Only of new entries: a new allergy is never refused because of an old habit."""
    for entry in (one for one in profile.routine if not (before and one in before.routine)):
        if entry.slot and entry.slot not in profile.meal_slots and entry.kind == "fixed":
            text = f"routine: {spoken(entry.slot)} is not one of your meals. Add it to mealSlots."
            raise InvalidError("invalid_field", text)
        if not (entry.recipe_id and entry.slot):
            continue
        if (dish := catalogue.dishes.get(entry.recipe_id)) is None:
            raise InvalidError("invalid_field", f"routine: '{entry.recipe_id}' is not a known id.")
        rules = rules_for(profile, catalogue, entry.slot)
        if broken := [rule.text for rule in rules if rule.hard and not rule.allows(dish)]:
            raise InvalidError(
                "invalid_field", f"routine: {dish.name} does not fit {listed(broken)}."
            )
