"""What a week's shopping costs: whole packs, what is left of them, and lines on the list."""

import numpy as np

from platewise.domain.food.foods import PACK_SLACK
from platewise.domain.meals.planner import weights
from platewise.domain.meals.planner.grid import Floats, Grid, Ints
from platewise.domain.meals.shopping import FROM_THE_TAP

_USUAL_PACK_PRICE = 3.0
SLACK = PACK_SLACK
_BUDGET_MARGIN = 0.03  # so that a few cents over already cost something
_TRACE = 1e-5


class Basket:
    """Amounts are in packs. Each dish has a row of foods, padded with one that costs nothing."""

    def __init__(self, grid: Grid) -> None:
        # A favourite is worth its spices.
        liked = (food.id for dish in grid.dishes if grid.is_favourite(dish) for food in dish.foods)
        at_home = {*grid.request.cupboard, *liked, FROM_THE_TAP}
        bought = [
            [pair for pair in dish.amounts if not (pair[0].staple and pair[0].id in at_home)]
            for dish in grid.dishes
        ]
        foods = list({food.id: food for row in bought for food, _ in row}.values())
        index = {food.id: number for number, food in enumerate(foods, start=1)}
        width = max(map(len, bought), default=0) or 1
        rows = [[(index[food.id], grams) for food, grams in row] for row in bought]
        table = np.array([row + [(0, 0.0)] * (width - len(row)) for row in ([], *rows)])
        pack_grams = np.array([1.0, *(food.pack.grams for food in foods)])
        self.food: Ints = table[..., 0].astype(np.intp)
        self.amount: Floats = table[..., 1] / pack_grams[self.food]

        pantry = grid.request.pantry
        staple = np.array([False, *(food.staple for food in foods)])
        on_the_shelf = np.array([0.0, *(food.pack.price for food in foods)])
        self.price: Floats = on_the_shelf * ~staple  # at the checkout, which a budget limits
        self.stock: Floats = np.array([0.0, *(pantry.get(f.id, 0.0) for f in foods)]) / pack_grams
        perishable = np.array([False, *(food.perishable for food in foods)])
        self.keeps_days = np.array([np.inf, *(food.keeps_days for food in foods)])
        self.freezes = np.array([True, *(food.freezes for food in foods)])

        # Points for a unit of money, so that yen or a family of six do not outweigh nutrition.
        typical = float(np.median(self.price[~staple])) / _USUAL_PACK_PRICE
        self.points = 1 / max(1.0, typical / 2) / (1 + float(grid.extra.mean()) / 2)
        worth = grid.comfort * self.points * self.price
        spoils = weights.PANTRY_SPOILS * (1 + grid.request.lean.paid)
        going_spare = np.where(perishable, spoils, weights.PANTRY_UNUSED)
        unused = np.where(self.stock > 0, going_spare, weights.WASTE * perishable)
        # What is left over is the packs less what is used, so using a food earns a refund.
        self.pack_cost: Floats = worth * (weights.CHECKOUT + unused)
        new_staple = weights.STAPLE + weights.CHECKOUT * self.points * on_the_shelf
        self.pack_cost += grid.comfort * staple * new_staple
        thrift = grid.request.lean.cost + grid.request.lean.paid
        self.pack_cost += weights.LEAN_A_DOLLAR_PAID * thrift * self.points * on_the_shelf
        self.refund: Floats = ((worth * unused)[self.food] * self.amount).sum(axis=1)
        self.line_cost = grid.comfort * weights.LINE
        self.budget = (grid.profile.weekly_budget or 0) * (1 - _BUDGET_MARGIN)
        self.over_budget = weights.OVER_BUDGET * self.points

    def needs(self, dishes: Ints, servings: Floats) -> Floats:
        """For each week (a row of dishes), the packs of each food that the pantry lacks."""
        weeks, foods = len(dishes), len(self.price)
        cells = self.food[dishes] + foods * np.arange(weeks)[:, None, None]
        amounts = self.amount[dishes] * servings[..., None]
        used = np.bincount(cells.ravel(), amounts.ravel(), weeks * foods)
        return used.reshape(weeks, foods) - self.stock

    def cost(self, dishes: Ints, servings: Floats) -> Floats:
        """Of each week, before the refunds."""
        packs = whole(self.needs(dishes, servings))
        cost: Floats = packs @ self.pack_cost + self.line_cost * np.sign(packs).sum(axis=1)
        if self.budget:
            cost += self.over_budget * np.maximum(packs @ self.price - self.budget, 0)
        return cost

    def added_cost(self, needs: Floats, dishes: Ints, servings: Floats) -> Floats:
        """Of adding each of `dishes` in turn to a week that already has these needs."""
        food, before = self.food[dishes], whole(needs)
        had = before[food]
        after = whole(needs[food] + self.amount[dishes] * servings[:, None])
        more = after - had
        lines = np.sign(after) - np.sign(had)
        cost: Floats = (more * self.pack_cost[food] + self.line_cost * lines).sum(axis=1)
        if self.budget:
            spent = (more * self.price[food]).sum(axis=1) + before @ self.price
            cost += self.over_budget * np.maximum(spent - self.budget, 0)
        return cost


def whole(needs: Floats) -> Floats:
    packs: Floats = np.maximum(np.ceil(needs - SLACK), needs > _TRACE)
    return packs
