"""Keep a person's own routine. Its days are their workout days, which the meal plan follows."""

from collections.abc import Mapping

from platewise.domain.errors import InvalidError
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import WEEKDAYS, Weekday
from platewise.domain.text import listed
from platewise.domain.training.exercises import (
    Exercise,
    exercise_called,
    exercise_named,
    own_exercise,
)
from platewise.domain.training.routine import Routine, RoutineDay, RoutineExercise, StatedLoad
from platewise.ports.store import PRESENT, Check
from platewise.services.context import Context
from platewise.services.people.profiles import PEOPLE, patch_profile, profile_of
from platewise.services.records import change
from platewise.services.training.library import exercises_of, keep_exercises
from platewise.services.training.workouts import CHOICES, Choices, choices_of, state_loads


def get_routine(ctx: Context, user_id: str) -> Routine:
    profile_of(ctx, user_id)
    return choices_of(ctx, user_id).routine


def _exercise_for(item: RoutineExercise, library: Mapping[str, Exercise]) -> Exercise:
    if item.id:
        return exercise_named(library, item.id)
    new = own_exercise(item.name or "")
    return exercise_called(library, item.name or "") or library.get(new.id, new)


def understood(routine: Routine, library: Mapping[str, Exercise]) -> tuple[Routine, list[Exercise]]:
    """With each exercise's id and name, and those that the library lacks."""
    days, new = list[RoutineDay](), dict[str, Exercise]()
    for day in sorted(routine.days, key=lambda day: WEEKDAYS.index(day.weekday)):
        found = [_exercise_for(item, library) for item in day.exercises]
        if twice := {one.name for one in found if sum(e.id == one.id for e in found) > 1}:
            problem = f"{day.weekday.title()} has {listed(sorted(twice))} twice. Add up its sets."
            raise InvalidError("invalid_field", problem)
        new |= {one.id: one for one in found if one.id not in library}
        named = (i.but(id=e.id, name=e.name) for i, e in zip(day.exercises, found, strict=True))
        days.append(day.but(exercises=tuple(named)))
    return Routine(days=days), [*new.values()]


def put_routine(ctx: Context, user_id: str, routine: Routine) -> Routine:
    """An empty one brings the programme back."""
    profile, earlier = profile_of(ctx, user_id), choices_of(ctx, user_id)
    routine, new = understood(routine, exercises_of(ctx, user_id))
    keep_exercises(ctx, user_id, new)
    today = profile.date_at(ctx.clock.now())
    loaded = (item for day in routine.days for item in day.exercises)
    if stated := {
        e.id or "": StatedLoad(date=today, load_kg=e.load_kg) for e in loaded if e.load_kg
    }:
        state_loads(ctx, user_id, stated)
        routine = Routine(
            days=[
                d.but(exercises=tuple(e.but(load_kg=None) for e in d.exercises))
                for d in routine.days
            ]
        )
    usual = _programme_days(profile, earlier)
    named = {item.id for day in routine.days for item in day.exercises}

    def replaced(before: Choices | None) -> Choices:
        choices = before or Choices()
        return choices.but(
            routine=routine,
            routine_set_on=choices.routine_set_on
            if routine.weekdays == choices.routine.weekdays
            else today,
            programme_days=usual if routine.days else (),
            # What they have just asked for is not to be swapped for something else.
            swaps={old: to for old, to in choices.swaps.items() if old not in named},
            dated_swaps=tuple(one for one in choices.dated_swaps if one.old not in named),
            moved_days={},
        )

    change(ctx, user_id, CHOICES, "", replaced, Check(PEOPLE, "", PRESENT))
    days = routine.weekdays.union(() if routine.has_lifts else usual)
    if days != set(profile.workout_days):
        patch_profile(ctx, user_id, {"workout_days": sorted(days, key=WEEKDAYS.index)})
    return routine


def _programme_days(profile: Profile, choices: Choices) -> tuple[Weekday, ...]:
    """The workout days that there would be with no routine."""
    if choices.routine.has_lifts:
        return choices.programme_days
    added = choices.routine.weekdays - set(choices.programme_days)
    return tuple(day for day in profile.workout_days if day not in added)
