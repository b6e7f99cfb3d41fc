"""Make a plan the active one for its dates, or archive it."""

from platewise.domain.meals.edits.carrying import succeeding
from platewise.domain.meals.edits.changes import changes_between
from platewise.domain.meals.plan import WeeklyPlan
from platewise.ports.store import Check, Put, Write, revision_of
from platewise.services.context import Context
from platewise.services.food.catalogue import SHELF
from platewise.services.meals.gate import Gate
from platewise.services.meals.plans import get_plan
from platewise.services.meals.stock import TICKS, Ticks, ticks_of
from platewise.services.meals.stored_plans import PLANS, stored_plan
from platewise.services.meals.versions import next_version
from platewise.services.meals.weeks import active_weeks, guarding, rivals_of, week_writes
from platewise.services.people.profiles import PEOPLE
from platewise.services.records import retrying


def activate_plan(ctx: Context, user_id: str, plan_id: str) -> WeeklyPlan:
    """If it is still safe. It takes over what was eaten and bought under those that it archives."""

    def attempt() -> None:
        stored, guard = stored_plan(ctx, user_id, plan_id), guarding(ctx, user_id)
        gate = Gate.of(ctx, user_id)
        draft, own_ticks = gate.draft(stored.value), ctx.store.get(user_id, TICKS, plan_id)
        if stored.value.status == "active":
            draft.verified()
            return
        ticks, writes = own_ticks.value if own_ticks else Ticks(), [guard]
        for rival in rivals_of(ctx, user_id, stored.value):
            other = stored_plan(ctx, user_id, rival.plan_id)
            draft = succeeding(draft, gate.passed(other.value), gate.past_of(other.value))
            ticks = ticks.joined(ticks_of(ctx, user_id, other.key))
            writes.append(Put(PLANS, other.key, other.value.but(status="archived"), other.revision))
            writes += [rival.vacating()] if rival.start != draft.plan.week_start_date else []
        plan = draft.verified().plan.but(status="active")
        if changes_between(stored.value, plan):
            writes += next_version(ctx, user_id, stored, draft, undoable=False, status="active")
        else:
            writes.append(Put(PLANS, plan_id, plan, stored.revision))
        writes += [
            *week_writes(ctx, user_id, plan),
            Put(TICKS, plan_id, ticks, revision_of(own_ticks)),
        ]
        unchanged = Check(PEOPLE, "", gate.person.revision), Check(SHELF, "", gate.library.revision)
        ctx.store.commit(user_id, *writes, *unchanged)

    retrying(ctx, attempt)
    return get_plan(ctx, user_id, plan_id)


def archive_plan(ctx: Context, user_id: str, plan_id: str) -> None:
    """Leaves its week with no active plan, if it was that."""

    def attempt() -> None:
        stored = stored_plan(ctx, user_id, plan_id)
        start = stored.value.week_start_date
        writes: list[Write] = [
            Put(PLANS, plan_id, stored.value.but(status="archived"), stored.revision)
        ]
        weeks = active_weeks(ctx, user_id, start, start)
        ctx.store.commit(user_id, *writes, *(w.vacating() for w in weeks if w.plan_id == plan_id))

    retrying(ctx, attempt)
