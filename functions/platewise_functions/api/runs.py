"""Runs: the record of each piece of work."""

from typing import Annotated

from fastapi import Query

from platewise.domain.runs import Run
from platewise.services import runs
from platewise.services.records import Listing, Paging
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ
router = api_router("Runs")


@router.get("/runs")
def list_runs(ctx: Ctx, user_id: UserId, paging: Annotated[Paging, Query()]) -> Listing[Run]:
    """Newest first."""
    return runs.list_runs(ctx, user_id, paging)


@router.get("/runs/{run_id}")
def get_run(ctx: Ctx, user_id: UserId, run_id: str) -> Run:
    return runs.get_run(ctx, user_id, run_id)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
