"""Log the same as before."""

from typing import Any, Self

from pydantic import Field

from platewise.domain.people.profile import SlotName
from platewise.domain.text import spoken
from platewise.domain.tracking.entries import Date, Entry, EntryKind, LogRequest
from platewise.language.clause import Clause
from platewise.services.chat.command import PendingWrite, Result
from platewise.services.chat.commands.tracking.entries import (
    MOST_ITEMS,
    LogWrite,
    adding,
    drafted,
    kind_named,
    recent,
)
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session


class RepeatLog(LogWrite):
    name = "repeat_log"
    does = "log the same as before"
    reads = frozenset({"date", "food"})

    source_date: Date | None = Field(default=None, description="By default, what was just logged")
    source_slot: SlotName | None = None
    slot: SlotName | None = None
    kind: EntryKind | None = None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        when = scene.when(clause, past=True)
        return cls(
            source_date=next((date for date in when.dates if date != scene.today), None),
            source_slot=when.slots[-1] if when.slots else None,
            slot=when.slot,
            kind=kind_named(clause.said),
        )

    def prepare(self, session: Session) -> PendingWrite | Result:
        last, lately = recent(session, self.source_date)
        if self.source_date:
            kind, only = self.kind or "food", self.source_slot
            entries = [e for e in lately if e.kind == kind and only in (None, e.meal_slot)]
            day = session.day(self.source_date)
            missing = f"You have no {spoken(only or kind)} logged for {day} to copy."
        else:
            entries = [entry for entry in last if self.kind in (None, entry.kind)]
            entries = entries or [entry for entry in lately if entry.kind == self.kind][-1:]
            missing = "I have nothing just logged to repeat."
        if not entries:
            return Result(missing)
        copies = (drafted(session, self.date, self._copy(entry)) for entry in entries[:MOST_ITEMS])
        return adding(session, list(copies))

    def _copy(self, entry: Entry) -> dict[str, Any]:
        fields = entry.model_dump(include=set(LogRequest.model_fields), by_alias=False)
        if entry.kind == "food" and entry.source != "kcal":
            # By its figures, which stay true even if the plan that it came from has changed.
            kept = ("food_id", "grams") if entry.food_id else ("kcal", "protein", "carbs", "fat")
            fields = {name: fields[name] for name in ("kind", "name", "meal_slot", *kept)}
        return fields | ({"meal_slot": self.slot} if self.slot and entry.kind == "food" else {})
