"""Take back what a reply wrote."""

import datetime as dt
from contextlib import suppress
from typing import Self

from pydantic import Field

from platewise.domain.errors import NotFoundError
from platewise.domain.people.profile import Profile
from platewise.domain.tracking.entries import Name
from platewise.domain.validation import validated
from platewise.language.clause import Clause
from platewise.language.food.names import dish_words
from platewise.services.chat.cautions import loosening
from platewise.services.chat.change_parts import PlanEdited, ProfileEdited
from platewise.services.chat.changes import ChatChange, change_with_id, standing_parts, take_back
from platewise.services.chat.command import PendingWrite, Result, Write
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.meals.versions import history_of
from platewise.services.people.profiles import person_of

_FRESH = dt.timedelta(hours=1)
_NO_CLUE = frozenset({"undo", "change", "last", "back", "from", "now", "set", "put", "you", "was"})
_SUBJECTS = {"swap": "replace", "logged": "log", "entry": "log", "plan": "week"}


class Undo(Write):
    name = "undo"
    does = "undo a change"
    topic = None
    reads = Write.reads | {"denial", "negation", "person", "second_thought"}

    change_id: Name | None = Field(default=None, description="By default, the latest from chat")
    about: Name | None = Field(default=None, description="Words for an earlier change")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        return cls(about=clause.said[:200] if dish_words(clause.said) - _NO_CLUE else None)

    def prepare(self, session: Session) -> PendingWrite | Result:
        ctx, user_id = session.ctx, session.user_id
        change, caution = self._meant(session)
        if change is None:
            return Result("There is nothing to undo.")
        if not (parts := standing_parts(ctx, user_id, change)):
            _forget(session, change)
            return Result(f"There is nothing left to undo of “{change.summary}”.")
        earlier = session.profile.model_dump(mode="json", by_alias=False)
        for part in parts:
            earlier |= part.before if isinstance(part, ProfileEdited) else {}

        def apply() -> Result:
            take_back(ctx, user_id, change, parts)
            _forget(session, change)
            session.person = person_of(ctx, user_id).value
            return Result(f"Undone: “{change.summary}”.", offers=())

        caution = loosening(session.profile, validated(Profile, earlier)) or caution
        return PendingWrite(f"undo “{change.summary}”", apply, caution)

    def _meant(self, session: Session) -> tuple[ChatChange | None, str | None]:
        """The change, and why to ask if it may not be the one that the person has in mind."""
        if self.change_id:
            return change_with_id(session.ctx, session.user_id, self.change_id), None
        changes = []
        for change_id in reversed(session.memory.change_ids[-10 if self.about else -1 :]):
            with suppress(NotFoundError):
                changes.append(change_with_id(session.ctx, session.user_id, change_id))
        if not changes:
            return _latest_edit(
                session
            ), "I've changed nothing in this chat, but your plan was edited."
        clues = {_SUBJECTS.get(word, word) for word in dish_words(self.about or "")} - _NO_CLUE
        change = max(changes, key=lambda one: len(clues & dish_words(one.summary)))
        if session.memory.changed_nothing and not clues & dish_words(change.summary):
            return change, "Your last request changed nothing."
        if clues & {"replace", "week"} and change.summary.startswith("log "):
            return change, "My last change was to your log."
        old = change is not changes[0] or session.now - change.at > _FRESH
        return change, "That was a while ago." if old else None


def _forget(session: Session, change: ChatChange) -> None:
    others = tuple(one for one in session.memory.change_ids if one != change.id)
    session.memory = session.memory.but(change_ids=others)


def _latest_edit(session: Session) -> ChatChange | None:
    """An edit that was made on the Week page, or through the API."""
    plan = session.plan_on(session.first_planned_day)
    versions = history_of(session.ctx, session.user_id, plan.id).versions if plan else ()
    if not (plan and versions):
        return None
    summary = f"the latest change to the week from {plan.week_start_date:%A %-d %B}"
    part = PlanEdited(plan_id=plan.id, version=versions[-1])
    return ChatChange(id=session.key(0), at=session.now, summary=summary, parts=(part,))
