"""Which part of the body each day trains, so that every muscle gets 48 hours."""

import datetime as dt
from collections.abc import Mapping
from itertools import product
from typing import Literal

from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import DAYS_A_WEEK, WEEKDAYS

Focus = Literal["full_body", "upper", "lower"]
Layout = dict[dt.date, Focus]

DAY = dt.timedelta(days=1)
_FOCUSES: tuple[Focus, ...] = ("full_body", "upper", "lower")


def usual_layout(profile: Profile, start: dt.date) -> Layout:
    """A day on its own trains everything; days in a row alternate, also across weeks."""
    days = {WEEKDAYS.index(day) for day in profile.workout_days}
    if len(days) == DAYS_A_WEEK:
        days.remove((WEEKDAYS.index(profile.week_starts_on) - 1) % DAYS_A_WEEK)
    focus: dict[int, Focus] = {}
    for first in sorted(day for day in days if (day - 1) % DAYS_A_WEEK not in days):
        run = [first]
        while (following := (run[-1] + 1) % DAYS_A_WEEK) in days:
            run.append(following)
        given = list(focus.values())
        offset = given.count("upper") > given.count("lower")
        for i, day in enumerate(run):
            focus[day] = "full_body" if len(run) == 1 else _FOCUSES[1 + (i + offset) % 2]
    week = (start + i * DAY for i in range(DAYS_A_WEEK))
    return {date: focus[date.weekday()] for date in week if date.weekday() in focus}


def rearranged(wanted: Layout, fixed: Mapping[dt.date, Focus]) -> Layout | None:
    """The nearest layout on these dates that leaves 48 hours, given the days that are fixed."""
    free = sorted(wanted.keys() - fixed.keys())

    def rests(layout: Layout) -> bool:
        whole = {**layout, **fixed}
        return all(
            {whole[date], whole[other]} == {"upper", "lower"}
            for date in free
            for other in (date - DAY, date + DAY)
            if other in whole
        )

    options = (
        wanted | dict(zip(free, focuses, strict=True))
        for focuses in product(_FOCUSES, repeat=len(free))
    )
    return min(
        filter(rests, options),
        key=lambda layout: sum(layout[date] != wanted[date] for date in free),
        default=None,
    )
