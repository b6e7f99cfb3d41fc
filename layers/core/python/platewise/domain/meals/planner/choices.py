"""From the search's arrays back to choices, with their leftovers linked."""

from dataclasses import replace

from platewise.domain.meals.assembly import Choice, Place
from platewise.domain.meals.planner.grid import NOTHING, PORTIONS
from platewise.domain.meals.planner.objective import Objective, Week


def choices_from(objective: Objective, week: Week) -> list[Choice]:
    grid = objective.grid
    made: dict[Place, Choice] = {}
    for number, (place, current) in enumerate(zip(grid.places, grid.current, strict=True)):
        if (row := int(week.dishes[number])) == NOTHING:
            continue
        portion = float(PORTIONS[week.sizes[number]])
        if current and not grid.free[number]:
            choice = replace(current, portion=portion) if grid.resizable[number] else current
        else:
            extra = float(grid.extra[number])
            choice = Choice(*place, grid.dishes[row - 1], portion, extra_servings=extra)
        free = bool(grid.free[number])
        over = grid.request.over - {choice.cooked_at}
        sources = {at: one for at, one in made.items() if at not in over}
        source = _source(choice, sources, free, int(objective.cooking.keeps[row]))
        made[place] = replace(choice, cooked_at=source, frozen=choice.dish.freezes)
    return list(made.values())


def _source(choice: Choice, earlier: dict[Place, Choice], free: bool, keeps: int) -> Place | None:
    """Where it is cooked. `keeps` is 0 for a person who wants no new leftovers."""
    if not free and not choice.cooked_at:
        return None
    ages = {
        place: choice.day - other.day
        for place, other in earlier.items()
        if other.dish.key == choice.dish.key and not other.cooked_at
    }
    if choice.cooked_at in ages and (
        choice.frozen or ages[choice.cooked_at] <= choice.dish.recipe.keeps_days
    ):
        return choice.cooked_at
    return next((place for place in reversed(ages) if keeps and ages[place] <= keeps), None)
