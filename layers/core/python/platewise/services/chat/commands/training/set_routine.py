"""Take a person's own routine, add to it or take from it, or give a sport its day."""

import re
from typing import Literal, Self, cast

from pydantic import Field

from platewise.domain.people.fields import ClockTime, Days
from platewise.domain.people.schedule import Weekday, weekday_of
from platewise.domain.text import listed
from platewise.domain.training.exercises import exercise_called
from platewise.domain.training.loads import load_text, unit_of
from platewise.domain.training.routine import Routine, RoutineDay, RoutineExercise, Title
from platewise.language.clause import Clause
from platewise.language.values.lifts import find_activity, find_exercise
from platewise.language.values.routine_days import read_exercises, read_routine_days, with_ranges
from platewise.language.values.times import read_days, read_duration, read_time
from platewise.services.chat.change_parts import TrainingEdited
from platewise.services.chat.command import MissingFieldError, PendingWrite, Result, Write
from platewise.services.chat.commands.tracking.log_workout import LogWorkout
from platewise.services.chat.scene import WEEK, Scene
from platewise.services.chat.session import Session
from platewise.services.training.library import exercises_of
from platewise.services.training.routines import put_routine, understood
from platewise.services.training.workouts import choices_of

Action = Literal["day", "add", "remove", "sport", "end_sport", "own", "clear"]
Week = dict[Weekday, RoutineDay]

_HAS_ENDED = re.compile(
    r"\b(?:quit|stopped|ended|over|finished|folded|given up|gave up|packed in|no more|no longer|"
    r"dropp?(?:ed)?|remove|cancel\w*|not \w+ anymore|take \w+ (?:\w+ )?(?:off|out))\b"
)
_HAS_BEGUN = re.compile(r"\b(?:joined|started|signed up|taken up|add)\b")
_WAS_DONE = re.compile(r"\bi (?:did|benched|squatted|deadlifted|pressed|pulled|lifted|hit)\b")
_HOW = (
    "Type it a day at a time or all at once, such as “Monday: bench 4x6-8, rows 3x10, dips”. "
    "You can also build it on the Training page."
)


class SetRoutine(Write):
    name = "set_routine"
    does = "change your training routine"
    topic = "workout"
    reads = frozenset({"date", "denial", "person", "food", "number", "negation"})
    repeatable = False

    action: Action = "day"
    days: tuple[RoutineDay, ...] = Field(default=(), max_length=7)
    exercises: tuple[RoutineExercise, ...] = Field(default=(), max_length=20)
    weekdays: Days = Field(default=(), description="By default, every workout")
    title: Title | None = Field(default=None, description="Of a sport, or of the workout meant")
    minutes: int | None = Field(default=None, ge=5, le=600)
    time: ClockTime | None = None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self | LogWorkout:
        said, action = with_ranges(clause.said, clause.text), cast(Action, clause.tag or "day")
        unit = unit_of(scene.profile.units)
        if _WAS_DONE.search(said) and action == "day":
            clause.unsure()
            return LogWorkout.read(clause, scene)
        weekdays = read_days(said)
        if action == "sport":
            ended, sport = _HAS_ENDED.search(said), find_activity(said)
            if ended and _HAS_BEGUN.search(said[: ended.start()]):  # what ends is something else
                clause.doubt(said[ended.start() :])
                weekdays = read_days(said[: ended.start()])
                ended = None
            time = read_time(said, 18) if re.search(r"\d [ap]m|\bat \d|\d:\d", said) else None
            title = sport and sport.capitalize()
            return cls(
                action="end_sport" if ended else action,
                weekdays=weekdays,
                title=title,
                minutes=read_duration(said),
                time=time,
            )
        if action in ("add", "remove"):
            named = re.search(
                r"\b(push|pull|leg|upper|lower)s?(?: body)? (?:day|workout|session)s?", said
            )
            exercises = read_exercises(said.replace(named[0], "") if named else said, unit)
            clause.unsure_if(len(exercises) > 1)
            return cls(
                action=action, exercises=exercises, weekdays=weekdays, title=named and named[1]
            )
        typed = (
            []
            if action == "clear"
            else [one for one in read_routine_days(said, unit) if one.exercises]
        )
        days = {
            weekday: RoutineDay(weekday=weekday, name=one.title, exercises=one.exercises)
            for one in typed
            for weekday in one.weekdays
        }
        undated = typed[0].exercises if typed and not days else ()
        return cls(action="day" if typed else action, days=[*days.values()], exercises=undated)

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        if field == "weekdays":
            return self.but(weekdays=days) if (days := read_days(answer.said)) else None
        if field == "title":
            return (
                self.but(title=answer.text[:40].capitalize())
                if len(answer.said.split()) < 4
                else None
            )
        found = read_exercises(with_ranges(answer.said, answer.text), unit_of(scene.profile.units))
        return self.but(exercises=found) if found else None

    def prepare(self, session: Session) -> PendingWrite | Result:
        ctx, user_id = session.ctx, session.user_id
        before, library = choices_of(ctx, user_id), exercises_of(ctx, user_id)
        held = {day.weekday: day for day in before.routine.days}
        if self.action in ("own", "day") and not (self.days or self.exercises):
            return Result(_HOW)
        week = self._changed(session, held)
        routine, new = understood(Routine(days=[*week.values()]), library)
        was = _as_it_stands(session, held)
        changed = [day for day in routine.days if day != was.get(day.weekday)]
        freed = listed(
            day.title() for day in (was if routine.has_lifts else held) if day not in week
        )
        if routine == before.routine or not (changed or freed):
            return Result(
                "I found nothing to change in your training from that. Try one thing at a time, or "
                "the Training page."
            )
        lines = [_day_text(day, unit_of(session.profile.units)) for day in changed]
        what = (
            "go back to the programme"
            if self.action == "clear"
            else "; ".join([*(f"make {line}" for line in lines), *[f"free {freed}"] * bool(freed)])
        )

        def apply() -> Result:
            session.changing_profile(["workout_days"], lambda: put_routine(ctx, user_id, routine))
            session.parts.append(TrainingEdited(before=before, after=choices_of(ctx, user_id)))
            said = [f"{line}." for line in lines]
            said += [f"{freed} no longer has that."] * bool(freed and self.action != "clear")
            said += [f"{listed(one.name for one in new)}: added as your own."] * bool(new)
            if routine.has_lifts != before.routine.has_lifts:
                own = "This is now your own routine, and its loads follow what you log."
                said.append(own if routine.has_lifts else "You are back on the programme.")
            return Result("\n".join(said))

        lost = before.routine.has_lifts and not routine.has_lifts
        return PendingWrite(what, apply, "That deletes your own routine." if lost else None)

    def _changed(self, session: Session, held: Week) -> Week:
        if self.action == "clear":
            return {weekday: day for weekday, day in held.items() if not day.exercises}
        if self.action == "end_sport":
            return {weekday: day for weekday, day in held.items() if not self._is_the_sport(day)}
        if self.action in ("add", "remove"):
            return self._with_exercises(session, _as_it_stands(session, held))
        if not (self.days or self.weekdays):
            raise MissingFieldError("weekdays", "Which day of the week is that on?")
        if self.action == "sport" and not self.title:
            raise MissingFieldError("title", "What is the sport or class called?")
        one = {
            "name": self.title,
            "exercises": self.exercises,
            "minutes": self.minutes,
            "time": self.time,
        }
        days = self.days or [RoutineDay(weekday=weekday, **one) for weekday in self.weekdays]
        # A whole week takes the programme's place. One day leaves the others as they are.
        rest = held if self.action == "sport" or len(days) > 1 else _as_it_stands(session, held)
        return rest | {day.weekday: day for day in days}

    def _is_the_sport(self, day: RoutineDay) -> bool:
        named = self.title and self.title.casefold() in (day.name or "").casefold()
        return not day.exercises and (
            day.weekday in self.weekdays if self.weekdays else bool(named)
        )

    def _with_exercises(self, session: Session, week: Week) -> Week:
        if not self.exercises:
            raise MissingFieldError("exercises", "Which exercise do you mean?")
        lifting = [
            d
            for d, day in week.items()
            if day.exercises and (self.title or "") in (day.name or "").lower()
        ]
        if not (weekdays := self.weekdays or lifting):
            raise MissingFieldError("weekdays", "Which day of the week is that for?")
        library, changed = exercises_of(session.ctx, session.user_id), dict(week)
        for weekday in weekdays:
            day = changed.pop(weekday, None)
            old = day.exercises if day else ()
            there = [one.id or "" for one in old]
            named = {
                known.id
                for one in self.exercises
                if (known := exercise_called(library, one.name or ""))
            }
            if self.action == "remove" and named.isdisjoint(there):  # "curls", whichever they are
                named = {
                    find_exercise((one.name or "").split()[-1], there) or ""
                    for one in self.exercises
                }
            kept = (
                *(one for one in old if one.id not in named),
                *self.exercises * (self.action == "add"),
            )
            if kept or (day and not old):
                changed[weekday] = (day or RoutineDay(weekday=weekday, exercises=kept)).but(
                    exercises=kept
                )
        return changed


def _as_it_stands(session: Session, held: Week) -> Week:
    """The programme as a routine, so that it can be changed. A light week is passed over."""
    weeks = (session.workouts(session.week_of(session.today) + n * WEEK, 7) for n in (1, 2))
    workouts = next((week for week in weeks if not any(w.deload for w in week.values())), {})
    return {
        weekday_of(date): RoutineDay(
            weekday=weekday_of(date),
            name=workout.name,
            exercises=[
                RoutineExercise(id=e.id, name=e.name, sets=e.sets) for e in workout.exercises
            ],
        )
        for date, workout in workouts.items()
        if workout.focus not in ("own", "sport")
    } | held


def _day_text(day: RoutineDay, unit: str) -> str:
    def dose(one: RoutineExercise) -> str:
        reps = "-".join(map(str, dict.fromkeys(one.rep_range or ())))
        load = f" at {load_text(one.load_kg, unit)}" if one.load_kg else ""
        return f"{one.name}{f' {one.sets} x {reps}' if reps else f', {one.sets} sets'}{load}"

    sport = f"{day.name}{f' at {day.time}' if day.time else ''}"
    return f"{day.weekday.title()}: {'; '.join(map(dose, day.exercises)) or sport}"
