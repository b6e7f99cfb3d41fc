"""Work out the fields of a log entry from what was said to be eaten."""

import datetime as dt
import re
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field

from platewise.domain.model import Model
from platewise.domain.people.profile import SlotName
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.agenda import meals_on
from platewise.domain.tracking.entries import Grams, Kcal, Name
from platewise.domain.tracking.loggable import SAVED
from platewise.language.food.eaten import read_item, read_share
from platewise.language.food.helpings import Helping
from platewise.language.food.lexicon.reading import foods_implied_by
from platewise.language.food.names import dishes_named, recipes_named
from platewise.language.food.names import is_a_food as names_a_food
from platewise.language.values.measures import CALORIES
from platewise.services.chat.commands.meals.lookup import objections
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session

Fields = dict[str, Any]

_NO_PLURAL = ("ml", "cl", "l", "floz", "tbsp", "tsp", "inch", "katori", "patty")
_NOT_COUNTED = "I noted it without figures, so the day won't be counted as fully logged."


class Eaten(Model):
    """With only a name, it is looked up among foods, the day's meals and recipes."""

    name: Name = Field(description="With its amount, such as 2 eggs")
    slot: SlotName | None = None
    food_id: Name | None = None
    grams: float | None = Field(default=None, gt=0, le=5_000)
    kcal: Kcal | None = None
    protein: Grams | None = None
    carbs: Grams | None = None
    fat: Grams | None = None
    uncounted: bool = Field(default=False, description="Note it without figures")


@dataclass(frozen=True)
class FoodFields:
    session: Session
    date: dt.date
    share: float | None  # of the planned portion
    again: bool
    helpings: list[Helping] = field(default_factory=list)  # that have been looked up
    uncounted: list[Eaten] = field(default_factory=list)

    def of_a_meal(self, meal_id: str, slot: str, portion: float, share: float | None) -> Fields:
        size = share and share * portion
        return {"kind": "food", "meal_id": meal_id, "meal_slot": slot, "again": self.again,
                "portion_multiplier": size}  # fmt: skip

    def of_an_item(self, item: Eaten) -> list[Fields] | None:
        """None for a food that is not known."""
        session = self.session
        named = {"kind": "food", "meal_slot": item.slot, "name": _shown(item.name)}
        if item.food_id and item.grams:
            return [named | {"food_id": item.food_id, "grams": item.grams}]
        if item.kcal is not None:
            return [named | item.model_dump(include={"kcal", "protein", "carbs", "fat"})]
        found = read_item(item.name, session.larder, session.profile.units)
        is_a_food = bool(found.helpings) and all(
            h.sure and h.food.is_weighed for h in found.helpings
        )
        own = any(one.food.source == "saved_meal" and one.sure for one in found.helpings)
        dish = None if item.uncounted or found.ml or own else self._of_a_dish(item, is_a_food)
        if dish or found.ml:
            return [dish or {"kind": "water", "ml": found.ml}]
        if found.helpings and not item.uncounted:
            self.helpings.extend(found.helpings)
            return [named | fields_of(helping) for helping in found.helpings]
        if item.uncounted or session.hidden:
            self.uncounted.append(item)
            return [named | {"kcal": 0, "partial": True}]
        return None

    @property
    def remarks(self) -> list[str]:
        """What was taken for granted, and any allergy that the food can set off."""
        session, helpings = self.session, self.helpings
        assumed = listed(dict.fromkeys(one.food.name for one in helpings if one.assumed))
        guessed = listed(
            dict.fromkeys(h.food.name for h in helpings if h.food.source == "estimate")
        )
        remarks = (
            []
            if session.hidden
            else [
                *[f"I assumed a usual amount of {assumed}."] * bool(assumed),
                *[f"The figures for {guessed} are estimates."] * bool(guessed),
                *[_NOT_COUNTED] * bool(self.uncounted),
            ]
        )
        if allergies := dict.fromkeys(
            rule for one in helpings for rule in _allergies(session, one)
        ):
            remarks.append(
                f"Take care: that can set off {listed(allergies)}. "
                "With any swelling, wheeze or faintness, call emergency services."
            )
        return remarks

    @property
    def caution(self) -> str | None:
        names = [f"“{_shown(one.said)[:60]}”" for one in self.helpings if not one.sure]
        return f"This is the nearest that I have for {listed(names)}." if names else None

    def _of_a_dish(self, item: Eaten, is_a_food: bool) -> Fields | None:
        """A meal of that day's, or a recipe that is named in full. A plain food is neither."""
        session, date = self.session, self.date
        definite = bool(re.search(r"\b(?:the|my)\b", item.name))
        if is_a_food and (not definite or re.search(r"\d", item.name)):
            return None
        foods_only = names_a_food(item.name, session.catalogue)  # "the rice", but not "the curry"
        meals = {meal.id: meal for meal in meals_on(session.plan_on(date), date)}
        names = [
            (m.id, m.name)
            for m in meals.values()
            if not is_a_food or item.slot == m.meal_slot or not foods_only
        ]
        share = read_share(item.name) or self.share
        if found := dishes_named(item.name, names, whole=not definite):
            meal = meals[found[0]]
            return self.of_a_meal(meal.id, meal.meal_slot, meal.portion_multiplier, share)
        if (
            definite
            and not is_a_food
            and (dishes := recipes_named(item.name, session.catalogue, whole=True))
        ):
            return {"kind": "food", "recipe_id": dishes[0].id, "meal_slot": item.slot,
                    "portion_multiplier": share}  # fmt: skip
        return None


def _shown(name: str) -> str:
    return re.sub(r"^(?:an?|some|the|my) (?!few|couple)", "", CALORIES.sub("", name)) or "food"


def fields_of(helping: Helping) -> Fields:
    food = helping.food
    if food.source == "saved_meal":
        portion = round(helping.grams / food.usual, 2)
        return {
            "saved_meal_id": food.id.removeprefix(SAVED),
            "portion_multiplier": portion,
            "name": food.name,
        }
    count, unit = helping.amount.count or 1, helping.amount.unit or "each"
    # A count is kept as a count, so that it can be corrected as one.
    is_counted = abs(count * food.portions.get(unit, 0) - helping.grams) < 0.1
    amount = {"amount": count, "unit": unit} if is_counted else {"grams": helping.grams}
    return {"food_id": food.id, "name": name_of(helping), **amount}


def name_of(helping: Helping) -> str:
    """The table's name, so that the person sees what was taken, with their own count."""
    amount, name = helping.amount, helping.food.name
    if amount.is_a_weight or (amount.article and not (amount.unit or amount.size)):
        return name
    count = f"{amount.count:g}" if amount.count and not amount.article else ""
    plural = (amount.count or 1) > 1 and amount.unit not in _NO_PLURAL
    unit = amount.unit and amount.unit + ("es" if amount.unit[-1] in "hsx" else "s") * plural
    parts = (count, amount.size, f"{unit} of" if unit else "x" if count else "", name)
    return " ".join(filter(None, parts))[:200]


def _allergies(scene: Scene, helping: Helping) -> list[str]:
    """Outside the catalogue there is only the name to go by."""
    if not scene.profile.allergens:
        return []
    food = scene.catalogue.foods.get(helping.food.id)
    foods = [food] if food else foods_implied_by(f"{helping.said}, {helping.food.name}")
    if " free " in helping.said:  # it is counted as the ordinary kind, which it was not
        foods = foods_implied_by(helping.said)
    rules = (rule for one in foods for rule in objections(scene, one))
    return [
        rule
        for rule in rules
        if any(rule == f"your {spoken(a)} allergy" for a in scene.profile.allergens)
    ]
