"""Replace an exercise from now on."""

import re
from typing import Self

from platewise.domain.coaching import Focus
from platewise.domain.text import listed
from platewise.domain.tracking.entries import Name
from platewise.domain.training.exercises import objection
from platewise.language.clause import Clause
from platewise.language.values.lifts import find_exercise
from platewise.services.chat.change_parts import TrainingEdited
from platewise.services.chat.command import MissingFieldError, PendingWrite, Result, Write
from platewise.services.chat.commands.training.prescriptions import NO_DAYS, coming, prescription
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.training import workouts
from platewise.services.training.library import exercises_of

_BETWEEN = re.compile(r" (for|with|to|instead of|in place of|rather than|,|\.|so|and) ")


class SwapExercise(Write):
    name = "swap_exercise"
    does = "swap an exercise"
    topic = "workout"
    reads = Write.reads | {"denial"}
    repeatable = False

    exercise: Name | None = None
    replacement: Name | None = None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        parts = ["", *_BETWEEN.split(clause.said)]
        named = [
            (j, p[:200]) for j, p in zip(parts[::2], parts[1::2], strict=True) if find_exercise(p)
        ]
        if len(named) > 1 and named[1][0].endswith(("of", "than")):
            named.reverse()
        old, new = (*(part for _, part in named), None, None)[:2]
        same = old and new and find_exercise(old) == find_exercise(new)
        return cls(exercise=old, replacement=None if same else new)

    def prepare(self, session: Session) -> PendingWrite | Result:
        if not session.profile.workout_days:
            return Result(NO_DAYS)
        library, planned, caution = (
            exercises_of(session.ctx, session.user_id),
            coming(session),
            None,
        )
        key = find_exercise(self.exercise, planned) if self.exercise else session.focus.exercise_id
        if key and key not in planned:  # they may mean what stands in for it
            caution, pattern = f"{library[key].name} isn't in your workouts.", library[key].pattern
            key = next((k for k, (_, lift) in planned.items() if lift.pattern == pattern), None)
        if key is None:
            names = listed((lift.name for _, lift in planned.values()), "or")
            question = f"{caution or ''} Which of your exercises do you mean: {names}?"
            raise MissingFieldError("exercise", question.strip())
        date, before = planned[key]
        usable = [k for k, exercise in library.items() if not objection(exercise, session.profile)]
        wanted = find_exercise(self.replacement, usable) if self.replacement else None
        swap = workouts.Swap(exercise_id=key, replacement_id=wanted, date=date)
        ctx, user_id = session.ctx, session.user_id
        new = workouts.replacement_for(ctx, user_id, swap)

        def apply() -> Result:
            earlier = workouts.choices_of(ctx, user_id)
            week = workouts.swap_exercise(ctx, user_id, swap.but(replacement_id=new.id))
            session.parts.append(
                TrainingEdited(before=earlier, after=workouts.choices_of(ctx, user_id))
            )
            after = next((e for w in week.workouts for e in w.exercises if e.id == new.id), None)
            if after is None:
                return Result(f"{before.name} is out of your workouts.")
            text = (
                f"{after.name} replaces {before.name} from now on: {prescription(session, after)}."
            )
            return Result(f"{text} {after.cue}", Focus(date=date, exercise_id=after.id), ())

        return PendingWrite(f"replace {before.name} with {new.name} from now on", apply, caution)
