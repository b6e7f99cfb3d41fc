"""The health score: 0 to 100, whatever the portion. docs/reference/planning.md gives the table."""

from functools import lru_cache

from platewise.domain.food.recipes import Dish

_PRODUCE = frozenset({"vegetable", "fruit"})
_PROCESSED = frozenset({"refined", "processed_meat"})


@lru_cache(maxsize=4096)
def health_score(dish: Dish) -> float:
    nutrients, kcal = dish.nutrients, max(dish.nutrients.kcal, 1)
    produce = sum(grams for food, grams in dish.amounts if _PRODUCE.intersection(food.groups))
    processed = sum(
        food.per100g.kcal * grams / 100
        for food, grams in dish.amounts
        if _PROCESSED.intersection(food.groups)
    )
    # Points, the figure, and the values at which it earns none and all of them.
    parts = (
        (25, 1000 * nutrients.fiber / kcal, 0, 25),
        (25, 1000 * produce / kcal, 0, 600),
        (20, 1000 * nutrients.sodium / kcal, 2000, 500),
        (20, 9 * (nutrients.sat_fat or 0) / kcal, 0.16, 0.04),
        (10, processed / kcal, 0.4, 0),
    )
    return sum(
        points * min(1.0, max(0.0, (value - none) / (full - none)))
        for points, value, none, full in parts
    )
