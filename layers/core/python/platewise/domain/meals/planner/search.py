"""Plans a week: simulated annealing over whole dishes, then repair of whatever still misses.

It stops by a count of moves and never by the clock, so a seed always gives the same week.
"""

import numpy as np

from platewise.domain.meals.assembly import Choice
from platewise.domain.meals.planner.choices import choices_from
from platewise.domain.meals.planner.grid import Ints
from platewise.domain.meals.planner.moves import Moves
from platewise.domain.meals.planner.objective import Objective, Week
from platewise.domain.meals.planner.request import Request
from platewise.domain.meals.planner.start import first_week
from platewise.domain.people.schedule import DAYS_A_WEEK

_BREADTH = 10
# A sweep's work grows with the free places, so fewer places get more sweeps.
_PLACE_VISITS = 112
_SWEEPS = (3, 6)
_HEAT = (2.0, 0.5)
_FIRST_STRICTNESS = 0.1
# A week over its budget is shaken harder: once for each of these shares that it is still within.
_THRIFTY_ROUNDS = (np.inf, np.inf, 1.3, 1.3, 1.1, 1.1)
_THRIFTY_HEAT = (10.0, 2.0)
_REPAIRS = 120
_REPAIR_HEAT = 4.0


def plan_week(request: Request) -> list[Choice]:
    """A choice for every place but the gaps, in eating order."""
    objective = Objective(request)
    return choices_from(objective, best_week(objective))


def best_week(objective: Objective, effort: int = 1) -> Week:
    """`effort` multiplies the sweeps, to measure what stopping early costs."""
    search = _Search(objective, effort)
    search.anneal(*_HEAT)
    for attempt, within_reach in enumerate(_THRIFTY_ROUNDS):
        if 1 < objective.budget_share(search.best) < within_reach:
            if attempt % 2:
                # Dishes that share a dear pack hold each other in place, so begin without them.
                search.restart()
            search.anneal(*_THRIFTY_HEAT)
    search.repair()
    return search.best


class _Search:
    def __init__(self, objective: Objective, effort: int) -> None:
        self.objective, self.grid, self.rng = objective, objective.grid, objective.rng
        self.free = np.flatnonzero(self.grid.free)
        self.sweeps = effort * int(np.clip(_PLACE_VISITS // max(len(self.free), 1), *_SWEEPS))
        self.moves = Moves(objective, _BREADTH)
        self.best = first_week(self.moves)
        self.least = objective.cost(self.best)
        self._go_to(self.best)

    def restart(self) -> None:
        self._go_to(first_week(self.moves))

    def anneal(self, hot: float, cool: float) -> None:
        strictness = np.geomspace(_FIRST_STRICTNESS, 1, self.sweeps).tolist()
        for stage in zip(strictness, np.geomspace(hot, cool, self.sweeps).tolist(), strict=True):
            self.moves.strictness, self.moves.heat = stage
            self._sweep()
        self.moves.strictness, self.moves.heat = 1.0, 0.0
        self._sweep()
        self._go_to(self.best)
        self._resize()

    def repair(self) -> None:
        """More moves, at only the places that are at fault, for as long as there are any."""
        self.moves.heat = _REPAIR_HEAT
        for _ in range(min(_REPAIRS, 8 * len(self.free))):
            if not len(faulty := self._faulty()):
                break
            place = int(self.rng.choice(faulty))
            self._try(self.moves.replace(self.week, self._sharing(place)))
            if self.rng.random() < 0.5:
                self._try(self.moves.exchange(self.week, place))
            elif len(self._sharing(place)) > 1:
                self._try(self.moves.replace(self.week, (place,)))

    def _go_to(self, week: Week) -> None:
        self.week = week
        nutrition, rest = self.objective.costs(Week(week.dishes[None], week.sizes[None]))
        self.nutrition, self.rest = float(nutrition[0]), float(rest[0])

    def _sweep(self) -> None:
        """Tries to replace each dish once, with smaller moves in between."""
        done: set[int] = set()
        for place in self.rng.permutation(self.free).tolist():
            if place in done:
                continue
            group = self._sharing(place)
            if self.grid.request.keep and len(group) > 1:
                # One swap may do where the whole dish would take several.
                group = group if self.rng.random() < 0.25 else (place,)
            done.update(group)
            self._try(self.moves.replace(self.week, group))
            luck = self.rng.random()
            if luck < 0.3:
                self._try(self.moves.exchange(self.week, place))
            elif luck < 0.4:
                self._try(self.moves.replace(self.week, self._with_partner(place)))

    def _resize(self) -> None:
        for day in np.unique(self.grid.day[self.grid.resizable]).tolist():
            # One move reaches only so far, and an edit may need a day's portions to go further.
            for _ in range(6):
                if not self._try(self.moves.resize(self.week, day)):
                    break

    def _faulty(self) -> Ints:
        objective, dishes = self.objective, self.week.dishes
        missed = objective.excess(self.week) > objective.nutrition.missed_above
        faulty = missed[self.grid.day].any(axis=1) | objective.cooking.faulty(dishes)
        if objective.kosher:
            clash = objective.too_soon * objective.meat[dishes, None] * objective.dairy[dishes]
            faulty |= clash.any(axis=0) | clash.any(axis=1)
        return np.flatnonzero(faulty & self.grid.free)

    def _sharing(self, place: int) -> tuple[int, ...]:
        """The free places with this one's dish, at most one a day."""
        same = np.flatnonzero((self.week.dishes == self.week.dishes[place]) & self.grid.free)
        by_day = {self.grid.places[other][0]: other for other in (*same.tolist(), place)}
        return tuple(sorted(by_day.values()))

    def _with_partner(self, place: int) -> tuple[int, ...]:
        """With a place of its kind on a nearby day, best one whose dish is eaten only once."""
        grid, dishes = self.grid, self.week.dishes
        kind = grid.main if grid.main[place] else grid.course == grid.course[place]
        others = np.flatnonzero(kind & grid.free & (grid.day != grid.day[place]))
        if not len(others):
            return (place,)
        apart = np.abs(grid.day[others] - grid.day[place]) / DAYS_A_WEEK
        rank = np.bincount(dishes)[dishes[others]] + apart + self.rng.random(len(others))
        return tuple(sorted((place, int(others[rank.argmin()]))))

    def _try(self, weeks: Week | None) -> bool:
        """Moves to the best of `weeks` if it is better, or by luck if it is a little worse."""
        if weeks is None:
            return False
        nutrition, rest = self.objective.costs(weeks)
        strictness = self.moves.strictness
        pick = int((strictness * nutrition + rest).argmin())
        worse = strictness * (nutrition[pick] - self.nutrition) + rest[pick] - self.rest
        if worse > self.moves.heat * self.rng.exponential() - 1e-6:
            return False
        self.week = Week(weeks.dishes[pick], weeks.sizes[pick])
        self.nutrition, self.rest = float(nutrition[pick]), float(rest[pick])
        if self.nutrition + self.rest < self.least:
            self.best, self.least = self.week, self.nutrition + self.rest
        return True
