"""Log a weigh-in."""

import datetime as dt
import re
from typing import Self

from pydantic import Field

from platewise.domain.food.units import body_weight
from platewise.domain.people.profile import WeightKg
from platewise.domain.tracking.entries import Date
from platewise.language.clause import Clause
from platewise.language.values.dates import read_when
from platewise.language.values.measures import read_weights
from platewise.services.chat.cautions import jump
from platewise.services.chat.command import MissingFieldError, PendingWrite, Result
from platewise.services.chat.commands.tracking.entries import (
    LogWrite,
    adding,
    day_reported,
    drafted,
    recent,
)
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session

_NEAR = 0.1


def weights_by_day(said: str, scene: Scene) -> dict[dt.date, float]:
    """From "Mon 91.3, Wed 91.0, today 90.6". Each must be near the person's own weight."""
    usual, found = scene.profile.weight_kg, {}
    for part in re.split(r" (?:,|and) ", re.sub(r"\b(?:this|last) week\b", "", said))[:15]:
        date, weights = read_when(part, scene.today, past=True).date, read_weights(part, usual)
        if date and weights and abs(weights[0] / usual - 1) < _NEAR:
            found[date] = weights[0]
    return {} if re.search(r"\b(?:from|than|down|up|not)\b", said) else found


class LogWeight(LogWrite):
    name = "log_weight"
    does = "log a weigh-in"
    required = ("weight_kg",)

    weight_kg: WeightKg | None = None
    earlier: dict[Date, WeightKg] = Field(
        default_factory=dict, max_length=14, description="Other days' weigh-ins"
    )

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self | None:
        if re.search(r"\d (?:g|grams?|oz) (?:of )?[a-z]", clause.said) and clause.food_phrases:
            return None  # it was food that they weighed
        if len(dated := weights_by_day(clause.said, scene)) > 1:
            clause.unsure()
            return cls(date=max(dated), weight_kg=dated.pop(max(dated)), earlier=dated)
        weights = read_weights(clause.said, scene.profile.weight_kg)
        clause.unsure_if(any(abs(other - weights[0]) > 0.5 for other in weights[1:]))
        return cls(date=day_reported(clause, scene), weight_kg=next(iter(weights), None))

    def prepare(self, session: Session) -> PendingWrite | Result:
        profile = session.profile
        if session.hidden:
            return Result(
                "Thanks for telling me. I leave the scales out of it. How are you feeling?"
            )
        if self.weight_kg is None:
            example = body_weight(round(profile.weight_kg), profile.units)
            raise MissingFieldError("weight_kg", f"What did the scale say? Such as “{example}”.")
        caution = jump(profile, profile.but(weight_kg=self.weight_kg))
        if caution:  # the profile's weight may be old
            known = (profile.but(weight_kg=e.weight_kg) for e in recent(session)[1] if e.weight_kg)
            near = any(not jump(one, one.but(weight_kg=self.weight_kg)) for one in known)
            caution = None if near else caution
        each = (*sorted(self.earlier.items()), (self.date, self.weight_kg))
        requests = [drafted(session, day, {"kind": "weight", "weight_kg": kg}) for day, kg in each]
        return adding(session, requests, caution=caution)
