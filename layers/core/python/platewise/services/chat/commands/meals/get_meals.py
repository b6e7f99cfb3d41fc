"""What is planned for a meal, a day or a week."""

import datetime as dt
from typing import Self

from pydantic import Field

from platewise.domain.coaching import Focus, Offer
from platewise.domain.meals.plan import Plan, Totals
from platewise.domain.people.profile import SlotName
from platewise.domain.people.schedule import course_of
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.agenda import meals_on
from platewise.domain.tracking.entries import Date, Name
from platewise.language.clause import Clause
from platewise.language.food.plan_changes import dish_phrase
from platewise.language.text.phrases import Phrase
from platewise.services.chat.command import Query, Result
from platewise.services.chat.commands.meals.get_recipe import GetRecipe
from platewise.services.chat.commands.meals.lookup import PlannedMeal, meals_named, next_meal
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital, figures

_THE_PLAN = Phrase(r"(my|the|meal|whole) (plan|menu)")


class GetMeals(Query):
    name = "get_meals"
    does = "look up planned meals"
    topic = "diet"
    may_be_reworded = True

    dates: tuple[Date, ...] = Field(default=(), max_length=14)
    slots: tuple[SlotName, ...] = Field(default=(), max_length=6)
    week_of: Date | None = Field(default=None, description="Any date, for its whole week")
    dish: Name | None = Field(default=None, description="To find when it is planned")
    only_next: bool = False

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        when = scene.when_planned(clause, looking=True)
        slots = when.slots or ((when.meal,) if when.meal else ())
        weekly = not when.dates and (when.period or (not slots and _THE_PLAN.occurs(clause.said)))
        return cls(
            dates=when.dates[:14],
            slots=slots,
            week_of=scene.date_in(when) if weekly else None,
            dish=None if when.dates else dish_phrase(clause),
            only_next=clause.tag == "next" and not (when.dates or slots),
        )

    def following(self, clause: Clause, scene: Scene) -> Self:
        step = ("day after" in clause.said) - ("day before" in clause.said)
        other = super().following(clause, scene)
        if step and other.dates == self.dates and scene.focus.date:
            other = other.but(dates=(scene.focus.date + dt.timedelta(step),))
        narrower = other.dates != self.dates
        return other.but(week_of=None, dish=None, only_next=False) if narrower else other

    def answer(self, session: Session) -> Result:
        if self.dish:
            return self._when_planned(session, self.dish)
        if self.week_of:
            return self._week(session.needed_plan(self.week_of))
        if self.only_next and (coming := next_meal(session)):
            return self.but(slots=(coming.meal.meal_slot,))._days(session, (coming.date,))
        return self._days(session, self.dates or (session.first_planned_day,))

    def _when_planned(self, session: Session, dish: str) -> Result:
        session.needed_plan(session.first_planned_day)
        if not (found := meals_named(session, dish)):
            return Result(f"No meal in this week's plan is called “{dish[:60]}”.")
        lines = (
            f"{one.meal.name} is {spoken(one.meal.meal_slot)} {session.on(one.date)}."
            for one in found[:7]
        )
        return Result("\n".join(lines), found[0].focus, ())

    def _days(self, session: Session, dates: tuple[dt.date, ...]) -> Result:
        lines, shown, profile = [], list[PlannedMeal](), session.profile
        for date in dates:
            plan = session.needed_plan(date)
            meals = [
                PlannedMeal(plan, date, meal)
                for meal in meals_on(plan, date)
                if not self.slots or {meal.meal_slot, course_of(meal.meal_slot)} & {*self.slots}
            ]
            shown += meals
            heads = [
                f"{capital(spoken(one.meal.meal_slot))} at "
                f"{profile.time_of(one.meal.meal_slot, one.date)}"
                for one in meals
            ]
            own = {entry.slot for entry in profile.routine if entry.is_left_to_them}
            out = [
                f"{capital(spoken(gap.meal_slot))} is "
                f"{'your own' if gap.meal_slot in own else 'eaten out'}"
                for day in plan.days
                for gap in day.empty_slots
                if day.date == date and gap.reason == "out"
                if not self.slots or gap.meal_slot in self.slots
            ]
            if out and not meals:
                lines += [f"{one} {session.on(date)}." for one in out]
            elif not meals:
                what = listed(map(spoken, self.slots), "or") or "meals"
                lines.append(f"You have no {what} planned for {session.day(date)}.")
            elif len(meals) == 1:
                lines.append(f"{heads[0]} {session.on(date)} is {_dish(session, meals[0])}.")
            else:
                total = figures(Totals.added(one.meal.totals for one in meals), profile)
                lines.append(f"{capital(session.day(date))}{total}:")
                lines += [f"- {h}: {_dish(session, m)}" for h, m in zip(heads, meals, strict=True)]
                lines += [f"- {one}" for one in out]
        if len(shown) == 1:
            quick = ("How do I cook it?", "Swap it", "Other options")
            return Result("\n".join(lines), shown[0].focus, (), quick_replies=quick)
        offers = (
            Offer(label=one.meal.name, call=GetRecipe().call(about=one.focus)) for one in shown
        )
        focus = Focus(date=dates[-1], slot=next(iter(self.slots), None))
        return Result("\n".join(lines), focus, tuple(offers))

    def _week(self, plan: Plan) -> Result:
        lines = [f"Your week from {plan.week_start_date:%A %-d %B}:"]
        for day in plan.planned_days:
            meals = (m for m in day.meals if not self.slots or course_of(m.meal_slot) in self.slots)
            lines.append(
                f"- {day.date:%A}: {'; '.join(m.name for m in meals) or 'nothing planned'}"
            )
        return Result("\n".join(lines), Focus(), (), quick_replies=("What do I need to buy?",))


def _dish(session: Session, planned: PlannedMeal) -> str:
    meal = planned.meal
    cooked = planned.plan.find(meal.leftover_of)[0].date if meal.leftover_of else None
    left = f", left over from {cooked:%A}" if cooked else ""
    return f"{meal.name}{figures(meal.totals, session.profile)}{left}"
