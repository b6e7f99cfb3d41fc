"""What one dish at one portion costs in one place, whatever else the week holds."""

import numpy as np

from platewise.domain.meals.liking import is_chosen_cuisine, is_familiar, is_gym_food
from platewise.domain.meals.planner import weights
from platewise.domain.meals.planner.basket import Basket
from platewise.domain.meals.planner.grid import NUTRIENTS, PORTIONS, Floats, Grid

# How far a meal may be from its slot's share of the day, as a log ratio, at no cost.
_EASY_SIZE = {"breakfast": 0.2, "lunch": 0.15, "dinner": 0.15, "snack": 0.35}


def serving_costs(grid: Grid, basket: Basket, rng: np.random.Generator) -> Floats:
    """By place, dish and size."""
    refund = basket.refund[:, None] * (PORTIONS + grid.extra[:, None])[:, None, :]
    cost = _size(grid) - refund + grid.comfort * _taste(grid, rng)[..., None]
    cost[grid.free] += _lean(grid, basket)

    possible = grid.allowed[..., None] & grid.on_step & grid.resizable[:, None, None]
    for place, (dish, size) in enumerate(zip(grid.start, grid.start_size, strict=True)):
        if not grid.free[place] or (grid.request.keep and grid.current[place]):
            moved = np.abs(np.arange(len(PORTIONS)) - size)
            if grid.day_has_gap[grid.day[place]]:
                # Only the floor moves a portion here: not its looks, nor a pack saved.
                cost[place, dish] = cost[place, dish, size] + 10 * weights.PORTION_MOVED * moved
            else:
                cost[place, dish] += weights.PORTION_MOVED * moved * (not grid.free[place] or 0.2)
            cost[place] += weights.SWAPPED
            cost[place, dish] -= weights.SWAPPED
        if not grid.free[place]:
            possible[place, dish, size] = True  # even if the person set it off the recipe's step
    return np.where(possible, cost, weights.FORBIDDEN).astype(np.float32)


def _size(grid: Grid) -> Floats:
    kcal = np.log(np.maximum(grid.kcal, 1)[:, None] * PORTIONS)
    easy = np.array([_EASY_SIZE[course] for course in grid.course])[:, None, None]
    off = np.maximum(np.abs(kcal - np.log(grid.meal_kcal)[:, None, None]) - easy, 0)
    odd = np.maximum(PORTIONS - 1.75, 0) * 2 + (PORTIONS < 0.75) * (1 + grid.main[:, None])
    # Nobody has two and a half glasses of milk.
    odd += np.maximum(PORTIONS - 1.5, 0) * 5 * (grid.course == "snack")[:, None]
    off *= 2 if "glp1" in grid.profile.health else 1  # a large meal will not be finished
    cost: Floats = weights.SIZE * off**2 + weights.ODD_PORTION * odd[:, None, :]
    cost[grid.empty] = 0
    return cost


def _taste(grid: Grid, rng: np.random.Generator) -> Floats:
    """By place and dish."""
    whim = grid.column((weights.WHIM * rng.random(len(grid.dishes))).tolist())
    favourite = grid.column([grid.is_favourite(dish) for dish in grid.dishes])
    stale = grid.column([dish.id in grid.request.last_dinners for dish in grid.dishes])
    cold = grid.column([dish.no_cook for dish in grid.dishes])
    at_dinner = weights.LAST_WEEKS_DINNER * stale + weights.COLD_DINNER * cold
    dinner = (grid.course == "dinner")[:, None]
    niche = grid.column(["niche" in dish.recipe.tags for dish in grid.dishes])
    liking = np.where(favourite, weights.FAVOURITE, -weights.NICHE * niche)
    profile = grid.profile
    liking -= weights.GYM_FOOD * grid.column([is_gym_food(dish, profile) for dish in grid.dishes])
    strange = grid.column([not is_familiar(dish, profile) for dish in grid.dishes])
    liking -= weights.UNFAMILIAR[profile.taste] * strange
    chosen = grid.column([is_chosen_cuisine(dish, profile) for dish in grid.dishes])
    at_meals = (
        -weights.CHOSEN_CUISINE * chosen * (grid.main + (grid.course == "breakfast") / 3)[:, None]
    )
    grown_up = grid.column([not (dish.recipe.kid_friendly or dish.is_own) for dish in grid.dishes])
    children = np.array([profile.feeds_children(slot) for _, slot in grid.places])
    at_meals += weights.NOT_FOR_CHILDREN * grown_up * children[:, None]
    cost: Floats = whim - liking + at_dinner * dinner + at_meals
    return cost


def _lean(grid: Grid, basket: Basket) -> Floats:
    """By dish and size."""
    lean, dishes = grid.request.lean, grid.dishes
    protein, carbs = (grid.nutrients[:, NUTRIENTS.index(name)] for name in ("protein", "carbs"))
    amount = weights.LEAN_A_GRAM * (lean.carbs * carbs - lean.protein * protein)
    if lean.cost:
        money = weights.LEAN_A_DOLLAR * basket.points * lean.cost
        amount += money * grid.column([dish.cost for dish in dishes])
    # Against the usual amount for its calories, or a wish would only shrink or swell portions.
    amount -= grid.kcal * amount.sum() / max(grid.kcal.sum(), 1)
    fixed = [-weights.LEAN_BONUS * lean.bonus.get(dish.key, 0) for dish in dishes]
    cost: Floats = amount[:, None] * PORTIONS + grid.column(fixed)[:, None]
    return cost
