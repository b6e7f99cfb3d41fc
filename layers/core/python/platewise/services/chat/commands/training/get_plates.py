"""The plates for each side of a barbell."""

import re
from typing import Literal, Self

from pydantic import Field

from platewise.domain.people.weights_owned import Loads, in_kg
from platewise.domain.text import listed
from platewise.domain.training.loads import bar_of, bar_unit, load_text
from platewise.language.clause import Clause
from platewise.language.text.normaliser import N
from platewise.language.values.measures import KG, LB
from platewise.services.chat.command import MissingFieldError, Query, Result
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session

_THE_BAR = re.compile(rf"\b({N}) (?:(?:{KG}|{LB}) )?(?:\w+ )?bar\b|\bbar (?:is|weighs) ({N})")


class GetPlates(Query):
    name = "get_plates"
    does = "work out the plates for a bar"
    topic = "workout"

    load: float | None = Field(default=None, gt=0, le=1_300)
    bar: float | None = Field(default=None, gt=0, le=100)
    unit: Literal["kg", "lb"] | None = None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        said = clause.said
        load = max(map(float, re.findall(N, said)), default=None)
        bar = float(found[1] or found[2]) if (found := _THE_BAR.search(said)) else None
        unit = (
            "lb"
            if re.search(rf"\b{LB}\b", said)
            else "kg"
            if re.search(rf"\b{KG}\b", said)
            else None
        )
        return cls(load=load, bar=bar if bar != load else None, unit=unit)

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        return other if (other := self.read(answer, scene)).load else None

    def answer(self, session: Session) -> Result:
        if self.load is None:
            raise MissingFieldError("load", "What is the weight, with the bar?")
        profile, unit = session.profile, self.unit or bar_unit(session.profile)
        if unit != bar_unit(profile):  # another gym's plates
            profile = profile.but(units="us" if unit == "lb" else "metric", loads=Loads())
        bar, kg = bar_of(profile), in_kg(self.load, unit)
        bar = bar.but(bar_kg=in_kg(self.bar, unit)) if self.bar else bar
        plates, on = bar.each_side(kg), f"a {load_text(bar.bar_kg, unit)} bar"
        made = load_text(bar.bar_kg + 2 * sum(plates), unit)
        side = listed(load_text(plate, unit).split()[0] for plate in plates)
        text = (
            f"On {on}, put {side} {unit} on each side." if plates else f"Use {on} with no plates."
        )
        nearest = f" That makes {made}, the nearest that your plates go." * (
            made != load_text(kg, unit)
        )
        return Result(text + nearest)
