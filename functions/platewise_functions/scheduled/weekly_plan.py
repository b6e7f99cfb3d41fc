"""Takes a batch of due users from the queue, and starts the run for each one's week."""

from typing import Any

from platewise.domain.limits import WEEKLY_STARTS_A_SECOND, WEEKLY_WORKERS
from platewise.services.context import Context
from platewise.services.runs.weekly_plans import DueUser, plan_due_week
from platewise_functions import wiring
from platewise_functions.needs import Need
from platewise_functions.runtime import Event, Handler, entry_point, log_failure
from platewise_functions.scheduled.handling import within_invocation
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.START_WORKFLOW | Need.DRAIN_QUEUE
# SQS bounds only the number of workers, so each keeps to its share of the rate.
_SECONDS_A_MESSAGE = WEEKLY_WORKERS / WEEKLY_STARTS_A_SECOND


def handle_batch(ctx: Context, event: Event) -> Event:
    failed = [record["messageId"] for record in event["Records"] if not _handled(ctx, record)]
    return {"batchItemFailures": [{"itemIdentifier": message_id} for message_id in failed]}


def _handled(ctx: Context, record: Event) -> bool:
    if not ctx.deadline.remaining:
        return False
    turn = ctx.deadline.within(_SECONDS_A_MESSAGE)
    try:
        plan_due_week(ctx, DueUser.model_validate_json(record["body"]))
    except Exception as error:  # noqa: BLE001 - one user's failure stops no other
        log_failure(error, message_id=record["messageId"])
        return False
    finally:
        ctx.clock.sleep(turn.remaining)
    return True


def build(settings: Settings) -> Handler:
    base = wiring.context(settings)

    def handle(event: Event, lambda_context: Any) -> Event:
        return handle_batch(within_invocation(base, lambda_context), event)

    return handle


handler = entry_point(build)
