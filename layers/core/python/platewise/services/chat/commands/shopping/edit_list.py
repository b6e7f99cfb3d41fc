"""Add lines of one's own to the shopping list, or take them off."""

from typing import Annotated, Self

from pydantic import Field

from platewise.domain.coaching import Focus
from platewise.domain.meals.shopping import OwnLine
from platewise.domain.text import listed
from platewise.domain.tracking.entries import Date, Name
from platewise.language.clause import Clause
from platewise.language.food.list_lines import read_lines
from platewise.language.text.phrases import Phrase
from platewise.services.chat.change_parts import LinesEdited
from platewise.services.chat.command import Command, MissingFieldError, PendingWrite, Result, Write
from platewise.services.chat.commands.people.update_profile import UpdateProfile
from platewise.services.chat.commands.shopping.items import (
    list_meant,
    matching,
    names_in,
    week_named,
)
from platewise.services.chat.commands.shopping.set_pantry import FoodAtHome, SetPantry
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.shopping.lists import OWN, NewLine, set_lines

_NOT_NEEDED = Phrase(r"(dont|do not|wont|no longer|no) (need|want)")


class EditList(Write):
    name = "edit_list"
    does = "add your own lines to the shopping list, or take them off"
    topic = "diet"
    reads = Write.reads | {"person", "negation", "denial"}

    add: tuple[NewLine, ...] = Field(default=(), max_length=20)
    remove: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    week_of: Date | None = None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Command | None:
        if clause.tag == "remove" and "allerg" in clause.said:  # another list altogether
            return UpdateProfile.read(clause, scene)
        found, week = read_lines(clause.text), week_named(clause, scene)
        clause.unsure_if(not found.plain)
        if clause.tag == "remove" or _NOT_NEEDED.occurs(clause.said):
            return cls(
                remove=(found.plain and [name for name, _ in found.lines])
                or names_in(clause, scene.catalogue)[:20],
                week_of=week,
            )
        return cls(
            add=[NewLine(name=name, amount=amount) for name, amount in found.lines], week_of=week
        )

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        lines = [
            NewLine(name=name, amount=amount) for name, amount in read_lines(answer.text).lines
        ]
        return self.but(add=tuple(lines)) if lines else None

    def prepare(self, session: Session) -> PendingWrite | Result:
        if not (self.add or self.remove):
            raise MissingFieldError("add", "What shall I put on the list?")
        found = list_meant(session, self.week_of, adding=not self.remove)
        named = [
            item for name in self.remove for item in matching(name, found.items, session.catalogue)
        ]
        going = [item for item in named if item.own]
        if self.remove and not (going or self.add):
            if not named:
                return Result(f"Your list has no {listed(self.remove, 'or')}.")
            stock = (FoodAtHome(food=item.id, grams=item.grams) for item in named)
            instead = SetPantry(items=tuple(stock), week_of=found.week_start_date).prepare(session)
            needed = listed(item.name for item in named)
            why = f"A meal needs {needed}, so it leaves the list only if you have it."
            return (
                instead
                if isinstance(instead, Result)
                else PendingWrite(instead.preview, instead.apply, why)
            )
        added = {OWN + session.key(number): new.line for number, new in enumerate(self.add)}
        before: dict[str, OwnLine | None] = dict.fromkeys(added)
        before |= {item.id: OwnLine.of(item) for item in going}
        after = {**dict.fromkeys(before), **added}
        new = listed(" ".join(filter(None, (line.amount, line.name))) for line in added.values())
        old = listed(item.name for item in going)
        week = f"the list for the week from {found.week_start_date:%-d %B}"

        def apply() -> Result:
            set_lines(session.ctx, session.user_id, found.plan_id, after)
            session.parts.append(LinesEdited(plan_id=found.plan_id, before=before, after=after))
            done = [f"Added {new} to {week}."] * bool(new) + [f"Took {old} off the list."] * bool(
                old
            )
            return Result(" ".join(done), Focus(date=max(found.week_start_date, session.today)))

        doing = [f"add {new} to {week}"] * bool(new) + [f"take {old} off the list"] * bool(old)
        return PendingWrite(listed(doing), apply)
