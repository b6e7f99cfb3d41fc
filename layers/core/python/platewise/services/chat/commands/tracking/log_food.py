"""Logging what was eaten: foods, dishes, calories or planned meals."""

import datetime as dt
import re
from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from platewise.domain.food.recipes import nutrients_of
from platewise.domain.food.units import weight
from platewise.domain.model import Model
from platewise.domain.people.profile import SlotName
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.agenda import meals_on
from platewise.domain.tracking.entries import Grams, Kcal, LogRequest, Name
from platewise.language.classifier.scoring import REMARK
from platewise.language.clause import Clause
from platewise.language.food.eaten import Item, read_eaten, read_item, read_share
from platewise.language.food.names import dish_words, dishes_named, foods_in, recipes_named
from platewise.language.food.portions import in_digits
from platewise.language.text.phrases import Phrase
from platewise.language.text.short_replies import read_reply
from platewise.language.values.measures import CALORIES, read_calories
from platewise.services.chat.command import Command, MissingFieldError, PendingWrite, Result
from platewise.services.chat.commands.meals.lookup import objections
from platewise.services.chat.commands.talk.reply import Reply
from platewise.services.chat.commands.tracking.entries import (
    MOST_ITEMS,
    LogWrite,
    adding,
    day_reported,
    drafted,
)
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session

Fields = dict[str, Any]

_NOT_COUNTED = "I noted it without figures, so the day won't be counted as fully logged."
_ALL_MEALS = Phrase(r"everything|all|every meal|meals|whole day|(the|my|on|to) (meal )?plan")
_AS_PLANNED = Phrase(
    r"planned|(as per|from|on|off) (the |my )?(meal )?plan",
    r"(ate|had|finished) (the|my) (breakfast|lunch|dinner|snack) (and|plus)",
)
_TO_THE_LOG = Phrase(r"log|diary|tracker|day|had|ate|k?cal\w*|too|as well")
_WAS_EATEN = Phrase(
    r"had|ate|eaten|eating|having|done|did|finished|log\w*|stuck|followed|tick\w*|mark|check\w*|"
    r"managed|record|down|was|as planned|as per|polished|smashed|cleaned|[✅✓✔]"
)
_AGAIN = Phrase(r"again|another|seconds|second helping")
_DID_NOT_EAT = re.compile(r"\b(?:didnt|havent|never) (?:eat|have|had|eaten)")
_NOT_EATEN = re.compile(
    r"\b(?:instead of|rather than|in place of|without|no|not|skipped) "
    r"(?:(?!(?:i|and|but|had|just|so) )\w+ ?){1,4}"
)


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


_MERGED = Eaten(name="-")  # stands where an item was, once it is counted with another


class LogFood(LogWrite):
    name = "log_food"
    does = "log food"

    items: tuple[Eaten, ...] = Field(default=(), max_length=MOST_ITEMS)
    planned: tuple[SlotName, ...] = Field(default=(), max_length=6, description="Eaten as planned")
    all_planned: bool = False
    share: float | None = Field(default=None, gt=0, le=5, description="Of the planned portion")
    again: bool = Field(default=False, description="A second helping of a meal that is logged")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Command:
        when, said, catalogue = scene.when(clause, past=True), clause.said, scene.catalogue
        passed_over = [found.span() for found in _NOT_EATEN.finditer(said)]
        phrases = [
            one
            for one in clause.every_food_phrase
            if not any(start < one.start < end for start, end in passed_over)
        ]
        found, numbers = read_eaten(when, phrases, catalogue, scene.profile.units)
        items = [_as_argument(item) for item in found[:MOST_ITEMS]]
        command = cls(date=day_reported(clause, scene), items=items, again=_AGAIN.occurs(said))
        marked = {one.end for one in clause.food_phrases}
        clause.doubt(*(one.text for one in phrases if one.end not in marked))
        as_planned = _AS_PLANNED.occurs(_NOT_EATEN.sub("", said))
        if said.startswith("add ") and not (when.mentions or _TO_THE_LOG.occurs(said)):
            clause.unsure()  # it may be to the shopping list
        clause.doubt(*(item.name for item in found if _is_a_near_name(item, scene)))
        if not all(item.known for item in found):  # "a brew, milk one sugar": whose milk?
            clause.unsure_if(any(map(_is_a_large_guess, found)))
        if items and not (as_planned and (clause.tag == "planned" or when.slots)):
            clause.doubt(*numbers)
            whole = all(item.name.startswith("the ") for item in items) and len(items) == 1
            return command.but(share=read_share(said.replace(items[0].name, "")) if whole else None)
        if items or not _WAS_EATEN.occurs(said):  # "as planned but with more chicken"
            clause.unsure()
        if clause.tag != "planned" and not as_planned and not scene.focus.food:
            clause.unsure()
        if _DID_NOT_EAT.search(said) and len(when.slots) < 2:
            return Reply(kind="story")
        slots = when.slots or ((when.meal,) if when.meal and when.dates and "night" in said else ())
        eaten = {one.slot for one in when.mentions if one.slot and not _skipped(said[: one.start])}
        return command.but(
            planned=tuple(slot for slot in slots if slot in eaten or not when.slots),
            all_planned=not slots and _ALL_MEALS.occurs(said),
            share=read_share(said),
        )

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        if field == "items":
            other = self.read(answer, scene)
            if not isinstance(other, type(self)):
                return None
            return other.but(date=other.date or self.date) if other.items or other.planned else None
        kcal, verdict = read_calories(answer.said), answer.verdict
        unsure = verdict.command == REMARK and verdict.tag(REMARK) == "unsure"
        if kcal is None and not (unsure or read_reply(answer.text) == "skip"):
            return None
        if field == "planned":  # no such meal is planned
            items = (
                *self.items,
                Eaten(name=spoken(self.planned[0]), slot=self.planned[0], kcal=kcal),
            )
            return self.but(planned=self.planned[1:], items=items)
        places = [int(place) for place in field.split()]
        first = Eaten(
            name=listed(self.items[place].name for place in places)[:200],
            slot=self.items[places[0]].slot,
            kcal=kcal,
            uncounted=kcal is None,
        )
        # Those that are logged already keep their places, which are their ids.
        filled = dict.fromkeys(places[1:], _MERGED) | {places[0]: first}
        return self.but(items=tuple(filled.get(n, item) for n, item in enumerate(self.items)))

    def prepare(self, session: Session) -> PendingWrite | Result:
        date, items = self.date or session.today, self.items
        if not (items or self.planned or self.all_planned) and session.focus.food:
            items = tuple(Eaten(name=name) for name in session.focus.food.split(" and "))
        planned = self._planned(session, date, bool(items))
        requests: list[LogRequest | None] = [drafted(session, date, one) for one in planned]
        remarks, unknown = list[str](), list[int]()
        for place, item in enumerate(items):
            fields = self._fields(session, date, item, remarks) if item != _MERGED else None
            if fields and any(fields.get("meal_id", "") == one["meal_id"] for one in planned):
                fields = None
            elif fields is None and item != _MERGED:
                unknown.append(place)
            requests.append(drafted(session, date, fields) if fields else None)
        if not unknown:
            return adding(session, requests, *remarks)
        names = listed(f"“{items[place].name[:60]}”" for place in unknown)
        were = "was it" if len(unknown) == 1 else "were they in all"
        field = " ".join(map(str, unknown)) if self.items else "items"
        question = f"I don't know {names}: about how many calories {were}?"
        if not any(requests):
            raise MissingFieldError(field, question)
        known = adding(session, requests, *remarks)

        def apply() -> Result:
            raise MissingFieldError(field, question, known.apply())

        return replace(known, apply=apply)

    def _planned(self, session: Session, date: dt.date, has_items: bool) -> list[Fields]:
        slots, focus = self.planned, session.focus
        if not (slots or self.all_planned):
            if has_items:
                return []
            if not (focus.slot and focus.date == date):
                raise MissingFieldError("items", "What did you have, or which planned meal was it?")
            slots = (focus.slot,)
        meals = [
            m for m in meals_on(session.plan_on(date), date) if not slots or m.meal_slot in slots
        ]
        if not meals:
            missing = f"You have no {listed(map(spoken, slots), 'or') or 'meals'} planned"
            if not slots:
                raise MissingFieldError(
                    "items", f"{missing} for {session.day(date)}. What did you have?"
                )
            if not session.hidden:
                question = (
                    f"{missing} for {session.day(date)}: about how many calories did you have?"
                )
                raise MissingFieldError("planned", question)
            return [
                {"kind": "food", "meal_id": None, "meal_slot": slots[0], "kcal": 0, "partial": True}
            ]
        return [
            self._of_a_meal(meal.id, meal.meal_slot, meal.portion_multiplier, self.share)
            for meal in meals
        ]

    def _of_a_meal(self, meal_id: str, slot: str, portion: float, share: float | None) -> Fields:
        size = share and share * portion
        return {"kind": "food", "meal_id": meal_id, "meal_slot": slot, "again": self.again,
                "portion_multiplier": size}  # fmt: skip

    def _fields(
        self, session: Session, date: dt.date, item: Eaten, remarks: list[str]
    ) -> Fields | None:
        """None for a food that is not known."""
        named = {"kind": "food", "meal_slot": item.slot, "name": _shown(item.name)}
        if item.food_id and item.grams:
            return named | {"food_id": item.food_id, "grams": item.grams}
        if item.kcal is not None:
            return named | item.model_dump(include={"kcal", "protein", "carbs", "fat"})
        found = read_item(item.name, session.catalogue, session.profile.units)
        dish = (
            None
            if item.uncounted or found.ml
            else self._of_a_dish(session, date, item, found.known)
        )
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

    def _of_a_dish(
        self, session: Session, date: dt.date, item: Eaten, is_a_food: bool
    ) -> Fields | None:
        """A meal of that day's, or a recipe that is named in full. A plain food is neither."""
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
            return self._of_a_meal(meal.id, meal.meal_slot, meal.portion_multiplier, share)
        if (
            definite
            and not is_a_food
            and (dishes := recipes_named(item.name, session.catalogue, whole=True))
        ):
            return {"kind": "food", "recipe_id": dishes[0].id, "meal_slot": item.slot,
                    "portion_multiplier": share}  # fmt: skip
        return None


def _skipped(before: str) -> bool:
    return bool(re.search(r"\b(?:skipped|missed|no|not|except|but not) (?:the |my )?$", before))


def _is_a_near_name(item: Item, scene: Scene) -> bool:
    """A food that was found only by its spelling: "bitter" is one letter from "butter"."""
    if item.portion is None or foods_in(item.name, scene.catalogue):
        return False
    return not dish_words(item.name) & dish_words(" ".join(item.portion.food.names))


def _is_a_large_guess(item: Item) -> bool:
    portion = item.portion
    if not (portion and portion.assumed) or re.match(r"\d", in_digits(item.name)):
        return False
    return portion.food.liquid and nutrients_of([(portion.food, portion.grams)]).kcal > 60


def _as_argument(item: Item) -> Eaten:
    name = f"{item.ml:g} ml of water" if item.ml else item.name[:200] or item.slot or "food"
    return Eaten(name=name, slot=item.slot, kcal=item.kcal, **dict(item.macros))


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
