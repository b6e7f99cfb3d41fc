"""What every service is given."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from platewise.domain.ids import new_id
from platewise.domain.limits import Limits
from platewise.ports.clock import Clock, Deadline
from platewise.ports.directory import Directory
from platewise.ports.metrics import Metrics, NoMetrics
from platewise.ports.model import ModelProvider
from platewise.ports.store import Store
from platewise.ports.workflows import Workflows


@dataclass(frozen=True)
class Context:
    store: Store
    workflows: Workflows
    clock: Clock
    limits: Limits
    deadline: Deadline
    # The same for each retry of a request with an Idempotency-Key.
    request_id: str | None = None
    # None for the built-in engine. Use it through `model_allowance.model_for`.
    model: ModelProvider | None = None
    metrics: Metrics = field(default_factory=NoMetrics)
    test_agent_enabled: bool = False
    # The Coach step, in a function that has the planner and so need not start a workflow to refill.
    coach: Callable[..., Any] | None = None
    directory: Directory | None = None  # None on the local stack, which keeps no sign-ins

    def for_request(self, seconds: float, request_id: str | None = None) -> "Context":
        return replace(self, deadline=Deadline.after(self.clock, seconds), request_id=request_id)

    def id_for_request(self) -> str:
        """The id for what a request creates, so that its retry finds it and makes no other."""
        return self.request_id or new_id(self.clock.now())
