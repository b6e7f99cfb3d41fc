"""The Store port on DynamoDB."""

import json
import random
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import Any

from botocore.exceptions import ClientError

from platewise.adapters import aws
from platewise.adapters.dynamodb import items
from platewise.adapters.dynamodb.items import Item
from platewise.domain.errors import UnavailableError
from platewise.ports.clock import Clock, Deadline
from platewise.ports.store import (
    ABSENT,
    ANY,
    PRESENT,
    Delete,
    Kind,
    M,
    Page,
    Place,
    Put,
    StaleWriteError,
    Stored,
    Write,
)

_LAST_CHARACTER = "\U0010ffff"
_MAX_KEY_BYTES = 900
_BATCH = 25
_ATTEMPTS = 6


class DynamoStore:
    def __init__(self, table_name: str, clock: Clock) -> None:
        self._table = table_name
        self._clock = clock
        self._client = aws.client("dynamodb")

    def get(self, user_id: str, kind: Kind[M], key: str = "") -> Stored[M] | None:
        if len(key.encode()) > _MAX_KEY_BYTES:
            return None
        with aws.unavailable_on_error("storage"):
            item = self._client.get_item(
                TableName=self._table, Key=items.key_of(user_id, kind, key), ConsistentRead=True
            ).get("Item")
        return items.decode(kind, item) if item and items.is_live(item, self._clock.now()) else None

    def get_many(self, user_id: str, places: Sequence[Place]) -> list[Stored[Any] | None]:
        keys = [items.key_of(user_id, *p) for p in places if len(p[1].encode()) <= _MAX_KEY_BYTES]
        left = {self._table: {"Keys": keys, "ConsistentRead": True}} if keys else {}
        found, now = dict[tuple[str, str], Item](), self._clock.now()
        for attempt in range(_ATTEMPTS):
            if not left:
                wanted = ((kind, found.get((kind.name, key))) for kind, key in places)
                return [items.decode(kind, item) if item else None for kind, item in wanted]
            if attempt:
                self._back_off(attempt)
            with aws.unavailable_on_error("storage"):
                answer = self._client.batch_get_item(RequestItems=left)
            given, left = (
                answer["Responses"].get(self._table, ()),
                answer.get("UnprocessedKeys", {}),
            )
            found |= {items.kind_and_key(item): item for item in given if items.is_live(item, now)}
        raise UnavailableError("storage_unavailable", "Platewise's storage is busy. Try again.")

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
        last += _LAST_CHARACTER
        if after is not None:
            # Narrowing the range, unlike a start key, is valid for any cursor that a client sends.
            first, last = (first, min(last, after)) if backwards else (max(first, after), last)
        if first > last:
            return Page([], None)
        found = self._query(
            KeyConditionExpression="pk = :pk AND sk BETWEEN :first AND :last",
            ExpressionAttributeValues={
                ":pk": items.partition(user_id),
                ":first": items.sort_key(kind, first),
                ":last": items.sort_key(kind, last),
            },
            ScanIndexForward=not backwards,
            ConsistentRead=True,
            # One more tells whether there is a next page, and `after` itself may come back.
            Limit=limit + 1 + (after is not None),
        )
        now = self._clock.now()
        wanted = (i for i in found if items.is_live(i, now) and items.kind_and_key(i)[1] != after)
        taken = list(islice(wanted, limit + 1))
        records = [items.decode(kind, item) for item in taken[:limit]]
        return Page(records, records[-1].key if len(taken) > limit else None)

    def commit(self, user_id: str, *writes: Write) -> None:
        actions = [self._action(user_id, write) for write in writes]
        with aws.unavailable_on_error("storage"):
            for attempt in range(1, _ATTEMPTS + 1):
                try:
                    self._send(actions)
                    return
                except ClientError as error:
                    reasons: Any = error.response.get("CancellationReasons", [])
                    codes = {aws.error_code(error), *(reason.get("Code") for reason in reasons)}
                    if codes & {"ConditionalCheckFailedException", "ConditionalCheckFailed"}:
                        raise StaleWriteError from None
                    # The SDK retries neither a clash with another transaction nor a throttled one.
                    passing = {"TransactionConflictException", "TransactionCanceledException"}
                    if attempt == _ATTEMPTS or not codes & passing:
                        raise
                    self._back_off(attempt)

    def due(self, kind: Kind[Any], until: datetime) -> Iterator[tuple[str, str]]:
        for shard in range(items.DUE_SHARDS):
            for item in self._query(
                IndexName=items.DUE_INDEX,
                KeyConditionExpression="dueShard = :shard AND dueAt <= :until",
                ExpressionAttributeValues={
                    ":shard": items.due_shard(kind, shard),
                    ":until": items.due_time(until),
                },
            ):
                yield items.user_of(item), items.kind_and_key(item)[1]

    def everything(self, user_id: str, first: str = "") -> Iterator[tuple[str, str, Any]]:
        now = self._clock.now()
        for item in self._partition(user_id, first):
            if items.is_live(item, now):
                yield (*items.kind_and_key(item), json.loads(items.body_of(item)))

    def erase(
        self, user_id: str, deadline: Deadline | None = None, sparing: Kind[Any] | None = None
    ) -> None:
        every = self._partition(user_id, ProjectionExpression="pk, sk")
        keys = (key for key in every if not sparing or items.kind_and_key(key)[0] != sparing.name)
        unfinished = UnavailableError("storage_unavailable", "Not all was deleted. Try again.")
        while deletes := [{"DeleteRequest": {"Key": key}} for key in islice(keys, _BATCH)]:
            # A partition takes 1,000 writes a second, so many years need more than one request.
            if deadline and not deadline.remaining:
                raise unfinished
            left = {self._table: deletes}
            for attempt in range(1, _ATTEMPTS + 1):
                with aws.unavailable_on_error("storage"):
                    left = self._client.batch_write_item(RequestItems=left)["UnprocessedItems"]
                if not left:
                    break
                self._back_off(attempt)
            else:
                raise unfinished

    def _back_off(self, attempt: int) -> None:
        self._clock.sleep(random.uniform(0, 0.02 * 2**attempt))

    def _partition(self, user_id: str, first: str = "", **options: Any) -> Iterator[Item]:
        start = {":first": {"S": first}} if first else {}
        return self._query(
            KeyConditionExpression="pk = :pk AND sk >= :first" if first else "pk = :pk",
            ExpressionAttributeValues={":pk": items.partition(user_id), **start},
            ConsistentRead=True,
            **options,
        )

    def _query(self, **query: Any) -> Iterator[Item]:
        while True:
            with aws.unavailable_on_error("storage"):
                answer = self._client.query(TableName=self._table, **query)
            yield from answer["Items"]
            if "LastEvaluatedKey" not in answer:
                return
            query["ExclusiveStartKey"] = answer["LastEvaluatedKey"]

    def _send(self, actions: list[tuple[str, Item]]) -> None:
        # A transaction costs twice as much, so a lone write goes without one.
        match actions:
            case [("Put", request)]:
                self._client.put_item(**request)
            case [("Delete", request)]:
                self._client.delete_item(**request)
            case [_, *_]:
                self._client.transact_write_items(TransactItems=[dict([a]) for a in actions])

    def _action(self, user_id: str, write: Write) -> tuple[str, Item]:
        request: Item = {"TableName": self._table}
        if write.expect != ANY:
            request |= self._condition(write)
        if isinstance(write, Put):
            return "Put", request | {"Item": items.encode(user_id, write)}
        request["Key"] = items.key_of(user_id, write.kind, write.key)
        return "Delete" if isinstance(write, Delete) else "ConditionCheck", request

    def _condition(self, write: Write) -> Item:
        values: Item = {}
        if write.expect == PRESENT:
            condition = "attribute_exists(pk)"
        elif write.expect == ABSENT:
            condition = "attribute_not_exists(pk) OR expiresAt <= :now"
            values[":now"] = {"N": str(int(self._clock.now().timestamp()))}
        else:
            condition = "revision = :expected"
            values[":expected"] = {"S": write.expect}
        if isinstance(write, Put):
            # The SDK sends a write again if its answer was lost; that is no conflict.
            condition += " OR revision = :own"
            values[":own"] = {"S": write.revision}
        return {"ConditionExpression": condition} | (
            {"ExpressionAttributeValues": values} if values else {}
        )
