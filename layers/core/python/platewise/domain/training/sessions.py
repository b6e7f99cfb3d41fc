"""Sets as they were done, and what they show."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator as Read
from pydantic import Field

from platewise.domain.model import Model
from platewise.domain.people.weights_owned import load_kg

SESSIONS_KEPT = 12
SetType = Literal["work", "warmup", "drop", "failure"]
LoadKg = Annotated[Annotated[float, Field(ge=0, le=600)] | None, Read(load_kg)]

_WARM_UP_SHARE = 0.7  # of the heaviest set
_MOST_REPS_FOR_A_MAX = 12


def _unset(**limits: Any) -> Any:
    return Field(default=None, exclude_if=lambda value: value is None, **limits)


class LoggedSet(Model):
    reps: int = Field(ge=0, le=1000, description="Seconds, for a hold")
    load_kg: LoadKg = Field(default=None, description='Or as typed: "45 lb"')
    id: str | None = _unset(max_length=200)
    type: SetType | None = _unset(description="By default, work")
    rpe: float | None = _unset(ge=1, le=10)
    note: str | None = _unset(max_length=500)
    number: int | None = _unset(ge=1, le=30, description="Which of the planned sets it is")

    @property
    def counts(self) -> bool:
        """Toward a best. A set taken to failure does, and a missed single does not."""
        return self.type != "warmup" and self.reps > (self.type == "failure")

    @property
    def estimated_max_kg(self) -> float | None:
        """By Epley's formula, which says little of long sets."""
        if not (self.counts and self.load_kg) or self.reps > _MOST_REPS_FOR_A_MAX:
            return None
        return round(self.load_kg * (1 + self.reps / 30 * (self.reps > 1)), 3)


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
        """The fewest at the top load."""
        return min(s.reps for s in self.sets if (s.load_kg or 0) == self.load)

    @property
    def best_set(self) -> LoggedSet:
        return max(self.sets, key=_merit)

    def working(self, least_reps: int) -> "Session | None":
        """With only the sets at the load that the work was done at."""
        sets = [s for s in self.sets if s.type in (None, "work") and s.reps > bool(s.load_kg)]
        # Many people mark no warm-ups, but those are far lighter than the first real set.
        real = (s.load_kg or 0 for s in sets if s.reps >= least_reps - 2)
        least = _WARM_UP_SHARE * max(real, default=0)
        counts = Counter(s.load_kg or 0 for s in sets if (s.load_kg or 0) >= least)
        reached = {s.load_kg or 0 for s in sets if s.reps >= least_reps - 2}
        load = max(counts, key=lambda one: (counts[one], one in reached, one), default=None)
        kept = tuple(s for s in sets if (s.load_kg or 0) == load)
        return self.but(sets=kept) if kept else None


def _merit(done: LoggedSet) -> tuple[float, int]:
    return (done.load_kg or 0, done.reps) if done.counts else (0, 0)


class Lift(Model):
    recent: tuple[Session, ...]  # oldest first
    best: Session

    @classmethod
    def of(cls, sessions: Iterable[Session]) -> "Lift":
        ordered = sorted({s.entry_id: s for s in sessions}.values(), key=_when)
        best = max(ordered, key=lambda session: _merit(session.best_set))
        return cls(recent=tuple(ordered[-SESSIONS_KEPT:]), best=best)

    def sets_on(self, date: dt.date) -> tuple[LoggedSet, ...]:
        return tuple(one for session in self.recent if session.date == date for one in session.sets)

    def last_before(self, date: dt.date) -> dt.date | None:
        return max((session.date for session in self.recent if session.date < date), default=None)


def _when(session: Session) -> tuple[dt.date, str]:
    return session.date, session.entry_id
