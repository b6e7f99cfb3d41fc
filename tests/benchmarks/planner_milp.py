"""The planner's objective for a new week with no pantry, as one MILP for HiGHS."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

import highspy
import numpy as np

from platewise.domain.meals.planner import weights
from platewise.domain.meals.planner.basket import SLACK
from platewise.domain.meals.planner.grid import PORTIONS
from platewise.domain.meals.planner.objective import Week

INFINITY = highspy.kHighsInf


@dataclass(frozen=True)
class Answer:
    cost: float
    bound: float
    week: Week


class WeekModel:
    """Every target is a hinge, so any choice of dishes is a feasible answer."""

    def __init__(self, objective):
        self.objective, self.grid = objective, objective.grid
        self.costs, self.uppers, self.integers, self.rows = [], [], [], []
        self.served = {}  # by place, dish and size
        self.eaten = defaultdict(dict)  # by dish, then place
        self.portion = defaultdict(dict)
        self._servings()
        self._nutrition()
        self._basket()
        self._cooking()
        self._variety()

    def cost_of(self, week):
        """The model's own figure for a week, which must be the planner's."""
        return self._completed(week).getObjectiveValue()

    def solve(self, seconds, start):
        highs = self._highs()
        highs.setSolution(self._completed(start).getSolution())
        highs.setOptionValue("time_limit", seconds)
        highs.run()
        values = highs.getSolution().col_value
        chosen = sorted(key for key, column in self.served.items() if values[column] > 0.5)
        week = Week(*np.array(chosen).T[1:])
        return Answer(self.objective.cost(week), highs.getInfo().mip_dual_bound, week)

    def relaxed_bound(self):
        """The linear relaxation, for when a timed run ends before it has a bound."""
        highs = self._highs()
        highs.setOptionValue("solve_relaxation", True)
        highs.run()
        return highs.getObjectiveValue()

    def _completed(self, week):
        highs = self._highs()
        fixed = np.array([week.dishes[p] == d and week.sizes[p] == s for p, d, s in self.served])
        columns = np.array(list(self.served.values()), dtype=np.int32)
        highs.changeColsBounds(len(columns), columns, 1.0 * fixed, 1.0 * fixed)
        highs.run()
        return highs

    def _highs(self):
        highs = highspy.Highs()
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 1)
        count = len(self.costs)
        columns = np.arange(count, dtype=np.int32)
        highs.addVars(count, np.zeros(count), np.array(self.uppers))
        highs.changeColsCost(count, columns, np.array(self.costs))
        highs.changeColsIntegrality(count, columns, np.array(self.integers, dtype=np.uint8))
        terms, lower, upper = zip(*self.rows, strict=True)
        starts = np.cumsum([0, *map(len, terms)], dtype=np.int32)
        index = np.array([column for row in terms for column in row], dtype=np.int32)
        value = np.array([factor for row in terms for factor in row.values()], dtype=float)
        highs.addRows(len(terms), lower, upper, len(index), starts[:-1], index, value)
        return highs

    def _variable(self, cost=0.0, upper=INFINITY, integer=False):
        self.costs.append(float(cost))
        self.uppers.append(upper)
        self.integers.append(integer)
        return len(self.costs) - 1

    def _sum(self, terms):
        total = self._variable()
        self.rows.append(({**terms, total: -1}, 0, 0))
        return total

    def _at_most(self, terms, limit):
        self.rows.append((terms, -INFINITY, float(limit)))

    def _hinge(self, terms, limit, weight):
        self._at_most({**terms, self._variable(weight): -1}, limit)

    def _count_hinge(self, columns, limit, weight):
        if len(columns) > limit:
            self._hinge(dict.fromkeys(columns, 1), limit, weight)

    def _servings(self):
        serving = self.objective.serving
        for place, allowed in enumerate(self.grid.allowed):
            dishes = np.flatnonzero(allowed).tolist()
            for dish in dishes:
                portions = {}
                for size in np.flatnonzero(serving[place, dish] < weights.FORBIDDEN).tolist():
                    column = self._variable(serving[place, dish, size], 1, integer=True)
                    self.served[place, dish, size] = column
                    portions[column] = PORTIONS[size]
                self.eaten[dish][place] = self._sum(dict.fromkeys(portions, 1))
                self.portion[dish][place] = self._sum(portions)
            self.rows.append(({self.eaten[dish][place]: 1 for dish in dishes}, 1, 1))

    def _nutrition(self):
        nutrition = self.objective.nutrition
        for day, limits in enumerate(nutrition.limit):
            meals = [
                (column, dish)
                for dish, places in self.portion.items()
                for place, column in places.items()
                if self.grid.day[place] == day
            ]
            for load, limit in zip(nutrition.load.T, limits, strict=True):
                scale = float(np.abs(load).max())
                terms = {column: load[dish] / scale for column, dish in meals}
                self._hinge(terms, limit / scale, scale)

    def _basket(self):
        basket = self.objective.basket
        needs = defaultdict(lambda: defaultdict(float))
        users = defaultdict(lambda: defaultdict(dict))
        for dish, places in self.eaten.items():
            for food, amount in zip(basket.food[dish].tolist(), basket.amount[dish], strict=True):
                for place, eaten in places.items() if food else ():
                    needs[food][self.portion[dish][place]] += amount
                    needs[food][eaten] += amount * self.grid.extra[place]
                    users[food][place][eaten] = 1
        checkout = {}
        for food, need in needs.items():
            packs = self._variable(basket.pack_cost[food], integer=True)
            line = self._variable(basket.line_cost, 1)
            self._at_most({**need, packs: -1}, SLACK)
            self._at_most({line: 1, packs: -1}, 0)
            for dishes in users[food].values():
                self._at_most({**dishes, line: -1}, 0)
            checkout[packs] = basket.price[food]
        if basket.budget:
            self._hinge(checkout, basket.budget, basket.over_budget)

    def _cooking(self):
        grid, cooking = self.grid, self.objective.cooking
        cooks = []
        for dish, eaten in self.eaten.items():
            keeps, made = cooking.keeps[dish], {}
            for place, column in eaten.items():
                made[place] = self._variable(cooking.cook_cost[place, dish], 1)
                fresh = [p for p in made if keeps and grid.day[place] - grid.day[p] <= keeps]
                sources = [made[p] for p in fresh or [place]]
                self._at_most({made[place]: 1, column: -1}, 0)
                self._at_most({column: 1, **dict.fromkeys(sources, -1)}, 0)
                self._at_most(dict.fromkeys(sources, 1), 1)
            cooks += [made[p] for p in made if grid.main[p] and cooking.needs_cooking[dish]]
            self._repeats(dish, eaten)
        self._count_hinge(cooks, cooking.most_cooks, weights.COOK_OVER_LIMIT)

    def _repeats(self, dish, eaten):
        grid, cooking = self.grid, self.objective.cooking
        for limit in (cooking.max_uses[dish], cooking.fair_uses[dish]):
            self._count_hinge(list(eaten.values()), limit, weights.REPEAT)
        for day in set(grid.day):
            same_day = [column for place, column in eaten.items() if grid.day[place] == day]
            self._count_hinge(same_day, 1, weights.TWICE_IN_A_DAY)
        dinners = [column for place, column in eaten.items() if grid.course[place] == "dinner"]
        for pair in pairwise(dinners):
            self._count_hinge(pair, 1, weights.SAME_DINNER_NEXT_DAY)
        self._count_hinge(dinners, 1, weights.SAME_DINNER_LATER)
        mains = [column for place, column in eaten.items() if grid.main[place]]
        self._count_hinge(mains, cooking.run, weights.MAIN_AGAIN)

    def _variety(self):
        objective, variety = self.objective, self.objective.variety
        tallies, meat, dairy = defaultdict(list), defaultdict(dict), defaultdict(dict)
        for dish, places in self.eaten.items():
            for place, column in places.items():
                for tally in variety.tallies[place, dish].tolist():
                    tallies[tally].append(column)
                if objective.meat[dish]:
                    meat[place][column] = 1
                if objective.dairy[dish]:
                    dairy[place][column] = 1
        for tally, columns in tallies.items():
            self._count_hinge(columns, variety.most[tally], variety.weight[tally])
        for first, then in np.argwhere(objective.too_soon).tolist() if objective.kosher else ():
            self._hinge(meat[first] | dairy[then], 1, weights.KOSHER_WAIT)
