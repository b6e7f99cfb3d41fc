"""A week of workouts for one person."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from platewise.domain.meals.plan import Note
from platewise.domain.model import Model
from platewise.domain.people.profile import ADULT_AGE, Equipment, Profile
from platewise.domain.people.schedule import DAYS_A_WEEK
from platewise.domain.text import listed, spoken
from platewise.domain.training import progression
from platewise.domain.training.cautions import cautions
from platewise.domain.training.exercises import (
    OLDER_AGE,
    Exercise,
    Pattern,
    barred_traits,
    grade,
    level_of,
    objection,
    suitable,
)
from platewise.domain.training.progression import Lift
from platewise.domain.training.split import Focus, Layout

# In order of importance, since a short workout keeps only the first few. Workouts alternate.
_TEMPLATES: dict[Focus, tuple[tuple[Pattern, ...], ...]] = {
    "full_body": (
        ("squat", "push", "row", "hinge", "core", "press", "pull", "glutes", "calves"),
        ("hinge", "pull", "press", "lunge", "core", "push", "row", "glutes", "biceps"),
    ),
    "upper": (
        ("push", "row", "press", "pull", "shoulders", "biceps", "triceps"),
        ("pull", "press", "row", "push", "shoulders", "triceps", "biceps"),
    ),
    "lower": (
        ("squat", "hinge", "core", "lunge", "glutes", "calves"),
        ("hinge", "lunge", "core", "squat", "glutes", "calves"),
    ),
}
_STAND_INS: dict[Pattern, Pattern] = {
    "lunge": "squat",
    "pull": "row",
    "press": "push",
}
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


class TrainingWeek(Model):
    week_start_date: dt.date
    deload: bool
    workouts: tuple[Workout, ...]
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Trainee:
    profile: Profile
    exercises: Mapping[str, Exercise]
    lifts: Mapping[str, Lift]
    swaps: Mapping[str, str]

    def options(self, pattern: str) -> list[Exercise]:
        return suitable(self.exercises, self.profile, pattern)


def programme(trainee: Trainee, start: dt.date, layout: Layout) -> TrainingWeek:
    deload = progression.is_deload(start, trainee.profile.week_starts_on, trainee.lifts.values())
    turns: Counter[Focus] = Counter()
    workouts = []
    for date, focus in sorted(layout.items()):
        workouts.append(_workout(trainee, date, focus, turns[focus], deload))
        turns[focus] += 1
    notes = tuple(_notes(trainee, workouts, deload))
    return TrainingWeek(week_start_date=start, deload=deload, workouts=tuple(workouts), notes=notes)


def _chosen(trainee: Trainee, focus: Focus, turn: int) -> list[Exercise]:
    profile, level = trainee.profile, level_of(trainee.profile)
    patterns = list(_TEMPLATES[focus][turn % 2])
    if profile.age >= OLDER_AGE:
        patterns.insert(3, "balance")
    chosen: dict[Pattern, Exercise] = {}
    for pattern in patterns:
        options = trainee.options(pattern)
        if (not options or not options[0].level) and pattern in _STAND_INS:
            others = trainee.options(_STAND_INS[pattern])
            if others and others[0].pattern not in chosen and (others[0].level or not options):
                options = others
        if not options or options[0].pattern in chosen:
            continue
        exercise = _alternate(options, level) if turn % 2 else options[0]
        swapped = trainee.exercises.get(trainee.swaps.get(exercise.id, ""))
        chosen[exercise.pattern] = (
            swapped if swapped and not objection(swapped, profile) else exercise
        )
    if len(chosen) < 3:  # injuries leave little, and these need no day of rest
        for pattern in ("balance", "core"):
            gentlest = trainee.options(pattern)[-1]
            chosen.setdefault(gentlest.pattern, gentlest)
    return list(chosen.values())


def _alternate(options: list[Exercise], level: int) -> Exercise:
    """A second exercise that is as demanding as the best. Beginners repeat a lift to learn it."""
    best = options[0]
    equals = (
        e
        for e in options[1:]
        if grade(e, level) == grade(best, level)
        and bool(e.equipment) == bool(best.equipment)
        and (e.pattern == "core" or (level > 1 and (e.level > 1 or "machines" in e.equipment)))
    )
    return next(equals, best)


def _sets(profile: Profile, exercise: Exercise) -> int:
    level, large = level_of(profile), exercise.pattern in _LARGE
    careful = "strain" in barred_traits(profile) or profile.hides_numbers
    gentle = not exercise.level or exercise.pattern == "balance"
    gentle |= level == 1 and profile.age >= OLDER_AGE
    if careful or gentle or profile.workout_minutes < 30:
        return 2
    if level == 1:
        return 3 if large and profile.workout_minutes >= 45 and len(profile.workout_days) < 5 else 2
    roomy = profile.workout_minutes >= 60 and (level == 3 or profile.goal == "gain")
    return 4 if large and roomy and exercise.pattern not in ("hinge", "lunge") else 3


def _prescribed(trainee: Trainee, exercise: Exercise, date: dt.date) -> Prescribed:
    profile, lift = trainee.profile, trainee.lifts.get(exercise.id)
    dose = progression.next_dose(exercise, profile, lift.recent if lift else (), date)
    low, high = progression.rep_range(exercise, profile)
    rest = 90 if "barbell" in exercise.equipment else 60 if exercise.level else 45
    if exercise.pattern in _LARGE and (exercise.start_kg or "hard" in exercise.traits):
        rest = 180 if high <= 8 else 120 if high <= 10 else 90
    return Prescribed(
        id=exercise.id,
        name=exercise.name,
        pattern=exercise.pattern,
        equipment=exercise.equipment,
        sets=_sets(profile, exercise),
        reps=dose.reps,
        rep_range=(low, high),
        unit="seconds" if "hold" in exercise.traits else "reps",
        per_side="side" in exercise.traits,
        load_kg=dose.load_kg,
        load_per_hand="each" in exercise.traits,
        rest_seconds=min(rest, 60) if profile.workout_minutes < 30 else rest,
        cue=f"{exercise.cue}.",
        reason=dose.reason,
    )


def _fitted(wanted: list[Prescribed], seconds: int, most: int) -> list[Prescribed]:
    """Gives up sets before it gives up one of the first four movements."""
    kept = wanted[:most]
    while sum(p.seconds for p in kept) > seconds:
        longest = max(reversed(kept), key=lambda p: (p.sets, p.seconds))
        if longest.sets > (3 if len(kept) > 5 else 2 if len(kept) > 4 else 1):
            kept[kept.index(longest)] = longest.but(sets=longest.sets - 1)
        else:
            kept.pop()
    # A tired trunk is no help under a load, so large lifts go first.
    return sorted(kept, key=lambda p: (p.pattern not in _LARGE, p.pattern == "core"))


def _eased(lift: Prescribed) -> Prescribed:
    return lift.but(
        sets=math.ceil(lift.sets / 2),
        reps=min(lift.reps, lift.rep_range[0]),
        load_kg=progression.lighter(lift.load_kg),
        reason="A light week, to recover.",
    )


def _workout(trainee: Trainee, date: dt.date, focus: Focus, turn: int, deload: bool) -> Workout:
    profile, level = trainee.profile, level_of(trainee.profile)
    total = profile.workout_minutes
    warm = 3 if total < 30 else 5 if total < 60 else 8
    share = 0.2 if profile.goal == "lose" and not profile.hides_numbers else 0.12
    wanted = [_prescribed(trainee, e, date) for e in _chosen(trainee, focus, turn)]
    lifts = _fitted(wanted, 60 * (total - warm - round(share * total)), 5 + level)
    spare = total - warm - math.ceil(sum(p.seconds for p in lifts) / 60)
    cardio = min(spare, 10 if profile.hides_numbers else 15 if profile.goal == "gain" else 30)
    lifts = [_eased(p) for p in lifts] if deload else lifts
    options = trainee.options("cardio")
    easy = next(e for e in options if e.level <= 1)
    # A run is more work for legs that have just lifted or are resting; keep it to whole-body days.
    activity = options[0] if focus == "full_body" else easy
    careful = level == 1 or barred_traits(profile)
    return Workout(
        date=date,
        time=profile.workout_time,
        name=spoken(focus).capitalize() + ("" if focus == "full_body" else " body"),
        focus=focus,
        minutes=warm + math.ceil(sum(p.seconds for p in lifts) / 60) + cardio,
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


def _notes(trainee: Trainee, workouts: list[Workout], deload: bool) -> Iterator[Note]:
    profile = trainee.profile
    if not workouts:
        text = "To get workouts, say which days you can train, or set workoutDays in your profile."
        yield Note(code="no_workout_days", text=text)
        return
    yield from cautions(profile)
    if len(profile.workout_days) == DAYS_A_WEEK:
        yield Note(code="rest_day", text="You gave seven days. The last is kept for rest.")
    if deload:
        yield Note(code="deload", text="This is a light week: fewer sets and 10% less load.")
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
