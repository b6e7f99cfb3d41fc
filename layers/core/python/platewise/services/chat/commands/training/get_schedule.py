"""The times of a day's meals, workout and reminders."""

from typing import Self

from platewise.domain.coaching import Focus
from platewise.domain.people.profile import SlotName
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.agenda import agenda
from platewise.domain.tracking.entries import Date
from platewise.language.clause import Clause
from platewise.services.chat.command import Query, Result
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital


class GetSchedule(Query):
    name = "get_schedule"
    does = "look up a day's schedule"
    topic = "scheduler"
    may_be_reworded = True

    date: Date | None = None
    slot: SlotName | None = None
    only_reminders: bool = False

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        when = scene.when(clause)
        return cls(date=when.date, slot=when.slot, only_reminders="remind" in clause.said)

    def answer(self, session: Session) -> Result:
        date, profile = self.date or session.today, session.profile
        if self.only_reminders:
            times = listed(profile.water_reminders)
            return Result(
                f"Your water reminders are at {times}." if times else "You have no reminders."
            )
        if self.slot:
            text = f"{capital(spoken(self.slot))} is at {profile.time_of(self.slot)}."
            return Result(text, Focus(date=date, slot=self.slot), ())
        events = agenda(profile, date, session.plan_on(date), session.workouts(date).get(date))
        if not events:
            session.needed_plan(date)
        lines = [f"- {event.start:%H:%M} {event.title}" for event in events] or [
            "Nothing is planned."
        ]
        return Result("\n".join([f"{capital(session.day(date))}:", *lines]), Focus(date=date), ())
