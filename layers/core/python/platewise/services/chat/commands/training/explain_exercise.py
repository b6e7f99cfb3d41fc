"""How to do an exercise, and with what load."""

from typing import Self

from platewise.domain.coaching import Focus
from platewise.domain.tracking.entries import Name
from platewise.domain.training.exercises import objection
from platewise.language.clause import Clause
from platewise.language.text.phrases import Phrase
from platewise.language.values.lifts import find_exercise
from platewise.services.chat.command import MissingFieldError, Query, Result
from platewise.services.chat.commands.training.prescriptions import (
    coming,
    own_exercise_in,
    prescription,
)
from platewise.services.chat.scene import WEEK, Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital
from platewise.services.training.library import exercises_of

_A_PRONOUN = Phrase(r"it|that|this|them|those|these|1")


class ExplainExercise(Query):
    name = "explain_exercise"
    does = "explain an exercise"
    topic = "workout"

    exercise: Name | None = None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        pointed = _A_PRONOUN.occurs(clause.said) and not find_exercise(clause.said)
        return cls(exercise=None if pointed else clause.said[:200] or None)

    def answer(self, session: Session) -> Result:
        later = (
            session.week_of(session.today) + WEEK if "next week" in (self.exercise or "") else None
        )
        planned = coming(session, later or session.focus.date)
        if self.exercise:
            key = own_exercise_in(session, self.exercise) or find_exercise(
                self.exercise, planned, loaded=False
            )
        elif (key := session.focus.exercise_id) is None:
            raise MissingFieldError("exercise", "Which exercise do you mean?")
        if key is None:
            return Result("That exercise isn't in my list, so I can't explain it.")
        exercise = exercises_of(session.ctx, session.user_id)[key]
        lines = [f"{exercise.name}: {exercise.cue.rstrip('.')}."]
        if key in planned:
            date, lift = planned[key]
            lines.append(
                f"{capital(session.on(date))} it is {prescription(session, lift)}, "
                f"resting {lift.rest_seconds} seconds. {lift.reason}"
            )
        elif why := objection(exercise, session.profile):
            lines.append(f"It isn't in your workouts, since it {why}.")
        return Result(" ".join(lines), Focus(exercise_id=key))
