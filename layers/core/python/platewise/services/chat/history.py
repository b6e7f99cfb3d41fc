"""The conversation, kept for 90 days."""

import datetime as dt
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from platewise.domain.coaching import Memory
from platewise.domain.errors import UnavailableError
from platewise.domain.limits import QUESTION_LIFETIME
from platewise.domain.model import Model
from platewise.domain.people.access import AgentType
from platewise.ports.store import PRESENT, Check, Delete, Kind, Put, StaleWriteError, Write
from platewise.services.chat.changes import CHANGES
from platewise.services.chat.replies import AgentReply
from platewise.services.context import Context
from platewise.services.people.profiles import ONBOARDING
from platewise.services.records import Listing, Paging, each, newest_first

KEPT = dt.timedelta(days=90)
_TRANSACTION = 100


class Message(Model):
    id: str
    role: Literal["user", "assistant"]
    text: str
    created_at: dt.datetime
    agent_type: AgentType | None = None
    quick_replies: tuple[str, ...] = ()
    run_id: str | None = None
    change_id: str | None = None
    model_text: str | None = None


class ShownMessage(Message):
    undone: bool = False  # its change has been taken back


MEMORIES = Kind("CHAT_MEMORY", Memory, expires=lambda m: m.at + QUESTION_LIFETIME if m.at else None)
MESSAGES = Kind("CHAT", Message, expires=lambda message: message.created_at + KEPT)


@dataclass
class Exchange:
    """A message, until it is stored with its reply. A command that was sent as such has no text."""

    ctx: Context
    user_id: str
    text: str | None
    said: Callable[[str], str] = str  # makes a reply what the person gets
    is_kept: bool = False

    def writes(self, reply: AgentReply) -> list[Write]:
        """For a commit of the caller's own."""
        key, now, self.is_kept = self.ctx.id_for_request(), self.ctx.clock.now(), True
        asked = self.text and Message(id=f"{key}0", role="user", text=self.text, created_at=now)
        answered = Message(
            id=f"{key}1",
            role="assistant",
            text=self.said(reply.response),
            created_at=now,
            agent_type=reply.agent_type,
            quick_replies=reply.quick_replies,
            run_id=reply.run.id if reply.run else None,
            change_id=reply.change_id,
            model_text=reply.model_text,
        )
        return [Put(MESSAGES, message.id, message) for message in (asked, answered) if message]

    def keep(self, reply: AgentReply) -> None:
        # There may be no account to keep it for. And what was done is done: an error would repeat
        # it.
        with suppress(StaleWriteError, UnavailableError):
            if not self.is_kept:
                self.ctx.store.commit(
                    self.user_id, *self.writes(reply), Check(ONBOARDING, "", PRESENT)
                )


def list_history(ctx: Context, user_id: str, paging: Paging) -> Listing[ShownMessage]:
    page = newest_first(ctx, user_id, MESSAGES, lambda message: message, paging)
    ids = sorted(message.change_id for message in page.items if message.change_id)
    changes = each(ctx, user_id, CHANGES, first=ids[0], last=ids[-1]) if ids else ()
    undone = {stored.key for stored in changes if stored.value.undone}
    shown = [ShownMessage(**dict(one), undone=one.change_id in undone) for one in page.items]
    return Listing(items=shown, next_cursor=page.next_cursor)


def clear_history(ctx: Context, user_id: str) -> int:
    deleted = 0
    ctx.store.commit(user_id, Delete(MEMORIES, ""))
    while page := ctx.store.page(user_id, MESSAGES, limit=_TRANSACTION).items:
        ctx.store.commit(user_id, *(Delete(MESSAGES, stored.key) for stored in page))
        deleted += len(page)
    return deleted
