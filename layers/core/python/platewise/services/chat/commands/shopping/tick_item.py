"""Tick shopping off, or put it back."""

from typing import Self

from pydantic import Field

from platewise.domain.coaching import Focus
from platewise.domain.meals.shopping import OwnLine, ShoppingItem
from platewise.domain.text import listed
from platewise.domain.tracking.entries import Date, Name
from platewise.language.clause import Clause
from platewise.language.food.list_lines import read_lines
from platewise.language.food.names import foods_in
from platewise.language.text.phrases import Phrase
from platewise.services.chat.change_parts import LinesEdited, TicksEdited
from platewise.services.chat.command import MissingFieldError, PendingWrite, Result, Write
from platewise.services.chat.commands.shopping.items import (
    list_meant,
    matching,
    names_in,
    week_named,
    which_list,
)
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.meals.stock import ticks_of
from platewise.services.shopping.lists import set_lines, set_ticks

_EVERYTHING = Phrase(r"everything|all|whole|entire|the lot|the rest|shop|shopping|groceries")
_BUT = Phrase(r"except|apart from|other than|besides|but( not| the)?|bar|minus")


class TickItem(Write):
    name = "tick_item"
    does = "tick off shopping"
    topic = "diet"

    items: tuple[Name, ...] = Field(default=(), max_length=40)
    everything: bool = Field(default=False, description="All but `items`")
    checked: bool = True
    week_of: Date | None = None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        before, *after = _BUT.pattern.split(clause.said, maxsplit=1)
        named_first = foods_in(before, scene.catalogue)
        everything = _EVERYTHING.occurs(before) and not named_first
        excepted = list(foods_in(after[0], scene.catalogue)) if after else []
        if everything:
            items = excepted
        else:
            items = _in_full(names_in(clause, scene.catalogue), clause)
            clause.doubt(*excepted)
        week = week_named(clause, scene)
        return cls(items=items, everything=everything, checked=clause.tag != "untick", week_of=week)

    def prepare(self, session: Session) -> PendingWrite | Result:
        if not (self.items or self.everything):
            raise MissingFieldError("items", "Which item on the list do you mean?")
        found, notes = list_meant(session, self.week_of, adding=self.everything), []
        items: list[ShoppingItem] = []
        for name in self.items:
            matches = matching(name, found.items, session.catalogue)
            if len(matches) == 1 or self.everything:
                items += matches
            elif matches:
                notes.append(f"Your list has {listed(i.name for i in matches)}: tell me which.")
            else:
                notes.append(f"Your list{which_list(found, session)} has no {name}.")
        what = listed(item.name for item in items)
        if self.everything:
            items = [item for item in found.items if item not in items]
            what = f"everything but {what}" if what else "everything"
        if not items:
            return Result(" ".join(notes))
        where = which_list(found, session)

        def apply() -> Result:
            ctx, user_id, plan_id = session.ctx, session.user_id, found.plan_id
            ticks = ticks_of(ctx, user_id, plan_id)
            packs = {
                i.id: max(i.packs * i.pack_grams, ticks.grams.get(i.id, 0))
                for i in items
                if not i.own
            }
            after = {food: grams if self.checked else None for food, grams in packs.items()}
            before = {food: ticks.grams.get(food) for food in after}
            if before != after or any(i.checked != self.checked for i in items if not i.own):
                set_ticks(ctx, user_id, plan_id, after)
                session.parts.append(TicksEdited(plan_id=plan_id, before=before, after=after))
            own = {i.id: OwnLine.of(i) for i in items if i.own}
            if (lines := {key: one.but(checked=self.checked) for key, one in own.items()}) != own:
                set_lines(ctx, user_id, plan_id, lines)
                session.parts.append(LinesEdited(plan_id=plan_id, before=own, after=lines))
            done = (
                f"Ticked off {what}{where}."
                if self.checked
                else f"Put {what} back on the list{where}."
            )
            focus = Focus(date=max(found.week_start_date, session.today))
            return Result(" ".join([done, *notes]), focus)

        return PendingWrite(
            f"tick off {what}{where}" if self.checked else f"put {what} back on the list{where}",
            apply,
            "You have two lists."
            if self.everything and not self.week_of and session.coming_plans[1:]
            else None,
        )


def _in_full(names: list[str], clause: Clause) -> list[str]:
    """The food table knows "roll", but the line may be "kitchen roll"."""
    lines = [name for name, _ in read_lines(clause.text).lines]
    short = [line for line in lines if len(line.split()) == 2]
    return [next((s for s in short if s.lower().endswith(f" {n}")), n) for n in names] or lines
