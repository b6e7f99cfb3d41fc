"""Workouts and exercises."""

from typing import Annotated

from fastapi import Query

from platewise.domain.training.exercises import Exercise
from platewise.domain.training.programme import TrainingWeek
from platewise.services.people.profiles import profile_of
from platewise.services.records import Listing
from platewise.services.training import workouts as training
from platewise.services.training.workouts import ExerciseQuery, Move, Swap
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.http.moments import At
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE
router = api_router("Training")


@router.get("/training/week")
def get_training_week(ctx: Ctx, user_id: UserId, at: At) -> TrainingWeek:
    return training.training_week(ctx, user_id, profile_of(ctx, user_id).date_at(at))


@router.get("/training/exercises")
def list_exercises(
    ctx: Ctx, user_id: UserId, query: Annotated[ExerciseQuery, Query()]
) -> Listing[Exercise]:
    return training.list_exercises(ctx, user_id, query)


@router.post("/training/swap")
def swap_exercise(ctx: Ctx, user_id: UserId, swap: Swap) -> TrainingWeek:
    """Replaces an exercise with one of the same pattern, from now on."""
    return training.swap_exercise(ctx, user_id, swap)


@router.post("/training/move")
def move_workout(ctx: Ctx, user_id: UserId, move: Move) -> TrainingWeek:
    """Moves one workout within its week, keeping 48 hours for each muscle group."""
    return training.move_workout(ctx, user_id, move)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
