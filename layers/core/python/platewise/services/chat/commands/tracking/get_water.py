"""The day's water against its target."""

from typing import Self

from platewise.domain.tracking.entries import Date
from platewise.language.clause import Clause
from platewise.services.chat.command import Query, Result
from platewise.services.chat.commands.tracking.standing import water_standing
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session


class GetWater(Query):
    name = "get_water"
    does = "look up your water target and intake"
    topic = None
    may_be_reworded = True

    date: Date | None = None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        return cls(date=scene.when(clause, past=True).date)

    def answer(self, session: Session) -> Result:
        text = water_standing(session, self.date or session.today)
        return Result(text, quick_replies=("I drank a glass of water",))
