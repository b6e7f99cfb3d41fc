"""When a person's next week is planned for them, and under which id."""

import datetime as dt
import hashlib
from zoneinfo import ZoneInfo

from platewise.domain.ids import derived_id
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import DAYS_A_WEEK, week_start

WEEK = dt.timedelta(days=DAYS_A_WEEK)
LEAD = dt.timedelta(days=2)
# A week is worth planning, or counts as planned, while most of its days are concerned.
UNDER_HALF_A_WEEK = dt.timedelta(days=DAYS_A_WEEK // 2)
# The day's last hour is left free, so that everyone's turn is taken within the day.
_SPREAD = dt.timedelta(hours=23)


def due_at(profile: Profile, user_id: str, week: dt.date) -> dt.datetime:
    """The person's own moment on the day, by their own clock, two days before `week` starts."""
    midnight = dt.datetime.combine(week - LEAD, dt.time(), ZoneInfo(profile.time_zone))
    return (midnight + _turn(user_id)).astimezone(dt.UTC)


def coming_week(profile: Profile, now: dt.datetime) -> dt.date:
    return week_start(profile.date_at(now), profile.first_weekday) + WEEK


def latest_due_week(profile: Profile, user_id: str, now: dt.datetime) -> dt.date:
    coming = coming_week(profile, now)
    return coming if due_at(profile, user_id, coming) <= now else coming - WEEK


def mostly_ahead(profile: Profile, week: dt.date, now: dt.datetime) -> bool:
    return profile.date_at(now) - week <= UNDER_HALF_A_WEEK


def weekly_run_id(user_id: str, week: dt.date) -> str:
    """The same whenever, and in whichever time zone, the week comes up."""
    moment = dt.datetime.combine(week - LEAD, dt.time(), dt.UTC) + _turn(user_id)
    return derived_id(moment, f"{user_id} {week}")


def _turn(user_id: str) -> dt.timedelta:
    # To the microsecond: executions are named by run, so a million people's ids must all differ.
    return _SPREAD * (int.from_bytes(hashlib.sha256(user_id.encode()).digest()[:6]) / 2**48)
