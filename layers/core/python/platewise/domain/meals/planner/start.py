"""The week that the search starts from."""

import numpy as np

from platewise.domain.meals.planner import weights
from platewise.domain.meals.planner.grid import PORTIONS
from platewise.domain.meals.planner.moves import Moves
from platewise.domain.meals.planner.objective import Objective, Week
from platewise.domain.people.schedule import DAYS_A_WEEK


def first_week(moves: Moves) -> Week:
    """The current dishes where they are to be kept, and random ones in a good rota elsewhere."""
    objective, grid = moves.objective, moves.grid
    dishes, sizes = grid.start.copy(), grid.start_size.copy()
    kept = ~grid.free | (grid.request.keep & grid.allowed[np.arange(len(dishes)), dishes])
    uses = np.bincount(dishes[kept], minlength=len(grid.kcal))
    for run in _runs(objective):
        places = [place for place in run if not kept[place]]
        shared = bool(places) and grid.allowed[places].all(axis=0).any()
        for group in [places] if shared else [[place] for place in places]:
            options = np.flatnonzero(grid.allowed[group].all(axis=0))
            cooking = objective.cooking.rota_of_any(group)[options] // weights.NOT_A_COOK_DAY
            dish = options[np.argmin(uses[options] + cooking + objective.rng.random(len(options)))]
            dishes[group] = dish
            uses[dish] += len(group)
    sizes[~kept] = moves.portions.nearest(dishes, grid.meal_kcal)[~kept]
    on_step = moves.portions.nearest(dishes, grid.kcal[dishes] * PORTIONS[sizes])
    return Week(dishes, np.where(grid.free, on_step, sizes))


def _runs(objective: Objective) -> list[list[int]]:
    """Places that would do well to share a dish, such as a dinner and the next day's lunch."""
    grid = objective.grid
    by_slot = dict(
        zip(grid.slots, np.arange(len(grid.places)).reshape(DAYS_A_WEEK, -1).T, strict=True)
    )
    mains = [by_slot.pop(slot).tolist() for slot in ("dinner", "lunch") if slot in by_slot]
    if grid.profile.cooks_ahead:
        chains = [chain for places in mains for chain in _from_cook_days(places, objective)]
    elif len(mains) == 2:
        # Two zigzags through the week, each from dinner to lunch to dinner.
        zigzag = [[mains[(day + side) % 2][day] for day in range(DAYS_A_WEEK)] for side in (0, 1)]
        chains = [zigzag[0], zigzag[1][:1], zigzag[1][1:]]
    else:
        chains = [places[first::2] for places in mains for first in (0, 1)]
    runs = [run for chain in chains for run in _pieces(chain, objective.cooking.run)]
    for places in by_slot.values():
        runs += _pieces(places.tolist(), min(grid.profile.max_repeats, 4))
    return runs


def _from_cook_days(places: list[int], objective: Objective) -> list[list[int]]:
    """One slot's places, from each cook day to the next. Before the first, each stands alone."""
    chains: list[list[int]] = []
    for place in (place for place in places if objective.grid.free[place]):
        if (
            objective.cooking.cook_day[place]
            or not chains
            or not objective.cooking.cook_day[chains[-1][0]]
        ):
            chains.append([])
        chains[-1].append(place)
    return chains


def _pieces(chain: list[int], length: int) -> list[list[int]]:
    return [chain[first : first + length] for first in range(0, len(chain), length)]
