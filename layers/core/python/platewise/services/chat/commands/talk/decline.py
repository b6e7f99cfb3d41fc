"""Saying, by name, that something which was understood is not what Platewise does."""

from pydantic import Field

from platewise.language.clause import Clause
from platewise.services.chat.command import Command, Query, Result
from platewise.services.chat.limits import LIMITS
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session


class Decline(Query):
    name = "decline"
    does = "say what I can't do"
    topic = None

    what: str = Field(default="outside", json_schema_extra={"enum": list(LIMITS)}, max_length=40)

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Command:
        return cls(what=clause.tag)

    def answer(self, session: Session) -> Result:
        what, instead = LIMITS.get(self.what, ("do that", ""))
        return Result(f"I can't {what}, so I've stored nothing of that. {instead}".strip())
