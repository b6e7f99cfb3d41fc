"""Take the weight that a person uses on a lift, without logging a set."""

import re
from typing import Self

from pydantic import Field

from platewise.domain.model import Model
from platewise.domain.people.weights_owned import in_kg
from platewise.domain.text import listed
from platewise.domain.tracking.entries import Name
from platewise.domain.training.loads import load_text, unit_of
from platewise.domain.training.routine import StatedLoad
from platewise.language.clause import Clause
from platewise.language.text.normaliser import N
from platewise.language.values.lifts import BARBELL_KG, as_planned, find_exercise, read_lifts
from platewise.language.values.measures import KG, LB
from platewise.services.chat.change_parts import TrainingEdited
from platewise.services.chat.command import MissingFieldError, PendingWrite, Result, Write
from platewise.services.chat.commands.training.prescriptions import (
    coming,
    own_exercise_in,
    prescription,
)
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.training import workouts
from platewise.services.training.library import exercises_of

_A_MAXIMUM = re.compile(r"\b(?:1 (?:rm|rep max\w*)|max(?:imum)?)\b")


class WorkingLoad(Model):
    exercise: Name
    load_kg: float = Field(gt=0, le=600)
    reps: int | None = Field(default=None, ge=1, le=100, description="1 for a maximum")


class SetWorkingLoad(Write):
    name = "set_working_load"
    does = "set the weight that you use on a lift"
    topic = "workout"
    reads = Write.reads | {"number"}
    repeatable = False

    loads: tuple[WorkingLoad, ...] = Field(default=(), max_length=20)

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        said, loads = _A_MAXIMUM.sub("", clause.said), []
        pounds = bool(re.search(rf"\b{LB}\b", said)) or (
            scene.profile.units == "us" and not re.search(rf"\b{KG}\b", said)
        )
        for part in re.split(r" (?:,|and|\.) (?=\D)", said):
            figures = re.findall(N, part)
            done = (
                [one for lift in read_lifts(part, pounds=pounds) for one in lift.sets]
                if figures[1:]
                else []
            )
            if top := max(
                (one for one in done if one.load_kg), key=lambda one: one.load_kg or 0, default=None
            ):
                loads.append(
                    WorkingLoad(exercise=part[:200], load_kg=top.load_kg, reps=top.reps or None)
                )
            elif len(figures) == 1 and (find_exercise(part) or not loads):
                kg, is_most = (
                    in_kg(float(figures[0]), "lb" if pounds else "kg"),
                    said != clause.said,
                )
                named = part if find_exercise(part) else said
                loads.append(
                    WorkingLoad(exercise=named[:200], load_kg=kg, reps=1 if is_most else None)
                )
            else:
                clause.doubt(*figures)
        return cls(loads=loads[:20])

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        other = self.read(answer, scene)
        return other if other.loads and find_exercise(answer.said) else None

    def prepare(self, session: Session) -> PendingWrite | Result:
        ctx, user_id, planned = session.ctx, session.user_id, coming(session)
        library, stated = exercises_of(ctx, user_id), dict[str, StatedLoad]()
        for one in self.loads:
            likely = planned if one.load_kg < BARBELL_KG else ()
            found = as_planned(find_exercise(one.exercise, likely), planned)
            if key := own_exercise_in(session, one.exercise) or found:
                stated[key] = StatedLoad(date=session.today, load_kg=one.load_kg, reps=one.reps)
        if not stated or len(stated) < len(self.loads):
            raise MissingFieldError(
                "loads", "Which lift, and what weight? Such as “bench 60 for 8”."
            )
        unit = unit_of(session.profile.units)
        what = listed(
            f"{library[key].name} at "
            f"{load_text(one.load_kg, unit)}{f' for {one.reps}' if one.reps else ''}"
            for key, one in stated.items()
        )

        def apply() -> Result:
            before = workouts.choices_of(ctx, user_id)
            workouts.state_loads(ctx, user_id, stated)
            session.parts.append(
                TrainingEdited(before=before, after=workouts.choices_of(ctx, user_id))
            )
            following = (lift for key, (_, lift) in coming(session).items() if key in stated)
            lines = [f"{lift.name} is now {prescription(session, lift)}." for lift in following]
            return Result(" ".join([f"I'll go by {what}. No set is logged.", *lines]))

        return PendingWrite(f"go by {what}", apply)
