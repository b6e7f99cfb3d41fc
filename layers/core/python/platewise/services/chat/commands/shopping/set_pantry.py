"""Record what there is at home, so that the list leaves it out."""

import re
from collections.abc import Collection
from typing import Self

from pydantic import Field

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.foods import Food
from platewise.domain.food.units import Units, held_amount, with_name
from platewise.domain.model import Model
from platewise.domain.text import listed, normalise
from platewise.domain.tracking.entries import Date, Name
from platewise.language.clause import Clause
from platewise.language.food.names import foods_in
from platewise.language.food.portions import food_named, in_digits, read_portion
from platewise.language.text.normaliser import N
from platewise.language.text.phrases import Phrase
from platewise.services.chat.change_parts import PantryEdited
from platewise.services.chat.command import MissingFieldError, PendingWrite, Result, Write
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.food.pantry import stored_pantry
from platewise.services.meals.stock import ticks_of
from platewise.services.shopping.pantry import Amount, list_stock, set_pantry

_PACKS = re.compile(
    rf"(?:({N}) )?(?:\w+ )?"
    r"(?:bag|pack|packet|box|jar|carton|bottle|loaf|loave|tub|block|sack)e?s? of "
)
_VAGUELY = re.compile(r"^(?:\w+ )?(?:plenty|lots?|loads|tons?|heaps|enough|stacks)(?: of)? ")
_ALL = Phrase(r"everything|(clear|empty|reset|wipe)( out)? (my |the )?(whole )?pantry")
_MOST_GRAMS = 100_000


class FoodAtHome(Model):
    food: Name = Field(description="Its id or its name")
    grams: float | None = Field(default=None, ge=0, le=_MOST_GRAMS, description="Or whole packs")
    packs: float = Field(default=1, gt=0, le=100)


class SetPantry(Write):
    name = "set_pantry"
    does = "update the pantry"
    topic = "diet"
    reads = Write.reads | {"denial", "person"}
    repeatable = False

    items: tuple[FoodAtHome, ...] = Field(default=(), max_length=40)
    add: bool = Field(default=False, description="To what is there")
    clear: bool = Field(default=False, description="Empty it")
    week_of: Date | None = Field(
        default=None, description="The week that it is for, if a later one"
    )

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        catalogue, gone = scene.catalogue, clause.tag == "none"
        known = list(foods_in(clause.said, catalogue))
        phrases = [one.text for one in clause.food_phrases] or known
        taken = [name for phrase in phrases for name in foods_in(phrase, catalogue)]
        clause.doubt(*(name for name in known if name not in taken))
        items = [_stock(phrase, catalogue) for phrase in phrases[:40]]
        return cls(
            items=[item.but(grams=0) for item in items] if gone else items,
            add=clause.tag == "add",
            clear=not items and _ALL.occurs(clause.said),
        )

    def prepare(self, session: Session) -> PendingWrite | Result:
        catalogue, pantry = session.catalogue, stored_pantry(session.ctx, session.user_id)
        shelved = list_stock(session.ctx, session.user_id).items
        held = {one.food_id: one.grams for one in shelved}
        if not (self.items or self.clear):
            raise MissingFieldError("items", "Which food, and how much of it do you have?")
        plan, notes = session.plan_on(session.first_planned_day), []
        amounts = dict.fromkeys(held, 0.0) if self.clear else {}
        for item in self.items:
            used = held if item.grams == 0 or plan is None else plan.foods
            if (food := _food(item.food, used, catalogue)) is None:
                notes.append(f"I don't know “{item.food[:60]}”, so I left it out.")
                continue
            grams = food.pack.grams * item.packs if item.grams is None else item.grams
            if self.add:
                grams += held.get(food.id, 0)
            amounts[food.id] = min(grams, _MOST_GRAMS)
            if item.grams is None and item.packs == 1:
                notes.append(f"I took the {food.label} as one {food.pack.unit}.")
        amounts = {key: grams for key, grams in amounts.items() if key in catalogue.foods}
        units = session.profile.units
        stock = listed(_said(catalogue.foods[key], grams, units) for key, grams in amounts.items())
        ticked = ticks_of(session.ctx, session.user_id, plan.id).grams if plan else {}
        if not self.add and any(grams and key in ticked for key, grams in amounts.items()):
            notes.append("I took that to include what you have ticked off this week.")
        same = (
            held.get(key, 0) == grams == pantry.grams.get(key, 0) for key, grams in amounts.items()
        )
        if any(not grams and key in ticked for key, grams in amounts.items()):
            notes.append("What you had ticked of it is back on the list.")
        elif all(same) and all(grams or key not in held for key, grams in amounts.items()):
            already = [f"Your pantry already has {stock}."] if stock else []
            return Result(" ".join([*already, *notes]) or "Your pantry is empty already.")

        def apply() -> Result:
            for key, grams in amounts.items():
                set_pantry(
                    session.ctx, session.user_id, key, Amount(grams=grams, week_of=self.week_of)
                )
                session.parts.append(
                    PantryEdited(
                        food_id=key,
                        before=pantry.grams.get(key, 0),
                        after=grams,
                        counts=pantry.counts_of(key),
                    )
                )
            done = f"Your pantry now has {stock}. The shopping list allows for that."
            return Result(" ".join([done, *notes]))

        return PendingWrite(f"note {stock} in your pantry", apply)


def _said(food: Food, grams: float, units: Units) -> str:
    if not grams:
        return f"no {food.label}"
    amount = held_amount(food, grams, units)
    in_pieces = food.count and amount.endswith(food.count)
    return with_name(amount, food) if in_pieces else f"{amount} of {food.label}"


def _stock(phrase: str, catalogue: Catalogue) -> FoodAtHome:
    phrase = in_digits(_VAGUELY.sub("", phrase))
    packs = _PACKS.match(phrase)
    rest = phrase[packs.end() :] if packs else phrase
    portion = read_portion(rest, catalogue, eaten=False)
    names = foods_in(rest, catalogue)
    name = names[0] if len(names) == 1 else portion.food.id if portion else rest[:200] or "food"
    if portion and not portion.assumed and not packs:
        return FoodAtHome(food=name, grams=portion.grams)
    return FoodAtHome(food=name, packs=float(packs[1] or 1) if packs else 1)


def _food(name: str, used: Collection[str], catalogue: Catalogue) -> Food | None:
    """A bare "rice" is the rice that the week's meals use."""
    food = catalogue.foods.get(name) or food_named(name, catalogue)
    kinds = [
        key for key in catalogue.terms.disliked(name) if key in used and name in key.split("_")
    ]
    named_in_full = food and (
        food.id in used or normalise(name) in map(normalise, (food.name, food.label))
    )
    return catalogue.foods[kinds[0]] if len(kinds) == 1 and not named_in_full else food
