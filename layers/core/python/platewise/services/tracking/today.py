"""What a person has on today, and how far they have got."""

import datetime as dt

from platewise.domain.meals.plan import Meal, Totals
from platewise.domain.model import Model
from platewise.domain.people.targets import Targets
from platewise.domain.tracking.agenda import Event, agenda, meals_on, water_for
from platewise.domain.tracking.entries import DayLog, Entry
from platewise.domain.training.programme import Workout
from platewise.services.context import Context
from platewise.services.meals.plans import active_plan_on
from platewise.services.people.log_days import day_log
from platewise.services.people.profiles import Person, person_of
from platewise.services.training.workouts import workouts_between


class TodayMeal(Meal):
    time: str
    logged: bool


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
    workout: Workout | None
    workout_logged: bool
    schedule: tuple[Event, ...]
    entries: tuple[Entry, ...]


def balance(person: Person, log: DayLog, workout: Workout | None) -> Balance:
    hidden = person.profile.hides_numbers
    targets, eaten = (None, None) if hidden else (person.assessment().targets, log.eaten)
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
    logged = {entry.meal_id for entry in log.entries}
    return Today(
        **dict(balance(person, log, workout)),
        plan_id=plan.id if plan else None,
        meals=tuple(
            TodayMeal(**dict(meal), time=profile.time_of(meal.meal_slot), logged=meal.id in logged)
            for meal in meals_on(plan, date)
        ),
        workout=workout,
        workout_logged=bool(log.of_kind("workout")),
        schedule=agenda(profile, date, plan, workout),
        entries=log.entries,
    )
