"""Read stored plans, and choose which is a week's active one."""

import datetime as dt
from functools import cache

from platewise.domain.food.cards import RecipeCard
from platewise.domain.meals.plan import Plan, Totals, WeeklyPlan
from platewise.domain.meals.verifier import verify
from platewise.domain.meals.warnings import Warnings
from platewise.domain.model import Model
from platewise.domain.people.schedule import DAYS_A_WEEK, Slot
from platewise.ports.store import Check, Kind, Put, Write, revision_of
from platewise.services.context import Context
from platewise.services.food.catalogue import SHELF
from platewise.services.meals.gate import Gate, gated_plan, safe_plan
from platewise.services.meals.stored_plans import PLANS, stored_plan
from platewise.services.people.profiles import PEOPLE
from platewise.services.records import Listing, Paging, newest_first, retrying


class WeekRecord(Model):
    """Keyed by its first date."""

    active_plan_id: str | None = None
    plans_made: int = 0


WEEKS = Kind("WEEK", WeekRecord)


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


def get_plan(ctx: Context, user_id: str, plan_id: str) -> WeeklyPlan:
    return safe_plan(ctx, user_id, plan_id).shown()


def list_plans(ctx: Context, user_id: str, paging: Paging) -> Listing[WeeklyPlan]:
    gate = cache(lambda: Gate.of(ctx, user_id))  # with no plan there may be no profile
    return newest_first(ctx, user_id, PLANS, lambda plan: gate().passed(plan).shown(), paging)


def active_plan_on(ctx: Context, user_id: str, date: dt.date) -> Plan | None:
    """The active plan that covers a date; of two that overlap, the one that starts later."""
    earliest = date - dt.timedelta(days=DAYS_A_WEEK - 1)
    weeks = ctx.store.page(
        user_id, WEEKS, first=earliest.isoformat(), last=date.isoformat(), backwards=True
    )
    plan_id = next((w.value.active_plan_id for w in weeks.items if w.value.active_plan_id), None)
    return safe_plan(ctx, user_id, plan_id) if plan_id else None


def get_meal(ctx: Context, user_id: str, plan_id: str, meal_id: str) -> MealCard:
    gate, plan = gated_plan(ctx, user_id, plan_id)
    day, meal = plan.find(meal_id)
    profile, dish = gate.person.value.profile, plan.dish(meal)
    card = RecipeCard.of(dish, profile.units, plan.servings_cooked(meal))
    # Only a meal of a past week can have any.
    warnings = Warnings(profile, gate.library.catalogue.knowing(dish.foods)).of(dish)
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
    )


def activate_plan(ctx: Context, user_id: str, plan_id: str) -> WeeklyPlan:
    """Makes a plan its week's active one and archives the other, if it is still safe to eat."""

    def attempt() -> Plan:
        stored, gate = stored_plan(ctx, user_id, plan_id), Gate.of(ctx, user_id)
        person = gate.person
        verify(stored.value, person.value.profile, gate.library.catalogue)
        if stored.value.status == "active":
            return stored.value
        plan = stored.value.but(status="active")
        key = plan.week_start_date.isoformat()
        found = ctx.store.get(user_id, WEEKS, key)
        week = found.value if found else WeekRecord()
        writes: list[Write] = [
            Put(PLANS, plan_id, plan, stored.revision),
            Put(WEEKS, key, week.but(active_plan_id=plan_id), revision_of(found)),
            Check(PEOPLE, "", person.revision),
            Check(SHELF, "", gate.library.revision),
        ]
        if week.active_plan_id not in (None, plan_id):
            other = stored_plan(ctx, user_id, str(week.active_plan_id))
            writes.append(Put(PLANS, other.key, other.value.but(status="archived"), other.revision))
        ctx.store.commit(user_id, *writes)
        return plan

    return retrying(ctx, attempt).shown()


def archive_plan(ctx: Context, user_id: str, plan_id: str) -> None:
    """Leaves its week with no active plan, if it was that."""

    def attempt() -> None:
        stored = stored_plan(ctx, user_id, plan_id)
        key = stored.value.week_start_date.isoformat()
        writes = [Put(PLANS, plan_id, stored.value.but(status="archived"), stored.revision)]
        week = ctx.store.get(user_id, WEEKS, key)
        if week and week.value.active_plan_id == plan_id:
            vacant = Put(WEEKS, key, week.value.but(active_plan_id=None), week.revision)
            ctx.store.commit(user_id, *writes, vacant)
        else:
            ctx.store.commit(user_id, *writes)

    retrying(ctx, attempt)
