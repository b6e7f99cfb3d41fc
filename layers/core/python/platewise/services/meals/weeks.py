"""Which plan is active on which dates. No two active plans have meals on the same date."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from platewise.domain.meals.plan import Plan
from platewise.domain.model import Model
from platewise.domain.people.schedule import DAYS_A_WEEK
from platewise.ports.store import Kind, Put, Stored, Write, revision_of
from platewise.services.context import Context
from platewise.services.records import each

REST_OF_A_WEEK = dt.timedelta(DAYS_A_WEEK - 1)


class WeekRecord(Model):
    """Keyed by its first date."""

    active_plan_id: str | None = None
    plans_made: int = 0
    planned_from: dt.date | None = None  # of the active plan, if later than the first date


class PlanInWeek(Model):
    """Keyed by the week's first date and the plan's id, so that coming plans are one query."""

    plan_id: str
    used: dict[str, float] | None = None  # grams by food; None as stored by the first release


class Calendar(Model):
    """Written whenever a plan becomes active, so that two that overlap cannot both do so."""


WEEKS = Kind("WEEK", WeekRecord)
PLANS_BY_WEEK = Kind("PLAN_IN_WEEK", PlanInWeek)
CALENDAR = Kind("CALENDAR", Calendar)


@dataclass(frozen=True)
class ActiveWeek:
    plan_id: str
    stored: Stored[WeekRecord]

    @property
    def start(self) -> dt.date:
        return dt.date.fromisoformat(self.stored.key)

    @property
    def first(self) -> dt.date:
        return self.stored.value.planned_from or self.start

    @property
    def end(self) -> dt.date:
        return self.start + REST_OF_A_WEEK

    def vacating(self) -> Write:
        vacant = self.stored.value.but(active_plan_id=None, planned_from=None)
        return Put(WEEKS, self.stored.key, vacant, self.stored.revision)


def active_weeks(ctx: Context, user_id: str, first: dt.date, last: dt.date) -> list[ActiveWeek]:
    """Those with a day from `first` to `last`, earliest first."""
    weeks = each(ctx, user_id, WEEKS, str(first - REST_OF_A_WEEK), str(last))
    return [ActiveWeek(w.value.active_plan_id, w) for w in weeks if w.value.active_plan_id]


def week_on(weeks: list[ActiveWeek], date: dt.date) -> ActiveWeek | None:
    """The one with meals on that date, or else one that has it as a day before its first."""
    around = [week for week in weeks if week.start <= date <= week.end]
    return max(around, key=lambda week: (week.first <= date, week.start), default=None)


def rivals_of(ctx: Context, user_id: str, plan: Plan) -> list[ActiveWeek]:
    """The other active plans that it would displace."""
    first, last = plan.first_planned_date, plan.days[-1].date
    weeks = active_weeks(ctx, user_id, first, last)
    clashing = (w for w in weeks if w.first <= last or w.start == plan.week_start_date)
    return [week for week in clashing if week.plan_id != plan.id]


def guarding(ctx: Context, user_id: str) -> Write:
    """Call it before reading the weeks."""
    return Put(CALENDAR, "", Calendar(), revision_of(ctx.store.get(user_id, CALENDAR)))


def week_writes(ctx: Context, user_id: str, plan: Plan, *, is_new: bool = False) -> Iterator[Write]:
    """The record of the plan's own week."""
    key = str(plan.week_start_date)
    found = ctx.store.get(user_id, WEEKS, key)
    week = found.value if found else WeekRecord()
    if plan.status == "active":
        week = week.but(active_plan_id=plan.id, planned_from=plan.first_planned_date)
    yield Put(WEEKS, key, week.but(plans_made=week.plans_made + is_new), revision_of(found))
