"""Log a waist, body fat, blood pressure or glucose."""

import re
from typing import Annotated, Self

from pydantic import Field

from platewise.domain.tracking.entries import Name
from platewise.domain.tracking.measurements import Measure
from platewise.language.clause import Clause
from platewise.language.values.readings import pressures_in, read_measurement
from platewise.services.chat.command import MissingFieldError, PendingWrite, Result
from platewise.services.chat.commands.tracking.entries import (
    LogWrite,
    adding,
    day_reported,
    drafted,
)
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import NO_NUMBERS


def follows_a_glucose(said: str, scene: Scene) -> bool:
    """As "it was 11.4 two hours after breakfast" does."""
    last = scene.memory.last
    timed = re.match(r"(?:and )?(?:it was )?\d[\d.]* (?:\w+ ){0,2}(?:after|before|later)", said)
    return bool(timed and last and (last.arguments or {}).get("measure") == "glucose")


class LogMeasurement(LogWrite):
    name = "log_measurement"
    does = "log a waist, body fat, blood pressure or glucose"
    required = ("measure", "value")

    measure: Measure | None = None
    value: float | Annotated[str, Field(max_length=20)] | None = Field(
        default=None, description="Such as 128/82"
    )
    unit: Name | None = None
    later: tuple[Annotated[str, Field(max_length=20)], ...] = Field(
        default=(), max_length=5, description="More readings of the same day"
    )

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        found = read_measurement(clause.text)
        if not found.measure and follows_a_glucose(clause.said, scene):
            found = read_measurement(clause.text, "glucose")
        later = pressures_in(clause.text)[1:6] if found.measure == "blood_pressure" else []
        if found.measure == "glucose" and re.search(r"\band \d.* (?:after|later)", clause.said):
            later = list(found.others[:5])
        clause.doubt(*(one for one in found.others if one not in "/".join(later).split("/")))
        clause.unsure_if(bool(later))
        date = (
            None
            if found.measure == "blood_pressure" and "/" in clause.said
            else day_reported(clause, scene)
        )
        return cls(
            date=date, measure=found.measure, value=found.value, unit=found.unit, later=later
        )

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        found = read_measurement(answer.text, self.measure)
        return self.but(value=found.value, unit=found.unit) if found.value else None

    def prepare(self, session: Session) -> PendingWrite | Result:
        if self.measure is None:
            return Result(
                "I can log weight, waist, body fat, blood pressure and glucose, so I've stored "
                "nothing of that."
            )
        if session.hidden and self.measure in ("waist", "body_fat"):
            return Result(NO_NUMBERS)
        if self.value is None:
            raise MissingFieldError("value", "What was the reading?")
        fields = {"kind": "measurement", "measure": self.measure, "unit": self.unit}
        values = (self.value, *self.later)
        return adding(session, [drafted(session, self.date, fields | {"value": v}) for v in values])
