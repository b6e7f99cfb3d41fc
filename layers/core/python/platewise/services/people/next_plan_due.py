"""The record that says when a user's next week is due. Only users with `autoPlan` have one."""

import datetime as dt

from platewise.domain.model import Model
from platewise.domain.people.due import coming_week, due_at
from platewise.domain.people.profile import Profile
from platewise.ports.store import Delete, Kind, Put, Write
from platewise.services.context import Context

# Someone who joins late in their week has time to finish setting up, or to plan it themselves.
_SETTLING_IN = dt.timedelta(hours=1)


class NextWeek(Model):
    week_start: dt.date
    due_at: dt.datetime


NEXT_WEEK = Kind("NEXT_WEEK", NextWeek, due=lambda week: week.due_at)


def rescheduling(
    ctx: Context, user_id: str, before: Profile | None, profile: Profile
) -> list[Write]:
    """What to write with a profile, so that the two always agree."""
    if not profile.auto_plan:
        return [Delete(NEXT_WEEK, "")] if before and before.auto_plan else []
    now, stored = ctx.clock.now(), ctx.store.get(user_id, NEXT_WEEK)
    week = coming_week(profile, now)
    if stored and before and before.first_weekday == profile.first_weekday:
        if before.time_zone == profile.time_zone:
            return []
        week = stored.value.week_start  # a journey neither skips a week nor repeats one
    moment = max(due_at(profile, user_id, week), now + _SETTLING_IN)
    return [Put(NEXT_WEEK, "", NextWeek(week_start=week, due_at=moment))]
