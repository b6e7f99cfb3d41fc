"""Ways of reading and changing records that every service shares."""

import random
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from pydantic import Field

from platewise.domain.errors import ConflictError
from platewise.domain.limits import PAGE_SIZE
from platewise.domain.model import Model
from platewise.ports.store import Kind, M, Put, StaleWriteError, Stored, Write, revision_of
from platewise.services.context import Context
from platewise.services.request_store import read_afresh

T = TypeVar("T")
_ATTEMPTS = 40


class Paging(Model):
    limit: int = Field(default=50, ge=1, le=PAGE_SIZE)
    cursor: str | None = Field(default=None, max_length=200)


class Listing(Model, Generic[T]):
    items: list[T]
    next_cursor: str | None


def retrying(ctx: Context, attempt: Callable[[], T]) -> T:
    """Runs a read-then-write again for as long as another writer gets in between."""
    for number in range(_ATTEMPTS):
        try:
            return attempt()
        except StaleWriteError:
            read_afresh(ctx)
            ctx.clock.sleep(random.uniform(0, min(0.25, 0.01 * 2**number)))
    raise ConflictError("busy", "Too many changes came at once. Please try again.")


def change(
    ctx: Context,
    user_id: str,
    kind: Kind[M],
    key: str,
    changed: Callable[[M | None], M],
    *also: Write,
) -> M:
    """Applies `changed` to the newest value, losing no other writer's update."""

    def attempt() -> M:
        stored = ctx.store.get(user_id, kind, key)
        value = changed(stored.value if stored else None)
        ctx.store.commit(user_id, Put(kind, key, value, revision_of(stored)), *also)
        return value

    return retrying(ctx, attempt)


def each(
    ctx: Context, user_id: str, kind: Kind[M], first: str = "", last: str = ""
) -> Iterator[Stored[M]]:
    """Every record in a range of keys, across pages."""
    after = None
    while True:
        page = ctx.store.page(user_id, kind, first=first, last=last, after=after)
        yield from page.items
        if (after := page.next_key) is None:
            return


def newest_first(
    ctx: Context, user_id: str, kind: Kind[M], show: Callable[[M], T], paging: Paging
) -> Listing[T]:
    page = ctx.store.page(user_id, kind, limit=paging.limit, after=paging.cursor, backwards=True)
    return Listing(items=[show(stored.value) for stored in page.items], next_cursor=page.next_key)
