"""What was lifted last time, and the estimated maximum."""

import datetime as dt
from typing import Self

from platewise.domain.coaching import Focus
from platewise.domain.tracking.entries import Name, Performed
from platewise.domain.training.loads import load_text, unit_of
from platewise.language.clause import Clause
from platewise.services.chat.command import MissingFieldError, Query, Result
from platewise.services.chat.commands.training.prescriptions import coming, lift_meant, prescription
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital, sets_text
from platewise.services.records import Paging
from platewise.services.training.history import history

_SHOWN = 3


class GetLiftHistory(Query):
    name = "get_lift_history"
    does = "look up what you lifted"
    topic = "tracker"
    agent = "tracker"

    exercise: Name | None = None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        return cls(exercise=clause.said[:200] or None)

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        return self.read(answer, scene) if len(answer.said.split()) < 6 else None

    def answer(self, session: Session) -> Result:
        if not (key := lift_meant(session, self.exercise or "") or session.focus.exercise_id):
            raise MissingFieldError("exercise", "Which exercise do you mean?")
        found = history(session.ctx, session.user_id, key, Paging(limit=_SHOWN))
        lines = [
            f"{capital(session.on(one.date))}: "
            + sets_text(Performed(id=key, name=found.name, sets=one.sets), session.profile)
            + "."
            for one in found.items
        ] or [f"You have logged no sets of {found.name} yet."]
        if found.estimated_max_kg:
            most = load_text(found.estimated_max_kg, unit_of(session.profile.units))
            lines.append(f"Your one-repetition maximum is about {most}, as an estimate.")
        done_today = any(one.date == session.today for one in found.items)
        if planned := coming(session, session.today + dt.timedelta(done_today)).get(key):
            lines.append(
                f"{capital(session.on(planned[0]))} it is {prescription(session, planned[1])}."
            )
        return Result("\n".join(lines), Focus(exercise_id=key), ())
