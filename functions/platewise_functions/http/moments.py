"""The `at` parameter of routes that answer as of a moment."""

import datetime as dt
import re
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import Depends, Query

from platewise.domain.errors import InvalidError
from platewise.domain.people.schedule import hours_of
from platewise.services.people.profiles import profile_of
from platewise_functions.http.app import Ctx, UserId


def _moment(
    ctx: Ctx,
    user_id: UserId,
    at: Annotated[str | None, Query(description="An ISO time; by default, now")] = None,
) -> dt.datetime:
    if not at:
        return ctx.clock.now()
    try:
        # An offset's plus sign arrives as a space unless the client has escaped it.
        moment = dt.datetime.fromisoformat(re.sub(r"(T\S+) (?=\d)", r"\1+", at))
        if not 2000 <= moment.year < 2200:
            raise ValueError(moment.year)
    except ValueError:
        raise InvalidError("invalid_field", "at: must be a time like 2027-01-04T21:00Z.") from None
    if moment.tzinfo is None:
        profile = profile_of(ctx, user_id)
        moment = moment.replace(tzinfo=ZoneInfo(profile.time_zone))
        if len(at) <= len("2027-01-04"):  # a date alone is that day of the user's
            moment += dt.timedelta(hours=hours_of(profile.day_starts_at))
    return moment


At = Annotated[dt.datetime, Depends(_moment)]
