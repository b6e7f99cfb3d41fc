"""A run: one piece of work, with its state, its outcome and any question for the person."""

import datetime as dt
from typing import Any, Literal

from platewise.domain.model import Model

Status = Literal["running", "waiting", "succeeded", "failed", "cancelled"]
Step = Literal["review", "coach", "persist", "shopping_list", "ask_user", "done"]
Tier = Literal["emergency", "crisis", "same_day", "soon"]


class Referral(Model):
    tier: Tier
    text: str


class Option(Model):
    id: str
    label: str


class Question(Model):
    kind: Literal["tool_failure", "plan_failure"]
    text: str
    options: tuple[Option, ...]


class RunError(Model):
    code: str
    detail: str
    # A rule refused the work, it lost a race, or we failed.
    cause: Literal["refused", "conflict", "fault"]


class Run(Model):
    id: str
    kind: Literal["generate", "action", "chat"]
    status: Status = "running"
    step: Step
    plan_id: str | None = None
    review_instruction: Any = None
    changes: tuple[Any, ...] = ()
    message: str | None = None
    question: Question | None = None
    referral: Referral | None = None
    error: RunError | None = None
    created_at: dt.datetime
    updated_at: dt.datetime

    @property
    def finished(self) -> bool:
        return self.status not in ("running", "waiting")


class Generation(Model):
    """What a run that makes a new plan was asked for."""

    week_start_date: dt.date
    seed: int


class RunRecord(Run):
    """With all that is needed to go on from any step."""

    generation: Generation | None = None
    attempt: int = 1  # executions of the workflow
    conflicts: int = 0
    applied: bool = False  # set in the transaction that stores the plan

    def shown(self) -> Run:
        return Run(**{name: getattr(self, name) for name in Run.model_fields})

    def failed(self, error: RunError) -> "RunRecord":
        return self.but(status="failed", step="done", error=error, message=error.detail)
