"""A plan's week as a calendar file."""

from platewise.domain.tracking.agenda import agenda
from platewise.formats.calendar import calendar_file
from platewise.services.context import Context
from platewise.services.meals.gate import gated_plan
from platewise.services.training.workouts import workouts_between


def plan_calendar(ctx: Context, user_id: str, plan_id: str) -> bytes:
    gate, plan = gated_plan(ctx, user_id, plan_id)
    profile = gate.person.value.profile
    dates = [day.date for day in plan.days]
    workouts = workouts_between(ctx, user_id, profile, dates[0], dates[-1])
    events = [e for date in dates for e in agenda(profile, date, plan, workouts.get(date))]
    return calendar_file(events, user_id, plan.version, ctx.clock.now())
