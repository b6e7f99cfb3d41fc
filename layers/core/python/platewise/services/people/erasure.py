"""Delete an account. What a request does not get through, the sweeper finishes."""

import datetime as dt

from platewise.domain.errors import ConflictError
from platewise.domain.model import Model
from platewise.ports.store import Delete, Kind
from platewise.services.context import Context


class Erasure(Model):
    due_at: dt.datetime


ERASURES = Kind("ERASURE", Erasure, due=lambda erasure: erasure.due_at)


def finish_erasure(ctx: Context, user_id: str, _: str = "") -> str | None:
    if (begun := ctx.store.get(user_id, ERASURES)) is None:
        return None
    if ctx.directory:
        ctx.directory.remove(user_id)
    ctx.store.erase(user_id, ctx.deadline, sparing=ERASURES)
    ctx.store.commit(user_id, Delete(ERASURES, "", begun.revision))
    return "erased"


def refuse_while_erasing(ctx: Context, user_id: str) -> None:
    """A new account would be swept away with the old one."""
    if ctx.store.get(user_id, ERASURES):
        raise ConflictError(
            "account_being_deleted",
            "Your old account is still being deleted. Try again in a few minutes.",
        )
