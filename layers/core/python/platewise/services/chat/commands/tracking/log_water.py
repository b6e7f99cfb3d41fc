"""Log water."""

import re
from typing import Self

from pydantic import Field

from platewise.domain.food.units import drink
from platewise.language.clause import Clause
from platewise.language.text.normaliser import N
from platewise.language.values.dates import TIME_WORDS
from platewise.language.values.measures import read_drinks
from platewise.services.chat.command import MissingFieldError, PendingWrite
from platewise.services.chat.commands.tracking.entries import (
    LogWrite,
    adding,
    day_reported,
    drafted,
)
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session

_A_MIXER = re.compile(r"\b(?:w|with|in) water\b")
_UNUSUAL_ML = 4_000


class LogWater(LogWrite):
    name = "log_water"
    does = "log water"
    required = ("ml",)
    reads = frozenset({"date", "number"})

    ml: float | None = Field(default=None, gt=0, le=10_000)
    assumed: str | None = Field(default=None, max_length=20, description="The vessel, if unsized")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self | None:
        drinks = read_drinks(clause.said, scene.profile.units)
        ml = sum(one.ml for one in drinks) or None
        figures = re.findall(rf"\b(?!1\b){N}", TIME_WORDS.pattern.sub("", clause.said))
        if len(drinks) == 1 and len(figures) > 1 and ml in [float(one) for one in figures]:
            clause.doubt(*(figure for figure in figures if float(figure) != ml))
        vessel = next((one.vessel for one in drinks if one.vessel), None)
        if vessel and _A_MIXER.search(clause.said):
            return None
        return cls(date=day_reported(clause, scene), ml=ml, assumed=vessel)

    def prepare(self, session: Session) -> PendingWrite:
        units = session.profile.units
        if self.ml is None:
            example = drink(473 if units == "us" else 500, units)
            raise MissingFieldError("ml", f"How much water? Such as “2 glasses” or “{example}”.")
        sized = read_drinks(f"a {self.assumed}", units) if self.assumed else []
        remarks = [f"I counted {drink(one.ml, units)} a {one.vessel}." for one in sized]
        caution = "That is a great deal of water." if self.ml > _UNUSUAL_ML else None
        request = drafted(session, self.date, {"kind": "water", "ml": self.ml})
        return adding(session, [request], *remarks, caution=caution)
