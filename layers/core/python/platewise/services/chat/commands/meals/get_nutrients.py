"""The nutrients of a food, a dish, a planned meal, a day or a week."""

import re
from collections.abc import Sequence
from typing import Self

from pydantic import Field

from platewise.data.micronutrients import known_in
from platewise.domain.coaching import Focus
from platewise.domain.food.foods import Nutrients
from platewise.domain.meals.plan import Meal, Plan, Totals
from platewise.domain.people.profile import SlotName
from platewise.domain.text import listed
from platewise.domain.tracking.agenda import meals_on
from platewise.domain.tracking.entries import Date, Name
from platewise.domain.tracking.nutrients import UNITS, Known
from platewise.language.clause import Clause
from platewise.language.food.helpings import Helping
from platewise.language.food.names import dish_words, foods_in, is_a_food
from platewise.language.text.normaliser import N
from platewise.language.values.nutrients import nutrient_label, nutrients_named, others_named
from platewise.services.chat.command import Query, Result
from platewise.services.chat.commands.meals.lookup import PlannedMeal, dish_meant
from platewise.services.chat.commands.tracking.food_fields import name_of
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import NO_NUMBERS, capital, eaten_weight


class GetNutrients(Query):
    name = "get_nutrients"
    does = "look up the nutrients of a food or meal"
    topic = "diet"
    may_be_reworded = True

    foods: tuple[Name, ...] = Field(default=(), max_length=10, description="With their amounts")
    date: Date | None = None
    slot: SlotName | None = None
    week_of: Date | None = None
    also: tuple[Name, ...] = Field(default=(), max_length=5, description="Such as fiber or iron")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        when, said = scene.when_planned(clause, looking=True), clause.said
        foods = [
            one.text[:200]
            for one in clause.food_phrases or clause.every_food_phrase
            if dish_words(one.text)
        ]
        amount = re.search(rf"{N}(?: (?:g|grams?|oz|ounces?|ml|cups?|tbsp|slices?))?", said)
        if (
            amount
            and scene.focus.food
            and not foods_in(said, scene.catalogue)
            and not when.mentions
        ):
            foods = [f"{amount[0]} {n}" for n in foods_in(scene.focus.food, scene.catalogue)]
        unheld = [name for name in others_named(said) if name not in " ".join(foods)]
        also = [name for name in (*nutrients_named(said), *unheld) if name != "protein"]
        week = scene.date_in(when) if when.period and not when.dates else None
        return cls(foods=foods[:10], date=when.date, slot=when.meal, week_of=week, also=also[:5])

    def answer(self, session: Session) -> Result:
        if session.hidden:
            return Result(NO_NUMBERS)
        found = self._looked_up(session)
        if lacking := [name for name in self.also if name not in ("fibre", *UNITS)]:
            note = f"I have no figures for {listed(lacking, 'or')}: a label is the best guide."
            return Result(f"{note}\n{found.text}", found.focus, found.offers)
        return found

    def _looked_up(self, session: Session) -> Result:
        focus, date, slot = session.focus, self.date, self.slot
        names = self.foods or ((focus.food,) if focus.food and not (date or slot) else ())
        if self.week_of and not self.foods:
            plan = session.needed_plan(self.week_of)
            days = (
                f"- {day.date:%A}: {_in_meals(plan, day.meals, self.also)}"
                for day in plan.planned_days
            )
            aim = f"{plan.targets.kcal:,} kcal and {plan.targets.protein} g of protein"
            return Result("\n".join([f"The plan aims at {aim} a day.", *days]), Focus(), ())
        if names:
            found = [self._of_a_name(session, name) for name in names]
            focus = found[0].focus or Focus(food=" and ".join(names)[:200])
            return Result("\n".join(one.text for one in found), focus, ())
        if not (date or slot or focus.slot or focus.recipe_id):
            date = focus.date
        if date and not slot:
            plan = session.needed_plan(date)
            facts = _in_meals(plan, meals_on(plan, date), self.also)
            text = f"Your meals {session.on(date)} come to {facts}."
            return Result(text, Focus(date=date))
        return self._of_a_dish(session, None) or Result("")

    def _of_a_name(self, session: Session, name: str) -> Result:
        helpings = session.larder.read(name)
        definite = name.startswith(("the ", "my ", "that ")) and not is_a_food(
            name, session.catalogue
        )
        plain = helpings and all(one.sure and one.food.is_weighed for one in helpings)
        dish = (
            self._of_a_dish(session, name)
            if not plain or definite or self.date or self.slot
            else None
        )
        facts = "\n".join(facts_of(one, session, self.also) for one in helpings)
        none = f"I have no figures for “{name[:60]}”: its label or menu is the best guide."
        return dish or Result(facts or none)

    def _of_a_dish(self, session: Session, name: str | None) -> Result | None:
        definite = name is None or name.startswith(("the ", "my ", "that "))
        found = dish_meant(session, name, self.date, self.slot, whole=not definite)
        if isinstance(found, PlannedMeal):
            facts = _in_meals(found.plan, [found.meal], self.also)
            return Result(f"Your portion of {found.meal.name} has {facts}.", found.focus)
        if found:
            facts = nutrition(found.nutrients, known_in(found, 1), self.also)
            return Result(f"A serving of {found.name} has {facts}.", Focus(recipe_id=found.id))
        return None


def nutrition(
    totals: Totals | Nutrients, known: Known | None = None, also: Sequence[str] = ()
) -> str:
    parts = [f"{totals.kcal:,.0f} kcal"]
    parts += [f"{getattr(totals, n):.0f} g {n}" for n in ("protein", "carbs", "fat")]
    for name in (one for one in (name.replace("fibre", "fiber") for name in also) if one in UNITS):
        amount = known.amounts.get(name) if known else None
        least = "at least " * bool(known and name in known.shares)
        figure = (
            "unknown" if amount is None else f"{least}{amount:,.{int(amount < 100)}f} {UNITS[name]}"
        )
        parts.append(f"{figure} {nutrient_label(name)}")
    return listed(parts)


def _in_meals(plan: Plan, meals: Sequence[Meal], also: Sequence[str]) -> str:
    parts = ((m.totals.kcal, known_in(plan.dish(m), m.portion_multiplier)) for m in meals)
    return nutrition(Totals.added(meal.totals for meal in meals), Known.of(parts), also)


def facts_of(helping: Helping, scene: Scene, also: Sequence[str] = ()) -> str:
    food, in_grams = helping.food, helping.amount.unit == "g"
    amount = eaten_weight(helping.grams, "metric" if in_grams else scene.profile.units)
    facts = nutrition(helping.totals, food.known(helping.grams), also)
    nearest = "" if helping.sure else f"The nearest that I have to “{helping.said[:60]}”: "
    estimate = " That is an estimate." * (food.source == "estimate")
    return f"{nearest}{capital(name_of(helping))} ({amount}): {facts}.{estimate}"
