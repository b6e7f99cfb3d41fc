"""How a record is laid out as an item: the stored format of docs/reference/architecture.md."""

import zlib
from datetime import UTC, datetime
from typing import Any

from platewise.domain.errors import TooLargeError, UnavailableError
from platewise.ports.store import Kind, M, Put, Stored

Item = dict[str, Any]

FORMAT = 1
DUE_INDEX = "due"
# Spreads the index's writes, since one partition takes 1,000 a second.
DUE_SHARDS = 16
_USER = "USER#"
_MAX_BODY_BYTES = 390_000


def partition(user_id: str) -> Item:
    return {"S": _USER + user_id}


def sort_key(kind: Kind[Any], key: str) -> Item:
    return {"S": f"{kind.name}#{key}"}


def key_of(user_id: str, kind: Kind[Any], key: str) -> Item:
    return {"pk": partition(user_id), "sk": sort_key(kind, key)}


def user_of(item: Item) -> str:
    return str(item["pk"]["S"]).removeprefix(_USER)


def kind_and_key(item: Item) -> tuple[str, str]:
    name, _, key = str(item["sk"]["S"]).partition("#")
    return name, key


def due_shard(kind: Kind[Any], shard: int) -> Item:
    return {"S": f"{kind.name}#{shard}"}


def due_time(moment: datetime) -> Item:
    return {"S": moment.astimezone(UTC).isoformat(timespec="seconds")}


def encode(user_id: str, put: Put[M]) -> Item:
    kind, value = put.kind, put.value
    body = zlib.compress(value.model_dump_json().encode())
    if len(body) > _MAX_BODY_BYTES:
        raise TooLargeError("record_too_large", f"This {kind.name.lower()} is too large to store.")
    item = {name: {"S": text} for name, text in (kind.labels(value) if kind.labels else {}).items()}
    item |= key_of(user_id, kind, put.key)
    encoded: Item = item | {"format": {"N": str(FORMAT)}, "revision": {"S": put.revision}}
    encoded["body"] = {"B": body}
    if kind.expires and (expires := kind.expires(value)):
        encoded["expiresAt"] = {"N": str(int(expires.timestamp()))}
    if kind.due and (due := kind.due(value)):
        encoded["dueShard"] = due_shard(kind, zlib.crc32(user_id.encode()) % DUE_SHARDS)
        encoded["dueAt"] = due_time(due)
    return encoded


def is_live(item: Item, now: datetime) -> bool:
    """DynamoDB goes on returning an expired item for up to two days."""
    return "expiresAt" not in item or int(item["expiresAt"]["N"]) > now.timestamp()


def body_of(item: Item) -> bytes:
    if int(item["format"]["N"]) > FORMAT:
        raise UnavailableError(
            "newer_format", "This data was stored by a newer Platewise. Upgrade to open it."
        )
    return zlib.decompress(item["body"]["B"])


def decode(kind: Kind[M], item: Item) -> Stored[M]:
    value = kind.model.model_validate_json(body_of(item))
    return Stored(kind_and_key(item)[1], value, item["revision"]["S"])
