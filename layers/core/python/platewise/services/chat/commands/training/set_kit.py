"""Train with other equipment, or none, for a few days."""

import datetime as dt
from typing import Self

from pydantic import Field

from platewise.domain.coaching import Focus
from platewise.domain.people.profile import Equipment
from platewise.domain.text import listed
from platewise.domain.tracking.entries import Date
from platewise.language.clause import Clause
from platewise.language.person.fitness import equipment_in
from platewise.services.chat.change_parts import TrainingEdited
from platewise.services.chat.command import PendingWrite, Result, Write
from platewise.services.chat.commands.training.prescriptions import prescription
from platewise.services.chat.profile_wording import value_text
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital
from platewise.services.training import workouts


class SetKit(Write):
    name = "set_kit"
    does = "use other equipment for some days"
    topic = "workout"
    reads = Write.reads | {"denial", "negation"}

    dates: tuple[Date, ...] = Field(default=(), max_length=31, description="Or the next workout")
    equipment: tuple[Equipment, ...] = Field(default=(), max_length=7)

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        when = scene.when(clause)
        clause.unsure()  # which days, and what there is, are seldom both said
        dates = [date for run in when.lists() for date, _ in run if date]
        if when.period and not dates:
            start = scene.week_of(scene.date_in(when))
            dates = [start + dt.timedelta(n) for n in range(7)]
        return cls(dates=dates[:31], equipment=equipment_in(clause.said))

    def prepare(self, session: Session) -> PendingWrite | Result:
        coming = [d for d, one in session.workouts(session.today, 31).items() if one.exercises]
        if not (dates := [d for d in coming if d in self.dates] if self.dates else coming[:1]):
            return Result("You have no workout then, so I've changed nothing.")
        ctx, user_id = session.ctx, session.user_id

        def apply() -> Result:
            before = workouts.choices_of(ctx, user_id)
            week = workouts.set_kit(
                ctx, user_id, workouts.Kit(dates=dates, equipment=self.equipment)
            )
            session.parts.append(
                TrainingEdited(before=before, after=workouts.choices_of(ctx, user_id))
            )
            lifts = next(one for one in week.workouts if one.date == dates[0]).exercises
            lines = (f"- {lift.name}: {prescription(session, lift)}" for lift in lifts)
            text = f"Other days stay as they were. {capital(session.day(dates[0]))}:"
            return Result("\n".join((text, *lines)), Focus(date=dates[0]), ())

        kit = value_text("equipment", self.equipment, {}) if self.equipment else "no equipment"
        return PendingWrite(
            f"plan your training {listed(map(session.on, dates))} with {kit}", apply
        )
