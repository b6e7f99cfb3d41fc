"""Things that a week should not have too often, whichever recipes they come in."""

import math
import re
from collections.abc import Hashable

import numpy as np

from platewise.domain.food.foods import Food
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.liking import is_chosen_cuisine
from platewise.domain.meals.planner import weights
from platewise.domain.meals.planner.grid import Floats, Grid, Ints
from platewise.domain.text import normalise

_MAIN_PROTEIN_SHARE = 0.4  # of lunches and dinners
_LEAD_FOOD_SHARE = 0.22  # of all meals
_MEALS_OF_ONE_FISH = 3
_COLD_DINNERS = 1
_BREAKFASTS_ALIKE = 4
_BROAD = ("salad", "soup", "curry", "bowl", "chicken", "rice", "pasta", "sandwich")
_PLAIN = ("american", "british")  # too broad for a week of either to seem all of a sort


def _lead_food(dish: Dish) -> Food:
    return max(dish.amounts, key=lambda amount: amount[0].per100g.protein * amount[1])[0]


def _starch(dish: Dish) -> str | None:
    base = max(dish.amounts, key=lambda amount: amount[0].per100g.carbs * amount[1])[0]
    return next((group for group in ("pasta", "rice", "bread") if group in base.groups), None)


def _kind(dish: Dish) -> str:
    """What a diner would call it: two quesadillas are the same meal, whatever is in them."""
    return normalise(re.split(r" with | \(| in | on ", dish.name)[0]).rpartition(" ")[2]


class Variety:
    """Each meal counts toward seven tallies; tally 0 has no limit and takes what does not count."""

    def __init__(self, grid: Grid, run: int) -> None:
        numbers: dict[Hashable, int] = {None: 0}
        most, weight = [np.inf], [0.0]

        def tally(name: Hashable, limit: float, points: float) -> int:
            if name not in numbers:
                numbers[name] = len(most)
                most.append(max(math.ceil(limit), run))
                weight.append(grid.comfort * points)
            return numbers[name]

        of_protein = _MAIN_PROTEIN_SHARE * int((grid.main & ~grid.empty).sum())
        of_food = max(_LEAD_FOOD_SHARE * len(grid.places), grid.profile.max_repeats)
        rows = [(0,) * 7]
        for dish in grid.dishes:
            food = _lead_food(dish)
            limit = _MEALS_OF_ONE_FISH if "fish" in food.groups else of_food
            cuisine, starch, again = dish.recipe.cuisine, _starch(dish), weights.SAME_SORT_AGAIN
            wanted = dish.is_own or is_chosen_cuisine(dish, grid.profile)
            rows.append(
                (
                    tally(("protein", dish.main_protein), of_protein, weights.PROTEIN_DOMINATES),
                    tally(("food", food.id), limit, weights.FOOD_AGAIN),
                    tally("cold", _COLD_DINNERS, weights.COLD_DINNER_AGAIN) * dish.no_cook,
                    tally(("cuisine", cuisine), of_protein, again)
                    * (not wanted and cuisine not in _PLAIN),
                    tally(("starch", starch), of_protein, again) * bool(starch and not wanted),
                    tally(("breakfast", food.id), _BREAKFASTS_ALIKE, again),
                    tally(("kind", kind := _kind(dish)), run * (1 + (kind in _BROAD)), again),
                )
            )
        main, dinner, breakfast = grid.main, grid.course == "dinner", grid.course == "breakfast"
        counted = np.stack([main, np.ones_like(main), dinner, main, main, breakfast, main], axis=1)
        self.tallies: Ints = counted[:, None, :] * np.array(rows)  # by place and dish
        self.most: Floats = np.array(most)
        self.weight: Floats = np.array(weight)
        self._places = np.arange(len(grid.places))

    def counts(self, dishes: Ints) -> Ints:
        """For each week (a row of dishes), its tallies."""
        weeks, size = len(dishes), len(self.most)
        cells = self.tallies[self._places, dishes] + size * np.arange(weeks)[:, None, None]
        return np.bincount(cells.ravel(), minlength=weeks * size).reshape(weeks, size)

    def cost(self, dishes: Ints) -> Floats:
        cost: Floats = np.maximum(self.counts(dishes) - self.most, 0) @ self.weight
        return cost
