"""Progress, from real entries alone."""

import datetime as dt
import re
from collections.abc import Mapping
from typing import Literal

from platewise.domain.meals.plan import Plan
from platewise.domain.model import Model
from platewise.domain.people.energy import calorie_floor, deficit_bars, formula_expenditure
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import DAYS_A_WEEK
from platewise.domain.text import listed
from platewise.domain.tracking import weight
from platewise.domain.tracking.agenda import meals_on
from platewise.domain.tracking.check_in import Adherence, check_in
from platewise.domain.tracking.entries import DayLog, Entry
from platewise.domain.tracking.expenditure import HISTORY_DAYS, Measurement
from platewise.domain.training.programme import Workout
from platewise.services.context import Context
from platewise.services.meals.gate import safe_plan
from platewise.services.meals.weeks import active_weeks
from platewise.services.people.adaptation import Days, measured, readings
from platewise.services.people.log_days import days_between
from platewise.services.people.profiles import ONBOARDING, Person, person_of
from platewise.services.tracking.today import Balance, balance
from platewise.services.training.library import exercises_of
from platewise.services.training.lifts import lifts_by
from platewise.services.training.workouts import routine_set_on, workouts_between

_ON_TARGET = 0.1


class Expenditure(Model):
    kcal: int | None
    basis: Literal["formula", "measured"]
    reason: str


class Point(Model):
    date: dt.date
    kcal: float | None
    protein: float | None
    water_ml: float | None
    weight_kg: float | None
    trend_weight_kg: float | None
    workouts: int | None


class Best(Model):
    exercise_id: str
    name: str
    date: dt.date
    reps: int
    load_kg: float | None
    unit: Literal["reps", "seconds"] = "reps"


class Progress(Model):
    date: dt.date
    hide_numbers: bool
    trend_weight_kg: float | None
    kg_a_week: float | None
    expenditure: Expenditure
    adherence: Adherence
    today: Balance
    series: tuple[Point, ...]
    personal_bests: tuple[Best, ...]
    check_in: str


def progress(ctx: Context, user_id: str, at: dt.datetime | None = None, days: int = 28) -> Progress:
    """`days` is the length of the series."""
    person = person_of(ctx, user_id).value
    profile, hidden = person.profile, person.profile.hides_numbers
    date = profile.date_at(at or ctx.clock.now())
    logs = days_between(ctx, user_id, date - dt.timedelta(max(days, HISTORY_DAYS)), date)
    recent = {d: log for d, log in logs.items() if (date - d).days <= HISTORY_DAYS}
    weights = {} if hidden else readings(recent)
    levels = weight.trend(weights)
    charted = weight.trend(readings(logs)) | levels if days > HISTORY_DAYS else levels
    lately = {d: weights[d] for d in levels if (date - d).days <= 28}
    rate = None
    if len(lately) >= 3 and (max(lately) - min(lately)).days >= 2 * DAYS_A_WEEK:
        rate = round(DAYS_A_WEEK * weight.kg_a_day(lately), 2)
    week = _dates(date, DAYS_A_WEEK)
    workouts = workouts_between(ctx, user_id, profile, week[0], date)
    now = balance(person, logs.get(date, DayLog(date=date)), workouts.get(date))
    adherence = _adherence(ctx, user_id, person, logs, workouts, now)
    fast = rate is not None and weight.too_fast(rate, list(levels.values())[-1])
    return Progress(
        date=date,
        hide_numbers=hidden,
        trend_weight_kg=next(reversed(levels.values()), None),
        kg_a_week=rate,
        expenditure=_expenditure(profile, measured(profile, recent, date)),
        adherence=adherence,
        today=now,
        series=tuple(
            _point(logs.get(d, DayLog(date=d)), charted.get(d), hidden) for d in _dates(date, days)
        ),
        personal_bests=personal_bests(ctx, user_id, date),
        check_in=check_in(profile, adherence, rate, losing_fast=fast),
    )


def personal_bests(ctx: Context, user_id: str, today: dt.date) -> tuple[Best, ...]:
    """The heaviest set of each exercise up to `today`; with no load, the longest.

    An assisted lift is left to its history, since its heaviest set is its worst.
    """
    exercises = exercises_of(ctx, user_id)
    return tuple(
        Best(
            exercise_id=key,
            name=exercises[key].name,
            date=lift.best.date,
            reps=top.reps,
            load_kg=top.load_kg,
            unit="seconds" if "hold" in exercises[key].traits else "reps",
        )
        for key, lift in sorted(lifts_by(ctx, user_id, today).items())
        if key in exercises
        and "assisted" not in exercises[key].traits
        and (top := lift.best.best_set).counts
    )


def _dates(last: dt.date, count: int) -> list[dt.date]:
    return [last - dt.timedelta(ago) for ago in reversed(range(count))]


def _point(log: DayLog, level: float | None, hidden: bool) -> Point:
    eaten = None if hidden else log.eaten
    # Bare calories say nothing of protein, which is not the same as none.
    has_protein = any(entry.protein is not None for entry in log.entries)
    return Point(
        date=log.date,
        kcal=eaten.kcal if eaten else None,
        protein=eaten.protein if eaten and has_protein else None,
        water_ml=log.water_ml,
        weight_kg=None if hidden else log.weight_kg,
        trend_weight_kg=None if hidden else level,
        workouts=len(log.of_kind("workout")) or None,
    )


def _expenditure(profile: Profile, found: Measurement | None) -> Expenditure:
    if profile.hides_numbers:
        return Expenditure(kcal=None, basis="formula", reason="Your meals keep you well fed.")
    if found:
        reason = f"From {found.food_days} fully logged days and {found.weigh_ins} weigh-ins."
        return Expenditure(kcal=round(found.kcal), basis="measured", reason=reason)
    reason = "Measuring it takes three weeks with 4 full days of food and 3 weigh-ins a week."
    if bars := deficit_bars(profile):
        reason = f"It is not measured from your log, because of {listed(bars)}."
    return Expenditure(kcal=round(formula_expenditure(profile)), basis="formula", reason=reason)


def _plans(ctx: Context, user_id: str, week: list[dt.date]) -> list[Plan]:
    """The active plans that touch these dates, latest first."""
    weeks = reversed(active_weeks(ctx, user_id, week[0], week[-1]))
    return [safe_plan(ctx, user_id, one.plan_id) for one in weeks]


def _adherence(
    ctx: Context,
    user_id: str,
    person: Person,
    logs: Days,
    workouts: Mapping[dt.date, Workout],
    now: Balance,
) -> Adherence:
    week = _dates(now.date, DAYS_A_WEEK)
    plans = _plans(ctx, user_id, week)
    days = [logs[date] for date in week if date in logs]
    eaten = {entry.meal_id for day in days for entry in day.entries}
    trained = {
        day.date
        for day in days
        if any(_counts(entry, workouts.get(day.date)) for entry in day.of_kind("workout"))
    }
    # A day with no food logged is unknown, and what is still ahead today is not missed.
    planned = {
        meal.id
        for day in days
        if day.eaten
        for meal in next(filter(None, (meals_on(plan, day.date) for plan in plans)), ())
        if day.date < now.date or meal.id in eaten
    }
    begun = ctx.store.get(user_id, ONBOARDING)
    joined = person.profile.date_at(begun.value.started_at) if begun else week[0]
    # A routine that was set today was not missed yesterday.
    joined = max(joined, routine_set_on(ctx, user_id) or joined)
    due = {date for date in workouts if joined <= date < now.date or date in trained}
    logged = [day for day in days if day.eaten]
    finished = (day for day in logged if day.date < now.date)
    kcal = {day.date: day.eaten.kcal for day in finished if day.eaten and not day.partial}
    floor = 0 if now.hide_numbers else calorie_floor(person.profile)
    shares = [had / aim.kcal for date, had in kcal.items() if (aim := person.targets_on(date))]
    return Adherence(
        days_logged=len(logged),
        days_judged=len(kcal),
        days_under_floor=sum(had < floor for had in kcal.values()),
        days_on_target=sum(abs(share - 1) <= _ON_TARGET for share in shares)
        if now.targets
        else None,
        meals_planned=len(planned),
        meals_logged=len(planned & eaten),
        meals=round(len(planned & eaten) / len(planned), 2) if planned else None,
        workouts_planned=len(due),
        workouts_done=len(trained),
        workouts=round(min(1, len(trained) / len(due)), 2) if due else None,
    )


def _counts(entry: Entry, planned: Workout | None) -> bool:
    """A walk or a run is a workout only on a day that is held for a sport."""
    on_foot = entry.distance_km or re.search(r"(?i)\b(?:walk|run)", entry.name or "")
    return bool(entry.exercises or not on_foot or (planned and not planned.exercises))
