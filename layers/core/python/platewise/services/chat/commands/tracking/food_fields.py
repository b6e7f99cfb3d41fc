"""Work out the fields of a log entry from what was said to be eaten."""

import datetime as dt
import re
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from platewise.domain.food.units import weight
from platewise.domain.model import Model
from platewise.domain.people.profile import SlotName
from platewise.domain.text import listed
from platewise.domain.tracking.agenda import meals_on
from platewise.domain.tracking.entries import Grams, Kcal, Name
from platewise.language.food.eaten import Item, read_item, read_share
from platewise.language.food.names import dishes_named, recipes_named
from platewise.language.values.measures import CALORIES
from platewise.services.chat.commands.meals.lookup import objections
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session

Fields = dict[str, Any]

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

    def of_a_meal(self, meal_id: str, slot: str, portion: float, share: float | None) -> Fields:
        size = share and share * portion
        return {"kind": "food", "meal_id": meal_id, "meal_slot": slot, "again": self.again,
                "portion_multiplier": size}  # fmt: skip

    def of_an_item(self, item: Eaten, remarks: list[str]) -> Fields | None:
        """None for a food that is not known."""
        session = self.session
        named = {"kind": "food", "meal_slot": item.slot, "name": _shown(item.name)}
        if item.food_id and item.grams:
            return named | {"food_id": item.food_id, "grams": item.grams}
        if item.kcal is not None:
            return named | item.model_dump(include={"kcal", "protein", "carbs", "fat"})
        found = read_item(item.name, session.catalogue, session.profile.units)
        dish = None if item.uncounted or found.ml else self._of_a_dish(item, found.known)
        if dish or found.ml:
            return dish or {"kind": "water", "ml": found.ml}
        if found.portion and not item.uncounted:
            remarks += _remarks(session, found)
            return named | {"food_id": found.portion.food.id, "grams": found.portion.grams}
        if found.known or item.uncounted or session.hidden:
            if item.uncounted and not session.hidden:
                remarks.append(_NOT_COUNTED)
            return named | {"kcal": 0, "partial": not found.known}
        return None

    def _of_a_dish(self, item: Eaten, is_a_food: bool) -> Fields | None:
        """A meal of that day's, or a recipe that is named in full. A plain food is neither."""
        session, date = self.session, self.date
        definite = bool(re.search(r"\b(?:the|my)\b", item.name))
        if is_a_food and (not definite or re.search(r"\d", item.name)):
            return None
        meals = {meal.id: meal for meal in meals_on(session.plan_on(date), date)}
        names = [
            (m.id, m.name) for m in meals.values() if not is_a_food or item.slot == m.meal_slot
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


def _remarks(scene: Scene, item: Item) -> list[str]:
    """What was taken for granted, and any allergy that the food can set off."""
    assert item.portion
    portion, remarks = item.portion, []
    if portion.assumed:
        grams = portion.eaten_grams
        amount = weight(grams, "us") if scene.profile.units == "us" else f"{grams:.0f} g"
        state = " cooked" if portion.cooked else ""
        remarks.append(f"I assumed {amount}{state} for the {portion.food.name}.")
    elif portion.cooked:
        remarks.append(f"I took the {portion.food.name} as cooked weight.")
    if allergies := [rule for rule in objections(scene, portion.food) if rule.endswith("allergy")]:
        remarks.append(
            f"Take care: that can set off {listed(allergies)}. "
            "With any swelling, wheeze or faintness, call emergency services."
        )
    return remarks
