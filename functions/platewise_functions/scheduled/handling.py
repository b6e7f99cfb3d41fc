"""Turns scheduled work into a handler. Its input is `{"now"}`, the time it was fired for."""

import datetime as dt
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import AwareDatetime

from platewise.domain.model import Model
from platewise.services.context import Context
from platewise_functions import wiring
from platewise_functions.runtime import Event, Handler, log_failure, logger
from platewise_functions.settings import Settings

# Left for the piece of work in hand when time runs out.
_SPARE_SECONDS = 30


class ScheduleEvent(Model):
    now: AwareDatetime


class TickFailedError(Exception):
    """Stands in for the real error, whose message must not reach the log."""


def within_invocation(base: Context, lambda_context: Any) -> Context:
    return base.for_request(lambda_context.get_remaining_time_in_millis() / 1000 - _SPARE_SECONDS)


def tick_handler(
    settings: Settings, work: Callable[[Context, dt.datetime], Mapping[str, Any]]
) -> Handler:
    base = wiring.context(settings)

    def handle(event: Event, lambda_context: Any) -> Event:
        try:
            now = ScheduleEvent.model_validate(event).now
            counts = dict(work(within_invocation(base, lambda_context), now))
        except Exception as error:  # noqa: BLE001
            log_failure(error)
            base.metrics.count("ScheduledErrors")
            raise TickFailedError(type(error).__name__) from None
        if any(count for name, count in counts.items() if name != "finished"):
            logger.info("Scheduled work done", extra={"counts": counts})
        return counts

    return handle
