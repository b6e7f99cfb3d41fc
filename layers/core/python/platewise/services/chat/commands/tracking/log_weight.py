"""Log a weigh-in."""

import re
from typing import Self

from platewise.domain.food.units import body_weight
from platewise.domain.people.profile import WeightKg
from platewise.language.clause import Clause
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


class LogWeight(LogWrite):
    name = "log_weight"
    does = "log a weigh-in"
    required = ("weight_kg",)

    weight_kg: WeightKg | None = None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self | None:
        if re.search(r"\d (?:g|grams?|oz) (?:of )?[a-z]", clause.said) and clause.food_phrases:
            return None  # it was food that they weighed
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
        request = drafted(session, self.date, {"kind": "weight", "weight_kg": self.weight_kg})
        return adding(session, [request], caution=caution)
