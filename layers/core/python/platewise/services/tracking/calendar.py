"""A plan's week as a calendar file."""

import hashlib
from collections.abc import Sequence

from platewise.domain.meals.plan import Plan
from platewise.domain.model import Model
from platewise.domain.tracking.agenda import Event, agenda
from platewise.formats.calendar import calendar_file
from platewise.ports.store import PRESENT, Check, Kind
from platewise.services.context import Context
from platewise.services.meals.gate import gated_plan, safe_plan
from platewise.services.meals.weeks import PLANS_BY_WEEK
from platewise.services.people.profiles import PEOPLE
from platewise.services.records import change, each
from platewise.services.training.workouts import workouts_between


class Export(Model):
    """The latest calendar file that was made."""

    sequence: int
    digest: str


EXPORTS = Kind("CALENDAR_EXPORT", Export)


def plan_calendar(ctx: Context, user_id: str, plan_id: str) -> bytes:
    gate, plan = gated_plan(ctx, user_id, plan_id)
    profile = gate.person.value.profile
    dates = [day.date for day in plan.days]
    workouts = workouts_between(ctx, user_id, profile, dates[0], dates[-1])
    events = [e for date in dates for e in agenda(profile, date, plan, workouts.get(date))]
    return calendar_file(events, user_id, _sequence(ctx, user_id, plan, events), ctx.clock.now())


def _sequence(ctx: Context, user_id: str, plan: Plan, events: Sequence[Event]) -> int:
    """A client takes an event only if this has risen, whichever plan the event came from."""
    digest, week = hashlib.sha256(repr(events).encode()).hexdigest(), str(plan.week_start_date)
    stored = ctx.store.get(user_id, EXPORTS)
    if stored and stored.value.digest == digest:
        return stored.value.sequence
    # Files made before this was counted had their own plan's version.
    others = (one.value.plan_id for one in each(ctx, user_id, PLANS_BY_WEEK, week, week))
    least = sum(safe_plan(ctx, user_id, plan_id).version for plan_id in others)

    def risen(last: Export | None) -> Export:
        return Export(sequence=max(least, last.sequence + 1 if last else 1), digest=digest)

    return change(ctx, user_id, EXPORTS, "", risen, Check(PEOPLE, "", PRESENT)).sequence
