"""Log what was eaten: foods, dishes, calories or planned meals."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Self

from pydantic import Field

from platewise.domain.people.profile import SlotName
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.agenda import meals_on
from platewise.domain.tracking.entries import LogRequest
from platewise.language.classifier.scoring import REMARK
from platewise.language.clause import Clause, FoodPhrase
from platewise.language.food.diary import diary_phrases
from platewise.language.food.eaten import Item, read_eaten, read_item, read_share
from platewise.language.food.together import is_too_open, was_halved
from platewise.language.person.members import people_in
from platewise.language.text.phrases import Phrase
from platewise.language.text.short_replies import read_reply
from platewise.language.values.measures import CALORIES, read_calories
from platewise.services.chat.command import Command, MissingFieldError, PendingWrite, Result
from platewise.services.chat.commands.talk.reply import Reply
from platewise.services.chat.commands.tracking.entries import (
    MOST_ITEMS,
    LogWrite,
    adding,
    day_reported,
    drafted,
)
from platewise.services.chat.commands.tracking.food_fields import Eaten, Fields, FoodFields
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session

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
_WEIGHING_UP = Phrase(r"which (1|is)|better|healthier|versus|vs")
_AGAIN = Phrase(r"again|another|seconds|second helping")
_DID_NOT_EAT = re.compile(r"\b(?:didnt|havent|never) (?:eat|have|had|eaten)")
_NOT_EATEN = re.compile(
    r"\b(?:instead of|rather than|in place of|without|no|not|skipped|didnt (?:eat|have|touch)) "
    r"(?:(?!(?:i|and|but|had|just|so) )\w+ ?){1,4}"
)
_NOT_THEIRS = re.compile(r"\b(?:we|i) (?:hit|went to|stopped (?:at|by)) [^,.]{1,25}(?= [,.] i )")
_ON_AN_EARLIER = re.compile(r"\b(?:was|were|had|put) \w.* (?:on|in) the $")
_MERGED = Eaten(name="-")  # stands where an item was, once it is counted with another


class LogFood(LogWrite):
    name = "log_food"
    does = "log food"
    hint = "Use `planned` for a planned meal, and `items` for anything else."
    not_for_a_model = ("items.foodId", "items.grams", "items.uncounted")

    items: tuple[Eaten, ...] = Field(default=(), max_length=MOST_ITEMS)
    planned: tuple[SlotName, ...] = Field(default=(), max_length=6, description="Eaten as planned")
    all_planned: bool = False
    share: float | None = Field(default=None, gt=0, le=5, description="Of the planned portion")
    again: bool = Field(default=False, description="A second helping of a meal that is logged")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Command:
        when, said, larder = scene.when(clause, past=True), clause.said, scene.larder
        passed_over = [one.span() for p in (_NOT_EATEN, _NOT_THEIRS) for one in p.finditer(said)]
        passed_over += _eaten_by_others(said, scene)
        phrases = [
            _before_what_is_held(one)
            for one in diary_phrases(clause, larder)
            if not any(start < one.start < end for start, end in passed_over)
            # In "there was cheese on the sandwich", the sandwich is logged already.
            if not (scene.memory.entry_ids and _ON_AN_EARLIER.search(said[: one.start + 4]))
        ]
        found, numbers = read_eaten(when, phrases, larder, scene.profile.units)
        halved = was_halved(said)
        items = [_as_argument(item, halved) for item in found[:MOST_ITEMS]]
        command = cls(date=day_reported(clause, scene), items=items, again=_AGAIN.occurs(said))
        marked = [range(one.start, one.end) for one in clause.food_phrases]
        unmarked = (
            p for p in phrases if not any(p.start < m.stop and m.start < p.end for m in marked)
        )
        clause.unsure_if(any(not _is_an_item(one, said) for one in unmarked))
        as_planned = _AS_PLANNED.occurs(_NOT_EATEN.sub("", said))
        if said.startswith("add ") and not (when.mentions or _TO_THE_LOG.occurs(said)):
            clause.unsure()  # it may be to the shopping list
        clause.unsure_if(_WEIGHING_UP.occurs(said))
        clause.unsure_if(is_too_open([one for item in found for one in item.helpings], said))
        if items and not (as_planned and (clause.tag == "planned" or when.slots)):
            clause.doubt(*numbers)
            whole = all(item.name.startswith("the ") for item in items) and len(items) == 1
            return command.but(share=read_share(said.replace(items[0].name, "")) if whole else None)
        if items or not _WAS_EATEN.occurs(said):  # "as planned but with more chicken"
            clause.unsure()
        if clause.tag != "planned" and not as_planned and not scene.focus.food:
            clause.unsure()
        if _DID_NOT_EAT.search(said) and len(when.slots) < 2 and not items:
            return Reply(kind="story")
        slots = when.slots or ((when.meal,) if when.meal and when.dates and "night" in said else ())
        eaten = {one.slot for one in when.mentions if one.slot and not _skipped(said[: one.start])}
        if slots and not eaten and _ALL_MEALS.occurs(said):  # "everything but the snack"
            clause.unsure()
            return command.but(planned=tuple(s for s in scene.profile.meal_slots if s not in slots))
        return command.but(
            planned=tuple(slot for slot in slots if slot in eaten or not when.slots),
            all_planned=not slots and _ALL_MEALS.occurs(said),
            share=read_share(said),
        )

    def gap(self, scene: Scene) -> str | None:
        read = (
            (i.name, read_item(i.name, scene.larder, scene.profile.units))
            for i in self.items
            if i.kcal is None
        )
        unknown = [
            name[:60]
            for name, found in read
            if not (found.ml or (found.helpings and all(one.sure for one in found.helpings)))
        ]
        return (
            f"Not in the food table: {listed(unknown)}. Give each as plain foods with weights, "
            "such as 150 g cooked rice."
            if unknown
            else None
        )

    def from_a_model(self, typed: Collection[float]) -> Self:
        def own(item: Eaten) -> Eaten:
            figures = item.model_dump(include={"kcal", "protein", "carbs", "fat"})
            said = re.findall(r"(\d+) ?k?cal", item.name)
            name = item.name if {*map(float, said)} <= {*typed} else CALORIES.sub("", item.name)
            kept = {key: value if value in typed else None for key, value in figures.items()}
            return item.but(name=name, **kept)

        return self.but(items=tuple(map(own, self.items)))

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
        lookup = FoodFields(session, date, self.share, self.again)
        planned = self._planned(lookup, bool(items))
        requests: list[LogRequest | None] = [drafted(session, date, one) for one in planned]
        unknown = []
        for place, item in enumerate(items):
            found = lookup.of_an_item(item) if item != _MERGED else []
            unknown += [place] * (found is None)
            ids = {one["meal_id"] for one in planned}
            found = [fields for fields in found or () if fields.get("meal_id", "") not in ids]
            requests += [drafted(session, date, fields) for fields in found] or [None]
        remarks, caution = lookup.remarks, lookup.caution
        if not unknown:
            return adding(session, requests, *remarks, caution=caution)
        names = listed(f"“{items[place].name[:60]}”" for place in unknown)
        were = "was it" if len(unknown) == 1 else "were they in all"
        field = " ".join(map(str, unknown)) if self.items else "items"
        question = f"I don't know {names}: about how many calories {were}?"
        if not any(requests):
            raise MissingFieldError(field, question)
        known = adding(session, requests, *remarks, caution=caution)

        def apply() -> Result:
            raise MissingFieldError(field, question, known.apply())

        return replace(known, apply=apply)

    def _planned(self, lookup: FoodFields, has_items: bool) -> list[Fields]:
        session, date = lookup.session, lookup.date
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
            lookup.of_a_meal(meal.id, meal.meal_slot, meal.portion_multiplier, self.share)
            for meal in meals
        ]


def _eaten_by_others(said: str, scene: Scene) -> list[tuple[int, int]]:
    """Where a message gives the speaker's food, what "Mason had" is not theirs."""
    people = people_in(said, scene.profile.household) if re.search(r"\bi (?:had|ate)", said) else []
    eating = re.compile(r" (?:had|ate|got) (?:(?!\bi\b)[^,.])+")
    alone = (one for one in people if not re.search(r"\b(?:me|i) and $", said[: one.start]))
    same = re.search(r"\bi (?:had|ate) (?:\w+ )?(?:the same|some|it|that|half|too|a bit)\b", said)
    return [] if same else [found.span() for one in alone if (found := eating.match(said, one.end))]


def _before_what_is_held(phrase: FoodPhrase) -> FoodPhrase:
    """ "Double chicken no cheese" has no cheese in it. "Coke no sugar" is one name."""
    kept = re.sub(r" no (?!sugar|added|fat|salt)\w.*", "", phrase.text)
    return FoodPhrase(kept, phrase.start, phrase.end)


def _skipped(before: str) -> bool:
    return bool(
        re.search(r"\b(?:skipped|missed|no|not|except|but|bar|apart from) (?:the |my )?$", before)
    )


def _is_an_item(phrase: FoodPhrase, said: str) -> bool:
    """Whether it stands by itself in a list, and so needs no word from the classifier."""
    opens = re.search(r"(?:^|(?:,|and|with|had|ate) )$", said[: phrase.start])
    return bool(opens and re.match(r"$| (?:[,.]|and|with|for)(?!\S)", said[phrase.end :]))


def _as_argument(item: Item, halved: bool) -> Eaten:
    if halved and item.helpings and not any(one.food.drink for one in item.helpings):
        item = replace(item, name=f"half {item.name}")
    name = f"{item.ml:g} ml of water" if item.ml else item.name[:200] or item.slot or "food"
    return Eaten(name=name, slot=item.slot, kcal=item.kcal, **dict(item.macros))
