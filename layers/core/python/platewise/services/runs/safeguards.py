"""Take unsafe meals out of the stored plans, and have their slots refilled.

The gate hides such meals from the moment of a change. This is the work that follows: the request
tries it, and the sweeper finishes it.

The profile is written first, and Persist stores a plan only on condition of the profile's revision.
So a plan being made at that moment is either stored in time to be found here, or made again.
"""

import datetime as dt
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from platewise.domain.errors import TooLargeError
from platewise.domain.ids import new_id
from platewise.domain.meals.edits.clearing import cleared, fillable, outgrown
from platewise.domain.runs import RunRecord
from platewise.ports.store import Check, Delete, Put, StaleWriteError, Stored
from platewise.services.context import Context
from platewise.services.meals.gate import noted
from platewise.services.meals.stored_plans import PLANS, stored_plan
from platewise.services.meals.versions import coming_plan_ids, draft_of, next_version
from platewise.services.people import profiles
from platewise.services.people.cleanup_due import CLEANUPS, Cleanup
from platewise.services.people.profiles import (
    PEOPLE,
    ProfileRequest,
    ProfileView,
    person_of,
    profile_of,
)
from platewise.services.records import retrying
from platewise.services.request_store import read_ahead, reading_once
from platewise.services.runs.direct import take_directly
from platewise.services.runs.lifecycle import await_run, start_run
from platewise.services.runs.plan_records import to_change
from platewise.services.runs.workflow.steps import Work

_REFILL_WAIT_SECONDS = 10.0
# The wait doubles with each try, so they span more than a week.
_FIRST_WAIT = dt.timedelta(minutes=1)
_MOST_TRIES = 14
_MOST_IN_ONE_COMMIT = 3  # plans


@dataclass(frozen=True)
class _Checked:
    plan_id: str
    emptied: int
    to_refill: bool


def put_profile(ctx: Context, user_id: str, request: ProfileRequest) -> ProfileView:
    view = profiles.put_profile(ctx, user_id, request)
    make_plans_safe(ctx, user_id)
    return _screened(view)


def patch_profile(ctx: Context, user_id: str, changes: Mapping[str, Any]) -> ProfileView:
    view = profiles.patch_profile(ctx, user_id, changes)
    make_plans_safe(ctx, user_id)
    return _screened(view)


def _screened(view: ProfileView) -> ProfileView:
    if not (words := (*view.medicines, *view.supplements, *view.avoid_ingredients)):
        return view
    # Slow to load, and most profiles have no words. The score is for sentences, not for lists.
    from platewise.language.safety.rules import referral_by_rules

    return view.but(referral=referral_by_rules(". ".join(words), view.health))


def make_plans_safe(ctx: Context, user_id: str, plan_ids: Iterable[str] = ()) -> int:
    """Empties the unsafe slots of the coming plans and of these, has them refilled, counts them."""
    due = ctx.store.get(user_id, CLEANUPS)  # first, so that a later change leaves its own
    today = profile_of(ctx, user_id).date_at(ctx.clock.now())
    ids = list(dict.fromkeys((*plan_ids, *coming_plan_ids(ctx, user_id, today))))
    if ctx.coach and ctx.deadline.remaining and len(ids) <= _MOST_IN_ONE_COMMIT:
        ctx, store = reading_once(ctx)
        work = partial(_cleared_and_refilled, ctx, user_id, ids, due, ctx.coach)
        with suppress(StaleWriteError, TooLargeError):  # then step by step
            return store.in_one_commit(user_id, work)
    return _cleared_and_refilled(ctx, user_id, ids, due, None)


def _cleared_and_refilled(
    ctx: Context, user_id: str, plan_ids: list[str], due: Stored[Cleanup] | None, coach: Work | None
) -> int:
    read_ahead(
        ctx, user_id, *(at for one in plan_ids[:_MOST_IN_ONE_COMMIT] for at in to_change(one))
    )
    checked = [retrying(ctx, partial(_clear, ctx, user_id, plan_id)) for plan_id in plan_ids]
    run_ids = [_start_refill(ctx, user_id, one.plan_id, coach) for one in checked if one.to_refill]
    briefly = replace(ctx, deadline=ctx.deadline.within(_REFILL_WAIT_SECONDS))
    refills = [
        await_run(briefly, user_id, run_id, 0 if coach else _REFILL_WAIT_SECONDS).run
        for run_id in run_ids
    ]
    if due:
        _settle(ctx, user_id, due, done=all(run.status == "succeeded" for run in refills))
    return sum(plan.emptied for plan in checked)


def _settle(ctx: Context, user_id: str, due: Stored[Cleanup], *, done: bool) -> None:
    tries = due.value.tries
    again = Cleanup(due_at=ctx.clock.now() + _FIRST_WAIT * (2**tries - 1), tries=tries + 1)
    with suppress(StaleWriteError):  # there has been another change
        if done or again.tries >= _MOST_TRIES:
            ctx.store.commit(user_id, Delete(CLEANUPS, "", due.revision))
        else:
            ctx.store.commit(user_id, Put(CLEANUPS, "", again, due.revision))


def _clear(ctx: Context, user_id: str, plan_id: str) -> _Checked:
    person, stored = person_of(ctx, user_id), stored_plan(ctx, user_id, plan_id)
    before = draft_of(ctx, user_id, stored.value, person.value.profile)
    safe, unchanged = cleared(before), Check(PEOPLE, "", person.revision)
    if safe is not before:
        ctx.store.commit(user_id, *next_version(ctx, user_id, stored, safe), unchanged)
    elif safe.profile.hides_numbers and (plan := noted(safe)).notes != stored.value.notes:
        ctx.store.commit(user_id, Put(PLANS, plan_id, plan, stored.revision), unchanged)
    wanting = fillable(safe) or outgrown(safe, person.value.assessment().targets)
    emptied = len(before.choices) - len(safe.choices)
    return _Checked(plan_id, emptied, bool(wanting) and safe.plan.status != "archived")


def _start_refill(ctx: Context, user_id: str, plan_id: str, coach: Work | None) -> str:
    now = ctx.clock.now()
    run = RunRecord(
        id=new_id(now), kind="refill", step="coach", plan_id=plan_id, created_at=now, updated_at=now
    )
    if coach:
        take_directly(ctx, user_id, run, coach, rate_limited=False)
    else:
        start_run(ctx, user_id, run, rate_limited=False)
    return run.id
