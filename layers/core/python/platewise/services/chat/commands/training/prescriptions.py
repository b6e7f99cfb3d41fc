"""The exercises that are coming up, and how one is worded."""

import datetime as dt

from platewise.domain.text import normalise
from platewise.domain.training.exercises import OWN
from platewise.domain.training.loads import load_text, unit_of
from platewise.domain.training.programme import Prescribed
from platewise.language.values.lifts import find_exercise
from platewise.services.chat.session import Session
from platewise.services.training.library import exercises_of
from platewise.services.training.lifts import lifts_of

NO_DAYS = "You have no workout days yet. Tell me some, such as “I train Monday and Thursday”."


def prescription(session: Session, lift: Prescribed) -> str:
    unit = " seconds" if lift.unit == "seconds" else ""
    side = " a side" if lift.per_side else ""
    load = f" at {load_text(lift.load_kg, unit_of(session.profile.units))}" if lift.load_kg else ""
    hand = " a hand" if load and lift.load_per_hand else ""
    return f"{lift.sets} x {lift.reps}{unit}{side}{load}{hand}"


def coming(session: Session, first: dt.date | None = None) -> dict[str, tuple[dt.date, Prescribed]]:
    """Each exercise of the next seven days, at its first turn."""
    week = reversed(session.workouts(max(first or session.today, session.today), 7).values())
    return {lift.id: (workout.date, lift) for workout in week for lift in workout.exercises}


def own_exercise_in(session: Session, said: str) -> str | None:
    present = set(normalise(said).split())
    own = (
        e for key, e in exercises_of(session.ctx, session.user_id).items() if key.startswith(OWN)
    )
    named = (one for one in own if present.issuperset(normalise(one.name).split() or [""]))
    return max((one.id for one in named), key=len, default=None)


def lift_meant(session: Session, said: str) -> str | None:
    """Of the exercises that "bench" could be, one that the person has done comes first."""
    return own_exercise_in(session, said) or find_exercise(
        said, lifts_of(session.ctx, session.user_id)
    )
