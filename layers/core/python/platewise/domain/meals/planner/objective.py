"""The cost of whole weeks: the one figure that the search lowers."""

from functools import cache
from typing import NamedTuple

import numpy as np

from platewise.domain.food.diets import MEAT
from platewise.domain.meals.planner import weights
from platewise.domain.meals.planner.basket import Basket, whole
from platewise.domain.meals.planner.cooking import Cooking
from platewise.domain.meals.planner.grid import PORTIONS, Floats, Grid, Ints
from platewise.domain.meals.planner.nutrition import Nutrition
from platewise.domain.meals.planner.request import Request
from platewise.domain.meals.planner.servings import serving_costs
from platewise.domain.meals.planner.variety import Variety
from platewise.domain.people.schedule import DAYS_A_WEEK

_DISH_BITS = 20  # a rota's key is its places, one bit each, above the dish's number


class Week(NamedTuple):
    """A dish and a size for each place; or, with one more axis in front, several such weeks."""

    dishes: Ints
    sizes: Ints


class Objective:
    def __init__(self, request: Request) -> None:
        # Any whole number is a seed, though NumPy takes none below zero.
        self.rng = np.random.default_rng([abs(request.seed), request.seed < 0])
        self.grid = grid = Grid(request, self.rng)
        self.nutrition = Nutrition(grid)
        self.basket = Basket(grid)
        self.cooking = Cooking(grid, self.basket)
        self.variety = Variety(grid, self.cooking.run)
        self.serving = serving_costs(grid, self.basket, self.rng)
        self._places = np.arange(len(grid.places))
        self._bits = 2.0**self._places
        self._rota = cache(self._rota_of_key)

        kosher = np.array([grid.profile.keeps_kosher(slot) for _, slot in grid.places])
        self.kosher = bool(kosher.any())
        self.meat = grid.column([bool(MEAT & dish.groups) for dish in grid.dishes])
        self.dairy = grid.column(["dairy" in dish.groups for dish in grid.dishes])
        dated = zip(grid.places, grid.dates, strict=True)
        hours = np.array([24 * day + grid.profile.hour_of(slot, on) for (day, slot), on in dated])
        wait = hours - hours[:, None]
        # Whether the column's place is too soon for dairy after meat at the row's.
        self.too_soon = 1.0 * ((wait >= 0) & (wait < grid.profile.kosher_wait_hours))
        self.too_soon *= np.outer(kosher, kosher)
        np.fill_diagonal(self.too_soon, 0)

    def cost(self, week: Week) -> float:
        nutrition, rest = self.costs(Week(week.dishes[None], week.sizes[None]))
        return float(nutrition[0] + rest[0])

    def costs(self, weeks: Week) -> tuple[Floats, Floats]:
        """For each of several weeks, the cost of its days' nutrients, and that of all else."""
        grid, dishes = self.grid, weeks.dishes
        rest = self.basket.cost(dishes, PORTIONS[weeks.sizes] + grid.extra)
        rest += self.serving[self._places, dishes, weeks.sizes].sum(axis=1, dtype=float)
        rest += self._rotas(dishes)
        rest += self.variety.cost(dishes)
        if self.kosher:
            clashes = (self.meat[dishes] @ self.too_soon * self.dairy[dishes]).sum(axis=1)
            rest += weights.KOSHER_WAIT * clashes
        return self.excess(weeks).sum(axis=(-1, -2), dtype=float), rest

    def budget_share(self, week: Week) -> float:
        """The checkout cost over the budget; 0 with no budget."""
        basket, servings = self.basket, PORTIONS[week.sizes] + self.grid.extra
        checkout = whole(basket.needs(week.dishes[None], servings)) @ basket.price
        return float(checkout[0] / (self.grid.profile.weekly_budget or np.inf))

    def excess(self, weeks: Week) -> Floats:
        """The cost of each hinge, by day."""
        by_day = (*weeks.dishes.shape[:-1], DAYS_A_WEEK, -1)
        portions = PORTIONS[weeks.sizes.reshape(by_day)][..., None, :]
        load = portions @ self.nutrition.load[weeks.dishes.reshape(by_day)]
        over: Floats = np.maximum(load[..., 0, :] - self.nutrition.limit, 0)
        return over

    def _rotas(self, dishes: Ints) -> list[float]:
        cells = dishes + len(self.grid.kcal) * np.arange(len(dishes))[:, None]
        places = np.bincount(cells.ravel(), self._bits[None].repeat(len(dishes), 0).ravel())[cells]
        keys = (places.astype(np.int64) << _DISH_BITS) + dishes
        rota, most_cooks = self._rota, self.cooking.most_cooks
        over_limit = self.grid.comfort * weights.COOK_OVER_LIMIT
        totals = []
        for week in keys.tolist():
            total, cooks = 0.0, -most_cooks
            for cost, cooked in map(rota, set(week)):
                total += cost
                cooks += cooked
            totals.append(total + over_limit * cooks if cooks > 0 else total)
        return totals

    def _rota_of_key(self, key: int) -> tuple[float, int]:
        bits, dish = divmod(key, 1 << _DISH_BITS)
        places = []
        while bits:
            places.append((bits & -bits).bit_length() - 1)
            bits &= bits - 1
        return self.cooking.rota(dish, places)
