"""Log sets, a run or a class, or that the day's workout was done."""

import datetime as dt
import re
from collections.abc import Mapping
from typing import Any, Self

from pydantic import Field

from platewise.data.exercises import packaged_exercises
from platewise.domain.food.units import KM_A_MILE
from platewise.domain.model import Model
from platewise.domain.tracking.entries import Name
from platewise.domain.training.sessions import LoggedSet
from platewise.language.clause import Clause
from platewise.language.text.normaliser import N
from platewise.language.values.dates import TIME_WORDS
from platewise.language.values.lifts import (
    BARBELL_KG,
    ReportedLift,
    as_planned,
    exercise_words,
    find_activity,
    find_exercise,
    read_lifts,
)
from platewise.language.values.times import read_duration
from platewise.services.chat.command import MissingFieldError, PendingWrite
from platewise.services.chat.commands.tracking.entries import (
    LogWrite,
    adding,
    day_reported,
    drafted,
)
from platewise.services.chat.commands.training.prescriptions import own_exercise_in
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.training.lifts import lifts_of

_NOT_A_NAME = re.compile(
    r"\b(?:i|just|did|done|log|of|at|with|x|sets?|reps?|kgs?|lbs?|for|and|then|today|[\d.]+)\b|"
    r"[,.@]"
)

# A length of time alone could be of anything.
_OF_TRAINING = re.compile(
    r"work\w* ?out|train|gym|exercis|session|class|lift|weights|cardio|(?:leg|arm|push|pull) day"
)
_AS_PLANNED = re.compile(
    r"\b(?:as (?:\w+ )?(?:planned|written|prescribed|listed|programmed|set)|as per|"
    r"(?:all|every) (?:of )?(?:the |my )?(?:sets?|reps|exercises?))\b"
)


class LiftToLog(Model):
    exercise: Name | None = Field(default=None, description="Its id or its name")
    sets: tuple[LoggedSet, ...] = Field(default=(), max_length=30)
    said: Name | None = Field(default=None, description="Its words, which may name their own")


class LogWorkout(LogWrite):
    name = "log_workout"
    does = "log a workout"
    hint = "Give each set, even where they are alike."
    not_for_a_model = ("lifts.said", "lifts.sets.id", "lifts.sets.number")

    lifts: tuple[LiftToLog, ...] = Field(default=(), max_length=20)
    activity: Name | None = Field(default=None, description="Such as a 5 km run")
    minutes: int | None = Field(default=None, ge=1, le=1_440)
    distance_km: float | None = Field(default=None, gt=0, le=1_000)
    as_planned: bool = Field(default=False, description="Every set of that day's workout")
    without: Name | None = Field(default=None, description="Its exercises that were left out")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        said = clause.said
        all_but = re.search(r"\b(?:except|apart from|but (?:skipped|not|no))\b(\D+)$", said)
        if (
            all_but
            and not re.search(r"\d", said)
            and _OF_TRAINING.search(said)
            and find_exercise(all_but[1])
        ):
            return cls(date=day_reported(clause, scene), as_planned=True, without=all_but[1][:200])
        done = read_lifts(said, pounds=scene.profile.units == "us")
        library = packaged_exercises()
        held = [
            one for one in done if one.exercise_id and "hold" in library[one.exercise_id].traits
        ]
        for one in held:
            said = said.replace(one.said, "")
        distance = re.search(rf"\b{N} (?:k|km|kms|miles?|mi|laps|lengths)\b", said)
        figures = re.findall(N, TIME_WORDS.pattern.sub("", said))
        minutes = read_duration(said)
        if not (done or distance or minutes):
            clause.doubt(*(figure for figure in figures if figure != "1"))
            bare = re.search(r"\b([1-9]\d) on the\b", said)  # "30 on the bike"
            minutes = int(bare[1]) if bare else None
        # An entry has one length, so a second bout is named as left out.
        bouts = [one for one in re.split(r" (?:and )?then ", said) if read_duration(one)]
        clause.doubt(*(() if done else bouts[1:]))
        activity = " ".join(filter(None, (distance and distance[0], find_activity(said))))
        clause.unsure_if(bool(minutes) and not (done or activity or _OF_TRAINING.search(said)))
        return cls(
            date=day_reported(clause, scene),
            lifts=[_lift(one) for one in done[:20]],
            activity=activity or None,
            minutes=minutes,
            as_planned=not (done or activity)
            and bool(_AS_PLANNED.search(said))
            and not re.search(r"\b(?:but|except|apart)\b", said),
            distance_km=_km(distance[0]) if distance else None,
        )

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        other, first = self.read(answer, scene), self.lifts[0]
        named = find_exercise(answer.said)
        if field == "exercise":  # "squat 3x8" is a report of its own
            fits = named and not any(lift.sets for lift in other.lifts)
            return self.but(lifts=(first.but(exercise=answer.said[:200]),)) if fits else None
        done = read_lifts(f"{first.exercise} {answer.said}", pounds=scene.profile.units == "us")
        given = done and done[0].sets and named in (None, find_exercise(first.exercise or ""))
        return self.but(lifts=(first.but(sets=done[0].sets),)) if given else None

    def prepare(self, session: Session) -> PendingWrite:
        date, lifts = self.date or session.today, self.lifts
        if len(lifts) == 1 and not (self.activity or self.minutes):
            if lifts[0].exercise is None:
                raise MissingFieldError("exercise", "Which exercise was that?")
            if not lifts[0].sets:
                question = "How many sets and reps, and at what load? Such as 3x8 at 60."
                raise MissingFieldError("sets", question)
        week = [lift for day in session.workouts(date, 7).values() for lift in day.exercises]
        planned, loads = [lift.id for lift in week], {lift.id: lift.load_kg for lift in week[::-1]}
        found = [
            (own_exercise_in(session, lift.said or "") or _exercise_id(lift, planned), lift)
            for lift in lifts
        ]
        stated, found = found, [(key, _loaded(lift, loads.get(key or ""))) for key, lift in found]
        caution = "You gave no load, so this has the planned one." if found != stated else None
        exercises = [{"id": key, "sets": lift.sets} for key, lift in found if key and lift.sets]
        if (
            self.as_planned
            and not lifts
            and (exercises := _prescribed(session, date, self.without))
        ):
            caution = "These are the planned sets."
        others = [lift.exercise for key, lift in found if lift.exercise and not (key and lift.sets)]
        name = ", ".join(filter(None, (self.activity, *others)))[:200]
        fields = {
            "kind": "workout",
            "name": name or None,
            "minutes": self.minutes,
            "distance_km": self.distance_km,
        }
        remark = None
        if any(not key for key, _ in found):
            remark = "Part of that is not in my exercise list, so it won't shape your next workout."
        elif not (self.activity or exercises):
            remark = "Tell me your sets, such as “squat 3x8 at 40”, and I'll adjust the next ones."
        each: list[Mapping[str, Any]] = [fields | {"exercises": exercises or None}]
        if exercises and self.activity and not others:  # the minutes are the walk's alone
            each = [{"kind": "workout", "exercises": exercises}, fields]
        return adding(
            session, [drafted(session, date, one) for one in each], remark, caution=caution
        )


def _prescribed(session: Session, date: dt.date, without: str | None) -> list[dict[str, Any]]:
    """The exercises of that day's workout of which no set is logged yet."""
    workout = session.workouts(date, 1).get(date)
    lifts = lifts_of(session.ctx, session.user_id)
    planned = [one.id for one in workout.exercises] if workout else []
    parts = re.split(" and | , ", without or "")
    left_out = {as_planned(find_exercise(part, planned), planned) for part in parts}
    return [
        {"id": one.id, "sets": (LoggedSet(reps=one.reps, load_kg=one.load_kg),) * one.sets}
        for one in (workout.exercises if workout else ())
        if one.id not in left_out and not (one.id in lifts and lifts[one.id].sets_on(date))
    ]


def _loaded(lift: LiftToLog, kg: float | None) -> LiftToLog:
    # Sets with no load would take it off the programme.
    unloaded = re.search(r"body ?weight|\bbw\b|no weight|empty", lift.said or "")
    if not kg or unloaded or any(one.load_kg for one in lift.sets):
        return lift
    return lift.but(sets=tuple(one.but(load_kg=kg) for one in lift.sets))


def _km(distance: str) -> float | None:
    figure, unit = distance.split()
    return round(float(figure) * {"k": 1, "m": KM_A_MILE}.get(unit[0], 0), 3) or None


def _lift(done: ReportedLift) -> LiftToLog:
    """An exercise that is not in the library keeps all its words, since only they are stored."""
    unlisted = done.said if _NOT_A_NAME.sub("", done.said).strip() else ""
    name = exercise_words(done.said) if done.exercise_id else unlisted
    return LiftToLog(exercise=name[:200] or None, sets=done.sets, said=done.said[:200])


def _exercise_id(lift: LiftToLog, planned: list[str]) -> str | None:
    """Of the exercises that "squats" could be, the person's own comes first."""
    name, load = lift.exercise or "", max((one.load_kg or 0 for one in lift.sets), default=0)
    likely = planned if load < BARBELL_KG and (load or "squat" not in name) else ()
    if name in packaged_exercises():
        return name
    return as_planned(find_exercise(name, likely, loaded=load > 0), planned)
