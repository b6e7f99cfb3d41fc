"""The ways in which a run ends, or waits."""

import datetime as dt
from contextlib import suppress

from platewise.domain.errors import InvalidError
from platewise.domain.runs import CANCEL, RETRY, RunError, RunRecord
from platewise.services.context import Context
from platewise.services.meals.versions import PROPOSALS
from platewise.services.runs.lifecycle import EXPIRED, has_expired
from platewise.services.runs.workflow.persist import persist
from platewise.services.runs.workflow.steps import StepOutcome, asking
from platewise.services.shopping.lists import get_shopping_list

_COULD_NOT = {
    "review": "read your request",
    "coach": "choose the meals",
    "persist": "save the plan",
}
_INSTEAD = {
    "review": " You can also give the instruction yourself.",
    "coach": " You can also pick the recipe yourself.",
}
_KEPT = "The question was not answered in time, so the suggested week was kept as a draft."


def build_shopping_list(ctx: Context, user_id: str, run: RunRecord) -> StepOutcome:
    assert run.plan_id is not None
    get_shopping_list(ctx, user_id, run.plan_id)
    return StepOutcome(run.ended("succeeded"))


def fail_run(ctx: Context, user_id: str, run: RunRecord) -> StepOutcome:
    """After a step has used up its attempts: asks the person, a bounded number of times."""
    ctx.metrics.count("FailedWorkflows")
    if run.applied:  # the plan is stored, and its list is built when it is first read
        return StepOutcome(run.ended("succeeded"))
    if run.step in _COULD_NOT and len(run.answers) < ctx.limits.max_steps:
        instead = _INSTEAD.get(run.step, "") if run.edit else ""
        text = f"Platewise could not {_COULD_NOT[run.step]}. Shall it try again?{instead}"
        return StepOutcome(asking(ctx, run, "tool_failure", text, [RETRY, CANCEL]))
    detail = f"Platewise failed at the {run.step} step, and changed nothing. Please try again."
    if run.imported:
        detail = "The import stopped part way. Import the file again: nothing is added twice."
    return StepOutcome(run.failed(RunError(code="step_failed", detail=detail, cause="fault")))


def expire_question(
    ctx: Context, user_id: str, run: RunRecord, *, now: dt.datetime | None = None
) -> StepOutcome:
    if not has_expired(run, now or ctx.clock.now()):
        return StepOutcome(run)
    if run.scheduled_at and ctx.store.get(user_id, PROPOSALS, run.id):
        with suppress(InvalidError):  # the suggestion is no longer safe
            kept = persist(ctx, user_id, run, as_draft=True)
            return StepOutcome(kept.run.ended("succeeded", _KEPT), kept.writes)
    return StepOutcome(run.ended("cancelled", EXPIRED))
