"""Work through the records that have fallen due, across users."""

import datetime as dt
import logging
from collections import Counter
from collections.abc import Callable
from typing import Any

from platewise.ports.mail import NotSentError
from platewise.ports.store import Kind, StaleWriteError
from platewise.services.context import Context

logger = logging.getLogger(__name__)

Tally = dict[str, int | bool]


def work_through(
    ctx: Context, kind: Kind[Any], until: dt.datetime, work: Callable[[str, str], str | None]
) -> Tally:
    """Counts what `work` says it did. What fails, or is not reached in time, stays due."""
    tally = Counter[str]()
    for user_id, key in ctx.store.due(kind, until):
        if not ctx.deadline.remaining:
            return {**tally, "finished": False}
        try:
            if outcome := work(user_id, key):
                tally[outcome] += 1
        except StaleWriteError:
            continue  # someone else is seeing to it
        except Exception as error:  # noqa: BLE001 - one user's failure stops no other
            tally["errors"] += 1
            ctx.metrics.count("ScheduledErrors")
            fields = {"kind": kind.name, "user_id": user_id, "key": key, "reason": _reason(error)}
            logger.error("Scheduled work failed: %s", type(error).__name__, extra=fields)
    return {**tally, "finished": True}


def _reason(error: Exception) -> str | None:
    """Only a code, since a service's own message may hold an address."""
    if isinstance(error, NotSentError):
        return str(error)
    refusal = getattr(error.__cause__, "response", None) or {}
    return refusal.get("Error", {}).get("Code") or getattr(error, "code", None)
