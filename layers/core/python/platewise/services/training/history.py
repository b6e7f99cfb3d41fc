"""One exercise's sessions, its bests and its estimated maximum."""

import datetime as dt
from typing import Literal

from pydantic import Field

from platewise.domain.model import Model
from platewise.domain.training.loads import load_text, unit_of
from platewise.domain.training.sessions import LoggedSet, Session
from platewise.services.context import Context
from platewise.services.people.profiles import profile_of
from platewise.services.records import Listing, Paging, each
from platewise.services.training.library import exercise_at, exercises_of
from platewise.services.training.lifts import SESSIONS

Feat = Literal["heaviest", "least_help", "estimated_max", "most_reps"]


class PastSession(Session):
    estimated_max_kg: float | None


class BestSet(Model):
    kind: Feat
    date: dt.date
    reps: int
    load_kg: float | None
    text: str = Field(description="In the person's units")


class History(Listing[PastSession]):
    """Newest first. The bests are of all its sessions up to today."""

    exercise_id: str
    name: str
    unit: Literal["reps", "seconds"]
    estimated_max_kg: float | None = Field(description="By Epley's formula, from sets of up to 12")
    bests: tuple[BestSet, ...]


def set_text(done: LoggedSet, unit: str, *, hold: bool) -> str:
    load = f" at {load_text(done.load_kg, unit)}" if done.load_kg else ""
    return f"{done.reps} {'seconds' if hold else 'rep' + 's' * (done.reps != 1)}{load}"


def history(ctx: Context, user_id: str, exercise_id: str, paging: Paging) -> History:
    profile, exercise = (
        profile_of(ctx, user_id),
        exercise_at(exercises_of(ctx, user_id), exercise_id),
    )
    today, hold = profile.date_at(ctx.clock.now()), "hold" in exercise.traits
    assisted = "assisted" in exercise.traits
    stored = list(each(ctx, user_id, SESSIONS, f"{exercise.id}#", f"{exercise.id}#"))
    sets = [
        (s.value.date, one)
        for s in stored
        for one in s.value.sets
        if one.counts and s.value.date <= today
    ]

    def maximum(done: LoggedSet) -> float:
        # The load is not what is lifted, where the body is.
        means_nothing = hold or {"assisted", "hard"} & {*exercise.traits}
        return 0 if means_nothing else done.estimated_max_kg or 0

    merits: dict[Feat, list[tuple[float, float]]] = {
        "heaviest": [(0 if assisted else one.load_kg or 0, one.reps) for _, one in sets],
        "least_help": [(assisted and 1 / (1 + (one.load_kg or 0)), one.reps) for _, one in sets],
        "estimated_max": [(maximum(one), 0) for _, one in sets],
        "most_reps": [(one.reps, one.load_kg or 0) for _, one in sets],
    }
    tops = {kind: sets[m.index(max(m))] for kind, m in merits.items() if m and max(m)[0]}
    rest = [
        s
        for s in reversed(stored)
        if paging.cursor is None or s.key.partition("#")[2] < paging.cursor
    ]
    page = rest[: paging.limit]
    return History(
        exercise_id=exercise.id,
        name=exercise.name,
        unit="seconds" if hold else "reps",
        estimated_max_kg=max((maximum(one) for _, one in sets), default=0) or None,
        bests=[
            BestSet(
                kind=kind,
                date=date,
                reps=one.reps,
                load_kg=one.load_kg,
                text=set_text(one, unit_of(profile.units), hold=hold),
            )
            for kind, (date, one) in tops.items()
        ],
        items=[
            PastSession(**dict(s.value), estimated_max_kg=max(map(maximum, s.value.sets)) or None)
            for s in page
        ],
        next_cursor=page[-1].key.partition("#")[2] if len(rest) > len(page) else None,
    )
