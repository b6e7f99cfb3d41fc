"""EventBridge Scheduler's part, since moto's never fires."""

import datetime as dt
import json
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import boto3
from pydantic.alias_generators import to_camel

from platewise.services.runs.lifecycle import RUNS
from platewise_functions.settings import Settings
from platewise_functions.wiring import context
from platewise_infra.local.description import Description
from platewise_infra.local.queues import LocalQueues

_POLL_SECONDS = 0.1
# Longer than a step can take with all its attempts.
_SETTLE_SECONDS = 600
_FIRST_TICK_SECONDS = 5


class Ticker:
    def __init__(
        self,
        description: Description,
        queues: LocalQueues,
        settings: Settings,
        invoke: Callable[[str, Any], Any],
    ) -> None:
        self.queues = queues
        self._description, self._invoke = description, invoke
        self._machine, self._store = settings.state_machine_arn, context(settings).store
        self._stepfunctions = boto3.client("stepfunctions")
        self._one_at_a_time = threading.Lock()

    def tick(self, now: dt.datetime) -> dict[str, Any]:
        """Fires every schedule as of `now`, and sees what that starts through to its end."""
        runs, messages, fired = Counter[str](), Counter[str](), {}

        def invoke(function: str, event: Any) -> Any:
            # Waiting for each call's runs keeps a big tick from starving people's requests.
            earlier = self._executions()
            try:
                return self._invoke(function, event)
            finally:
                runs.update(self._settled(self._executions() - earlier))

        with self._one_at_a_time:
            # As of a later time, a run that is merely under way would seem to have stalled.
            self._settled(self._executions(statusFilter="RUNNING"))
            for schedule in self._description["schedules"]:
                name = schedule["function"]
                fired[to_camel(name)] = invoke(name, {"now": now.isoformat()})
                messages += self.queues.drain(invoke)
            dead = sum(map(self.queues.size, self._description["queues"]))
        delivered = {"handled": 0, "failed": 0, **messages, "deadLetters": dead}
        return {"now": now.isoformat(), **fired, "messages": delivered, "runs": dict(runs)}

    def _executions(self, **filters: Any) -> set[str]:
        pages = self._stepfunctions.get_paginator("list_executions").paginate(
            stateMachineArn=self._machine, **filters
        )
        return {found["executionArn"] for page in pages for found in page["executions"]}

    def _settled(self, executions: set[str]) -> list[str]:
        """The status of each one's run, once it has ended or has a question."""
        deadline, statuses = time.monotonic() + _SETTLE_SECONDS, []
        for arn in executions:
            while True:
                status, ended = self._progress(arn)
                if status != "running" or ended or time.monotonic() > deadline:
                    break
                time.sleep(_POLL_SECONDS)
            statuses.append(status)
        return statuses

    def _progress(self, arn: str) -> tuple[str, bool]:
        try:
            execution = self._stepfunctions.describe_execution(executionArn=arn)
        except self._stepfunctions.exceptions.ExecutionDoesNotExist:
            return "gone", True  # it ended long enough ago to be forgotten
        ids = json.loads(execution["input"])
        run = self._store.get(ids["userId"], RUNS, ids["runId"])
        return run.value.status if run else "gone", execution["status"] != "RUNNING"


def moment_in(body: Any) -> dt.datetime:
    """The time that a request to /local/tick names: UTC unless it says, and now if it has none."""
    if not isinstance(body, dict):
        raise ValueError('Send {"now": "2027-01-02T23:59:00Z"}.')
    if unknown := sorted(body.keys() - {"now"}):
        raise ValueError(f"Unknown field: {', '.join(unknown)}.")
    if body.get("now") is None:
        return dt.datetime.now(dt.UTC)
    with suppress(TypeError, ValueError):
        moment = dt.datetime.fromisoformat(body["now"])
        if 2000 <= moment.year < 2199:
            return moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)
    raise ValueError("now must be an ISO time from 2000 to 2198, such as 2027-01-02T23:59:00Z.")


@contextmanager
def ticking(tick: Callable[[dt.datetime], object], every_seconds: float) -> Iterator[None]:
    """Ticks by the real clock, beginning soon: a laptop has usually missed some."""
    stopped = threading.Event()

    def keep_time() -> None:
        pause = min(_FIRST_TICK_SECONDS, every_seconds)
        while not stopped.wait(pause):
            pause = every_seconds
            with suppress(Exception):  # a function's failure has been logged; the next tick retries
                tick(dt.datetime.now(dt.UTC))

    threading.Thread(target=keep_time, name="ticker", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
