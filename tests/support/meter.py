"""A local stack that counts what AWS would bill for: `with stack.counting() as used: ...`."""

import math
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field

from platewise.adapters import aws
from platewise_infra.local.stack import LocalStack

READ_UNIT_BYTES, WRITE_UNIT_BYTES = 4096, 1024
_SETTLE_SECONDS = 60


@dataclass
class Used:
    calls: int = 0  # to DynamoDB
    bytes_read: int = 0
    bytes_written: int = 0
    read_units: float = 0
    write_units: int = 0
    transitions: int = 0
    http_requests: int = 0
    invocations: int = 0
    gb_seconds: float = 0
    # The size of each record read or written, by key: the same however often a run is polled.
    records: dict = field(default_factory=dict)
    queries: int = 0
    seconds: Counter = field(default_factory=Counter)  # by function
    executions: set = field(default_factory=set)


def size_of(item):
    """As DynamoDB counts it: names and values. Items here have no lists or maps."""
    total = 0
    for name, typed in item.items():
        ((kind, value),) = typed.items()
        length = len(value) if kind == "B" else len(str(value).encode())
        total += len(name) + (length // 2 + 2 if kind == "N" else length)
    return total


def key_of(item):
    return item["pk"]["S"], item["sk"]["S"]


class MeteredStack(LocalStack):
    """Counts all that the stack does, so only one thing should go on at a time."""

    def __enter__(self):
        super().__enter__()
        self._used = Used()
        # A write is billed for the larger of the item before and after, and in each index.
        self.sizes, self._index_keys = {}, {}
        for service, event, hook in (
            ("dynamodb", "provide-client-params.dynamodb", _remember),
            ("dynamodb", "after-call.dynamodb", self._count_call),
            ("stepfunctions", "after-call.sfn.StartExecution", self._note_execution),
        ):
            events = aws.client(service).meta.events
            events.register(event, hook)
            self._cleanup.callback(events.unregister, event, hook)
        return self

    @contextmanager
    def counting(self):
        used = self._used = Used()
        yield used
        used.transitions = sum(map(_transitions, list(used.executions)))
        self._used = Used()

    def invoke(self, function, event):
        used, started = self._used, time.perf_counter()
        try:
            return super().invoke(function, event)
        finally:
            seconds = time.perf_counter() - started
            used.http_requests += "routeKey" in event
            used.invocations += 1
            used.seconds[function] += seconds
            used.gb_seconds += seconds * self.description["functions"][function]["memory"] / 1024

    def _note_execution(self, parsed, **_):
        if f":{self.names.prefix}:" in parsed.get("executionArn", ""):
            self._used.executions.add(parsed["executionArn"])

    def _count_call(self, parsed, model, context, **_):
        asked, used = context["asked"], self._used
        if self.names.table not in str(asked):  # another stack's, through the same client
            return
        used.calls += 1
        match model.name:
            case "GetItem" | "Query":
                found = parsed.get("Items") or ([parsed["Item"]] if "Item" in parsed else [])
                sizes = {key_of(item): size_of(item) for item in found}
                units = max(1, math.ceil(sum(sizes.values()) / READ_UNIT_BYTES))
                used.read_units += units if asked.get("ConsistentRead") else units / 2
                used.bytes_read += sum(sizes.values())
                used.queries += model.name == "Query"
                used.records |= sizes
            case "BatchGetItem":
                sizes = {key_of(i): size_of(i) for i in parsed["Responses"][self.names.table]}
                missing = len(asked["RequestItems"][self.names.table]["Keys"]) - len(sizes)
                used.read_units += missing + sum(
                    math.ceil(s / READ_UNIT_BYTES) for s in sizes.values()
                )
                used.bytes_read += sum(sizes.values())
                used.records |= sizes
            case "PutItem" | "DeleteItem":
                used.write_units += self._write(asked)
            case "TransactWriteItems":
                for step in asked["TransactItems"]:
                    ((action, request),) = step.items()
                    used.write_units += self._write(request, 2, check=action == "ConditionCheck")
            case "BatchWriteItem":
                for step in asked["RequestItems"][self.names.table]:
                    used.write_units += self._write(*step.values())
            case other:
                raise AssertionError(f"The meter has no price for {other}")

    def _write(self, request, times=1, *, check=False):
        item = request.get("Item")
        key = key_of(item or request["Key"])
        before, after = self.sizes.get(key, 0), size_of(item) if item else 0
        units = times * max(1, math.ceil(max(before, after) / WRITE_UNIT_BYTES))
        if check:
            return units
        self.sizes[key] = self._used.records[key] = after
        self._used.bytes_written += after
        # The index holds only keys. Moving an entry is a delete and a put.
        old, new = self._index_keys.get(key), (item or {}).get("dueAt")
        self._index_keys[key] = new
        return units + (bool(old) + bool(new) if old != new else 0)


def _remember(params, context, **_):
    context["asked"] = params


def _transitions(arn):
    """One into each state, and one to the end. It waits for the execution to get there."""
    client, give_up = aws.client("stepfunctions"), time.monotonic() + _SETTLE_SECONDS
    while client.describe_execution(executionArn=arn)["status"] == "RUNNING":
        assert time.monotonic() < give_up, f"{arn} is still running"
        time.sleep(0.02)
    events = client.get_execution_history(executionArn=arn)["events"]
    return 1 + sum(event["type"].endswith("StateEntered") for event in events)
