"""A store for one message, which reads the records that every service asks for only once."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from platewise.ports.clock import Deadline
from platewise.ports.store import Check, Kind, M, Page, Put, Store, Stored, Write
from platewise.services.food.catalogue import OWN_RECIPES, SHELF
from platewise.services.people.log_days import DAYS
from platewise.services.people.profiles import PEOPLE
from platewise.services.runs.lifecycle import RUNS

_KEPT = frozenset({PEOPLE.name, SHELF.name, DAYS.name})


class CachedStore:
    """Writes still expect a revision, so one made from an outdated read fails and is retried."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: dict[tuple[str, str, str], Stored[Any] | None] = {}

    def get(self, user_id: str, kind: Kind[M], key: str = "") -> Stored[M] | None:
        if kind.name == RUNS.name:  # a workflow that is being waited for writes too
            self._read.clear()
        self._reading(user_id, kind)
        if kind.name not in _KEPT:
            return self._store.get(user_id, kind, key)
        if (place := (user_id, kind.name, key)) not in self._read:
            self._read[place] = self._store.get(user_id, kind, key)
        return self._read[place]

    def commit(self, user_id: str, *writes: Write) -> None:
        # Nothing read before a commit that fails is trusted after it.
        read, self._read = self._read, {}
        self._store.commit(user_id, *writes)
        written = {(user_id, w.kind.name, w.key) for w in writes if not isinstance(w, Check)}
        self._read = {place: found for place, found in read.items() if place not in written}
        for put in writes:
            if isinstance(put, Put) and put.kind.name == DAYS.name:
                self._read[user_id, DAYS.name, put.key] = Stored(put.key, put.value, put.revision)

    def page(self, user_id: str, kind: Kind[M], **bounds: Any) -> Page[M]:
        self._reading(user_id, kind)
        return self._store.page(user_id, kind, **bounds)

    def _reading(self, user_id: str, kind: Kind[Any]) -> None:
        """A recipe that is read now may be newer than the shelf that was read before."""
        if kind.name == OWN_RECIPES.name:
            self._read.pop((user_id, SHELF.name, ""), None)

    def due(self, kind: Kind[Any], until: dt.datetime) -> Iterator[tuple[str, str]]:
        return self._store.due(kind, until)

    def everything(self, user_id: str, first: str = "") -> Iterator[tuple[str, str, Any]]:
        return self._store.everything(user_id, first)

    def erase(self, user_id: str, deadline: Deadline | None = None) -> None:
        self._read.clear()
        self._store.erase(user_id, deadline)
