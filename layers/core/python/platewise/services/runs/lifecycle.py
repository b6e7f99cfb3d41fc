"""Start runs of the workflow, read them and wait for them."""

import datetime as dt
from contextlib import suppress

from platewise.domain.errors import NotFoundError, RateLimitedError, UnavailableError
from platewise.domain.limits import RUNS_AN_HOUR, WORKFLOW_WAIT_SECONDS
from platewise.domain.meals.plan import WeeklyPlan
from platewise.domain.model import Model
from platewise.domain.runs import Run, RunError, RunRecord
from platewise.ports.store import (
    ABSENT,
    PRESENT,
    Check,
    Kind,
    Put,
    StaleWriteError,
    Stored,
    Write,
    revision_of,
)
from platewise.services.context import Context
from platewise.services.meals.gate import Gate, safe_plan
from platewise.services.meals.plans import active_plan_on, get_plan
from platewise.services.meals.versions import PROPOSALS
from platewise.services.people.profiles import PEOPLE, person_of
from platewise.services.records import Listing, Paging, each, newest_first, retrying
from platewise.services.request_store import read_afresh, read_ahead
from platewise.services.runs.plan_records import to_show

# No step is silent for this long unless its execution is lost.
STALLED_AFTER = dt.timedelta(minutes=10)
EXPIRED = "The question was not answered in time, so nothing was changed."
_CUT_OFF = RunError(code="cut_off", detail="This request was cut off part way.", cause="fault")
_HOUR = dt.timedelta(hours=1)
# The run record is polled, since DescribeExecution allows only 10 calls a second.
_FIRST_POLL_SECONDS = 0.08
_LAST_POLL_SECONDS = 0.5


class RecentRuns(Model):
    started: tuple[dt.datetime, ...]


class OpenQuestion(Model):
    """Keyed by its week's first date and its run's id. The run says if it is still open."""

    run_id: str
    of_a_new_week: bool
    expires_at: dt.datetime


class Outcome(Model):
    """`plan` is None until the run has succeeded."""

    run: Run
    plan: WeeklyPlan | None


def _due(run: RunRecord) -> dt.datetime | None:
    if run.status == "waiting" and run.question:
        return run.question.expires_at
    if run.kind == "chat":  # it has no execution to pick up
        return None
    return run.updated_at + STALLED_AFTER if run.status == "running" else None


RUNS = Kind(
    "RUN",
    RunRecord,
    due=_due,
    labels=lambda run: {"status": run.status},
)
OPEN_QUESTIONS = Kind("OPEN_QUESTION", OpenQuestion, expires=lambda one: one.expires_at)
RECENT_RUNS = Kind("RATE", RecentRuns, expires=lambda recent: recent.started[-1] + _HOUR)


def stored_run(ctx: Context, user_id: str, run_id: str) -> Stored[RunRecord]:
    if stored := ctx.store.get(user_id, RUNS, run_id):
        return stored
    raise NotFoundError("run_not_found", "You have no run with that id.")


def get_run(ctx: Context, user_id: str, run_id: str) -> Run:
    return _shown(ctx, user_id, stored_run(ctx, user_id, run_id).value)


def list_runs(ctx: Context, user_id: str, paging: Paging) -> Listing[Run]:
    return newest_first(ctx, user_id, RUNS, lambda run: _shown(ctx, user_id, run), paging)


def list_questions(ctx: Context, user_id: str) -> Listing[Run]:
    asked = each(ctx, user_id, OPEN_QUESTIONS)
    found = (get_run(ctx, user_id, one.value.run_id) for one in asked)
    return Listing(items=[run for run in found if run.question], next_cursor=None)


def has_expired(run: Run, now: dt.datetime) -> bool:
    """Whether the run waits on a question that can no longer be answered."""
    ends = run.question.expires_at if run.question and run.status == "waiting" else None
    return ends is not None and ends <= now


def _shown(ctx: Context, user_id: str, record: RunRecord) -> Run:
    # The record says the same as soon as the workflow's timeout, or the sweep, reaches it.
    if has_expired(record, ctx.clock.now()):
        return record.ended("cancelled", EXPIRED).shown()
    run = record.shown()
    if run.kind == "chat":
        lost = run.status == "running" and ctx.clock.now() > run.updated_at + STALLED_AFTER
        return record.failed(_CUT_OFF).shown() if lost else run
    if run.question is None or run.question.kind != "plan_failure":
        return run
    current = safe_plan(ctx, user_id, run.plan_id) if run.plan_id else None
    if record.generation:
        current = active_plan_on(ctx, user_id, record.generation.week_start_date)
    proposal = ctx.store.get(user_id, PROPOSALS, run.id)
    suggested = Gate.of(ctx, user_id).passed(proposal.value.plan) if proposal else None
    plans = {"current_plan": current, "suggested_plan": suggested}
    return run.but(question=run.question.but(**{k: v and v.shown() for k, v in plans.items()}))


def saving(ctx: Context, stored: Stored[RunRecord], run: RunRecord) -> Put[RunRecord]:
    """The write that moves a run on, if nobody else has."""
    return Put(RUNS, run.id, run.but(updated_at=ctx.clock.now()), stored.revision)


def start_run(ctx: Context, user_id: str, run: RunRecord, *, rate_limited: bool = True) -> None:
    """Records the run and starts its workflow. A run with the same id is started only once."""
    execute(ctx, user_id, record_run(ctx, user_id, run, rate_limited=rate_limited))


def record_run(ctx: Context, user_id: str, run: RunRecord, *, rate_limited: bool) -> RunRecord:
    """Stores the run, or finds the one that has its id already."""

    def record() -> RunRecord:
        if existing := ctx.store.get(user_id, RUNS, run.id):
            return existing.value
        writes: list[Write] = [Put(RUNS, run.id, run, ABSENT), Check(PEOPLE, "", PRESENT)]
        try:
            ctx.store.commit(user_id, *writes, *([_counted(ctx, user_id)] if rate_limited else []))
        except StaleWriteError:
            person_of(ctx, user_id)  # says so if the account has gone
            raise
        return run

    return retrying(ctx, record)


def execute(ctx: Context, user_id: str, run: RunRecord) -> None:
    """Starts an execution for a stored run, or fails the run if none can be started."""
    if run.status != "running":
        return
    try:
        ctx.workflows.start(user_id, run.id, run.attempt, run.step)
    except UnavailableError as error:
        read_afresh(ctx)
        stored = stored_run(ctx, user_id, run.id)
        if stored.value == run:  # else it did start, and only the answer was lost
            failed = run.failed(RunError(code=error.code, detail=error.detail, cause="fault"))
            with suppress(StaleWriteError):
                ctx.store.commit(user_id, saving(ctx, stored, failed))


def _counted(ctx: Context, user_id: str) -> Write:
    now, stored = ctx.clock.now(), ctx.store.get(user_id, RECENT_RUNS)
    started = [at for at in (stored.value.started if stored else ()) if at > now - _HOUR]
    if len(started) >= RUNS_AN_HOUR:
        minutes = (started[0] + _HOUR - now) // dt.timedelta(minutes=1) + 1
        raise RateLimitedError(
            "too_many_runs",
            f"You can make or change plans {RUNS_AN_HOUR} times an hour. "
            f"Try again in {minutes} min.",
        )
    return Put(RECENT_RUNS, "", RecentRuns(started=(*started, now)), revision_of(stored))


def await_run(
    ctx: Context, user_id: str, run_id: str, seconds: float = WORKFLOW_WAIT_SECONDS
) -> Outcome:
    """The run once it has ended or has a question, or as it stands after `seconds`."""
    deadline, pause = ctx.deadline.within(seconds), _FIRST_POLL_SECONDS
    while True:
        run = get_run(ctx, user_id, run_id)
        if run.status != "running" or not deadline.remaining:
            break
        ctx.clock.sleep(min(pause, deadline.remaining))
        pause = min(pause * 1.15, _LAST_POLL_SECONDS)
        read_afresh(ctx)
    plan_id = run.plan_id if run.status == "succeeded" else None
    if plan_id:
        read_ahead(ctx, user_id, *to_show(plan_id))
    return Outcome(run=run, plan=get_plan(ctx, user_id, plan_id) if plan_id else None)
