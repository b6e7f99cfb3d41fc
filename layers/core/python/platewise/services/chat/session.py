"""What a command runs with: the scene, the store, and a record of what it changes."""

import datetime as dt
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from platewise.domain.coaching import Call, Focus
from platewise.domain.meals.plan import Plan
from platewise.domain.training.programme import Workout
from platewise.language.food.helpings import Larder
from platewise.services.chat.change_parts import Part, PlanEdited, ProfileEdited
from platewise.services.chat.command import NeedsStepsError
from platewise.services.chat.scene import WEEK, Scene
from platewise.services.context import Context
from platewise.services.meals.gate import safe_plan
from platewise.services.meals.weeks import ActiveWeek, active_weeks, week_on
from platewise.services.people.profiles import Person, person_of
from platewise.services.tracking.loggables import larder_of, logged_lately
from platewise.services.training.workouts import workouts_between

T = TypeVar("T")

# A change to one of these takes meals out of the plans.
_CLEARING = frozenset(
    {"allergens", "health", "diet_type", "kosher_wait_hours", "household", "limits"}
)


@dataclass
class Session(Scene):
    """For one attempt at one step. `ctx.request_id` is the key of whatever the step writes."""

    ctx: Context
    user_id: str
    person: Person
    about: Focus | None = None  # what "it" was when the step was first taken
    attempt: int = 1
    parts: list[Part] = field(default_factory=list)  # what it has changed, for undo
    _plans: dict[str, Plan] = field(default_factory=dict)

    @property
    def focus(self) -> Focus:
        return self.about or self.memory.focus

    def key(self, number: int) -> str:
        return f"{self.ctx.id_for_request()}{number:02x}"

    @cached_property
    def _weeks(self) -> list[ActiveWeek]:
        return active_weeks(
            self.ctx, self.user_id, self.today - WEEK - dt.timedelta(1), dt.date.max
        )

    @property
    def planned_weeks(self) -> list[dt.date]:
        return [week.start for week in self._weeks]

    @cached_property
    def larder(self) -> Larder:
        ctx, user_id, profile = self.ctx, self.user_id, self.profile
        return larder_of(
            ctx, user_id, profile, self.catalogue, logged_lately(ctx, user_id, profile)
        )

    def plan_on(self, date: dt.date) -> Plan | None:
        if (week := week_on(self._weeks, date)) is None:
            return None
        if week.plan_id not in self._plans:
            self._plans[week.plan_id] = safe_plan(self.ctx, self.user_id, week.plan_id)
        return self._plans[week.plan_id]

    @property
    def coming_plans(self) -> list[Plan]:
        plans = (self.plan_on(week.end) for week in self._weeks if week.end >= self.today)
        return list({plan.id: plan for plan in plans if plan}.values())

    def needed_plan(self, date: dt.date) -> Plan:
        """The plan for a date. Without one, making it is suggested."""
        if plan := self.plan_on(date):
            return plan
        first = Call(tool="make_plan", arguments={"weekStartDate": str(self.week_of(date))})
        raise NeedsStepsError(f"You have no meal plan for {self.day(date)} yet.", first)

    def workouts(self, first: dt.date, days: int = 1) -> dict[dt.date, Workout]:
        last = first + dt.timedelta(days - 1)
        return workouts_between(self.ctx, self.user_id, self.profile, first, last)

    def changing_profile(self, names: Collection[str], write: Callable[[], T]) -> T:
        """Runs a write to these fields, and records it with the meals that it displaces."""
        plans = self.coming_plans if _CLEARING & {*names} else []
        before = self.profile
        try:
            return write()
        finally:  # the profile is saved first, and stands even if clearing the plans fails
            self.person, self._plans = person_of(self.ctx, self.user_id).value, {}
            self.profile = self.person.profile
            if edit := ProfileEdited.between(before, self.profile, names):
                self.parts += [
                    PlanEdited(plan_id=plan.id, version=plan.version, optional=True)
                    for plan in plans
                ]
                self.parts.append(edit)
