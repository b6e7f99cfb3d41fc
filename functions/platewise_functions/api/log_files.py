"""The log as a file: other apps' exports in, and CSV out."""

from typing import Annotated

from fastapi import Depends, Query, Response

from platewise.domain.errors import UnavailableError
from platewise.domain.limits import IMPORT_BODY_BYTES, WORKFLOW_WAIT_SECONDS
from platewise.domain.tracking.entries import Date
from platewise.domain.tracking.imports import ImportedLog
from platewise.formats.logs.cells import DateOrder
from platewise.services.runs.lifecycle import await_run
from platewise.services.tracking import log_import
from platewise_functions.http.app import PREFIX, Ctx, UserId, api_router, http_handler
from platewise_functions.http.files import FILE_BODY, body_of
from platewise_functions.http.outcomes import UNDER_WAY, Prefer
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.START_WORKFLOW
router = api_router("Tracking")


@router.post(
    "/log/import", response_model=ImportedLog, responses=UNDER_WAY, openapi_extra=FILE_BODY
)
def import_log(
    ctx: Ctx,
    user_id: UserId,
    data: Annotated[bytes, Depends(body_of)],
    dates: Annotated[DateOrder | None, Query(description="Where they read two ways")] = None,
    prefer: Prefer = "",
) -> ImportedLog | Response:
    """The body is a CSV of up to 4 MB, or a zip of them. A run's `imported` shows its progress."""
    result = log_import.import_log(ctx, user_id, data, dates)
    if isinstance(result, ImportedLog):
        return result
    seconds = 0 if "respond-async" in prefer.lower() else WORKFLOW_WAIT_SECONDS
    outcome = await_run(ctx, user_id, result.run_id, seconds)
    if error := outcome.run.error:
        raise UnavailableError(error.code, error.detail)
    if outcome.run.finished and outcome.run.imported:
        return outcome.run.imported
    where = {"location": f"{PREFIX}/runs/{result.run_id}"}
    return Response(outcome.model_dump_json(), 202, where, "application/json")


@router.get("/log/export", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def export_log(
    ctx: Ctx,
    user_id: UserId,
    first: Annotated[Date | None, Query(alias="from")] = None,
    last: Annotated[Date | None, Query(alias="to")] = None,
) -> Response:
    """CSV that imports again."""
    return Response(log_import.export_log(ctx, user_id, first, last), media_type="text/csv")


def build(settings: Settings) -> Handler:
    return http_handler(router, settings, {f"{PREFIX}/log/import": IMPORT_BODY_BYTES})


handler = entry_point(build)
