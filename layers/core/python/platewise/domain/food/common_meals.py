"""The meals that people commonly cook at home. Only their recipes count as familiar."""

from collections.abc import Iterable

from pydantic import Field

from platewise.domain.food.recipes import Home
from platewise.domain.model import Model


class CommonMeal(Model):
    id: str  # its usual name
    regions: tuple[Home, ...] = Field(min_length=1)
    recipes: tuple[str, ...] = Field(min_length=1)  # the meal itself, and plain variants of it


def homes_by_recipe(meals: Iterable[CommonMeal]) -> dict[str, tuple[Home, ...]]:
    homes: dict[str, set[Home]] = {}
    for meal in meals:
        for recipe_id in meal.recipes:
            homes.setdefault(recipe_id, set()).update(meal.regions)
    return {recipe_id: tuple(sorted(some, reverse=True)) for recipe_id, some in homes.items()}
