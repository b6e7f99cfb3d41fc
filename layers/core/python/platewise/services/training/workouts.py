"""A person's workouts, and their changes to them."""

import datetime as dt

from pydantic import Field

from platewise.data.exercises import packaged_exercises
from platewise.domain.errors import ConflictError, InvalidError, NotFoundError
from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import DAYS_A_WEEK, week_start
from platewise.domain.tracking.entries import Date, Name
from platewise.domain.training.exercises import Exercise, Pattern, exercise_named, objection
from platewise.domain.training.programme import Trainee, TrainingWeek, Workout, programme
from platewise.domain.training.split import DAY, Layout, rearranged, usual_layout
from platewise.ports.store import PRESENT, Check, Kind
from platewise.services.context import Context
from platewise.services.people.log_days import days_between
from platewise.services.people.profiles import PEOPLE, profile_of
from platewise.services.records import Listing, Paging, change
from platewise.services.training.lifts import lifts_of

_WEEK = DAYS_A_WEEK * DAY
_MOVED_WEEKS_KEPT = 26


class MovedWeek(Model):
    usual: Layout  # a move lapses when the person's workout days change
    layout: Layout


class Choices(Model):
    swaps: dict[str, str] = Field(default_factory=dict)
    moved: dict[dt.date, MovedWeek] = Field(default_factory=dict)

    def layout(self, profile: Profile, start: dt.date) -> Layout:
        usual, moved = usual_layout(profile, start), self.moved.get(start)
        return moved.layout if moved and moved.usual == usual else usual


CHOICES = Kind("TRAINING", Choices)


class Swap(Model):
    exercise_id: Name
    replacement_id: Name | None = Field(default=None, description="By default, the next best")
    date: Date | None = Field(default=None, description="A day of the week to change and show")


class Move(Model):
    date: Date
    to: Date


class ExerciseQuery(Paging):
    pattern: Pattern | None = None
    suitable: bool = Field(default=False, description="Only what fits your equipment and health")


def list_exercises(ctx: Context, user_id: str, query: ExerciseQuery) -> Listing[Exercise]:
    profile = profile_of(ctx, user_id) if query.suitable else None
    rest = [
        exercise
        for key, exercise in sorted(packaged_exercises().items())
        if key > (query.cursor or "")
        and query.pattern in (None, exercise.pattern)
        and not (profile and objection(exercise, profile))
    ]
    page = rest[: query.limit]
    return Listing(items=page, next_cursor=page[-1].id if len(rest) > len(page) else None)


def choices_of(ctx: Context, user_id: str) -> Choices:
    stored = ctx.store.get(user_id, CHOICES)
    return stored.value if stored else Choices()


def _trainee(ctx: Context, user_id: str, profile: Profile) -> tuple[Trainee, Choices]:
    choices = choices_of(ctx, user_id)
    return Trainee(profile, packaged_exercises(), lifts_of(ctx, user_id), choices.swaps), choices


def training_week(ctx: Context, user_id: str, date: dt.date | None = None) -> TrainingWeek:
    """The week that holds a date; by default, this one."""
    profile = profile_of(ctx, user_id)
    start = week_start(date or profile.date_at(ctx.clock.now()), profile.week_starts_on)
    trainee, choices = _trainee(ctx, user_id, profile)
    return programme(trainee, start, choices.layout(profile, start))


def workouts_between(
    ctx: Context, user_id: str, profile: Profile, first: dt.date, last: dt.date
) -> dict[dt.date, Workout]:
    if not profile.workout_days:
        return {}
    trainee, choices = _trainee(ctx, user_id, profile)
    start, found = week_start(first, profile.week_starts_on), {}
    while start <= last:
        for workout in programme(trainee, start, choices.layout(profile, start)).workouts:
            if first <= workout.date <= last:
                found[workout.date] = workout
        start += _WEEK
    return found


def swap_exercise(ctx: Context, user_id: str, swap: Swap) -> TrainingWeek:
    """Replaces an exercise with one of the same pattern, in this and every later workout."""
    trainee, _ = _trainee(ctx, user_id, profile_of(ctx, user_id))
    week = training_week(ctx, user_id, swap.date)
    old = exercise_named(trainee.exercises, swap.exercise_id)
    if not any(lift.id == old.id for workout in week.workouts for lift in workout.exercises):
        raise NotFoundError("exercise_not_planned", f"{old.name} is not in that week's workouts.")
    new = _replacement(trainee, old, swap.replacement_id)

    def swapped(before: Choices | None) -> Choices:
        choices = before or Choices()
        swaps = {key: new.id if to == old.id else to for key, to in choices.swaps.items()}
        swaps |= {old.id: new.id, new.id: new.id}
        return choices.but(swaps={key: to for key, to in swaps.items() if key != to})

    change(ctx, user_id, CHOICES, "", swapped, Check(PEOPLE, "", PRESENT))
    return training_week(ctx, user_id, swap.date)


def replacement_for(ctx: Context, user_id: str, swap: Swap) -> Exercise:
    """What `swap_exercise` would put in."""
    trainee, _ = _trainee(ctx, user_id, profile_of(ctx, user_id))
    old = exercise_named(trainee.exercises, swap.exercise_id)
    return _replacement(trainee, old, swap.replacement_id)


def _replacement(trainee: Trainee, old: Exercise, name: str | None) -> Exercise:
    if name is None:
        options = [e for e in trainee.options(old.pattern) if e.id != old.id]
        if not options:
            raise InvalidError("no_alternative", f"Nothing else like {old.name} suits you.")
        return min(options, key=lambda e: e.id in trainee.swaps)  # last, what was turned down
    new = exercise_named(trainee.exercises, name)
    why = objection(new, trainee.profile)
    if new.pattern != old.pattern:
        why = f"is a {new.pattern} exercise, not a {old.pattern} one"
    if why:
        raise InvalidError("unsuitable_exercise", f"{new.name} {why}.")
    return new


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
        if move.date not in wanted:
            raise NotFoundError("workout_not_found", f"You have no workout on {move.date}.")
        focus = wanted.pop(move.date)
        if move.to in wanted:
            raise ConflictError("day_taken", f"You already have a workout on {move.to}.")
        fixed = choices.layout(profile, start - _WEEK) | choices.layout(profile, start + _WEEK)
        fixed |= {date: wanted[date] for date in trained & wanted.keys()}
        layout = rearranged(wanted | {move.to: focus}, fixed)
        if layout is None:
            raise ConflictError(
                "too_little_rest", f"On {move.to} the same muscles would get under 48 hours' rest."
            )
        weeks = [(day, week) for day, week in sorted(choices.moved.items()) if day != start]
        week = MovedWeek(usual=usual_layout(profile, start), layout=layout)
        return choices.but(moved=dict(weeks[-_MOVED_WEEKS_KEPT:]) | {start: week})

    change(ctx, user_id, CHOICES, "", moved, Check(PEOPLE, "", PRESENT))
    return training_week(ctx, user_id, start)
