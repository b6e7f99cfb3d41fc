"""Finish what nothing else will: stalled runs, expired questions, deletions and clean-ups."""

import datetime as dt
from functools import partial

from platewise.domain.limits import STALL_RESUMES
from platewise.domain.runs import RunError, RunRecord
from platewise.ports.store import Delete, Stored
from platewise.services.context import Context
from platewise.services.due_records import Tally, work_through
from platewise.services.people.cleanup_due import CLEANUPS
from platewise.services.people.erasure import ERASURES, finish_erasure
from platewise.services.people.profiles import PEOPLE
from platewise.services.runs.lifecycle import RUNS, STALLED_AFTER, has_expired, saving
from platewise.services.runs.safeguards import make_plans_safe
from platewise.services.runs.workflow.finish import expire_question

_STALLED = RunError(
    code="run_stalled", detail="Platewise could not finish this. Please try again.", cause="fault"
)


def sweep(ctx: Context, now: dt.datetime) -> Tally:
    runs = work_through(ctx, RUNS, now, partial(_sweep_one, ctx, now))
    now = max(now, ctx.clock.now())
    erased = work_through(ctx, ERASURES, now, partial(finish_erasure, ctx))
    return _together(_together(runs, erased), _clean_up(ctx, now))


def resume_unfinished(ctx: Context) -> Tally:
    """For when every execution is known to be lost, so that no run need first fall silent."""

    def resume(user_id: str, run_id: str) -> str | None:
        stored = ctx.store.get(user_id, RUNS, run_id)
        return _revive(ctx, user_id, stored) if stored and _in_workflow(stored.value) else None

    now = ctx.clock.now()
    return _together(work_through(ctx, RUNS, now + 2 * STALLED_AFTER, resume), _clean_up(ctx, now))


def _clean_up(ctx: Context, now: dt.datetime) -> Tally:
    def clean(user_id: str, _: str) -> str | None:
        due = ctx.store.get(user_id, CLEANUPS)
        if due is None or due.value.due_at > now:
            return None
        if ctx.store.get(user_id, PEOPLE) is None:  # the account is half deleted
            ctx.store.commit(user_id, Delete(CLEANUPS, "", due.revision))
            return None
        make_plans_safe(ctx, user_id)
        return "cleaned"

    return work_through(ctx, CLEANUPS, now, clean)


def _together(first: Tally, second: Tally) -> Tally:
    counts = {name: first.get(name, 0) + second.get(name, 0) for name in first | second}
    return counts | {"finished": first["finished"] and second["finished"]}


def _sweep_one(ctx: Context, now: dt.datetime, user_id: str, run_id: str) -> str | None:
    if (stored := ctx.store.get(user_id, RUNS, run_id)) is None:
        return None
    run = stored.value
    if has_expired(run, now):
        ended = expire_question(ctx, user_id, run, now=now)
        ctx.store.commit(user_id, saving(ctx, stored, ended.run), *ended.writes)
        return "expired"
    if _in_workflow(run) and run.updated_at + STALLED_AFTER <= now:
        return _revive(ctx, user_id, stored)
    return None


def _in_workflow(run: RunRecord) -> bool:
    return run.status == "running" and run.kind != "chat"


def _revive(ctx: Context, user_id: str, stored: Stored[RunRecord]) -> str:
    run = stored.value
    if run.stalls < STALL_RESUMES:
        run = run.but(attempt=run.attempt + 1, stalls=run.stalls + 1)
        ctx.store.commit(user_id, saving(ctx, stored, run))
        ctx.workflows.start(user_id, run.id, run.attempt, run.step)
        return "resumed"
    # A plan that was stored stands, and its list is built when it is first read.
    ended = run.ended("succeeded") if run.applied else run.failed(_STALLED)
    ctx.store.commit(user_id, saving(ctx, stored, ended))
    ctx.metrics.count("FailedWorkflows")
    return ended.status
