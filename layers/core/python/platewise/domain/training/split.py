"""Which part of the body each day trains, so that every muscle gets 48 hours."""

import datetime as dt
from collections.abc import Mapping
from itertools import permutations, product
from typing import Literal

from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import DAYS_A_WEEK, WEEKDAYS

Focus = Literal["full_body", "upper", "lower", "push", "pull", "legs", "own", "sport"]
Layout = dict[dt.date, Focus]

DAY = dt.timedelta(days=1)
_FOCUSES: tuple[Focus, ...] = ("full_body", "upper", "lower")
_THREE_WAY: tuple[Focus, ...] = ("push", "pull", "legs")
_TRAINS: dict[Focus, set[str]] = {
    "full_body": {"push", "pull", "legs"}, "upper": {"push", "pull"}, "lower": {"legs"},
    "push": {"push"}, "pull": {"pull"}, "legs": {"legs"},
}  # fmt: skip


def usual_layout(profile: Profile, start: dt.date) -> Layout:
    if profile.programme == "none":
        return {}
    days = {WEEKDAYS.index(day) for day in profile.workout_days}
    if len(days) == DAYS_A_WEEK:
        days.remove((WEEKDAYS.index(profile.week_starts_on) - 1) % DAYS_A_WEEK)
    focus = _as_a_split(profile, sorted(days)) or _by_runs(days)
    week = (start + i * DAY for i in range(DAYS_A_WEEK))
    return {date: focus[date.weekday()] for date in week if date.weekday() in focus}


def _as_a_split(profile: Profile, days: list[int]) -> dict[int, Focus] | None:
    """None where these days cannot hold the split and leave its muscles their rest."""
    split = profile.programme
    if split == "auto" and profile.fitness_level != "beginner" and len(days) > 3:
        split = "upper_lower" if len(days) == 4 else "push_pull_legs"
    rounds: dict[str, tuple[Focus, ...]] = {
        "upper_lower": _FOCUSES[1:] * 3,
        "push_pull_legs": _THREE_WAY + {4: ("upper",), 5: _FOCUSES[1:]}.get(len(days), _THREE_WAY),
    }
    if len(days) < (3 if split == "push_pull_legs" else 2) or split not in rounds:
        return None
    orders = (dict(zip(days, one, strict=True)) for one in permutations(rounds[split][: len(days)]))
    return next(
        (
            focus
            for focus in orders
            if all(_rests(focus[day], focus.get((day + 1) % DAYS_A_WEEK)) for day in days)
        ),
        None,
    )


def _rests(one: Focus, next_day: Focus | None) -> bool:
    return next_day is None or _TRAINS[one].isdisjoint(_TRAINS[next_day])


def _by_runs(days: set[int]) -> dict[int, Focus]:
    """A day on its own trains everything; days in a row alternate, also across weeks."""
    focus: dict[int, Focus] = {}
    for first in sorted(day for day in days if (day - 1) % DAYS_A_WEEK not in days):
        run = [first]
        while (following := (run[-1] + 1) % DAYS_A_WEEK) in days:
            run.append(following)
        given = list(focus.values())
        offset = given.count("upper") > given.count("lower")
        for i, day in enumerate(run):
            focus[day] = "full_body" if len(run) == 1 else _FOCUSES[1 + (i + offset) % 2]
    return focus


def rearranged(wanted: Layout, fixed: Mapping[dt.date, Focus]) -> Layout | None:
    """The nearest layout on these dates that leaves 48 hours, given the days that are fixed."""
    free = sorted(wanted.keys() - fixed.keys())

    def rests(layout: Layout) -> bool:
        whole = {**layout, **fixed}
        return all(
            _rests(whole[date], whole[other])
            for date in free
            for other in (date - DAY, date + DAY)
            if other in whole
        )

    options = (
        wanted | dict(zip(free, focuses, strict=True))
        for focuses in product(*(_instead_of(wanted[date]) for date in free))
    )
    return min(
        filter(rests, options),
        key=lambda layout: sum(layout[date] != wanted[date] for date in free),
        default=None,
    )


def _instead_of(focus: Focus) -> tuple[Focus, ...]:
    return _THREE_WAY if focus in _THREE_WAY else _FOCUSES
