"""The recipe that a person asks for by name."""

import re
from dataclasses import dataclass

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.candidates import for_slot, rules_for
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import Slot
from platewise.language.food.names import dish_words, recipes_named


@dataclass(frozen=True)
class ChosenDish:
    dish: Dish
    in_full: bool  # else the name is only part of the dish's
    refusal: str | None


def chosen_dish(name: str, slot: Slot, profile: Profile, catalogue: Catalogue) -> ChosenDish | None:
    """Of those with that name, one that the person may eat, and then one that suits the meal."""
    in_full = recipes_named(name, catalogue, whole=True)
    found = in_full or recipes_named(name, catalogue) or _meat_free(name, catalogue)
    safe = [dish for dish in found if not why_not(dish, profile, catalogue, slot)]
    # "Bean chilli" is most of "Beef and bean chilli", and is not asking for beef.
    if in_full and not safe and dish_words(name) < dish_words(in_full[0].name):
        safe = [
            d for d in recipes_named(name, catalogue) if not why_not(d, profile, catalogue, slot)
        ]
        in_full = [] if safe else in_full
    best = next(iter(for_slot(safe, slot) or safe or found), None)
    best = safe[0] if in_full and safe else best
    return (
        ChosenDish(best, bool(in_full), why_not(best, profile, catalogue, slot)) if best else None
    )


def _meat_free(name: str, catalogue: Catalogue) -> list[Dish]:
    found = re.search(r"\b(?:(vegan)|veggie|vegetarian|veg|meat ?free) (.+)", name)
    diet = "vegan" if found and found[1] else "vegetarian"
    return (
        [dish for dish in recipes_named(found[2], catalogue) if diet in dish.diets] if found else []
    )


def why_not(dish: Dish, profile: Profile, catalogue: Catalogue, slot: Slot) -> str | None:
    broken = (
        rule for rule in rules_for(profile, catalogue, slot) if rule.hard and not rule.allows(dish)
    )
    return next((f"I can't plan {dish.name}: it doesn't fit {rule.text}." for rule in broken), None)
