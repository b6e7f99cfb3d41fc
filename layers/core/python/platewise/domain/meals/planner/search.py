"""Plans a week: simulated annealing over whole dishes, then repair of the days that still miss.

It stops by a count of moves and never by the clock, so a seed always gives the same week.
"""

import numpy as np

from platewise.domain.meals.assembly import Choice
from platewise.domain.meals.planner.choices import choices_from
from platewise.domain.meals.planner.moves import Moves
from platewise.domain.meals.planner.objective import Objective, Week
from platewise.domain.meals.planner.request import Request
from platewise.domain.meals.planner.start import first_week
from platewise.domain.people.schedule import DAYS_A_WEEK

_SWEEPS = 5
_REPAIRS = 120
_BREADTH = 8
_HEAT = (2.0, 0.3)
_FIRST_STRICTNESS = 0.2
_NOTICEABLE = 4.0  # points lost by a day that has really missed, beyond the margins


def plan_week(request: Request) -> list[Choice]:
    """A choice for every place but the gaps, in eating order."""
    objective = Objective(request)
    return choices_from(objective, best_week(objective))


def best_week(objective: Objective) -> Week:
    search = _Search(objective)
    for sweep in range(_SWEEPS):
        progress = sweep / (_SWEEPS - 1)
        heat = _HEAT[0] * (_HEAT[1] / _HEAT[0]) ** progress
        search.set(_FIRST_STRICTNESS ** max(0, 1 - 1.3 * progress), heat)
        search.sweep()
    search.set(1.0, 0.0)
    search.sweep()
    search.repair()
    return search.best


class _Search:
    def __init__(self, objective: Objective) -> None:
        self.objective, self.grid, self.rng = objective, objective.grid, objective.rng
        self.free = np.flatnonzero(self.grid.free)
        self.days = np.unique(self.grid.day[self.grid.resizable]).tolist()
        self.moves = Moves(objective, _BREADTH)
        self.week = self.best = first_week(self.moves)
        costs = objective.costs(Week(self.week.dishes[None], self.week.sizes[None]))
        self.nutrition, self.rest = float(costs[0][0]), float(costs[1][0])
        self.least = self.nutrition + self.rest
        self.heat = 0.0

    def set(self, strictness: float, heat: float) -> None:
        self.moves.strictness, self.moves.noise, self.heat = strictness, heat, heat

    def sweep(self) -> None:
        """Tries to replace each dish once, with smaller moves in between."""
        done: set[int] = set()
        for place in self.rng.permutation(self.free).tolist():
            if place not in done:
                group = self._sharing(place)
                done.update(group)
                self._try(self.moves.replace(self.week, group))
                self._small_move(place)
        for day in self.days:
            if not self.heat or self.rng.random() < 0.3:
                self._try(self.moves.resize(self.week, day))

    def repair(self) -> None:
        """More moves, at only the places that are at fault, for as long as there are any."""
        for _ in range(min(_REPAIRS, 6 * len(self.free))):
            faulty = self._faulty()
            if not len(faulty):
                return
            self.set(1.0, 2.0)
            place = int(self.rng.choice(faulty))
            if self.rng.random() < 0.4:
                self._try(self.moves.replace(self.week, self._sharing(place)))
            else:
                self._small_move(place)

    def _faulty(self) -> np.ndarray:
        objective, dishes = self.objective, self.week.dishes
        missed = objective.excess(self.week)[:, objective.nutrition.must].sum(axis=1) > _NOTICEABLE
        faulty = missed[self.grid.day]
        faulty |= np.bincount(dishes)[dishes] > objective.cooking.max_uses[dishes]
        if objective.kosher:
            clash = objective.too_soon * objective.meat[dishes, None] * objective.dairy[dishes]
            faulty |= clash.any(axis=0) | clash.any(axis=1)
        return np.flatnonzero(faulty & self.grid.free)

    def _small_move(self, place: int) -> None:
        luck = self.rng.random()
        if luck < 0.5:
            self._try(self.moves.exchange(self.week, place))
        elif luck < 0.8:
            self._try(self.moves.replace(self.week, (place,)))
        else:
            self._try(self.moves.replace(self.week, self._with_partner(place)))

    def _sharing(self, place: int) -> tuple[int, ...]:
        """The free places with this one's dish, at most one a day."""
        same = np.flatnonzero((self.week.dishes == self.week.dishes[place]) & self.grid.free)
        by_day = {self.grid.places[other][0]: other for other in (*same.tolist(), place)}
        return tuple(sorted(by_day.values()))

    def _with_partner(self, place: int) -> tuple[int, ...]:
        """With a place of its kind on another day, best one whose dish is eaten only once."""
        grid, dishes = self.grid, self.week.dishes
        kind = grid.main if grid.main[place] else grid.course == grid.course[place]
        others = np.flatnonzero(kind & grid.free & (grid.day != grid.day[place]))
        if not len(others):
            return (place,)
        apart = np.abs(grid.day[others] - grid.day[place]) / DAYS_A_WEEK
        rank = np.bincount(dishes)[dishes[others]] + apart + self.rng.random(len(others))
        return tuple(sorted((place, int(others[rank.argmin()]))))

    def _try(self, weeks: Week | None) -> None:
        """Moves to the best of `weeks` if it is better, or by luck if it is a little worse."""
        if weeks is None:
            return
        nutrition, rest = self.objective.costs(weeks)
        strictness = self.moves.strictness
        pick = int((strictness * nutrition + rest).argmin())
        worse = strictness * (nutrition[pick] - self.nutrition) + rest[pick] - self.rest
        if worse < self.heat * self.rng.exponential() - 1e-6:
            self.week = Week(weeks.dishes[pick], weeks.sizes[pick])
            self.nutrition, self.rest = float(nutrition[pick]), float(rest[pick])
            if self.nutrition + self.rest < self.least:
                self.best, self.least = self.week, self.nutrition + self.rest
