"""What a person has on today, and how far they have got."""

import datetime as dt

from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.edits.rest_of_day import why_refit
from platewise.domain.meals.misfit import REFIT_OFFERED
from platewise.domain.meals.plan import EmptySlot, Meal, Plan, Totals
from platewise.domain.meals.prep import Helping, to_thaw
from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import Targets
from platewise.domain.tracking.agenda import Event, agenda, meals_on, water_for
from platewise.domain.tracking.entries import DayLog, Entry
from platewise.domain.training.programme import Workout
from platewise.services.context import Context
from platewise.services.meals.gate import Gate
from platewise.services.meals.plans import active_plan_on
from platewise.services.people.log_days import day_log
from platewise.services.people.profiles import Person, person_of
from platewise.services.training.workouts import workouts_between


class TodayMeal(Meal):
    time: str
    logged: bool
    as_planned: bool = True  # false where the plan has since put another dish here


class Left(Model):
    """Negative past the target."""

    kcal: float
    protein: float
    carbs: float
    fat: float


class Water(Model):
    target_ml: int | None
    logged_ml: float | None
    left_ml: float | None


class Balance(Model):
    """With `hideNumbers`, only water is given."""

    date: dt.date
    hide_numbers: bool
    targets: Targets | None
    eaten: Totals | None
    left: Left | None
    water: Water


class Today(Balance):
    plan_id: str | None
    meals: tuple[TodayMeal, ...]
    meals_out: tuple[EmptySlot, ...] = ()
    thaw: tuple[Helping, ...] = ()  # for tomorrow
    refit_offer: str | None = None  # why the plan's figures differ from `targets`
    refit_day_offer: str | None = None  # why the action `refit_day` is worth taking
    workout: Workout | None
    workout_logged: bool
    schedule: tuple[Event, ...]
    entries: tuple[Entry, ...]


def balance(
    person: Person, log: DayLog, workout: Workout | None, then: Targets | None = None
) -> Balance:
    """`then` has the targets of a day that has gone by."""
    hidden = person.profile.hides_numbers
    targets, eaten = (None, None) if hidden else (then or person.targets_on(log.date), log.eaten)
    left = None
    if targets:
        had = eaten or Totals()
        left = Left(
            **{n: round(getattr(targets, n) - getattr(had, n), 1) for n in Left.model_fields}
        )
    ml = water_for(person.profile, workout)
    to_drink = max(0, ml - (log.water_ml or 0)) if ml else None
    water = Water(target_ml=ml, logged_ml=log.water_ml, left_ml=to_drink)
    return Balance(
        date=log.date, hide_numbers=hidden, targets=targets, eaten=eaten, left=left, water=water
    )


def today(ctx: Context, user_id: str, at: dt.datetime | None = None) -> Today:
    person = person_of(ctx, user_id).value
    return _day(ctx, user_id, person, person.profile.date_at(at or ctx.clock.now()))


def day_of(ctx: Context, user_id: str, date: dt.date) -> Today:
    return _day(ctx, user_id, person_of(ctx, user_id).value, date)


def _day(ctx: Context, user_id: str, person: Person, date: dt.date) -> Today:
    profile = person.profile
    plan, log = active_plan_on(ctx, user_id, date), day_log(ctx, user_id, date)
    workout = workouts_between(ctx, user_id, profile, date, date).get(date)
    offer = next((n.text for n in plan.notes if n.code == REFIT_OFFERED), None) if plan else None
    days = [day for day in plan.days if day.date == date] if plan else []
    meals = sorted(meals_on(plan, date), key=lambda meal: profile.hour_of(meal.meal_slot, date))
    gone = plan and days and date < profile.date_at(ctx.clock.now())
    then = plan.targets_on(days[0]) if plan and gone else None
    return Today(
        **dict(balance(person, log, workout, then)),
        plan_id=plan.id if plan else None,
        meals=tuple(_as_logged(meal, log, profile) for meal in meals),
        meals_out=tuple(gap for day in days for gap in day.empty_slots if gap.reason == "out"),
        thaw=to_thaw(plan, date) if plan else (),
        refit_offer=offer,
        refit_day_offer=refit_day_offer(ctx, user_id, plan, log),
        workout=workout,
        workout_logged=bool(log.of_kind("workout")),
        schedule=agenda(profile, date, plan, workout),
        entries=log.entries,
    )


def refit_day_offer(ctx: Context, user_id: str, plan: Plan | None, log: DayLog) -> str | None:
    if plan is None or all(entry.meal_id for entry in log.of_kind("food")):
        return None
    gate = Gate.of(ctx, user_id)
    draft = Draft(plan, gate.person.value.profile, gate.library.catalogue, past=gate.past_of(plan))
    return why_refit(draft) if log.date == gate.today else None


def _as_logged(meal: Meal, log: DayLog, profile: Profile) -> TodayMeal:
    entries = [entry for entry in log.entries if entry.meal_id == meal.id]
    shown = TodayMeal(
        **dict(meal), time=profile.time_of(meal.meal_slot, log.date), logged=bool(entries)
    )
    if not entries:
        return shown
    first, totals = entries[0], Totals.added(entry.totals for entry in entries if entry.totals)
    same = first.dish_id == meal.recipe_id if first.dish_id else first.name == meal.name
    return shown.but(
        name=first.name or meal.name,
        recipe_id=first.dish_id or meal.recipe_id,
        portion_multiplier=sum(entry.portion_multiplier or 0 for entry in entries),
        totals=totals.but(cost=meal.totals.cost if same else 0),
        leftover_of=meal.leftover_of if same else None,
        as_planned=same,
    )
