"""The ways in which a run ends."""

from platewise.domain.runs import RunError, RunRecord
from platewise.services.context import Context
from platewise.services.shopping import get_shopping_list
from platewise.services.workflow.steps import Progress


def build_shopping_list(ctx: Context, user_id: str, run: RunRecord) -> Progress:
    assert run.plan_id is not None
    get_shopping_list(ctx, user_id, run.plan_id)
    return Progress(run.but(status="succeeded", step="done"))


def fail_run(ctx: Context, user_id: str, run: RunRecord) -> Progress:
    """After a step has used up its attempts."""
    if run.applied:  # the plan is stored, and its list is built when it is first read
        return Progress(run.but(status="succeeded", step="done"))
    detail = f"Platewise failed at the {run.step} step, and changed nothing. Please try again."
    return Progress(run.failed(RunError(code="step_failed", detail=detail, cause="fault")))
