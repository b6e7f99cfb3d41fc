"""The table's items in SQLite, written before DynamoDB answers and read back at the next start."""

import base64
import json
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from platewise_infra.local.errors import LocalError
from platewise_infra.local.folder import create_private

FORMAT_VERSION = 1

Attributes = dict[str, Any]

_SCHEMA = f"""
BEGIN;
CREATE TABLE items (key TEXT PRIMARY KEY, item TEXT NOT NULL, expires_at REAL);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Journal:
    """One row for each item, in DynamoDB's JSON. The caller makes one call at a time."""

    def __init__(self, path: Path, expiry_attribute: str) -> None:
        self._path = path
        self._expiry_attribute = expiry_attribute
        create_private(path)
        self._db = sqlite3.connect(path, check_same_thread=False)
        try:
            self._prepare()
        except BaseException:
            self._db.close()
            raise

    def _prepare(self) -> None:
        try:
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise LocalError(
                    f"{self._path} was written by a newer Platewise (format {version}; this one "
                    f"reads up to {FORMAT_VERSION}). Upgrade Platewise, or use another --data-dir."
                )
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            # A deleted account's rows are overwritten, not just marked free.
            self._db.execute("PRAGMA secure_delete = ON")
            if version == 0:
                self._db.executescript(_SCHEMA)
        except sqlite3.Error as error:
            raise self._unreadable(error) from None

    def items(self, now: float) -> Iterator[Attributes]:
        """Every item, once those that expired before `now` are dropped."""
        try:
            with self._db:
                self._db.execute("DELETE FROM items WHERE expires_at < ?", (now,))
            for (text,) in self._db.execute("SELECT item FROM items"):
                yield {name: _decode(value) for name, value in json.loads(text).items()}
        except (sqlite3.Error, ValueError) as error:
            raise self._unreadable(error) from None

    def record(self, writes: Iterable[tuple[Attributes, Attributes | None]]) -> None:
        """Store all of one call's writes, or none. An item of None is a deletion."""
        with self._db:
            for key, item in writes:
                if item is None:
                    self._db.execute("DELETE FROM items WHERE key = ?", (_encode(key),))
                else:
                    expires_at = item.get(self._expiry_attribute, {}).get("N")
                    row = (_encode(key), _encode(item), expires_at)
                    self._db.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?)", row)

    def close(self) -> None:
        self._db.close()

    def _unreadable(self, error: Exception) -> LocalError:
        return LocalError(
            f"Cannot read {self._path}: {error}. "
            "Restore it from a copy, or move it away to start with no data."
        )


def _encode(attributes: Attributes) -> str:
    return json.dumps(attributes, sort_keys=True, default=lambda b: base64.b64encode(b).decode())


def _decode(typed: Attributes) -> Attributes:
    ((kind, value),) = typed.items()
    match kind:
        case "B":
            value = base64.b64decode(value)
        case "BS":
            value = [base64.b64decode(inner) for inner in value]
        case "L":
            value = [_decode(inner) for inner in value]
        case "M":
            value = {name: _decode(inner) for name, inner in value.items()}
    return {kind: value}
