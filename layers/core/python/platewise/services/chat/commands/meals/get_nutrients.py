"""The nutrients of a food, a dish, a planned meal, a day or a week."""

import re
from typing import Self

from pydantic import Field

from platewise.domain.coaching import Focus
from platewise.domain.food.foods import Nutrients
from platewise.domain.food.recipes import nutrients_of
from platewise.domain.food.units import weight
from platewise.domain.meals.plan import Totals
from platewise.domain.people.profile import SlotName
from platewise.domain.text import listed
from platewise.domain.tracking.agenda import meals_on
from platewise.domain.tracking.entries import Date, Name
from platewise.language.clause import Clause
from platewise.language.food.eaten import Item, read_item
from platewise.language.food.names import dish_words, foods_in
from platewise.language.text.normaliser import N
from platewise.language.text.phrases import Phrase
from platewise.services.chat.command import Query, Result
from platewise.services.chat.commands.meals.lookup import PlannedMeal, dish_meant
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import NO_NUMBERS, capital

_ON_REQUEST = {"fibre": "fibre", "sodium": "sodium|salt"}
_NOT_HELD = Phrase(
    r"sugars?|iron|calcium|potassium|magnesium|zinc|cholesterol|caffeine|vitamins?( \w+)?|b ?12|"
    r"omega|folate|saturated( fat)?"
)


class GetNutrients(Query):
    name = "get_nutrients"
    does = "look up the nutrients of a food or meal"
    topic = "diet"
    may_be_reworded = True

    foods: tuple[Name, ...] = Field(default=(), max_length=10, description="With their amounts")
    date: Date | None = None
    slot: SlotName | None = None
    week_of: Date | None = None
    also: tuple[Name, ...] = Field(default=(), max_length=5, description="Such as fibre or sodium")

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
        also = [name for name, words in _ON_REQUEST.items() if re.search(words, said)]
        also += [name for name in _NOT_HELD.pattern.findall(said) if name not in " ".join(foods)]
        week = scene.date_in(when) if when.period and not when.dates else None
        return cls(foods=foods[:10], date=when.date, slot=when.meal, week_of=week, also=also[:5])

    def answer(self, session: Session) -> Result:
        if session.hidden:
            return Result(NO_NUMBERS)
        found = self._looked_up(session)
        if lacking := [name for name in self.also if name not in ("fibre", "sodium")]:
            note = f"I have no figures for {listed(lacking, 'or')}: a label is the best guide."
            return Result(f"{note}\n{found.text}", found.focus, found.offers)
        return found

    def _looked_up(self, session: Session) -> Result:
        focus, date, slot = session.focus, self.date, self.slot
        names = self.foods or ((focus.food,) if focus.food and not (date or slot) else ())
        if self.week_of and not self.foods:
            plan = session.needed_plan(self.week_of)
            days = (
                f"- {day.date:%A}: {nutrition(day.totals, self.also)}" for day in plan.planned_days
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
            totals = Totals.added(m.totals for m in meals_on(session.needed_plan(date), date))
            text = f"Your meals {session.on(date)} come to {nutrition(totals, self.also)}."
            return Result(text, Focus(date=date))
        return self._of_a_dish(session, None) or Result("")

    def _of_a_name(self, session: Session, name: str) -> Result:
        item = read_item(name, session.catalogue)
        planned = item.portion is None or self.date or self.slot
        dish = self._of_a_dish(session, name) if planned else None
        return dish or Result(facts_of(item, session, self.also))

    def _of_a_dish(self, session: Session, name: str | None) -> Result | None:
        definite = name is None or name.startswith(("the ", "my ", "that "))
        found = dish_meant(session, name, self.date, self.slot, whole=not definite)
        if isinstance(found, PlannedMeal):
            facts = nutrition(found.meal.totals, self.also)
            return Result(f"Your portion of {found.meal.name} has {facts}.", found.focus)
        if found:
            facts = nutrition(found.nutrients, self.also)
            return Result(f"A serving of {found.name} has {facts}.", Focus(recipe_id=found.id))
        return None


def nutrition(totals: Totals | Nutrients, also: tuple[str, ...] = ()) -> str:
    parts = [f"{totals.kcal:,.0f} kcal"]
    parts += [f"{getattr(totals, n):.0f} g {n}" for n in ("protein", "carbs", "fat")]
    if "fibre" in also:
        parts.append(f"{totals.fiber:.1f} g fibre")
    if "sodium" in also:
        parts.append(f"{totals.sodium:,.0f} mg sodium")
    return listed(parts)


def facts_of(item: Item, scene: Scene, also: tuple[str, ...] = ()) -> str:
    if item.portion is None:
        return f"I have no figures for “{item.name[:60]}”: its label or menu is the best guide."
    food = item.portion.food
    state = {
        "raw": " raw" if food.aisle in ("meat", "seafood") else "",
        "dry": " dry" if food.aisle == "grains" else "",
    }
    name = f"{' cooked' if item.portion.cooked else state.get(food.state, '')} {food.name}"
    in_grams = re.search(r"\d (?:g|grams?)\b", item.name)
    grams = item.portion.eaten_grams
    amount = (
        weight(grams, "us") if scene.profile.units == "us" and not in_grams else f"{grams:.0f} g"
    )
    facts = nutrition(nutrients_of([(food, item.portion.grams)]), also)
    if not item.portion.assumed and not in_grams:
        return f"{capital(item.name)} ({amount} of{name}): {facts}."
    return f"{amount} of{name} has {facts}."
