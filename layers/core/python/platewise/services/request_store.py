"""The store as one request or step sees it: each record is read once, and several at a time."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from platewise.ports.clock import Deadline
from platewise.ports.store import (
    ABSENT,
    ANY,
    PRESENT,
    Check,
    Kind,
    M,
    Page,
    Place,
    Put,
    StaleWriteError,
    Store,
    Stored,
    Write,
    revision_of,
)
from platewise.services.context import Context

T = TypeVar("T")
_Key = tuple[str, str, str]  # the user, the kind's name and the record's key


class RequestStore:
    """Writes still expect a revision, so one made from an outdated read fails and is redone."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._records: dict[_Key, Stored[Any] | None] = {}
        self._pages: dict[tuple[Any, ...], Page[Any]] = {}
        self._riding: list[Write] = []
        self._staged: dict[_Key, Write] | None = None

    def get(self, user_id: str, kind: Kind[M], key: str = "") -> Stored[M] | None:
        if (place := (user_id, kind.name, key)) not in self._records:
            self._records[place] = self._store.get(user_id, kind, key)
        return self._records[place]

    def get_many(self, user_id: str, places: Sequence[Place]) -> list[Stored[Any] | None]:
        wanted = {(user_id, kind.name, key): (kind, key) for kind, key in places}
        if unread := {at: place for at, place in wanted.items() if at not in self._records}:
            found = self._store.get_many(user_id, [*unread.values()])
            self._records.update(zip(unread, found, strict=True))
        return [self._records[user_id, kind.name, key] for kind, key in places]

    def page(self, user_id: str, kind: Kind[M], **bounds: Any) -> Page[M]:
        if (asked := (kind.name, user_id, *sorted(bounds.items()))) not in self._pages:
            self._pages[asked] = self._store.page(user_id, kind, **bounds)
        return self._pages[asked]

    def commit(self, user_id: str, *writes: Write) -> None:
        if self._staged is not None:
            self._stage(self._staged, user_id, writes)
            return
        # Whatever follows a write must see all that others wrote before it.
        read = self._records
        self.forget()
        self._store.commit(user_id, *self._riding, *writes)
        for write in (*self._riding, *writes):
            place = (user_id, write.kind.name, write.key)
            if not isinstance(write, Check):
                self._records[place] = _as_stored(write)
            elif place in read and write.expect in (revision_of(read[place]), PRESENT):
                self._records[place] = read[place]
        self._riding = []

    def with_the_next_commit(self, *writes: Write) -> None:
        """In place of any that were waiting."""
        self._riding = list(writes)

    def forget(self) -> None:
        staged = (self._staged or {}).items()
        self._records = {at: _as_stored(w) for at, w in staged if not isinstance(w, Check)}
        self._pages = {}

    def in_one_commit(self, user_id: str, work: Callable[[], T]) -> T:
        """Runs `work`, which sees its own writes except in pages, and commits them together."""
        staged = self._staged = {}
        try:
            result = work()
        except BaseException:
            self._staged = None
            self.forget()
            raise
        self._staged = None
        if any(not isinstance(write, Check) for write in staged.values()):
            self.commit(user_id, *staged.values())
        return result

    def _stage(self, staged: dict[_Key, Write], user_id: str, writes: Sequence[Write]) -> None:
        """A record keeps its last value, and the strictest expectation of what is stored now."""
        for write in writes:
            place = (user_id, write.kind.name, write.key)
            earlier = staged.get(place)
            if earlier and not isinstance(earlier, Check):
                now = revision_of(self._records[place])
                if write.expect not in (ANY, now, PRESENT if now != ABSENT else ABSENT):
                    raise StaleWriteError
                staged[place] = (
                    earlier if isinstance(write, Check) else replace(write, expect=earlier.expect)
                )
            elif earlier and earlier.expect != PRESENT:
                staged[place] = replace(write, expect=earlier.expect)
            else:
                staged[place] = write
            if not isinstance(write, Check):
                self._records[place] = _as_stored(write)

    def due(self, kind: Kind[Any], until: dt.datetime) -> Iterator[tuple[str, str]]:
        return self._store.due(kind, until)

    def everything(self, user_id: str, first: str = "") -> Iterator[tuple[str, str, Any]]:
        return self._store.everything(user_id, first)

    def erase(
        self, user_id: str, deadline: Deadline | None = None, sparing: Kind[Any] | None = None
    ) -> None:
        self.forget()
        self._store.erase(user_id, deadline, sparing)


def _as_stored(write: Write) -> Stored[Any] | None:
    return Stored(write.key, write.value, write.revision) if isinstance(write, Put) else None


def reading_once(ctx: Context) -> tuple[Context, RequestStore]:
    store = ctx.store if isinstance(ctx.store, RequestStore) else RequestStore(ctx.store)
    return replace(ctx, store=store), store


def read_ahead(ctx: Context, user_id: str, *places: Place) -> None:
    if isinstance(ctx.store, RequestStore):
        ctx.store.get_many(user_id, places)


def read_afresh(ctx: Context) -> None:
    """For when someone else has written meanwhile, or may have."""
    if isinstance(ctx.store, RequestStore):
        ctx.store.forget()
