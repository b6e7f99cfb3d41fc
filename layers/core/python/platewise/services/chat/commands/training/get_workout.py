"""A day's workout, or the week's."""

from typing import Self

from platewise.domain.coaching import Focus, Offer
from platewise.domain.tracking.entries import Date
from platewise.language.clause import Clause
from platewise.services.chat.command import Query, Result
from platewise.services.chat.commands.training.explain_exercise import ExplainExercise
from platewise.services.chat.commands.training.prescriptions import NO_DAYS, prescription
from platewise.services.chat.scene import WEEK, Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital


class GetWorkout(Query):
    name = "get_workout"
    does = "look up workouts"
    topic = "workout"
    may_be_reworded = True

    date: Date | None = None
    week_of: Date | None = None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        when = scene.when(clause)
        weekly = not when.date and (when.period or clause.tag == "week")
        week = scene.today + WEEK if when.period == "next_week" else scene.today
        return cls(date=when.date, week_of=week if weekly else None)

    def answer(self, session: Session) -> Result:
        if not session.profile.workout_days:
            return Result(NO_DAYS)
        if session.profile.programme == "none" and not session.workouts(session.today, 7):
            return Result("You have no programme. Tell me any sets that you do, and I'll log them.")
        if self.week_of and not self.date:
            start = session.week_of(self.week_of)
            lines = [
                f"- {w.date:%A} at {w.time}, {w.name}: "
                + (", ".join(e.name for e in w.exercises) or f"{w.minutes} min")
                for w in session.workouts(start, 7).values()
            ]
            return Result(
                "\n".join([f"Your workouts from {start:%A %-d %B}:", *lines]), Focus(), ()
            )
        date = self.date or session.today
        workout = next(iter(session.workouts(date, 8).values()), None)
        rest = f"{capital(session.day(date))} is a rest day."
        if workout is None:
            return Result(rest, Focus(date=date), ())
        head = (
            f"{workout.name} {session.on(workout.date)} at {workout.time}, {workout.minutes} min."
        )
        lines = [
            head if workout.date == date else f"{rest} Next: {head}",
            *[f"Warm up: {workout.warm_up.name}, {workout.warm_up.minutes} min."]
            * bool(workout.exercises),
            *(
                f"{n}. {e.name}: {prescription(session, e)}"
                for n, e in enumerate(workout.exercises, 1)
            ),
            *[f"Then: {workout.cardio.name}, {workout.cardio.minutes} min."]
            * bool(workout.exercises and workout.cardio.minutes),
        ]
        focus = Focus(date=workout.date)
        offers = (
            Offer(label=e.name, call=ExplainExercise().call(about=focus.but(exercise_id=e.id)))
            for e in workout.exercises
        )
        return Result("\n".join(lines), focus, tuple(offers))
