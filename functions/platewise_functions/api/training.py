"""Workouts and exercises."""

from typing import Annotated, Any

from fastapi import Body, Query

from platewise.domain.tracking.entries import Date
from platewise.domain.training.exercises import Exercise
from platewise.domain.training.programme import Prescribed, TrainingWeek
from platewise.domain.training.routine import Routine
from platewise.services.people.profiles import profile_of
from platewise.services.records import Listing, Paging
from platewise.services.tracking import sets
from platewise.services.tracking.sets import NewSet, RecordedSet
from platewise.services.training import library, routines
from platewise.services.training import workouts as training
from platewise.services.training.history import History, history
from platewise.services.training.library import ExerciseQuery, NewExercise
from platewise.services.training.workouts import Kit, Move, Swap
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.http.moments import At
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.START_WORKFLOW | Need.READER
router = api_router("Training")


@router.get("/training/week")
def get_training_week(ctx: Ctx, user_id: UserId, at: At) -> TrainingWeek:
    return training.training_week(ctx, user_id, profile_of(ctx, user_id).date_at(at))


@router.get("/training/exercises")
def list_exercises(
    ctx: Ctx, user_id: UserId, query: Annotated[ExerciseQuery, Query()]
) -> Listing[Exercise]:
    return library.list_exercises(ctx, user_id, query)


@router.post("/training/exercises", status_code=201)
def add_exercise(ctx: Ctx, user_id: UserId, exercise: NewExercise) -> Exercise:
    """One of your own."""
    return library.add_exercise(ctx, user_id, exercise)


@router.get("/training/next/{exercise_id}")
def get_next_sets(
    ctx: Ctx, user_id: UserId, exercise_id: str, date: Date | None = None
) -> Prescribed:
    """What to lift, for any exercise, whether or not it is planned."""
    return training.next_sets(ctx, user_id, exercise_id, date)


@router.get("/training/history/{exercise_id}")
def get_lift_history(
    ctx: Ctx, user_id: UserId, exercise_id: str, paging: Annotated[Paging, Query()]
) -> History:
    return history(ctx, user_id, exercise_id, paging)


@router.get("/training/sets")
def list_sets(ctx: Ctx, user_id: UserId, date: Date | None = None) -> Listing[RecordedSet]:
    """A day's sets, however they were logged."""
    return sets.list_sets(ctx, user_id, date)


@router.post("/training/sets", status_code=201)
def add_set(ctx: Ctx, user_id: UserId, done: NewSet) -> RecordedSet:
    """Adds one set to the day's workout entry."""
    return sets.add_set(ctx, user_id, done)


@router.patch("/training/sets/{set_id}")
def correct_set(
    ctx: Ctx, user_id: UserId, set_id: str, changes: Annotated[dict[str, Any], Body()]
) -> RecordedSet:
    return sets.correct_set(ctx, user_id, set_id, changes)


@router.delete("/training/sets/{set_id}", status_code=204)
def delete_set(ctx: Ctx, user_id: UserId, set_id: str) -> None:
    sets.delete_set(ctx, user_id, set_id)


@router.get("/training/routine")
def get_routine(ctx: Ctx, user_id: UserId) -> Routine:
    """With none, `days` is empty."""
    return routines.get_routine(ctx, user_id)


@router.put("/training/routine")
def put_routine(ctx: Ctx, user_id: UserId, routine: Routine) -> Routine:
    """Its days become your workout days."""
    return routines.put_routine(ctx, user_id, routine)


@router.delete("/training/routine", status_code=204)
def delete_routine(ctx: Ctx, user_id: UserId) -> None:
    """Brings back the programme, on the days that it had."""
    routines.put_routine(ctx, user_id, Routine())


@router.post("/training/swap")
def swap_exercise(ctx: Ctx, user_id: UserId, swap: Swap) -> TrainingWeek:
    """Replaces an exercise with one of the same pattern or muscle, from a day on."""
    return training.swap_exercise(ctx, user_id, swap)


@router.post("/training/kit")
def set_kit(ctx: Ctx, user_id: UserId, kit: Kit) -> TrainingWeek:
    """Other equipment, or none, for some days."""
    return training.set_kit(ctx, user_id, kit)


@router.post("/training/move")
def move_workout(ctx: Ctx, user_id: UserId, move: Move) -> TrainingWeek:
    """Moves one workout within its week, keeping 48 hours for each muscle group."""
    return training.move_workout(ctx, user_id, move)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
