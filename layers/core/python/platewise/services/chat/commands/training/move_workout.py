"""Move one workout to another day of its week."""

import datetime as dt
import re
from typing import Self

from pydantic import Field

from platewise.domain.coaching import Focus
from platewise.domain.text import listed
from platewise.domain.tracking.entries import Date
from platewise.language.clause import Clause
from platewise.services.chat.change_parts import TrainingEdited
from platewise.services.chat.command import MissingFieldError, PendingWrite, Result, Write
from platewise.services.chat.commands.training.prescriptions import NO_DAYS
from platewise.services.chat.scene import WEEK, Scene
from platewise.services.chat.session import Session
from platewise.services.training import workouts

_BY_A_DAY = re.compile(
    r"\b(?:(?:back|by|(?P<sooner>forward)) (?:by )?(?:a|1) day|"
    r"(?:a|1) day (?:later|(?P<early>earlier)))"
)


class MoveWorkout(Write):
    name = "move_workout"
    does = "move a workout to another day"
    topic = "scheduler"
    reads = frozenset({"date", "denial", "person", "food"})
    repeatable = False

    date: Date | None = None
    to: Date | None = None
    cannot: bool = Field(default=False, description="The date is no possible target")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        when = scene.when(clause)
        days = [one for one in when.mentions if one.dates]
        dates = list(dict.fromkeys(one.dates[0] for one in days))
        clause.unsure_if(len(dates) > 2)
        if len(dates) > 1:
            between = clause.said[days[0].end : days[-1].start]
            backwards = any(words in between for words in ("instead of", "rather than", " from "))
            source, target = (dates[-1], dates[0]) if backwards else (dates[0], dates[-1])
            if when.by_weekday and scene.week_of(source) > scene.week_of(target):
                source -= WEEK  # "Monday's, that I missed, to today"
            return cls(date=source, to=target)
        if dates and (by := _BY_A_DAY.search(clause.said)):
            return cls(
                date=dates[0], to=dates[0] + dt.timedelta(-1 if by["sooner"] or by["early"] else 1)
            )
        leading = clause.said[: days[0].start].split()[-1:] if days else []
        cannot = bool(re.search(r"\b(?:cant|not|wont|no)\b", clause.said))
        is_target = leading in (["to"], ["until"], ["till"]) or "instead" in clause.said
        return cls(to=dates[0]) if is_target else cls(date=next(iter(dates), None), cannot=cannot)

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        date = scene.when(answer).date
        return self.but(to=date) if date and "dont move" not in answer.said else None

    def prepare(self, session: Session) -> PendingWrite | Result:
        if not session.profile.workout_days:
            return Result(NO_DAYS)
        first = min(self.date or session.today, session.today)
        coming, source, target = session.workouts(first, 21), self.date, self.to
        if source and source not in coming and not (target or self.cannot):
            source, target = None, source
        earlier = (
            date
            for date in coming
            if date == session.focus.date and (not target or date <= target + WEEK / 2)
        )
        if not coming:
            return Result("You have no workouts planned.")
        source = source or next(earlier, min(coming))
        if source not in coming:
            days = listed(f"{date:%A}" for date in session.workouts(session.today, 7))
            return Result(f"You have no workout {session.on(source)}. Yours are on {days}.")
        if target is None:
            raise MissingFieldError("to", f"Which day shall I move {source:%A}'s workout to?")
        if target == source:
            return Result(f"That workout is {session.on(source)} already, so I've changed nothing.")
        passed = target < session.week_of(source)
        move = workouts.Move(date=source, to=target + WEEK if passed else target)
        ctx, user_id = session.ctx, session.user_id

        def apply() -> Result:
            before = workouts.choices_of(ctx, user_id)
            week = workouts.move_workout(ctx, user_id, move)
            session.parts.append(
                TrainingEdited(before=before, after=workouts.choices_of(ctx, user_id))
            )
            days = listed(f"{workout.date:%A}" for workout in week.workouts)
            text = f"{move.date:%A}'s workout is now {session.on(move.to)}."
            split = (
                w for w in week.workouts if w.date in coming and w.focus != coming[w.date].focus
            )
            text += "".join(f" {w.date:%A}'s becomes {w.name.lower()}, for rest." for w in split)
            return Result(f"{text} That week you train on {days}.", Focus(date=move.to), ())

        return PendingWrite(
            f"move the workout {session.on(source)} to {session.day(move.to)}", apply
        )
