"""A person's workouts, and their changes to them."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import replace

from pydantic import Field

from platewise.domain.errors import ConflictError, InvalidError, NotFoundError
from platewise.domain.model import Model
from platewise.domain.people.profile import Equipment, Profile
from platewise.domain.people.schedule import DAYS_A_WEEK, Weekday, week_start, weekday_of
from platewise.domain.people.weights_owned import Loads
from platewise.domain.tracking.entries import Date, Name
from platewise.domain.training.exercises import OWN, Exercise, exercise_named, objection
from platewise.domain.training.programme import (
    Prescribed,
    Trainee,
    TrainingWeek,
    Workout,
    prescribed,
    programme,
)
from platewise.domain.training.routine import DatedSwap, Routine, RoutineDay, StatedLoad
from platewise.domain.training.split import DAY, Layout, rearranged, usual_layout
from platewise.ports.store import PRESENT, Check, Kind
from platewise.services.context import Context
from platewise.services.people.log_days import days_between
from platewise.services.people.profiles import PEOPLE, profile_of
from platewise.services.records import change
from platewise.services.training.library import exercise_at, exercises_of, is_like
from platewise.services.training.lifts import lifts_of

_WEEK = DAYS_A_WEEK * DAY
_MOVED_WEEKS_KEPT = 26
_SWAPS_KEPT = 500
_USUAL_SETS = 3


class MovedWeek(Model):
    usual: Layout  # a move lapses when the person's workout days change
    layout: Layout


class Choices(Model):
    swaps: dict[str, str] = Field(default_factory=dict)
    moved: dict[dt.date, MovedWeek] = Field(default_factory=dict)
    dated_swaps: tuple[DatedSwap, ...] = ()
    routine: Routine = Routine()
    routine_set_on: dt.date | None = None  # when its days last changed
    programme_days: tuple[Weekday, ...] = ()  # to go back to when the routine is dropped
    moved_days: dict[dt.date, dt.date] = Field(default_factory=dict)  # of the routine
    stated: dict[str, StatedLoad] = Field(default_factory=dict)
    kits: dict[dt.date, tuple[Equipment, ...]] = Field(default_factory=dict)  # for single days

    def usual(self, profile: Profile, start: dt.date) -> Layout:
        held = self.routine.weekdays
        days = () if self.routine.has_lifts else [d for d in profile.workout_days if d not in held]
        return usual_layout(profile.but(workout_days=days), start)

    def layout(self, profile: Profile, start: dt.date) -> Layout:
        usual, moved = self.usual(profile, start), self.moved.get(start)
        return moved.layout if moved and moved.usual == usual else usual

    def own_days(self, start: dt.date) -> dict[dt.date, RoutineDay]:
        days = {day.weekday: day for day in self.routine.days}
        week = (start + n * DAY for n in range(DAYS_A_WEEK))
        return {
            self.moved_days.get(d, d): days[weekday_of(d)] for d in week if weekday_of(d) in days
        }


CHOICES = Kind("TRAINING", Choices)


class Swap(Model):
    exercise_id: Name
    replacement_id: Name | None = Field(default=None, description="By default, the next best")
    date: Date | None = Field(
        default=None, description="The first day to change; by default, today"
    )


class Move(Model):
    date: Date
    to: Date


class Kit(Model):
    dates: tuple[Date, ...] = Field(min_length=1, max_length=31)
    equipment: tuple[Equipment, ...] | None = Field(description="Null goes back to the usual")


def choices_of(ctx: Context, user_id: str) -> Choices:
    stored = ctx.store.get(user_id, CHOICES)
    return stored.value if stored else Choices()


def trainee_of(ctx: Context, user_id: str, profile: Profile) -> tuple[Trainee, Choices]:
    choices, lifts = choices_of(ctx, user_id), lifts_of(ctx, user_id)
    library = exercises_of(ctx, user_id)
    return Trainee(
        profile, library, lifts, choices.swaps, choices.dated_swaps, choices.stated
    ), choices


def _week(trainee: Trainee, choices: Choices, start: dt.date) -> TrainingWeek:
    layout, own = choices.layout(trainee.profile, start), choices.own_days(start)
    week = programme(trainee, start, layout, own)

    def with_its_kit(workout: Workout) -> Workout:
        if (kit := choices.kits.get(workout.date)) is None or workout.focus == "sport":
            return workout
        # A day of their own routine needs their own equipment, so it becomes the programme's.
        focus = {workout.date: layout.get(workout.date, "full_body")}
        away = replace(
            trainee, profile=trainee.profile.but(equipment=kit, programme="auto", loads=Loads())
        )
        other = programme(away, start, {**layout, **focus}, {}).workouts
        return next((w.but(other_kit=kit) for w in other if w.date == workout.date), workout)

    return week.but(workouts=tuple(map(with_its_kit, week.workouts)))


def training_week(ctx: Context, user_id: str, date: dt.date | None = None) -> TrainingWeek:
    """The week that holds a date; by default, this one."""
    profile = profile_of(ctx, user_id)
    start = week_start(date or profile.date_at(ctx.clock.now()), profile.week_starts_on)
    return _week(*trainee_of(ctx, user_id, profile), start)


def routine_set_on(ctx: Context, user_id: str) -> dt.date | None:
    stored = ctx.store.get(user_id, CHOICES)
    return stored.value.routine_set_on if stored else None


def workouts_between(
    ctx: Context, user_id: str, profile: Profile, first: dt.date, last: dt.date
) -> dict[dt.date, Workout]:
    if not profile.workout_days:
        return {}
    trainee, choices = trainee_of(ctx, user_id, profile)
    start, found = week_start(first, profile.week_starts_on), {}
    while start <= last:
        for workout in _week(trainee, choices, start).workouts:
            if first <= workout.date <= last:
                found[workout.date] = workout
        start += _WEEK
    return found


def next_sets(ctx: Context, user_id: str, exercise_id: str, date: dt.date | None) -> Prescribed:
    """For an exercise that the day's workout does not have."""
    trainee, _ = trainee_of(ctx, user_id, profile_of(ctx, user_id))
    day = date or trainee.profile.date_at(ctx.clock.now())
    return prescribed(trainee, exercise_at(trainee.exercises, exercise_id), day, _USUAL_SETS)


def state_loads(ctx: Context, user_id: str, stated: Mapping[str, StatedLoad]) -> None:
    lifts = lifts_of(ctx, user_id)
    # Sets already logged that day are what is being put right, so it counts from the next.
    dated = {
        key: one.but(date=one.date + DAY * bool(key in lifts and lifts[key].sets_on(one.date)))
        for key, one in stated.items()
    }

    def added(before: Choices | None) -> Choices:
        choices = before or Choices()
        return choices.but(stated=choices.stated | dated)

    change(ctx, user_id, CHOICES, "", added, Check(PEOPLE, "", PRESENT))


def swap_exercise(ctx: Context, user_id: str, swap: Swap) -> TrainingWeek:
    """Replaces an exercise from a day on. Earlier workouts stay as they were."""
    made = _dated(ctx, user_id, swap)

    def swapped(before: Choices | None) -> Choices:
        choices = before or Choices()
        return choices.but(dated_swaps=(*choices.dated_swaps, made)[-_SWAPS_KEPT:])

    change(ctx, user_id, CHOICES, "", swapped, Check(PEOPLE, "", PRESENT))
    return training_week(ctx, user_id, swap.date)


def replacement_for(ctx: Context, user_id: str, swap: Swap) -> Exercise:
    """What `swap_exercise` would put in."""
    return exercises_of(ctx, user_id)[_dated(ctx, user_id, swap).new]


def _dated(ctx: Context, user_id: str, swap: Swap) -> DatedSwap:
    trainee, _ = trainee_of(ctx, user_id, profile_of(ctx, user_id))
    today, old = (
        trainee.profile.date_at(ctx.clock.now()),
        exercise_named(trainee.exercises, swap.exercise_id),
    )
    week = {
        w.date: {e.id for e in w.exercises} for w in training_week(ctx, user_id, swap.date).workouts
    }
    if not (dates := [date for date, ids in week.items() if old.id in ids]):
        raise NotFoundError("exercise_not_planned", f"{old.name} is not in that week's workouts.")
    since = swap.date or today
    if today <= dates[-1] < since and not trainee.sets_done(old, dates[-1]):
        since = dates[-1]  # the date only named the week
    beside = set().union(*(week[date] for date in dates if date >= since))
    new = _replacement(trainee, old, swap.replacement_id, beside)
    return DatedSwap(since=since, old=old.id, new=new.id)


def _replacement(trainee: Trainee, old: Exercise, name: str | None, beside: set[str]) -> Exercise:
    if name is None:
        like = (e for e in trainee.options(old.pattern) if is_like(e, old))
        if not (options := [e for e in like if e.id != old.id and e.id not in beside]):
            raise InvalidError("no_alternative", f"Nothing else like {old.name} suits you.")
        refused = {*trainee.swaps, *(one.old for one in trainee.dated_swaps)}
        return min(options, key=lambda e: (e.id in refused, "floor" in e.id and "floor" in old.id))
    new = exercise_named(trainee.exercises, name)
    why = objection(new, trainee.profile)
    if not (is_like(new, old) or new.id.startswith(OWN) or old.id.startswith(OWN)):
        why = f"is a {new.pattern} exercise, not a {old.pattern} one"
    if why:
        raise InvalidError("unsuitable_exercise", f"{new.name} {why}.")
    return new


def set_kit(ctx: Context, user_id: str, kit: Kit) -> TrainingWeek:
    """For days away from the usual equipment. The profile stays as it is."""
    since = min(kit.dates) - _MOVED_WEEKS_KEPT * _WEEK

    def changed(before: Choices | None) -> Choices:
        choices = before or Choices()
        kits = choices.kits | dict.fromkeys(kit.dates, kit.equipment)
        return choices.but(
            kits={d: one for d, one in kits.items() if one is not None and d > since}
        )

    change(ctx, user_id, CHOICES, "", changed, Check(PEOPLE, "", PRESENT))
    return training_week(ctx, user_id, kit.dates[0])


def move_workout(ctx: Context, user_id: str, move: Move) -> TrainingWeek:
    """For one week. Workouts that end up side by side are split into upper and lower body."""
    profile = profile_of(ctx, user_id)
    start = week_start(move.date, profile.week_starts_on)
    if week_start(move.to, profile.week_starts_on) != start:
        raise InvalidError("invalid_field", "to: a workout can move only within its own week.")
    logs = days_between(ctx, user_id, start, start + _WEEK - DAY)
    trained = {date for date, log in logs.items() if log.of_kind("workout")}

    def moved(before: Choices | None) -> Choices:
        choices = before or Choices()
        wanted = dict(choices.layout(profile, start))
        own = choices.own_days(start)
        if move.date not in {*wanted, *own}:
            raise NotFoundError("workout_not_found", f"You have no workout on {move.date}.")
        if move.to in {*wanted, *own} - {move.date}:
            raise ConflictError("day_taken", f"You already have a workout on {move.to}.")
        if move.date in own:
            origin = next((d for d, to in choices.moved_days.items() if to == move.date), move.date)
            kept = {
                d: to
                for d, to in choices.moved_days.items()
                if d > start - _MOVED_WEEKS_KEPT * _WEEK
            }
            return choices.but(moved_days=kept | {origin: move.to})
        focus = wanted.pop(move.date)
        fixed = choices.layout(profile, start - _WEEK) | choices.layout(profile, start + _WEEK)
        fixed |= {date: wanted[date] for date in trained & wanted.keys()}
        layout = rearranged(wanted | {move.to: focus}, fixed)
        if layout is None:
            raise ConflictError(
                "too_little_rest", f"On {move.to} the same muscles would get under 48 hours' rest."
            )
        weeks = [(day, week) for day, week in sorted(choices.moved.items()) if day != start]
        week = MovedWeek(usual=choices.usual(profile, start), layout=layout)
        return choices.but(moved=dict(weeks[-_MOVED_WEEKS_KEPT:]) | {start: week})

    change(ctx, user_id, CHOICES, "", moved, Check(PEOPLE, "", PRESENT))
    return training_week(ctx, user_id, start)
