"""A week of workouts for one person."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from platewise.domain.meals.plan import Note
from platewise.domain.model import Model
from platewise.domain.people.profile import ADULT_AGE, Equipment, Profile
from platewise.domain.people.schedule import DAYS_A_WEEK, weekday_of
from platewise.domain.text import listed, spoken
from platewise.domain.training import progression, volume
from platewise.domain.training.cautions import cautions
from platewise.domain.training.exercises import (
    OLDER_AGE,
    Exercise,
    Pattern,
    barred_traits,
    level_of,
    objection,
    suitable,
)
from platewise.domain.training.loads import Bar, bar_of, ladder_for
from platewise.domain.training.routine import DatedSwap, RoutineDay, StatedLoad, swapped_on
from platewise.domain.training.selection import candidates
from platewise.domain.training.sessions import Lift, LoggedSet
from platewise.domain.training.split import Focus, Layout
from platewise.domain.training.volume import Place

_MAIN: dict[Pattern, str] = {
    "squat": "squatting",
    "hinge": "hip hinges",
    "push": "pushing",
    "row": "rowing",
    "press": "overhead pressing",
    "pull": "pulling down",
}
_LARGE = (*_MAIN, "lunge")
_SET_SECONDS = 35
_CHANGE_SECONDS = 30
_WEEKLY_CARDIO_MINUTES = 150
_SPORT_MINUTES = 60


class Prescribed(Model):
    id: str
    name: str
    pattern: Pattern
    equipment: tuple[Equipment, ...]
    sets: int
    reps: int
    rep_range: tuple[int, int]
    unit: Literal["reps", "seconds"]
    per_side: bool
    load_kg: float | None
    load_per_hand: bool
    rest_seconds: int
    cue: str
    reason: str
    last_date: dt.date | None = None
    last_sets: tuple[LoggedSet, ...] = ()
    bar: Bar | None = None
    plates_kg: tuple[float, ...] = Field(default=(), description="For each side of the bar")

    @property
    def seconds(self) -> int:
        work = (self.reps if self.unit == "seconds" else _SET_SECONDS) * (1 + self.per_side)
        return self.sets * work + (self.sets - 1) * self.rest_seconds + _CHANGE_SECONDS


class Bout(Model):
    name: str
    minutes: int
    cue: str


class Workout(Model):
    date: dt.date
    time: str
    name: str
    focus: Focus
    minutes: int
    deload: bool
    effort: str
    warm_up: Bout
    exercises: tuple[Prescribed, ...]
    cardio: Bout
    other_kit: tuple[Equipment, ...] | None = None  # what there is that day, if not the usual


class TrainingWeek(Model):
    week_start_date: dt.date
    deload: bool
    workouts: tuple[Workout, ...]
    notes: tuple[Note, ...]
    weekly_sets: dict[str, float] = Field(default_factory=dict, description="By muscle")


@dataclass(frozen=True)
class Trainee:
    profile: Profile
    exercises: Mapping[str, Exercise]
    lifts: Mapping[str, Lift]
    swaps: Mapping[str, str]  # that hold on every date
    dated_swaps: Sequence[DatedSwap] = ()
    stated: Mapping[str, StatedLoad] = field(default_factory=dict)
    _options: dict[str, list[Exercise]] = field(default_factory=dict, init=False, compare=False)

    def options(self, pattern: str) -> list[Exercise]:
        if pattern not in self._options:
            self._options[pattern] = suitable(self.exercises, self.profile, pattern)
        return self._options[pattern]

    def in_place_of(self, exercise: Exercise, date: dt.date) -> Exercise:
        """A swap lapses while its replacement is ruled out."""
        key = swapped_on(self.swaps.get(exercise.id, exercise.id), date, self.dated_swaps)
        new = self.exercises.get(key)
        return new if new and not objection(new, self.profile) else exercise

    def sets_done(self, exercise: Exercise, date: dt.date) -> int:
        done = self.lifts[exercise.id].sets_on(date) if exercise.id in self.lifts else ()
        return sum(one.type != "warmup" for one in done)


@dataclass(frozen=True)
class _Task:
    exercise: Exercise
    sets: int
    reps: tuple[int, int] | None = None


def programme(
    trainee: Trainee,
    start: dt.date,
    layout: Layout,
    own: Mapping[dt.date, RoutineDay] | None = None,
) -> TrainingWeek:
    """`own` has the days of the person's own routine, which take the place of the layout's."""
    profile, own = trainee.profile, own or {}
    deload = progression.is_deload(start, profile.week_starts_on, trainee.lifts.values())
    deload = deload and not any(day.exercises for day in own.values())
    layout = {date: focus for date, focus in sorted(layout.items()) if date not in own}
    workouts = [
        *(
            _workout(trainee, date, layout[date], tasks, deload)
            for date, tasks in _tasks(trainee, layout).items()
        ),
        *(_own_workout(trainee, date, day) for date, day in own.items()),
    ]
    workouts.sort(key=lambda workout: workout.date)
    done = [(trainee.exercises[one.id], one.sets) for w in workouts for one in w.exercises]
    return TrainingWeek(
        week_start_date=start,
        deload=deload,
        workouts=tuple(workouts),
        notes=tuple(_notes(trainee, workouts, deload)),
        weekly_sets=volume.weekly_sets(done) if done else {},
    )


def _warm_up_minutes(profile: Profile) -> int:
    return 3 if profile.workout_minutes < 30 else 5 if profile.workout_minutes < 60 else 8


def _tasks(trainee: Trainee, layout: Layout) -> dict[dt.date, list[_Task]]:
    """Swaps and history play no part, so that neither changes the rest of a week."""
    profile, turns, days = trainee.profile, Counter[Focus](), dict[dt.date, list[Place]]()
    for date, focus in layout.items():
        chosen = candidates(profile, trainee.options, focus, turns[focus])
        days[date] = [_place(profile, exercise) for exercise in chosen]
        turns[focus] += 1
    total, level = profile.workout_minutes, level_of(profile)
    cardio = 0.2 if profile.goal == "lose" and not profile.hides_numbers else 0.12
    cardio = cardio if level == 1 else cardio - 0.07
    seconds = 60 * (total - _warm_up_minutes(profile) - round(cardio * total))
    volume.share_out([*days.values()], level, seconds, 5 + level)
    # A tired trunk is no help under a load, so large lifts go first.
    return {
        date: sorted(
            (_Task(place.exercise, place.sets) for place in places if place.sets),
            key=lambda task: (task.exercise.pattern not in _LARGE, task.exercise.pattern == "core"),
        )
        for date, places in days.items()
    }


def _place(profile: Profile, exercise: Exercise) -> Place:
    level, longest = level_of(profile), progression.rep_range(exercise, profile)[1]
    careful = "strain" in barred_traits(profile) or profile.hides_numbers
    gentle = not exercise.level or exercise.pattern == "balance"
    gentle |= level == 1 and profile.age >= OLDER_AGE
    most = 2 if careful or gentle else 3 if level == 1 or exercise.pattern == "core" else 4
    work = (longest if "hold" in exercise.traits else _SET_SECONDS) * (
        1 + ("side" in exercise.traits)
    )
    return Place(exercise, most, work, _rest(profile, exercise, longest))


def _rest(profile: Profile, exercise: Exercise, most_reps: int) -> int:
    rest = 90 if "barbell" in exercise.equipment else 60 if exercise.level else 45
    if exercise.pattern in _LARGE and (exercise.start_kg or "hard" in exercise.traits):
        rest = 180 if most_reps <= 8 else 120 if most_reps <= 10 else 90
    minutes = profile.workout_minutes
    return min(rest, 60 if minutes < 30 else 120 if minutes <= 60 else rest)


def _with_swaps(trainee: Trainee, tasks: Sequence[_Task], date: dt.date) -> list[_Task]:
    """On the day of a swap, the sets already done stay, and the new exercise has the rest."""
    found: dict[str, _Task] = {}
    for task in tasks:
        before = trainee.in_place_of(task.exercise, date - dt.timedelta(days=1))
        new = trainee.in_place_of(task.exercise, date)
        done = trainee.sets_done(before, date) if before != new else 0
        if done:
            found.setdefault(before.id, _Task(before, done, task.reps))
        same_unit = ("hold" in new.traits) == ("hold" in task.exercise.traits)
        found.setdefault(
            new.id, _Task(new, max(1, task.sets - done), task.reps if same_unit else None)
        )
    return [*found.values()]


def prescribed(
    trainee: Trainee,
    exercise: Exercise,
    date: dt.date,
    sets: int,
    reps: tuple[int, int] | None = None,
    *,
    light: bool = False,
) -> Prescribed:
    profile, lift = trainee.profile, trainee.lifts.get(exercise.id)
    dose = progression.next_dose(exercise, profile, lift.recent if lift else (), date, reps)
    low, high = reps or progression.rep_range(exercise, profile)
    last = lift.last_before(date) if lift else None
    stated = trainee.stated.get(exercise.id)
    if stated and (last or dt.date.min) < stated.date <= date:
        dose = progression.stated_dose(exercise, profile, stated, (low, high))
    if light:
        load = dose.load_kg and ladder_for(exercise, profile).eased(dose.load_kg)
        dose = progression.Dose(min(dose.reps, low), load, "A light week, to recover.")
    bar = (
        bar_of(profile, light="light_bar" in exercise.traits)
        if "barbell" in exercise.equipment
        else None
    )
    return Prescribed(
        id=exercise.id,
        name=exercise.name,
        pattern=exercise.pattern,
        equipment=exercise.equipment,
        sets=math.ceil(sets / 2) if light else sets,
        reps=dose.reps,
        rep_range=(low, max(high, dose.reps)),
        unit="seconds" if "hold" in exercise.traits else "reps",
        per_side="side" in exercise.traits,
        load_kg=dose.load_kg,
        load_per_hand="each" in exercise.traits,
        rest_seconds=_rest(profile, exercise, high),
        cue=f"{exercise.cue}.",
        reason=dose.reason,
        last_date=last,
        last_sets=lift.sets_on(last) if lift and last else (),
        bar=bar,
        plates_kg=bar.each_side(dose.load_kg) if bar and dose.load_kg else (),
    )


def _minutes(lifts: Sequence[Prescribed]) -> int:
    return math.ceil(sum(one.seconds for one in lifts) / 60)


def _workout(
    trainee: Trainee, date: dt.date, focus: Focus, tasks: Sequence[_Task], deload: bool
) -> Workout:
    profile, warm = trainee.profile, _warm_up_minutes(trainee.profile)
    tasks = _with_swaps(trainee, tasks, date)
    lifts = [prescribed(trainee, t.exercise, date, t.sets, t.reps, light=deload) for t in tasks]
    most = (
        10
        if profile.hides_numbers or level_of(profile) == 3
        else 15
        if profile.goal == "gain"
        else 30
    )
    cardio = (
        0 if focus == "own" else max(0, min(profile.workout_minutes - warm - _minutes(lifts), most))
    )
    options = trainee.options("cardio")
    easy = next(e for e in options if e.level <= 1)
    # A run is more work for legs that have just lifted or are resting; keep it to whole-body days.
    activity = options[0] if focus == "full_body" else easy
    careful = level_of(profile) == 1 or barred_traits(profile)
    return Workout(
        date=date,
        time=profile.workout_times.get(weekday_of(date), profile.workout_time),
        name=spoken(focus).capitalize() + " body" * (focus in ("upper", "lower")),
        focus=focus,
        minutes=warm + _minutes(lifts) + cardio,
        deload=deload,
        effort=f"Stop each set {'2 or 3' if careful else '1 or 2'} repetitions short of failure.",
        warm_up=Bout(
            name=easy.name,
            minutes=warm,
            cue="Start slowly, then do an easy set of each of the first two exercises.",
        ),
        exercises=tuple(lifts),
        cardio=Bout(name=activity.name, minutes=cardio, cue=f"{activity.cue}."),
    )


def _own_workout(trainee: Trainee, date: dt.date, day: RoutineDay) -> Workout:
    tasks = [_Task(trainee.exercises[e.id or ""], e.sets, e.rep_range) for e in day.exercises]
    workout = _workout(trainee, date, "own", tasks, deload=False)
    workout = workout.but(name=day.name or "Workout", time=day.time or workout.time)
    if tasks:
        return workout
    sport = Bout(name=workout.name, minutes=day.minutes or _SPORT_MINUTES, cue="")
    warm_up = workout.warm_up.but(minutes=0)
    return workout.but(
        focus="sport", minutes=sport.minutes, effort="", warm_up=warm_up, cardio=sport
    )


def _notes(trainee: Trainee, workouts: list[Workout], deload: bool) -> Iterator[Note]:
    profile = trainee.profile
    if profile.programme == "none" and not workouts:
        yield Note(code="no_programme", text="You have no programme. Log any sets that you do.")
        return
    if not workouts:
        text = "To get workouts, say which days you can train, or choose them in Settings."
        yield Note(code="no_workout_days", text=text)
        return
    own = {lift.id for w in workouts if w.focus == "own" for lift in w.exercises}
    yield from (note for note in cautions(profile) if not (own and note.code == "injury"))
    for exercise in (trainee.exercises[key] for key in sorted(own)):
        if why := objection(exercise, profile.but(equipment=exercise.equipment)):
            yield Note(code="own_exercise_risk", text=f"Take care: {exercise.name} {why}.")
    focuses = {workout.focus for workout in workouts} - {"sport"}
    if own or not focuses:
        return
    wanted = {"full_body": "full_body", "upper_lower": "lower", "push_pull_legs": "pull"}
    missed = (
        focuses != {"full_body"}
        if profile.programme == "full_body"
        else wanted.get(profile.programme, "") not in focuses
    )
    if missed and profile.programme in wanted:
        text = "Your days cannot hold that split with 48 hours' rest, so this is the nearest."
        yield Note(code="split_changed", text=text)
    if len(profile.workout_days) == DAYS_A_WEEK:
        yield Note(code="rest_day", text="You gave seven days. The last is kept for rest.")
    if deload:
        yield Note(code="deload", text="This is a light week: fewer sets and a little less load.")
    best = {
        name: max((e.level for e in trainee.options(p)), default=-1) for p, name in _MAIN.items()
    }
    if missing := [name for name, level in best.items() if level < 0]:
        text = f"No safe exercise covers {listed(missing)}. A physiotherapist can suggest some."
        yield Note(code="pattern_not_covered", text=text)
    if gentle := [name for name, level in best.items() if level == 0]:
        text = f"Your equipment and health leave only gentle work for {listed(gentle)}."
        yield Note(code="pattern_limited", text=text)
    short = _WEEKLY_CARDIO_MINUTES - sum(w.cardio.minutes + w.warm_up.minutes for w in workouts)
    if short > 0 and not profile.hides_numbers and profile.age >= ADULT_AGE:
        text = f"Build up to {short} more minutes of easy activity a week, to reach 150 in all."
        yield Note(code="more_cardio", text=text)
