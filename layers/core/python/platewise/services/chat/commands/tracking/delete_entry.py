"""Delete log entries."""

from typing import Self

from pydantic import Field

from platewise.domain.people.profile import SlotName
from platewise.domain.text import listed
from platewise.domain.tracking.entries import Entry, EntryKind, Name
from platewise.language.clause import Clause
from platewise.language.food.names import dish_words, foods_in
from platewise.language.text.phrases import Phrase
from platewise.language.values.lifts import as_planned, find_exercise
from platewise.services.chat.change_parts import EntryEdited
from platewise.services.chat.command import PendingWrite, Result
from platewise.services.chat.commands.tracking.entries import (
    LogWrite,
    as_stored,
    day_reported,
    entries_meant,
    kind_named,
    recent,
)
from platewise.services.chat.commands.tracking.standing import what_is_left
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import described
from platewise.services.tracking import log

_ALL = Phrase(
    r"everything|all( of)? (my|the|today|yesterday|entries)|whole (day|log)|(today|yesterday) log"
)
_THE_LATEST = Phrase(r"last|latest|entry|duplicate|twice|double")


class DeleteEntry(LogWrite):
    name = "delete_entry"
    does = "delete a log entry"
    reads = LogWrite.reads | {"denial", "negation", "person", "second_thought"}
    repeatable = False

    entries: tuple[Name, ...] = Field(default=(), max_length=10, description="Words for each")
    kind: EntryKind | None = None
    slot: SlotName | None = None
    whole_day: bool = False
    only_latest: bool = Field(default=False, description="Else all that the last message logged")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        said, kind = clause.said, kind_named(clause.said)
        foods = [one.text for one in clause.food_phrases if dish_words(one.text)]
        names = [said] if kind == "workout" else foods or list(foods_in(said, scene.catalogue))
        return cls(
            entries=[name[:200] for name in names[:10]],
            kind=kind,
            date=day_reported(clause, scene),
            slot=scene.when(clause).slot,
            whole_day=_ALL.occurs(said),
            only_latest=_THE_LATEST.occurs(said),
        )

    def prepare(self, session: Session) -> PendingWrite | Result:
        meant, caution = self._meant(session)
        if not meant and self.date and self.entries:  # "delete the beer, that was Monday"
            meant, caution = self.but(date=None)._meant(session)[0], "It isn't logged on that day."
        if not meant:
            return Result("I found no such entry, so nothing is deleted. Which day and food?")
        if one_lift := self._without_a_lift(meant, session):
            return one_lift
        date = meant[-1].date
        entries = listed(described(entry, session.profile) for entry in meant)
        what = f"{entries} from {session.day(date)}"

        def apply() -> Result:
            for entry in meant:
                log.delete_entry(session.ctx, session.user_id, entry.id)
                session.parts.append(EntryEdited(before=entry))
            left = what_is_left(session, date) if any(e.kind == "food" for e in meant) else ""
            return Result(f"Deleted {what}. {left}".strip(), offers=())

        return PendingWrite(f"delete {what}", apply, caution)

    def _without_a_lift(self, meant: list[Entry], session: Session) -> PendingWrite | Result | None:
        """Where one exercise is named, the entry's others stay."""
        done = meant[-1].exercises or ()
        ids = [one.id for one in done]
        named = as_planned(find_exercise(" ".join(self.entries), ids), ids)
        if len(meant) > 1 or not (named and done) or ids == [named]:
            return None
        if named not in ids:
            return Result("No sets of that are logged, so nothing is deleted.")
        entry, rest = meant[-1], [one.model_dump() for one in done if one.id != named]
        going = entry.but(
            name=None, minutes=None, exercises=[one for one in done if one.id == named]
        )
        what = f"{described(going, session.profile)} from {session.day(entry.date)}"

        def apply() -> Result:
            left = log.correct_entry(session.ctx, session.user_id, entry.id, {"exercises": rest})
            session.parts.append(EntryEdited(before=entry, after=as_stored(left)))
            return Result(f"Deleted {what}.", offers=())

        return PendingWrite(f"delete {what}", apply)

    def _meant(self, session: Session) -> tuple[list[Entry], str | None]:
        last, lately = recent(session, self.date)
        last = [entry for entry in last if self.date in (None, entry.date)]
        if self.whole_day and not self.entries:
            day = [entry for entry in lately if entry.date == (self.date or session.today)]
            narrowed = [
                e for e in day if self.kind in (None, e.kind) and self.slot in (None, e.meal_slot)
            ]
            return narrowed, "That is several entries." if len(narrowed) > 3 else None
        if not (self.entries or self.kind or self.slot):
            if last:
                return last[-1:] if self.only_latest else last, None
            return lately[-1:] if self.only_latest else [], None
        meant: list[Entry] = []
        for words in self.entries or [""]:
            slot = None if words else self.slot
            meant += entries_meant(last, words, self.kind, slot) or entries_meant(
                lately, words, self.kind, slot
            )
        return list({e.id: e for e in meant if e.date == meant[-1].date}.values()), None
