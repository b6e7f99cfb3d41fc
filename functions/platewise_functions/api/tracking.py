"""The log, and progress."""

from typing import Annotated, Any

from fastapi import Query

from platewise.domain.tracking.entries import Entry, LogRequest
from platewise.services.people.log_days import LogQuery, list_entries
from platewise.services.records import Listing, Paging
from platewise.services.tracking import food_search, log, saved_meals
from platewise.services.tracking.food_search import FoodQuery, FoundFood
from platewise.services.tracking.intakes import Intakes, Span, logged_intakes, planned_intakes
from platewise.services.tracking.log import Logged
from platewise.services.tracking.meal_saving import NewMeal, save_meal
from platewise.services.tracking.progress import Progress, progress
from platewise.services.tracking.saved_meals import SavedMeal
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.http.moments import At
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.START_WORKFLOW | Need.READER
router = api_router("Tracking")


@router.post("/log", status_code=201)
def add_entry(ctx: Ctx, user_id: UserId, request: LogRequest) -> Logged:
    return log.add_entry(ctx, user_id, request)


@router.get("/log")
def list_log(ctx: Ctx, user_id: UserId, query: Annotated[LogQuery, Query()]) -> Listing[Entry]:
    """Newest first."""
    return list_entries(ctx, user_id, query)


@router.get("/log/{entry_id}")
def get_entry(ctx: Ctx, user_id: UserId, entry_id: str) -> Entry:
    return log.get_entry(ctx, user_id, entry_id)


@router.patch("/log/{entry_id}")
def correct_entry(ctx: Ctx, user_id: UserId, entry_id: str, changes: dict[str, Any]) -> Logged:
    """Takes any field of a new entry but its kind."""
    return log.correct_entry(ctx, user_id, entry_id, changes)


@router.delete("/log/{entry_id}", status_code=204)
def delete_entry(ctx: Ctx, user_id: UserId, entry_id: str) -> None:
    log.delete_entry(ctx, user_id, entry_id)


@router.get("/search/foods")
def search_foods(
    ctx: Ctx, user_id: UserId, query: Annotated[FoodQuery, Query()]
) -> Listing[FoundFood]:
    """Anything that can be logged. With no `q`, what was logged lately."""
    return food_search.search(ctx, user_id, query)


@router.get("/saved-meals")
def list_saved_meals(
    ctx: Ctx, user_id: UserId, paging: Annotated[Paging, Query()]
) -> Listing[SavedMeal]:
    return saved_meals.list_saved_meals(ctx, user_id, paging)


@router.post("/saved-meals", status_code=201)
def add_saved_meal(ctx: Ctx, user_id: UserId, meal: NewMeal) -> SavedMeal:
    """It takes the place of one with the same name."""
    return save_meal(ctx, user_id, meal)


@router.delete("/saved-meals/{saved_id}", status_code=204)
def delete_saved_meal(ctx: Ctx, user_id: UserId, saved_id: str) -> None:
    saved_meals.delete_saved_meal(ctx, user_id, saved_id)


@router.get("/nutrients")
def get_nutrients(ctx: Ctx, user_id: UserId, span: Annotated[Span, Query()]) -> Intakes:
    """The average of the days on which food is logged, against the reference intakes."""
    return logged_intakes(ctx, user_id, span)


@router.get("/plans/{plan_id}/nutrients")
def get_plan_nutrients(ctx: Ctx, user_id: UserId, plan_id: str) -> Intakes:
    """The same, for a plan's meals."""
    return planned_intakes(ctx, user_id, plan_id)


@router.get("/progress")
def get_progress(
    ctx: Ctx,
    user_id: UserId,
    at: At,
    days: Annotated[int, Query(ge=1, le=366, description="The length of the series")] = 28,
) -> Progress:
    return progress(ctx, user_id, at, days)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
