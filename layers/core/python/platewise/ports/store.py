"""Typed records under a user's key, written in transactions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, Protocol, TypeVar
from uuid import uuid4

from platewise.domain.model import Model
from platewise.ports.clock import Deadline

M = TypeVar("M", bound=Model)

# What a write may expect of a record, besides one exact revision.
ABSENT = "absent"
PRESENT = "present"
ANY = "any"


class StaleWriteError(Exception):
    """A record was not as a write expected, and nothing was written."""


@dataclass(frozen=True)
class Kind(Generic[M]):
    """A kind of record. Its name is part of the stored format."""

    name: str
    model: type[M]
    expires: Callable[[M], datetime | None] | None = None
    # When the record next needs attention; `Store.due` finds it then, across users.
    due: Callable[[M], datetime | None] | None = None
    # Kept readable beside the compressed body, for people who operate the table.
    labels: Callable[[M], Mapping[str, str]] | None = None


@dataclass(frozen=True)
class Stored(Generic[M]):
    key: str
    value: M
    revision: str


@dataclass(frozen=True)
class Page(Generic[M]):
    items: list[Stored[M]]
    next_key: str | None  # pass as `after` for the next page


@dataclass(frozen=True)
class Put(Generic[M]):
    kind: Kind[M]
    key: str
    value: M
    expect: str = ANY
    # Made here, so that a write sent twice can tell that it is its own twin.
    revision: str = field(default_factory=lambda: uuid4().hex[:20])


@dataclass(frozen=True)
class Delete:
    kind: Kind[Any]
    key: str
    expect: str = ANY


@dataclass(frozen=True)
class Check:
    kind: Kind[Any]
    key: str
    expect: str


Place = tuple[Kind[Any], str]
Write = Put[Any] | Delete | Check


def revision_of(stored: Stored[M] | None) -> str:
    """What to expect of a record that was just read."""
    return stored.revision if stored else ABSENT


class Store(Protocol):
    """Reads are consistent, and never return an expired record."""

    def get(self, user_id: str, kind: Kind[M], key: str = "") -> Stored[M] | None: ...

    def get_many(self, user_id: str, places: Sequence[Place]) -> list[Stored[Any] | None]:
        """At most 100 different records, in one round trip."""

    def page(
        self,
        user_id: str,
        kind: Kind[M],
        *,
        first: str = "",
        last: str = "",
        limit: int = 200,
        after: str | None = None,
        backwards: bool = False,
    ) -> Page[M]:
        """Records in key order, from `first` through every key that starts with `last`."""

    def commit(self, user_id: str, *writes: Write) -> None:
        """All or nothing, at most 100 writes. Raises StaleWriteError."""

    def due(self, kind: Kind[Any], until: datetime) -> Iterator[tuple[str, str]]:
        """User ids and keys of what is due by then. May lag, so read the record before acting."""

    def everything(self, user_id: str, first: str = "") -> Iterator[tuple[str, str, Any]]:
        """The kind's name, key and JSON value of each of a user's records, from `KIND#key` on."""

    def erase(
        self, user_id: str, deadline: Deadline | None = None, sparing: Kind[Any] | None = None
    ) -> None:
        """Deletes each of a user's records. At the deadline it raises, and may be called again."""
