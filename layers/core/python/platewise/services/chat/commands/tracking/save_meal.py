"""Save what was logged as a meal to log again."""

import re
from typing import Self

from pydantic import Field

from platewise.domain.people.profile import SlotName, Word
from platewise.domain.text import listed
from platewise.language.clause import Clause
from platewise.services.chat.change_parts import MealSaved
from platewise.services.chat.command import MissingFieldError, PendingWrite, Result
from platewise.services.chat.commands.tracking.entries import LogWrite, day_reported, recent
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.tracking.meal_saving import meal_of
from platewise.services.tracking.saved_meals import replace_saved_meal, saved_meals_of

_NAMED = re.compile(
    r"(?i).*\b(?:call(?:ed)?(?: it| that| this)?|name[d:]?(?: it| that)?|under|as)\s+"
    r"(?:(?:my|a|the)\s+)?[\"“']?(.+?)[\"”']?(?:[,.!?]|\s(?:so|for|please|pls)\b|$)"
)
_NO_NAME = re.compile(r"(?i)(?:saved |favou?rite |new )?(?:meal|favou?rite|preset|template|one)s?")


class SaveMeal(LogWrite):
    name = "save_meal"
    does = "save what you logged as a meal"
    required = ("title",)

    title: Word | None = None
    slot: SlotName | None = Field(default=None, description="By default, what was just logged")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        named = _NAMED.match(clause.text)
        title = named[1][:80] if named and not _NO_NAME.fullmatch(named[1]) else None
        before = clause.text[: named.start(1)] if named else clause.text
        slot = scene.when(clause, past=True).slots[:1]
        said = slot and slot[0] in before.lower()
        return cls(title=title, slot=slot[0] if said else None, date=day_reported(clause, scene))

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        named = _NAMED.match(answer.text)
        is_a_name = len(answer.verdict.words) <= 5 and not answer.utterance.asks
        return self.but(title=(named[1] if named else answer.text)[:80]) if is_a_name else None

    def prepare(self, session: Session) -> PendingWrite | Result:
        last, of_the_day = recent(session, self.date or session.today)
        entries = [e for e in of_the_day if e.meal_slot == self.slot] if self.slot else []
        if not (entries := [entry for entry in entries or last if entry.kind == "food"]):
            return Result("Log the meal first, and then ask me to save it.")
        if not (title := (self.title or "").strip()):
            raise MissingFieldError("title", "What shall I call it?")
        ctx, user_id = session.ctx, session.user_id
        meal = meal_of(session.key(0), title, entries[:20])
        held = saved_meals_of(ctx, user_id).values()
        old = next((m for m in held if m.name.casefold() == title.casefold() and m != meal), None)
        what = f"{listed(item.name for item in meal.items)} as “{title}”"

        def apply() -> Result:
            replace_saved_meal(ctx, user_id, None, meal)
            session.parts.append(MealSaved(before=old, after=meal))
            return Result(f"Saved {what}. Say “I had {title}” to log it again.")

        return PendingWrite(f"save {what}", apply, "You have a meal of that name." if old else None)
