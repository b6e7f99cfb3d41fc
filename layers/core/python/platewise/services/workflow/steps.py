"""What all steps share: the run record says where the work stands, and each step moves it on."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from platewise.domain.errors import ConflictError, InvalidError, NotFoundError
from platewise.domain.limits import QUESTION_LIFETIME
from platewise.domain.meals.plan import Plan
from platewise.domain.model import Model
from platewise.domain.runs import RunError, RunRecord, Step
from platewise.ports.store import Kind, Write
from platewise.services.context import Context
from platewise.services.records import retrying
from platewise.services.runs import RUNS, saving


class Proposal(Model):
    """The Coach's plan on its way to Persist, with the revisions that it was made from."""

    plan: Plan
    plan_revision: str
    profile_revision: str
    made_at: dt.datetime


PROPOSALS = Kind("PROPOSAL", Proposal, expires=lambda p: p.made_at + 2 * QUESTION_LIFETIME)


@dataclass(frozen=True)
class Progress:
    """The run after a step, and what is written in the same transaction."""

    run: RunRecord
    writes: Sequence[Write] = ()


Work = Callable[[Context, str, RunRecord], Progress]


def take_step(ctx: Context, user_id: str, run_id: str, step: Step | None, work: Work) -> Step:
    """Does `work` if the run is at `step` (or at any, for None), and returns the next step."""

    def attempt() -> Step:
        stored = ctx.store.get(user_id, RUNS, run_id)
        if stored is None:  # the account was deleted
            return "done"
        run = stored.value
        if run.finished or step not in (None, run.step):
            return run.step
        try:
            progress = work(ctx, user_id, run)
        except (InvalidError, NotFoundError, ConflictError) as error:
            cause = "conflict" if isinstance(error, ConflictError) else "refused"
            refusal = RunError(code=error.code, detail=error.detail, cause=cause)
            progress = Progress(run.failed(refusal))
        ctx.store.commit(user_id, saving(ctx, stored, progress.run), *progress.writes)
        return progress.run.step

    return retrying(ctx, attempt)
