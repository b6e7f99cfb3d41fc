"""Keep stored plans safe when a profile changes.

The profile is written first, and Persist stores a plan only on condition of the profile's revision.
So a plan being made at that moment is either stored in time to be found here, or made again.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from platewise.domain.ids import new_id
from platewise.domain.meals.edits.clearing import cleared, fillable, outgrown
from platewise.domain.runs import RunRecord
from platewise.ports.store import Check, Put
from platewise.services.context import Context
from platewise.services.meals.plans import PLANS, stored_plan
from platewise.services.meals.versions import coming_plan_ids, draft_of, next_version, noted
from platewise.services.people import profiles
from platewise.services.people.profiles import (
    PEOPLE,
    ProfileRequest,
    ProfileView,
    person_of,
    profile_of,
)
from platewise.services.records import retrying
from platewise.services.runs.lifecycle import await_run, start_run

_REFILL_WAIT_SECONDS = 10.0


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
    from platewise.language.safety import screen  # slow to load, and most profiles have no words

    return view.but(referral=screen(". ".join(words), view.health))


def make_plans_safe(ctx: Context, user_id: str, plan_ids: Iterable[str] | None = None) -> int:
    """Empties the unsafe slots of these or all coming plans, has them refilled, and counts them."""
    today = profile_of(ctx, user_id).date_at(ctx.clock.now())
    checked = [
        retrying(ctx, partial(_clear, ctx, user_id, plan_id))
        for plan_id in plan_ids or coming_plan_ids(ctx, user_id, today)
    ]
    run_ids = [_start_refill(ctx, user_id, plan.plan_id) for plan in checked if plan.to_refill]
    briefly = replace(ctx, deadline=ctx.deadline.within(_REFILL_WAIT_SECONDS))
    for run_id in run_ids:
        await_run(briefly, user_id, run_id)
    return sum(plan.emptied for plan in checked)


def _clear(ctx: Context, user_id: str, plan_id: str) -> _Checked:
    person, stored = person_of(ctx, user_id), stored_plan(ctx, user_id, plan_id)
    before = draft_of(ctx, user_id, stored.value, person.value.profile)
    safe, unchanged = cleared(before), Check(PEOPLE, "", person.revision)
    if safe is not before:
        ctx.store.commit(user_id, *next_version(ctx, user_id, stored, safe), unchanged)
    elif safe.profile.hides_numbers and (plan := noted(safe)) != stored.value:
        ctx.store.commit(user_id, Put(PLANS, plan_id, plan, stored.revision), unchanged)
    wanting = fillable(safe) or outgrown(safe, person.value.assessment().targets)
    emptied = len(before.choices) - len(safe.choices)
    return _Checked(plan_id, emptied, bool(wanting) and safe.plan.status != "archived")


def _start_refill(ctx: Context, user_id: str, plan_id: str) -> str:
    now = ctx.clock.now()
    run = RunRecord(
        id=new_id(now), kind="refill", step="coach", plan_id=plan_id, created_at=now, updated_at=now
    )
    start_run(ctx, user_id, run, rate_limited=False)
    return run.id
