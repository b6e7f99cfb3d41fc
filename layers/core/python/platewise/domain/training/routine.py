"""A person's own week of training, and their changes to the programme."""

import datetime as dt
import re
from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import BeforeValidator as Read
from pydantic import Field, StringConstraints, model_validator

from platewise.domain.model import Model
from platewise.domain.people.fields import ClockTime, DayName
from platewise.domain.people.schedule import Weekday
from platewise.domain.training.sessions import LoadKg

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]
_Reps = Annotated[int, Field(ge=1, le=600)]


def _range(value: Any) -> Any:
    """From "8-12", and from one figure."""
    if isinstance(value, str | int) and (
        found := re.fullmatch(r"(\d+)(?:\D{1,4}(\d+))?", str(value).strip())
    ):
        return int(found[1]), int(found[2] or found[1])
    return value


class RoutineExercise(Model):
    id: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    name: Title | None = Field(default=None, description="One that is not known becomes your own")
    sets: int = Field(default=3, ge=1, le=20)
    rep_range: Annotated[tuple[_Reps, _Reps] | None, Read(_range)] = None
    load_kg: LoadKg = Field(
        default=None,
        exclude_if=lambda kg: kg is None,
        description="To go on from. It is used, and not kept here",
    )

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not (self.id or self.name):
            raise ValueError("an exercise needs an id or a name")
        if self.rep_range and self.rep_range[0] > self.rep_range[1]:
            raise ValueError("a range of repetitions has the lower figure first")
        return self


class RoutineDay(Model):
    """With a name and no exercises, it is a sport, a class, a run or a walk."""

    weekday: DayName
    name: Title | None = None
    exercises: tuple[RoutineExercise, ...] = Field(default=(), max_length=20)
    minutes: int | None = Field(default=None, ge=5, le=600)
    time: ClockTime | None = None

    @model_validator(mode="after")
    def _holds_something(self) -> Self:
        if not (self.exercises or self.name):
            raise ValueError(f"{self.weekday.title()} needs exercises, or the name of a sport")
        return self


class Routine(Model):
    days: tuple[RoutineDay, ...] = Field(default=(), max_length=7)

    @model_validator(mode="after")
    def _each_day_once(self) -> Self:
        if len(self.weekdays) < len(self.days):
            raise ValueError("a weekday is given twice")
        return self

    @property
    def weekdays(self) -> set[Weekday]:
        return {day.weekday for day in self.days}

    @property
    def has_lifts(self) -> bool:
        """If so, it takes the programme's place. Sports alone only hold their days."""
        return any(day.exercises for day in self.days)


class StatedLoad(Model):
    """What a person says that they lift. It holds until they log that exercise."""

    date: dt.date
    load_kg: float
    reps: int | None = None


class DatedSwap(Model):
    since: dt.date
    old: str
    new: str


def swapped_on(exercise_id: str, date: dt.date, swaps: Iterable[DatedSwap]) -> str:
    for swap in swaps:
        if swap.old == exercise_id and swap.since <= date:
            exercise_id = swap.new
    return exercise_id
