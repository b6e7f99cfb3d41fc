"""Export and delete an account."""

import datetime as dt
import json
from collections import defaultdict
from contextlib import suppress
from typing import Any

from platewise.domain.errors import InvalidError, UnavailableError
from platewise.domain.model import Model
from platewise.ports.store import Delete, Put, StaleWriteError
from platewise.services.context import Context
from platewise.services.idempotency import RECEIPTS
from platewise.services.people.erasure import ERASURES, Erasure, finish_erasure
from platewise.services.people.profiles import ONBOARDING, PEOPLE
from platewise.services.tracking.log import PLACES
from platewise.services.training.lifts import SESSIONS

# Receipts hold whole responses; the other two only index the log.
_LEFT_OUT = frozenset({RECEIPTS.name, PLACES.name, SESSIONS.name})
# Whoever holds a task token can answer for the person.
_SECRET_FIELD = "token"
# Lambda answers with at most 6 MB, counted after the body is escaped.
_PART_BYTES = 3_500_000
_LONGEST_KEY_BYTES = 1024


class Record(Model):
    key: str
    value: Any


class Export(Model):
    user_id: str
    exported_at: dt.datetime
    records: dict[str, list[Record]]
    next_cursor: str | None


def export_account(
    ctx: Context, user_id: str, cursor: str | None = None, most_bytes: int = _PART_BYTES
) -> Export:
    """Every record, by kind, so that a new kind is exported without being listed here."""
    records = defaultdict(list)
    size, next_cursor = 0, None
    for kind, key, value in ctx.store.everything(user_id, _place_of(cursor or "")):
        if kind in _LEFT_OUT:
            continue
        if size >= most_bytes:
            next_cursor = f"{kind}#{key}".encode().hex()  # safe in a URL
            break
        records[kind.lower()].append(Record(key=key, value=_without_secrets(value)))
        size += len(json.dumps(value))
    return Export(
        user_id=user_id, exported_at=ctx.clock.now(), records=records, next_cursor=next_cursor
    )


def _place_of(cursor: str) -> str:
    with suppress(ValueError):
        if len(place := bytes.fromhex(cursor)) <= _LONGEST_KEY_BYTES:
            return place.decode()
    raise InvalidError("invalid_field", "cursor: must be the nextCursor of the part before.")


def _without_secrets(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: _without_secrets(v) for k, v in value.items() if k != _SECRET_FIELD}
    return [_without_secrets(item) for item in value] if isinstance(value, list) else value


def delete_account(ctx: Context, user_id: str) -> bool:
    """Whether it is finished. Writes check for the profile or onboarding, so none can follow."""
    begun = Put(ERASURES, "", Erasure(due_at=ctx.clock.now()))
    ctx.store.commit(user_id, Delete(PEOPLE, ""), Delete(ONBOARDING, ""), begun)
    try:
        finish_erasure(ctx, user_id)
    except (UnavailableError, StaleWriteError):
        return False
    return True
