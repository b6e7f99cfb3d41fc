"""What all steps share: the run record says where the work stands, and each step moves it on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from platewise.domain.errors import ConflictError, InvalidError, NotFoundError, TooLargeError
from platewise.domain.limits import QUESTION_LIFETIME
from platewise.domain.meals.overrides import Overrides
from platewise.domain.runs import (
    ACCEPT,
    Fallback,
    Option,
    Pause,
    Question,
    QuestionKind,
    RunError,
    RunRecord,
    Step,
    TokenUse,
)
from platewise.ports.store import Write
from platewise.services.context import Context
from platewise.services.meals.versions import PROPOSALS
from platewise.services.people.model_allowance import MeteredModel, model_for
from platewise.services.records import retrying
from platewise.services.request_store import read_ahead
from platewise.services.runs.lifecycle import RUNS, saving
from platewise.services.runs.plan_records import to_change

TAKE_SUGGESTION = Option(id=ACCEPT, label="Take the suggested plan as it is")
TOO_LARGE = RunError(
    code="plan_too_large",
    detail="That plan is too large to store, so nothing was changed. Shorten the longest of your "
    "own recipes, or plan fewer of them in one week.",
    cause="refused",
)
_ON_A_PLAN = ("review", "coach", "persist", "shopping_list")


@dataclass(frozen=True)
class StepOutcome:
    """The run after a step, and what is written in the same transaction."""

    run: RunRecord
    writes: Sequence[Write] = ()


Work = Callable[[Context, str, RunRecord], StepOutcome]


def take_step(ctx: Context, user_id: str, run_id: str, step: Step | None, work: Work) -> Step:
    """Does `work` if the run is at `step` (or at any, for None), and returns the next step."""

    def attempt() -> Step:
        stored = ctx.store.get(user_id, RUNS, run_id)
        if stored is None:  # the account was deleted
            return "done"
        run = stored.value
        if run.finished or step not in (None, run.step):
            return run.step
        if step in _ON_A_PLAN and not (step == "review" and run.edit and run.edit.instruction):
            proposal = [(PROPOSALS, run.id)] if run.step == "persist" else []
            read_ahead(ctx, user_id, *to_change(run.plan_id or run.id), *proposal)
        try:
            progress = work(ctx, user_id, run)
        except (InvalidError, NotFoundError, ConflictError) as error:
            cause = "conflict" if isinstance(error, ConflictError) else "refused"
            refusal = RunError(code=error.code, detail=error.detail, cause=cause)
            progress = StepOutcome(run.failed(refusal))
        try:
            ctx.store.commit(user_id, saving(ctx, stored, progress.run), *progress.writes)
        except TooLargeError:
            progress = StepOutcome(run.failed(TOO_LARGE))
            ctx.store.commit(user_id, saving(ctx, stored, progress.run))
        return progress.run.step

    return retrying(ctx, attempt)


def asking(
    ctx: Context,
    run: RunRecord,
    kind: QuestionKind,
    text: str,
    options: Sequence[Option],
    overrides: Mapping[str, Overrides] | None = None,
) -> RunRecord:
    """The run on its way to AskUser, which opens the question once it holds a task token."""
    now = ctx.clock.now()
    # A local tick may be ahead of the clock, and its questions get their full time too.
    expires_at = max(now, run.scheduled_at or now) + QUESTION_LIFETIME
    return run.but(
        step="ask_user",
        question=Question(kind=kind, text=text, options=tuple(options), expires_at=expires_at),
        pause=Pause(step=run.step, overrides=dict(overrides or {})),
    )


def model_of(ctx: Context, user_id: str, run: RunRecord) -> MeteredModel | None:
    """None for a refill, which must be quick, and for a run that has lost a race to be stored."""
    return None if run.kind == "refill" or run.conflicts else model_for(ctx, user_id)


def metered(run: RunRecord, model: MeteredModel | None, fallback: str | None) -> RunRecord:
    """With what the step spent on the model, and why it did without it, if it did."""
    if model:
        spent = {name: value + getattr(model.usage, name) for name, value in run.usage}
        run = run.but(usage=TokenUse(**spent))
    if fallback:
        stood_in = Fallback(step=run.step, reason=fallback)
        run = run.but(fallbacks=(*run.fallbacks, stood_in)).saying(fallback)
    return run
