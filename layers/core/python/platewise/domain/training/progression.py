"""Double progression: repetitions first, then load."""

import datetime as dt
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from platewise.domain.people.profile import ADULT_AGE, Profile
from platewise.domain.people.schedule import DAYS_A_WEEK, Weekday, week_start
from platewise.domain.training.exercises import OLDER_AGE, Exercise, barred_traits, level_of
from platewise.domain.training.loads import MOST_RISE, Ladder, ladder_for, makeable
from platewise.domain.training.routine import StatedLoad
from platewise.domain.training.sessions import SESSIONS_KEPT as SESSIONS_KEPT
from platewise.domain.training.sessions import Lift as Lift
from platewise.domain.training.sessions import LoggedSet as LoggedSet
from platewise.domain.training.sessions import Session as Session

_DELOAD_EVERY_WEEKS = 6
_LAYOFF_DAYS = 14
_MOST_EXTRA_REPS = 8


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


def lighter(load: float | None) -> float | None:
    """A tenth less, in metric plates. A workout's loads come from `Ladder`."""
    step = 2.5 if (load or 0) >= 50 else 1.0 if (load or 0) >= 20 else 0.5
    return round(0.9 * load / step) * step if load else None


def _first_load(exercise: Exercise, profile: Profile, ladder: Ladder) -> float | None:
    if exercise.start_kg is None:
        return None
    load = exercise.start_kg * (1, 1.4, 1.8)[level_of(profile) - 1]
    load *= 1 if profile.sex == "male" else 0.65
    load *= 1 if ADULT_AGE <= profile.age < OLDER_AGE else 0.7
    return ladder.at_most(1.1 * load)


def next_dose(
    exercise: Exercise,
    profile: Profile,
    history: Sequence[Session],
    day: dt.date,
    reps: tuple[int, int] | None = None,
) -> Dose:
    """`reps` is the person's own range."""
    low, high = reps or rep_range(exercise, profile)
    ladder, starts_on = ladder_for(exercise, profile), profile.week_starts_on
    # Singles are the work of someone whose own range has them.
    found = (s.working(low) or (s if low == 1 and s.best_set.counts else None) for s in history)
    earlier = [session for session in found if session and session.date < day]
    # A light week's sets say nothing about what the person can do.
    done = [
        session
        for i, session in enumerate(earlier)
        if not (
            i
            and _is_sixth_week(session.date, starts_on)
            and _eased(session, earlier[:i], starts_on)
        )
    ]
    if not done:
        load = _first_load(exercise, profile, ladder)
        return Dose(low, load, "A first guess: adjust it until the last repetitions take effort.")
    load = makeable(done[-1].load, ladder, profile) if done[-1].load else None
    harder, easier = load and ladder.above(load), load and ladder.below(load)
    if "assisted" in exercise.traits:
        harder, easier = easier, harder
    if (day - max(s.date for s in history if s.date < day)).days > _LAYOFF_DAYS:
        return Dose(low, easier, "Easing back in after two weeks or more away.")
    dose = _following(exercise, profile, done, (low, high), (easier, load, harder))
    if earlier[-1] is not done[-1] and dose.load_kg == harder != load:
        return replace(dose, reps=high, load_kg=load, reason="As before your light week.")
    return dose


def stated_dose(
    exercise: Exercise, profile: Profile, stated: StatedLoad, reps: tuple[int, int]
) -> Dose:
    """A load for too few repetitions is scaled down by Epley's formula."""
    (low, high), ladder = reps, ladder_for(exercise, profile)
    done = stated.reps or low
    if done >= low:
        return Dose(
            min(done, high), makeable(stated.load_kg, ladder, profile), "The load that you gave."
        )
    most = stated.load_kg * (1 + done / 30 * (done > 1))
    return Dose(low, ladder.at_most(most / (1 + (low + 1) / 30)), "Worked out from what you lift.")


def _following(
    exercise: Exercise,
    profile: Profile,
    done: Sequence[Session],
    reps: tuple[int, int],
    loads: tuple[float | None, float | None, float | None],
) -> Dose:
    (low, high), (easier, load, harder), last = reps, loads, done[-1]
    pair = [session.reps for session in done[-2:] if abs(session.load - last.load) < 0.05]
    top, why = high, "A little more than last time."
    if load and "hold" not in exercise.traits:
        # By Epley's formula, each 1/30 of the load is worth about one repetition.
        excess = (harder / load - 1 - MOST_RISE) if harder else 1
        top += min(_MOST_EXTRA_REPS, max(0, math.ceil(round(30 * excess, 1))))
    if top > high and last.reps >= high:
        step = "the next weight is a big step" if harder else "you have nothing heavier"
        why = f"More repetitions first, since {step}."
    if len(pair) == 2 and max(pair) < low:
        if easier in (None, load):
            return Dose(max(1, last.reps), load, "Stay here, or swap it for an easier one.")
        return Dose(low, easier, "Lighter after two hard workouts, to build up again.")
    if len(pair) == 2 and min(pair) >= top:
        if harder in (None, load) or "pregnant" in profile.health:
            advice = "Hold this level." if harder else "Slow it down, or swap it for a harder one."
            return Dose(top, load, f"You are at the top of the range. {advice}")
        return Dose(low, harder, "A step up, since you reached the top of the range twice.")
    if last.reps >= top:
        return Dose(top, load, "Do this once more, and it is time to move up.")
    if last.reps < low:
        return Dose(low, load, "The same again: aim for the bottom of the range.")
    return Dose(min(top, last.reps + (5 if "hold" in exercise.traits else 1)), load, why)


def _eased(session: Session, before: Sequence[Session], starts_on: Weekday) -> bool:
    start = week_start(session.date, starts_on)
    usual = [s for s in before if 0 < (start - s.date).days <= _LAYOFF_DAYS]
    return bool(usual) and (session.load, session.reps) < (usual[-1].load, usual[-1].reps)
