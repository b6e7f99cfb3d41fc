"""The neighbours of a week. Each move returns a few promising weeks, to be costed exactly."""

from functools import cache

import numpy as np

from platewise.domain.meals.planner import weights
from platewise.domain.meals.planner.grid import NOTHING, PORTIONS, Floats, Ints
from platewise.domain.meals.planner.objective import Objective, Week
from platewise.domain.meals.planner.portions import Portions
from platewise.domain.people.schedule import DAYS_A_WEEK

# Refitting the portions mends part of what a first look at a day finds wrong.
_MENDED = 0.4
_MOST_RESCALING = 0.2
# A dish that looks worse than the present one by more points a meal than this is not tried.
_HOPE = 2.0


class Moves:
    def __init__(self, objective: Objective, breadth: int) -> None:
        self.objective, self.grid, self.rng = objective, objective.grid, objective.rng
        self.portions = Portions(objective)
        self.breadth = breadth  # how many weeks a move returns
        # The search starts lenient about nutrients and noisy, and ends strict and greedy.
        self.strictness, self.heat = 1.0, 0.0
        self._options = cache(self._options_for)

    def replace(self, week: Week, places: tuple[int, ...]) -> Week | None:
        """One other dish in all of `places`, which are on different days."""
        dishes, cooking = self._options(places)
        if not len(dishes):
            return None
        at = np.array(places)
        others = week.dishes.copy()
        others[at] = NOTHING
        sizes, guess = self._day_guess(Week(others, week.sizes), at, dishes)
        guess += self._week_guess(Week(others, week.sizes), at, dishes, sizes, cooking)
        if self.heat:
            guess -= self.heat * self.rng.gumbel(size=len(dishes))
        current = week.dishes[at].tolist()
        if len(set(current)) == 1 and (own := dishes == current[0]).any():
            worth_a_look = guess[own][0] + _HOPE * len(at)
            guess[own | (guess > worth_a_look)] = np.inf
        best = np.argsort(guess, kind="stable")[: self.breadth]
        if not len(best := best[guess[best] < np.inf]):
            return None
        weeks = _copies(week, len(best))
        weeks.dishes[:, at], weeks.sizes[:, at] = dishes[best, None], sizes[:, best].T
        return self._fitted(weeks, self.grid.day[at][None].repeat(len(best), axis=0))

    def exchange(self, week: Week, place: int) -> Week | None:
        """The dish of `place` changes places with another."""
        grid, dishes = self.grid, week.dishes
        fits = grid.allowed[:, dishes[place]] & grid.allowed[place, dishes]
        partners = np.flatnonzero(fits & grid.free & (dishes != dishes[place]))
        if not len(partners):
            return None
        partners = self.rng.permutation(partners)[: self.breadth]
        weeks, rows = _copies(week, len(partners)), np.arange(len(partners))[:, None]
        pairs = np.stack([np.full(len(partners), place), partners], axis=1)
        moved = dishes[pairs[:, ::-1]]
        weeks.dishes[rows, pairs] = moved
        kcal = grid.kcal[dishes] * PORTIONS[week.sizes]
        weeks.sizes[rows, pairs] = self.portions.nearest(moved, kcal[pairs])
        return self._fitted(weeks, grid.day[pairs])

    def resize(self, week: Week, day: int) -> Week:
        """Other portions on one day, one of which may save a pack."""
        at = self.grid.day == day
        sizes = self.portions.several(
            day, week.dishes[at], week.sizes[at], self.strictness, 2 * self.breadth
        )
        weeks = _copies(week, len(sizes))
        weeks.sizes[:, at] = sizes
        return weeks

    def _fitted(self, weeks: Week, days: Ints) -> Week:
        """With the portions of each week's `days` fitted again."""
        count, each = days.shape
        dishes, sizes = (part.reshape(count, DAYS_A_WEEK, -1) for part in weeks)
        rows, flat = np.arange(count).repeat(each), days.ravel()
        best = self.portions.best(flat, dishes[rows, flat], sizes[rows, flat], self.strictness)
        sizes[rows, flat] = best
        return weeks

    def _options_for(self, places: tuple[int, ...]) -> tuple[Ints, Floats]:
        dishes = np.flatnonzero(self.grid.allowed[list(places)].all(axis=0))
        return dishes, self.objective.cooking.rota_of_any(places)[dishes]

    def _day_guess(self, others: Week, at: Ints, dishes: Ints) -> tuple[Ints, Floats]:
        """A size for each dish at each place, and its cost if the day's other meals make room."""
        grid, nutrition = self.grid, self.objective.nutrition
        days = grid.day[at]
        meals = others.dishes.reshape(DAYS_A_WEEK, -1)[days]
        portions = PORTIONS[others.sizes.reshape(DAYS_A_WEEK, -1)[days]]
        eaten = np.maximum((grid.kcal[meals] * portions).sum(axis=1, keepdims=True), 1)
        aim, usual = grid.day_kcal[days, None], grid.meal_kcal[at, None]
        wanted = np.where(grid.day_has_gap[days, None], usual, (aim - eaten + usual) / 2)
        sizes = self.portions.nearest(dishes, wanted)
        own = PORTIONS[sizes]
        scale = (aim - own * grid.kcal[dishes]) / eaten
        scale = np.minimum(np.maximum(scale, 1 - _MOST_RESCALING), 1 + _MOST_RESCALING)
        rest = (portions[:, None, :] @ nutrition.load[meals]).transpose(0, 2, 1)
        over = own[:, None, :] * nutrition.load[dishes].T + scale[:, None, :] * rest
        over -= nutrition.limit[days][..., None]
        guess = np.maximum(over, 0, out=over).sum(axis=(0, 1)) * (_MENDED * self.strictness)
        return sizes, guess + self.objective.serving[at[:, None], dishes, sizes].sum(axis=0)

    def _week_guess(
        self, others: Week, at: Ints, dishes: Ints, sizes: Ints, cooking: Floats
    ) -> Floats:
        objective, grid = self.objective, self.grid
        needs = objective.basket.needs(others.dishes[None], PORTIONS[others.sizes] + grid.extra)
        servings = PORTIONS[sizes].sum(axis=0) + grid.extra[at].sum()
        guess = objective.basket.added_cost(needs[0], dishes, servings)

        uses = np.bincount(others.dishes, minlength=len(grid.kcal))[dishes]
        over = uses + len(at) - objective.cooking.max_uses[dishes]
        guess += weights.REPEAT * np.minimum(np.maximum(over, 0), len(at))
        # A dish that the week already has may well need no more cooking.
        guess += cooking * (uses == 0)
        variety = objective.variety
        room = variety.most - variety.counts(others.dishes[None])[0]
        share = np.minimum(np.maximum(1 - room / len(at), 0), 1) * variety.weight
        guess += share[variety.tallies[at[:, None], dishes]].sum(axis=(0, 2))
        if objective.kosher:
            meat_before = (objective.meat[others.dishes] @ objective.too_soon[:, at]).sum()
            dairy_after = (objective.too_soon[at] @ objective.dairy[others.dishes]).sum()
            clashes = meat_before * objective.dairy + dairy_after * objective.meat
            guess += weights.KOSHER_WAIT * clashes[dishes]
        return guess


def _copies(week: Week, count: int) -> Week:
    return Week(week.dishes[None].repeat(count, axis=0), week.sizes[None].repeat(count, axis=0))
