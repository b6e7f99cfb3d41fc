"""Turns a step's work into a handler. Its input and output are `{userId, runId, next}`."""

from functools import partial
from typing import Any

from platewise.domain.runs import Step
from platewise.services.context import Context
from platewise.services.request_store import reading_once
from platewise.services.runs.workflow.steps import Work, take_step
from platewise_functions import wiring
from platewise_functions.runtime import Event, Handler, log_failure
from platewise_functions.settings import Settings

# Left for saving the run before Lambda ends the invocation.
_SPARE_SECONDS = 3


class StepFailedError(Exception):
    """Stands in for the real error, whose message must not reach the execution's history."""


def step_handler(settings: Settings, step: Step | None, work: Work) -> Handler:
    return partial(run_step, wiring.context(settings), step, work)


def run_step(
    base: Context, step: Step | None, work: Work, event: Event, lambda_context: Any
) -> Event:
    user_id, run_id = event["userId"], event["runId"]
    seconds = lambda_context.get_remaining_time_in_millis() / 1000 - _SPARE_SECONDS
    try:
        ctx, _ = reading_once(base.for_request(seconds))
        following = take_step(ctx, user_id, run_id, step, work)
    except Exception as error:  # noqa: BLE001
        log_failure(error, run_id=run_id, step=step or "any")
        raise StepFailedError(type(error).__name__) from None
    return {"userId": user_id, "runId": run_id, "next": following}
