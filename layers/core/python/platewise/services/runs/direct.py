"""A run that needs no agent, taken here in place of the workflow."""

from platewise.domain.meals.edits.draft import UnmetWishError
from platewise.domain.runs import RunRecord
from platewise.services.context import Context
from platewise.services.runs.lifecycle import record_run
from platewise.services.runs.workflow.editing import apply_choice, load_working_plan
from platewise.services.runs.workflow.persist import persist
from platewise.services.runs.workflow.steps import StepOutcome, Work, take_step


def choose(ctx: Context, user_id: str, run: RunRecord) -> StepOutcome:
    working = load_working_plan(ctx, user_id, run)
    try:
        return apply_choice(ctx, user_id, run, working)
    except UnmetWishError as unmet:
        return StepOutcome(run.ended("succeeded", unmet.detail))


def take_directly(
    ctx: Context, user_id: str, run: RunRecord, propose: Work, *, rate_limited: bool
) -> None:
    """The workflow's own steps, for `in_one_commit`. The list is built when it is next read."""
    record_run(ctx, user_id, run, rate_limited=rate_limited)
    take_step(ctx, user_id, run.id, "coach", propose)
    take_step(ctx, user_id, run.id, "persist", persist)
    take_step(
        ctx,
        user_id,
        run.id,
        "shopping_list",
        lambda _, __, done: StepOutcome(done.ended("succeeded")),
    )
