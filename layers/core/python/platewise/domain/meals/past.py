"""The part of a plan that has happened, and so is a record."""

import datetime as dt
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Self
from zoneinfo import ZoneInfo

from platewise.domain.meals.plan import Batch, Day, Meal, Plan, meal_id
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import DAYS_A_WEEK

# People eat late. After this a meal is taken as over, logged or not.
_STILL_AHEAD = dt.timedelta(hours=2)


@dataclass(frozen=True)
class Past:
    today: dt.date = dt.date.min
    # Ids of the meals and empty slots that a change leaves alone unless it names them: those of
    # earlier days, those that are logged, and today's whose time is well past.
    over: frozenset[str] = frozenset()
    # The dish, by meal id, of the earlier days' and the logged meals. Not even an allergy moves
    # one.
    eaten: Mapping[str, str] = field(default_factory=dict)
    logged_kcal: float = 0  # today, planned or not

    @classmethod
    def of(
        cls,
        plan: Plan,
        profile: Profile,
        now: dt.datetime,
        logged: Collection[str] = (),
        replaced: Collection[str] = (),
    ) -> Self:
        """`replaced` are the ids of meals in whose place something else was logged."""
        today, zone = profile.date_at(now), ZoneInfo(profile.time_zone)
        over = {*logged, *replaced}
        for date in (plan.week_start_date + dt.timedelta(day) for day in range(DAYS_A_WEEK)):
            midnight = dt.datetime.combine(date, dt.time(), zone)
            for slot in plan.meal_slots:
                at = midnight + dt.timedelta(hours=profile.hour_of(slot, date))
                if date < today or (date == today and at + _STILL_AHEAD < now):
                    over.add(meal_id(date, slot))
        eaten = {m.id: m.dish_key for day, m in plan.meals() if day.date < today or m.id in logged}
        return cls(today, frozenset(over), eaten)

    def has_eaten(self, meal: Meal) -> bool:
        return self.eaten.get(meal.id) == meal.dish_key

    def has_day(self, day: Day) -> bool:
        return day.date < self.today

    def recorded_in(self, plan: Plan) -> Plan:
        """With the size of each batch that has been cooked, which no later change can shrink."""
        cooked = {
            meal.id: Batch(dish_key=meal.dish_key, servings=plan.servings_cooked(meal))
            for _, meal in plan.meals()
            if meal.id in self.over and not meal.leftover_of
        }
        return plan if cooked == plan.cooked else plan.but(cooked=cooked)
