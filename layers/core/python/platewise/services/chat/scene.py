"""What a message is read against: the person, their foods, the day and the conversation."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

from platewise.domain.coaching import Focus, Memory
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import DAYS_A_WEEK, week_start
from platewise.language.clause import Clause
from platewise.language.food.helpings import Larder
from platewise.language.values.dates import When, read_when
from platewise.services.tracking.loggables import own_loggables

WEEK = dt.timedelta(DAYS_A_WEEK)
_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}


@dataclass
class Scene:
    profile: Profile
    catalogue: Catalogue
    memory: Memory
    now: dt.datetime

    @cached_property
    def today(self) -> dt.date:
        return self.profile.date_at(self.now)

    @property
    def focus(self) -> Focus:
        return self.memory.focus

    @property
    def hidden(self) -> bool:
        return self.profile.hides_numbers

    @property
    def planned_weeks(self) -> list[dt.date]:
        """The first day of each week that has a plan, from a fortnight ago on."""
        return []

    @cached_property
    def larder(self) -> Larder:
        return Larder(tuple(own_loggables(self.catalogue)), british=self.profile.home != "us")

    def is_planned(self, date: dt.date) -> bool:
        return any(start <= date < start + WEEK for start in self.planned_weeks)

    def week_of(self, date: dt.date) -> dt.date:
        return week_start(date, self.profile.first_weekday)

    def when(self, clause: Clause, *, past: bool = False) -> When:
        """A weekday is the coming one, or with `past` the latest."""
        month_first = self.profile.units == "us"
        when = read_when(clause.said, self.today, past=past, month_first=month_first)
        clause.doubt(*when.unclear)
        if when.by_weekday and when.period in ("next_week", "last_week"):
            start = self.week_of(self.date_in(when))
            return when.moved(lambda date: start + (date - start) % WEEK)
        return when

    def when_planned(self, clause: Clause, *, looking: bool = False) -> When:
        """A weekday is the coming one that has a plan. One who only looks may mean this week's."""
        when = self.when(clause)
        if not when.by_weekday or when.period in ("next_week", "last_week"):
            return when
        weeks = (0, -1, *range(1, 12)) if looking else range(12)

        def planned(date: dt.date) -> dt.date:
            return next((d for n in weeks if self.is_planned(d := date + WEEK * n)), date)

        return when.moved(planned)

    def date_in(self, when: When) -> dt.date:
        """A day of the week that is named; else the first day to come that has a plan."""
        if when.period in ("next_week", "last_week"):
            return self.today + (WEEK if when.period == "next_week" else -WEEK)
        return self.first_planned_day

    @property
    def first_planned_day(self) -> dt.date:
        ahead = [start for start in self.planned_weeks if start + WEEK > self.today]
        return max(self.today, min(ahead, default=self.today))

    def day(self, date: dt.date) -> str:
        return _NEAR_DAYS.get((date - self.today).days, f"{date:%A} {date.day} {date:%B}")

    def on(self, date: dt.date) -> str:
        return day if (day := self.day(date)).islower() else f"on {day}"
