"""What there is to buy, and what it costs."""

from itertools import groupby
from typing import Self

from pydantic import Field

from platewise.domain.coaching import Focus
from platewise.domain.food.units import money
from platewise.domain.meals.shopping import ShoppingItem
from platewise.domain.text import normalise
from platewise.domain.tracking.entries import Date, Name
from platewise.formats.shopping import costs_text
from platewise.language.clause import Clause
from platewise.services.chat.command import Query, Result
from platewise.services.chat.commands.shopping.items import (
    list_meant,
    matching,
    names_in,
    which_list,
)
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital


class GetShoppingList(Query):
    name = "get_shopping_list"
    does = "look up the shopping list"
    topic = "diet"

    week_of: Date | None = None
    items: tuple[Name, ...] = Field(default=(), max_length=40, description="Only these")
    only_cost: bool = False

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        when, costs = scene.when(clause), clause.tag == "cost"
        return cls(
            week_of=scene.date_in(when) if when.period else None,
            items=[] if costs else names_in(clause, scene.catalogue),
            only_cost=costs,
        )

    def answer(self, session: Session) -> Result:
        found = list_meant(session, self.week_of)
        focus = Focus(date=max(found.week_start_date, session.today))
        total = f"The shopping comes to about {costs_text(found)} {found.price_note}"
        if self.items:
            lines = []
            for name in self.items:
                lines += [
                    f"{capital(i.name)}{which_list(found, session)}: {_state(i)}."
                    for i in matching(name, found.items, session.catalogue)
                ] or [f"Your list has no {name}."]
            return Result("\n".join(lines), focus)
        if self.only_cost:
            budget = session.profile.weekly_budget
            limit = f" Your budget is {money(budget, found.currency)}." if budget else ""
            return Result(total + limit, focus)
        needed = [
            i for i in found.items if (i.buy_grams or i.own) and (not i.checked or i.still_to_buy)
        ]
        lines = [
            f"- {capital(aisle)}: " + "; ".join(map(_to_buy, group))
            for aisle, group in groupby((i for i in needed if not i.staple), lambda i: i.aisle)
        ]
        head = f"To buy for the week from {found.week_start_date:%A %-d %B}:"
        lines = [head, *lines] if lines else ["Everything on your list is ticked off."]
        if staples := [item.name for item in needed if item.staple and not item.in_cupboard]:
            lines.append(f"Check that you have: {', '.join(staples)}.")
        return Result("\n".join([*lines, total]), focus, ())


def _state(item: ShoppingItem) -> str:
    if item.still_to_buy:
        return f"{item.still_to_buy} still to buy, beyond what is ticked off"
    parts = item.display, "already ticked off" * item.checked
    return ", ".join(filter(None, parts)) or "on the list"


def _to_buy(item: ShoppingItem) -> str:
    amount = item.still_to_buy or item.display
    return (
        amount
        if normalise(item.name) in normalise(amount)
        else f"{item.name}, {amount}".strip(", ")
    )
