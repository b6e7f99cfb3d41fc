"""Double progression: repetitions first, then load."""

import datetime as dt
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydantic import Field

from platewise.domain.model import Model
from platewise.domain.people.profile import ADULT_AGE, Profile
from platewise.domain.people.schedule import DAYS_A_WEEK, Weekday, week_start
from platewise.domain.training.exercises import OLDER_AGE, Exercise, barred_traits, level_of

SESSIONS_KEPT = 12
_DELOAD_EVERY_WEEKS = 6
_LAYOFF_DAYS = 14
_EMPTY_BAR_KG = 20.0


class LoggedSet(Model):
    reps: int = Field(ge=0, le=1000, description="Seconds, for a hold")
    load_kg: float | None = Field(default=None, ge=0, le=600)


class Session(Model):
    """One exercise in one logged workout."""

    entry_id: str
    date: dt.date
    sets: tuple[LoggedSet, ...]

    @property
    def load(self) -> float:
        return max(s.load_kg or 0 for s in self.sets)

    @property
    def reps(self) -> int:
        """The fewest at the top load, so that warm-up sets do not count."""
        return min(s.reps for s in self.sets if (s.load_kg or 0) == self.load)

    @property
    def best_set(self) -> LoggedSet:
        return max(self.sets, key=_merit)


def _merit(done: LoggedSet) -> tuple[float, int]:
    return ((done.load_kg or 0) if done.reps else 0), done.reps


class Lift(Model):
    recent: tuple[Session, ...]  # oldest first
    best: Session

    @classmethod
    def of(cls, sessions: Iterable[Session]) -> "Lift":
        ordered = sorted({s.entry_id: s for s in sessions}.values(), key=_when)
        best = max(ordered, key=lambda session: _merit(session.best_set))
        return cls(recent=tuple(ordered[-SESSIONS_KEPT:]), best=best)


def _when(session: Session) -> tuple[dt.date, str]:
    return session.date, session.entry_id


@dataclass(frozen=True)
class Dose:
    reps: int
    load_kg: float | None
    reason: str


def rep_range(exercise: Exercise, profile: Profile) -> tuple[int, int]:
    if "hold" in exercise.traits:
        return 20, 45
    if "hard" in exercise.traits:
        return 4, 10
    if "strain" in barred_traits(profile) or exercise.pattern in ("calves", "shoulders", "glutes"):
        return 10, 15
    if "barbell" in exercise.equipment and level_of(profile) > 1 and profile.age < OLDER_AGE:
        return (5, 8) if profile.goal != "gain" and exercise.pattern != "biceps" else (6, 10)
    return (8, 12) if exercise.start_kg else (8, 15)


def _is_sixth_week(day: dt.date, starts_on: Weekday) -> bool:
    return week_start(day, starts_on).toordinal() // DAYS_A_WEEK % _DELOAD_EVERY_WEEKS == 0


def is_deload(start: dt.date, starts_on: Weekday, lifts: Iterable[Lift]) -> bool:
    """Every sixth week, for someone who has trained in each of the three before it."""
    weeks_ago = {((start - s.date).days - 1) // DAYS_A_WEEK for lift in lifts for s in lift.recent}
    return _is_sixth_week(start, starts_on) and weeks_ago >= {0, 1, 2}


def _step(load: float) -> float:
    return 2.5 if load >= 50 else 1.0 if load >= 20 else 0.5


def lighter(load: float | None) -> float | None:
    return round(0.9 * load / _step(load)) * _step(load) if load else None


def _heavier(load: float) -> float:
    return load + _step(load) * max(1, math.floor(0.03 * load / _step(load) + 0.5))


def _first_load(exercise: Exercise, profile: Profile) -> float | None:
    if exercise.start_kg is None:
        return None
    load = exercise.start_kg * (1, 1.4, 1.8)[level_of(profile) - 1]
    load *= 1 if profile.sex == "male" else 0.65
    load *= 1 if ADULT_AGE <= profile.age < OLDER_AGE else 0.7
    if "barbell" in exercise.equipment:
        return max(_EMPTY_BAR_KG, 2.5 * round(load / 2.5))
    step = 4 if "kettlebell" in exercise.equipment else 2.5 if load > 10 else 1.0
    return step * max(1, round(load / step))


def next_dose(
    exercise: Exercise, profile: Profile, history: Sequence[Session], day: dt.date
) -> Dose:
    low, high = rep_range(exercise, profile)
    earlier = [session for session in history if session.date < day]
    # A light week's sets say nothing about what the person can do.
    done = [
        session
        for i, session in enumerate(earlier)
        if not (i and _is_sixth_week(session.date, profile.week_starts_on))
        or not _eased(session, earlier[:i], profile.week_starts_on)
    ]
    if not done:
        load = _first_load(exercise, profile)
        return Dose(low, load, "A first guess: adjust it until the last repetitions take effort.")
    last = done[-1]
    load = last.load or None
    pair = [session.reps for session in done[-2:] if session.load == last.load]
    if (day - earlier[-1].date).days > _LAYOFF_DAYS:
        return Dose(low, lighter(load), "Easing back in after two weeks or more away.")
    if len(pair) == 2 and max(pair) < low:
        if load is None:
            return Dose(max(1, last.reps), None, "Stay here, or swap it for an easier one.")
        return Dose(low, lighter(load), "10% lighter after two hard workouts, to build up again.")
    if len(pair) == 2 and min(pair) >= high:
        if load is None or "pregnant" in profile.health:
            advice = "Hold this level." if load else "Slow it down, or swap it for a harder one."
            return Dose(high, load, f"You are at the top of the range. {advice}")
        return Dose(low, _heavier(load), "Heavier, since you reached the top of the range twice.")
    if last.reps >= high:
        return Dose(high, load, "Do this once more, and it is time to move up.")
    if last.reps < low:
        return Dose(low, load, "The same again: aim for the bottom of the range.")
    more = 5 if "hold" in exercise.traits else 1
    return Dose(min(high, last.reps + more), load, "A little more than last time.")


def _eased(session: Session, before: Sequence[Session], starts_on: Weekday) -> bool:
    start = week_start(session.date, starts_on)
    usual = [s for s in before if 0 < (start - s.date).days <= _LAYOFF_DAYS]
    return bool(usual) and (session.load, session.reps) < (usual[-1].load, usual[-1].reps)
