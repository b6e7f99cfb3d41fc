"""Read plans and their meals."""

import datetime as dt
from functools import cache

from platewise.domain.food.cards import RecipeCard
from platewise.domain.meals.plan import Plan, Totals, WeeklyPlan
from platewise.domain.meals.portions import Portion, portions_at
from platewise.domain.meals.prep import Prep, prep_of
from platewise.domain.meals.warnings import Warnings
from platewise.domain.people.schedule import Slot
from platewise.services.context import Context
from platewise.services.meals.gate import Gate, gated_plan, safe_plan
from platewise.services.meals.stored_plans import PLANS
from platewise.services.meals.weeks import active_weeks, week_on
from platewise.services.records import Listing, Paging, newest_first


class MealCard(RecipeCard):
    """A recipe as it is cooked at one meal: `servings` and the amounts include its leftovers."""

    meal_id: str
    recipe_id: str
    meal_slot: Slot
    date: dt.date
    portion_multiplier: float
    leftover_of: str | None
    leftovers: tuple[str, ...]
    totals: Totals
    portions: tuple[Portion, ...] = ()
    frozen: bool = False


def get_plan(ctx: Context, user_id: str, plan_id: str) -> WeeklyPlan:
    return safe_plan(ctx, user_id, plan_id).shown()


def list_plans(ctx: Context, user_id: str, paging: Paging) -> Listing[WeeklyPlan]:
    gate = cache(lambda: Gate.of(ctx, user_id))  # with no plan there may be no profile
    return newest_first(ctx, user_id, PLANS, lambda plan: gate().passed(plan).shown(), paging)


def active_plan_on(ctx: Context, user_id: str, date: dt.date) -> Plan | None:
    week = week_on(active_weeks(ctx, user_id, date, date), date)
    return safe_plan(ctx, user_id, week.plan_id) if week else None


def get_prep(ctx: Context, user_id: str, plan_id: str) -> Prep:
    return prep_of(safe_plan(ctx, user_id, plan_id))


def get_meal(ctx: Context, user_id: str, plan_id: str, meal_id: str) -> MealCard:
    gate, plan = gated_plan(ctx, user_id, plan_id)
    day, meal = plan.find(meal_id)
    profile, dish = gate.person.value.profile, plan.dish(meal)
    card = RecipeCard.of(dish, profile.units, plan.servings_cooked(meal))
    # Only a meal that is past or logged can have any.
    warnings = Warnings(profile, gate.library.catalogue.knowing(dish.foods)).of(
        dish, slot=meal.meal_slot
    )
    return MealCard(
        **dict(card.but(not_safe=warnings)),
        meal_id=meal.id,
        recipe_id=meal.recipe_id,
        meal_slot=meal.meal_slot,
        date=day.date,
        portion_multiplier=meal.portion_multiplier,
        leftover_of=meal.leftover_of,
        leftovers=tuple(other.id for _, other in plan.meals() if other.leftover_of == meal.id),
        totals=meal.totals,
        portions=portions_at(meal, profile, day.date),
        frozen=meal.frozen,
    )
