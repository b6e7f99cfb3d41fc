"""The exercises that are coming up, and how one is worded."""

import datetime as dt

from platewise.domain.food.units import body_weight
from platewise.domain.training.programme import Prescribed
from platewise.services.chat.session import Session

NO_DAYS = "You have no workout days yet. Tell me some, such as “I train Monday and Thursday”."


def prescription(session: Session, lift: Prescribed) -> str:
    unit = " seconds" if lift.unit == "seconds" else ""
    side = " a side" if lift.per_side else ""
    load = f" at {body_weight(lift.load_kg, session.profile.units)}" if lift.load_kg else ""
    hand = " a hand" if load and lift.load_per_hand else ""
    return f"{lift.sets} x {lift.reps}{unit}{side}{load}{hand}"


def coming(session: Session, first: dt.date | None = None) -> dict[str, tuple[dt.date, Prescribed]]:
    """Each exercise of the next seven days, at its first turn."""
    week = reversed(session.workouts(max(first or session.today, session.today), 7).values())
    return {lift.id: (workout.date, lift) for workout in week for lift in workout.exercises}
