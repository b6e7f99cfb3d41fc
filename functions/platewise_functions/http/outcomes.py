"""How a route that starts or answers a run waits for it and reports it."""

from typing import Annotated, Any

from fastapi import Header, Response

from platewise.domain.limits import WORKFLOW_WAIT_SECONDS
from platewise.services.context import Context
from platewise.services.runs.lifecycle import Outcome, await_run
from platewise_functions.http.app import PREFIX

Prefer = Annotated[str, Header(description="`respond-async` answers at once, with the run")]
UNDER_WAY: dict[int | str, dict[str, Any]] = {
    202: {"model": Outcome, "description": "Still running, or waiting for an answer"}
}
_STATUS_OF_CAUSE = {"refused": 422, "conflict": 409, "fault": 503}


class _Failure(Outcome):
    detail: str
    code: str


def outcome_response(ctx: Context, user_id: str, run_id: str, prefer: str) -> Response:
    at_once = "respond-async" in prefer.lower()
    outcome = await_run(ctx, user_id, run_id, 0 if at_once else WORKFLOW_WAIT_SECONDS)
    run, headers = outcome.run, {}
    if run.error and run.status == "failed":
        status = _STATUS_OF_CAUSE[run.error.cause]
        # The message also has any referral, and any allergy that was stored on the way.
        detail = run.message or run.error.detail
        outcome = _Failure(run=run, plan=None, detail=detail, code=run.error.code)
    elif at_once or not run.finished:
        status, headers = 202, {"location": f"{PREFIX}/runs/{run.id}"}
        outcome = outcome.but(plan=None)
    else:
        status = 201 if run.kind == "generate" and outcome.plan else 200
    return Response(outcome.model_dump_json(), status, headers, "application/json")
