"""The recipe that a person asks for by name."""

from dataclasses import dataclass

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.candidates import for_slot, rules_for
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import Slot
from platewise.language.food.names import recipes_named


@dataclass(frozen=True)
class ChosenDish:
    dish: Dish
    in_full: bool  # else the name is only part of the dish's
    refusal: str | None


def chosen_dish(name: str, slot: Slot, profile: Profile, catalogue: Catalogue) -> ChosenDish | None:
    """Of those with that name, one that the person may eat, and then one that suits the meal."""
    in_full = recipes_named(name, catalogue, whole=True)
    found = in_full or recipes_named(name, catalogue)
    safe = [dish for dish in found if not why_not(dish, profile, catalogue, slot)]
    best = next(iter(for_slot(safe, slot) or safe or found), None)
    best = safe[0] if in_full and safe else best
    return (
        ChosenDish(best, bool(in_full), why_not(best, profile, catalogue, slot)) if best else None
    )


def why_not(dish: Dish, profile: Profile, catalogue: Catalogue, slot: Slot) -> str | None:
    broken = (
        rule for rule in rules_for(profile, catalogue, slot) if rule.hard and not rule.allows(dish)
    )
    return next((f"I can't plan {dish.name}: it doesn't fit {rule.text}." for rule in broken), None)
