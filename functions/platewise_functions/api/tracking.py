"""The log, and progress."""

from typing import Annotated, Any

from fastapi import Query

from platewise.domain.tracking.entries import Entry, LogRequest
from platewise.services.people.log_days import LogQuery, list_entries
from platewise.services.records import Listing
from platewise.services.tracking import log
from platewise.services.tracking.log import Logged
from platewise.services.tracking.progress import Progress, progress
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
