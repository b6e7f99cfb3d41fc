"""What a tool is handed: the person, their plans and the conversation, each read at most once."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

from platewise.agents.general.tools import NeedsPersonError, NeedsStepsError
from platewise.domain.coaching import Call, Focus, Memory, ToolStep
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.plan import Meal, Plan, Totals
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import DAYS_A_WEEK, Slot, week_start
from platewise.domain.text import spoken
from platewise.domain.tracking.agenda import meals_on, moment
from platewise.language.food.names import dishes_named
from platewise.language.requests.intents import Setting
from platewise.language.text.normaliser import PRONOUN, form
from platewise.language.values.dates import When, meal_meant, read_when
from platewise.services.context import Context
from platewise.services.meals.plans import WEEKS, stored_plan
from platewise.services.people.profiles import Person

WEEK = dt.timedelta(DAYS_A_WEEK)
_WEEKS_IN_VIEW = 12
_STILL_NEXT = dt.timedelta(hours=1)


@dataclass(frozen=True)
class Sitting:
    """A planned meal, in its plan and on its day."""

    plan: Plan
    date: dt.date
    meal: Meal

    @property
    def focus(self) -> Focus:
        return Focus(date=self.date, slot=self.meal.meal_slot)


@dataclass
class Desk:
    """For one attempt at one step. `ctx.request_id` is the key of whatever the step writes."""

    ctx: Context
    user_id: str
    person: Person
    catalogue: Catalogue
    memory: Memory
    step: ToolStep
    asked_at: dt.datetime

    def __post_init__(self) -> None:
        self._plans: dict[str, Plan] = {}

    @property
    def profile(self) -> Profile:
        return self.person.profile

    @property
    def hidden(self) -> bool:
        return self.profile.hides_numbers

    @cached_property
    def today(self) -> dt.date:
        return self.profile.date_at(self.asked_at)

    @property
    def setting(self) -> Setting:
        return Setting(self.profile, self.catalogue, self.memory)

    @property
    def text(self) -> str:
        """The request, with the person's latest answer to the tool."""
        return " ".join((self.step.text, *self.step.answers[-1:]))

    @property
    def said(self) -> str:
        return form(self.text)

    @property
    def focus(self) -> Focus:
        return self.step.about or self.memory.focus

    @cached_property
    def when(self) -> When:
        return read_when(self.text, self.today)

    @property
    def log_date(self) -> dt.date:
        return read_when(self.step.text, self.today, past=True).date or self.today

    def key(self, number: int) -> str:
        return f"{self.ctx.id_for_request()}{number:02x}"

    @cached_property
    def _weeks(self) -> dict[dt.date, str]:
        first = str(self.today - 2 * WEEK)
        page = self.ctx.store.page(self.user_id, WEEKS, first=first, last="9", limit=_WEEKS_IN_VIEW)
        active = ((week.key, week.value.active_plan_id) for week in page.items)
        return {dt.date.fromisoformat(key): plan_id for key, plan_id in active if plan_id}

    def plan_on(self, date: dt.date) -> Plan | None:
        starts = [start for start in self._weeks if start <= date < start + WEEK]
        if not starts:
            return None
        plan_id = self._weeks[max(starts)]
        if plan_id not in self._plans:
            self._plans[plan_id] = stored_plan(self.ctx, self.user_id, plan_id).value
        return self._plans[plan_id]

    def needed_plan(self, date: dt.date) -> Plan:
        """The plan for a date. Without one, making it is suggested."""
        if plan := self.plan_on(date):
            return plan
        start = week_start(date, self.profile.week_starts_on)
        first = Call(tool="make_plan", about=Focus(date=start))
        raise NeedsStepsError(f"You have no meal plan for {self.day(date)} yet.", first)

    def week_meant(self) -> dt.date:
        """A date in the week that is named; else today, or the first day of the nearest plan."""
        if self.when.span in ("next_week", "last_week"):
            return self.today + (WEEK if self.when.span == "next_week" else -WEEK)
        ahead = [start for start in self._weeks if start + WEEK > self.today]
        return max(self.today, min(ahead, default=self.today))

    def dates_meant(self) -> list[dt.date]:
        """The dates named. "Thursday" is the next one that has a plan, or else this week's."""
        dates, shift = list(self.when.dates), dt.timedelta()
        if dates and self.when.by_weekday:
            start = week_start(self.today, self.profile.week_starts_on) + WEEK
            if self.when.span == "next_week":
                return [date + WEEK * (date < start) for date in dates]
            order = (0, -1, *range(1, _WEEKS_IN_VIEW))
            shift = next((WEEK * n for n in order if self.plan_on(dates[0] + WEEK * n)), shift)
        return [date + shift for date in dates]

    def place_meant(self) -> tuple[dt.date | None, Slot | None]:
        """The day and meal named, with what is left open taken from the conversation."""
        date, focus = next(iter(self.dates_meant()), None), self.focus
        slot = self.when.slot or (meal_meant(self.text) if date else None)
        if slot and not date:
            # After a look at Thursday, "swap lunch" is Thursday's, but "my lunch" is today's.
            last = self.memory.last.tool if self.memory.last else None
            follows = last in ("get_meals", "get_schedule") and f"my {slot}" not in self.said
            return (
                focus.date if follows or focus.slot == slot else None
            ) or self.week_meant(), slot
        if not date and not self.when.span:
            return focus.date, focus.slot
        return date, slot

    def sitting(self, date: dt.date, slot: Slot) -> Sitting | None:
        plan = self.needed_plan(date)
        meal = next((meal for meal in meals_on(plan, date) if meal.meal_slot == slot), None)
        return Sitting(plan, date, meal) if meal else None

    def sitting_named(self, *, whole: bool = False) -> Sitting | None:
        """The planned meal whose dish the text names: the next one, or else the latest."""
        plan = self.plan_on(self.week_meant())
        if plan is None:
            return None
        sittings = [Sitting(plan, day.date, meal) for day, meal in plan.meals()]
        sittings.sort(key=lambda one: (one.date < self.today, abs(one.date - self.today)))
        names = ((str(n), one.meal.name) for n, one in enumerate(sittings))
        found = dishes_named(self.text, names, whole=whole)
        return sittings[min(map(int, found))] if found else None

    def next_sitting(self) -> Sitting | None:
        for date in (self.today, self.today + dt.timedelta(1)):
            plan = self.plan_on(date)
            for meal in meals_on(plan, date):
                at = moment(self.profile, date, self.profile.time_of(meal.meal_slot))
                if plan and at + _STILL_NEXT > self.asked_at:
                    return Sitting(plan, date, meal)
        return None

    def sitting_meant(self) -> Sitting:
        """The one meal that is meant. Asks if there is no telling."""
        date, slot = self.place_meant()
        found = self.sitting(date, slot) if date and slot else None
        if not slot and not PRONOUN.occurs(self.said):
            found = self.sitting(date, "dinner") if date else self.next_sitting()
        if found is None:
            self.needed_plan(date or self.week_meant())
            none = (
                f"You have no {spoken(slot)} planned for {self.day(date)}. "
                if date and slot
                else ""
            )
            raise NeedsPersonError(f"{none}Which meal do you mean? Such as “tomorrow's dinner”.")
        return found

    def day(self, date: dt.date) -> str:
        near = {} if self.when.by_weekday else {-1: "yesterday", 0: "today", 1: "tomorrow"}
        return near.get((date - self.today).days, f"{date:%A} {date.day} {date:%B}")

    def on(self, date: dt.date) -> str:
        return day if (day := self.day(date)).islower() else f"on {day}"

    def figures(self, totals: Totals) -> str:
        """To go after a meal's name."""
        return "" if self.hidden else f" ({totals.kcal:,.0f} kcal, {totals.protein:.0f} g protein)"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
