"""The vitamins and minerals of the catalogue's foods, from their USDA rows."""

import json
from functools import cache
from pathlib import Path

from platewise.domain.food.foods import Food
from platewise.domain.food.recipes import Dish
from platewise.domain.tracking.nutrients import MICRONUTRIENTS, Known

MICRONUTRIENT_TABLE = Path(__file__).with_suffix(".json")


@cache
def _by_ndb() -> dict[str, list[float | None]]:
    table: dict[str, list[float | None]] = json.loads(MICRONUTRIENT_TABLE.read_bytes())
    return table


def per100g_of(food: Food) -> dict[str, float]:
    figures = zip(MICRONUTRIENTS, _by_ndb().get(food.ndb or "", ()), strict=False)
    return {name: one for name, one in (*food.per100g, *figures) if one is not None}


def known_in(dish: Dish, servings: float) -> Known:
    return Known.of(
        (food.per100g.kcal * grams, Known.in_grams(per100g_of(food), grams * servings))
        for food, grams in dish.amounts
    )
