"""Fits the portions of many days at once, by trying every nearby combination."""

from functools import cache
from itertools import product

import numpy as np

from platewise.domain.meals.planner.grid import PORTIONS, Floats, Ints
from platewise.domain.meals.planner.objective import Objective

_STEPS = np.arange(-2, 3)
_MOST_COMBINATIONS = 150


@cache
def _combinations(meals: int) -> tuple[Ints, Floats]:
    """The smallest changes to a day: as indexes into its meals' steps, and as a 0/1 matrix."""
    changes = np.array(list(product(_STEPS, repeat=meals)))
    order = np.argsort(np.abs(changes).sum(axis=1) + np.abs(changes.sum(axis=1)), kind="stable")
    picks = (changes[order[:_MOST_COMBINATIONS]] - _STEPS[0] + len(_STEPS) * np.arange(meals)).T
    chosen = np.zeros((meals * len(_STEPS), picks.shape[1]), dtype=np.float32)
    np.put_along_axis(chosen, picks, 1, axis=0)
    return picks, chosen


def _neighbours(on_step: tuple[bool, ...]) -> list[list[int]]:
    """For each size, those two and one steps below it, itself, and those one and two above."""
    sizes = [size for size, usable in enumerate(on_step) if usable]
    rows = []
    for size in range(len(on_step)):
        below = [size, size, *(other for other in sizes if other < size)]
        above = [*(other for other in sizes if other > size), size, size]
        rows.append([*below[-2:], size, *above[:2]])
    return rows


class Portions:
    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        grid = objective.grid
        self._meals = np.arange(len(grid.slots))
        self._picks, self._chosen = _combinations(len(grid.slots))
        steps, self._kind = np.unique(grid.step, return_inverse=True)
        kinds = PORTIONS % steps[:, None] == 0
        self._near = np.array([_neighbours(tuple(kind)) for kind in kinds])
        self._portions = PORTIONS.astype(np.float32)
        distance = np.abs(PORTIONS[:, None] - PORTIONS - 0.01) + 9 * ~kinds[:, None, :]
        largest = (grid.on_step * np.arange(len(PORTIONS))).max(axis=1, keepdims=True)
        self._snap = np.minimum(distance.argmin(axis=2)[self._kind], largest)

    def nearest(self, dishes: Ints, kcal: Floats) -> Ints:
        """The size of each dish that comes closest to these calories."""
        servings = kcal / np.maximum(self._objective.grid.kcal[dishes], 1)
        size = ((servings - PORTIONS[0]) / (PORTIONS[1] - PORTIONS[0]) + 0.5).astype(np.intp)
        sizes: Ints = self._snap[dishes, np.minimum(np.maximum(size, 0), len(PORTIONS) - 1)]
        return sizes

    def best(self, days: Ints, dishes: Ints, sizes: Ints, strictness: float) -> Ints:
        """The best sizes near `sizes`. Each row is one day's meals."""
        near, costs = self._tried(days, dishes, sizes, strictness)
        best: Ints = near[np.arange(len(days))[:, None], self._picks.T[costs.argmin(axis=1)]]
        return best

    def several(self, day: int, dishes: Ints, sizes: Ints, strictness: float, count: int) -> Ints:
        """The best few for one day."""
        near, costs = self._tried(np.array([day]), dishes[None], sizes[None], strictness)
        best: Ints = near[0, self._picks.T[np.argsort(costs[0], kind="stable")[:count]]]
        return best

    def _tried(
        self, days: Ints, dishes: Ints, sizes: Ints, strictness: float
    ) -> tuple[Ints, Floats]:
        objective, rows = self._objective, len(days)
        near = self._near[self._kind[dishes], sizes]
        places = days[:, None] * len(self._meals) + self._meals
        serving = objective.serving[places[..., None], dishes[..., None], near]
        # Refunds are left out: without the packs that go with them, they would inflate portions.
        portions = self._portions[near]
        serving += objective.basket.refund[dishes][..., None] * portions
        load = objective.nutrition.load[dishes][:, :, None, :] * portions[..., None]
        load[:, 0] -= objective.nutrition.limit[days][:, None, :]
        over = load.reshape(rows, len(self._chosen), -1).transpose(0, 2, 1) @ self._chosen
        costs = np.maximum(over, 0, out=over).sum(axis=1)
        costs *= strictness
        costs += serving.reshape(rows, -1) @ self._chosen
        return near.reshape(rows, -1), costs
