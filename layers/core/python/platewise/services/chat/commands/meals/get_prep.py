"""What to cook ahead, freeze and thaw."""

from typing import Self

from pydantic import Field

from platewise.domain.meals.prep import prep_of
from platewise.domain.tracking.entries import Date
from platewise.language.clause import Clause
from platewise.services.chat.command import Query, Result
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital

_MOST_DAYS = 3


class GetPrep(Query):
    name = "get_prep"
    does = "say what to cook ahead, freeze and thaw"
    topic = "diet"

    date: Date | None = Field(default=None, description="By default, the next days with work")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        return cls(date=next(iter(scene.when_planned(clause, looking=True).dates), None))

    def answer(self, session: Session) -> Result:
        first = self.date or session.first_planned_day
        days = [day for day in prep_of(session.needed_plan(first)).days if day.date >= first]
        if not days:
            return Result(f"There is nothing left to prepare or thaw from {session.day(first)}.")
        lines = [f"There is nothing to prepare {session.on(first)}."] * (days[0].date != first)
        for day in days[: 1 if self.date else _MOST_DAYS]:
            lines += [f"{capital(session.day(day.date))}:", *(f"- {step}" for step in day.steps)]
        return Result("\n".join(lines))
