"""Every change made to moto, which is pinned to one version because these reach into it.

A stack plugs in through two registries: `functions` and `write_listeners`.
"""

import copy
import functools
import importlib
import importlib.util
import json
import logging
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from botocore import xform_name
from botocore.awsrequest import AWSResponse
from botocore.client import BaseClient
from botocore.compat import HTTPHeaders
from moto.core.common_models import BaseModel
from moto.dynamodb.models import dynamodb_backends
from moto.dynamodb.models.dynamo_type import DynamoType
from moto.dynamodb.models.table import RESULT_SIZE_LIMIT, Table
from moto.dynamodb.responses import DynamoHandler

from platewise_infra.local.aws import ACCOUNT, REGION

Attributes = dict[str, Any]  # an item or a key, as the low-level client takes it


class ItemWrite(NamedTuple):
    key: Attributes
    item: Attributes | None  # None when it was deleted


# What a state machine's tasks call, by function ARN.
functions: dict[str, Callable[[Any], Any]] = {}
# By table name: told of a call's writes before it is answered. Raising undoes them.
write_listeners: dict[str, Callable[[list[ItemWrite]], None]] = {}

FINISHED_EXECUTIONS_KEPT = 20
EXECUTION_NAMES_KEPT = 20_000

_PARSER = "moto.stepfunctions.parser"
_DYNAMODB = f"https://dynamodb.{REGION}.amazonaws.com"
_ON_ITEMS = ("GetItem", "BatchGetItem", "Query", "PutItem", "TransactWriteItems")
_ARGUMENTS = "platewise_arguments"
_dynamodb_lock = threading.RLock()


def apply() -> None:
    _skip_batch_import()
    _make_dynamodb_atomic()
    _skip_the_wire()
    _query_one_partition()
    _forget_instances()
    _run_handlers_in_process()
    _parse_definitions_once()
    _forget_finished_executions()
    _skip_executions_not_yet_started()
    # A task that fails and is retried or caught is logged at every level of the interpreter.
    logging.getLogger("moto.stepfunctions").setLevel(logging.CRITICAL)


def load_items(table_name: str, items: Iterator[Attributes]) -> None:
    """Fill a table directly: far quicker than through boto3, and no listener hears of it."""
    with _dynamodb_lock:
        table = dynamodb_backends[ACCOUNT][REGION].get_table(table_name)
        for item in items:
            table.put_item(item, overwrite=True)


def _around(owner: Any, name: str) -> Callable[[Callable[..., Any]], None]:
    """Replace `owner.name` with a function that takes the original first."""
    original = getattr(owner, name)

    def install(wrapper: Callable[..., Any]) -> None:
        @functools.wraps(original)
        def patched(*args: Any, **kwargs: Any) -> Any:
            return wrapper(original, *args, **kwargs)

        setattr(owner, name, patched)

    return install


def _parser(module: str) -> Any:
    return importlib.import_module(f"{_PARSER}.{module}")


def _skip_batch_import() -> None:
    """The interpreter wants one enum from moto.batch, whose __init__ loads EC2: over a second."""
    spec = importlib.util.find_spec("moto.batch")
    if spec is None or spec.name in sys.modules:
        return
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        _parser("models")
    finally:
        del sys.modules[spec.name]


# DynamoDB


class _Slot:
    """One key that a call may write, and what it held before."""

    def __init__(self, table: Any, attributes: Attributes) -> None:
        self.table = table
        self.key = {name: attributes[name] for name in table.table_key_attrs}
        self.hash_key, self.range_key = (
            DynamoType(self.key[name]) if name else None
            for name in (table.hash_key_attr, table.range_key_attr)
        )
        self.before = self.read()

    def read(self) -> Attributes | None:
        item = self.table.get_item(self.hash_key, self.range_key)
        return item and {name: _plain(value) for name, value in item.attrs.items()}

    def undo(self) -> None:
        if self.before is None:
            self.table.delete_item(self.hash_key, self.range_key)
        else:
            self.table.put_item(self.before, overwrite=True)


def _plain(value: Any) -> Attributes:
    if value.is_map():
        return {"M": {name: _plain(inner) for name, inner in value.value.items()}}
    if value.is_list():
        return {"L": [_plain(inner) for inner in value.value]}
    return {value.type: copy.copy(value.value)}


def _slots(action: str, handler: Any) -> list[_Slot]:
    body = getattr(handler, "params", {})
    if action in ("PutItem", "UpdateItem", "DeleteItem"):
        requests = [body]
    elif action == "TransactWriteItems":
        requests = [request for step in body["TransactItems"] for request in step.values()]
    elif action == "BatchWriteItem":
        requests = [
            {"TableName": name, **request}
            for name, steps in body["RequestItems"].items()
            for step in steps
            for request in step.values()
        ]
    else:
        return []
    slots = []
    for request in requests:
        table = handler.dynamodb_backend.tables.get(request["TableName"])
        attributes = request.get("Item") or request.get("Key") or {}
        # A missing table or key is left for moto to report.
        if table is not None and all(name in attributes for name in table.table_key_attrs):
            slots.append(_Slot(table, attributes))
    return slots


def _announce(slots: list[_Slot]) -> None:
    writes: dict[str, list[ItemWrite]] = {}
    for slot in slots:
        if slot.table.name in write_listeners and (after := slot.read()) != slot.before:
            writes.setdefault(slot.table.name, []).append(ItemWrite(slot.key, after))
    for name, made in writes.items():
        write_listeners[name](made)


def _make_dynamodb_atomic() -> None:
    """One call at a time, and a call that fails leaves nothing behind.

    moto has no lock, so conditional writes race. It also rolls a transaction back from a deep
    copy of the whole table, made once per item; an undo log of the touched keys replaces that.
    """
    setattr(Table, "__deepcopy__", lambda table, memo: table)  # noqa: B010

    @_around(DynamoHandler, "call_action")
    def _(call_action: Any, handler: Any) -> Any:
        with _dynamodb_lock:
            slots = _slots(handler._get_action(), handler)
            kept = False
            try:
                response = call_action(handler)
                if response[0] == 200:
                    _announce(slots)
                    kept = True
                return response
            finally:
                if not kept:
                    _undo(slots)


def _undo(slots: list[_Slot]) -> None:
    for slot in slots:
        slot.undo()


def _skip_the_wire() -> None:
    """Signing, routing and parsing a call take ten times as long as moto's work on it.

    So a call on items goes from the client, which has checked it, straight to moto's handler. One
    that fails is undone and made again the long way, which gives the error its proper shape.
    """

    @_around(BaseClient, "_emit_api_params")
    def _(emit: Any, client: Any, *, context: Any, **given: Any) -> Any:
        context[_ARGUMENTS] = emit(client, context=context, **given)
        return context[_ARGUMENTS]

    @_around(BaseClient, "_make_request")
    def _(send: Any, client: Any, operation: Any, request: Any, context: Any) -> Any:
        if operation.name not in _ON_ITEMS or client.meta.endpoint_url != _DYNAMODB:
            return send(client, operation, request, context)
        handler = DynamoHandler()
        handler.region, handler.current_account = REGION, ACCOUNT
        handler.params = handler.body = _as_parsed(context[_ARGUMENTS])
        with _dynamodb_lock:
            slots = _slots(operation.name, handler)
            try:
                answer = _as_parsed(getattr(handler, xform_name(operation.name))().result)
                _announce(slots)
                answer["ResponseMetadata"] = {"HTTPStatusCode": 200}
                return AWSResponse(_DYNAMODB, 200, HTTPHeaders(), None), answer
            except Exception:  # noqa: BLE001
                _undo(slots)
        return send(client, operation, request, context)


def _as_parsed(value: Any) -> Any:
    """A copy, with plain values."""
    if isinstance(value, DynamoType):
        return _plain(value)
    if isinstance(value, dict):
        return {name: _as_parsed(inner) for name, inner in value.items()}
    return [_as_parsed(inner) for inner in value] if isinstance(value, list | tuple) else value


def _query_one_partition() -> None:
    """moto sorts the whole table for each Query. Show it only the items that can match."""

    @_around(Table, "query")
    def _(
        query: Any, table: Any, hash_key: Any, comparison: Any, bounds: Any, *rest: Any, **more: Any
    ) -> Any:
        view = copy.copy(table)
        index = {index.name: index for index in table.all_indexes()}.get(rest[4])
        if table.has_range_key and index is not None:
            name = index.schema[0]["AttributeName"]
            view.items = {
                owner: found
                for owner, items in table.items.items()
                if (found := {key: item for key, item in items.items() if name in item.attrs})
            }
        elif table.has_range_key:
            items = table.items.get(hash_key, {})
            limit, start, forwards = rest[:3]
            after = DynamoType(start[table.range_key_attr]) if start else None
            keys = _in_order(items, comparison, bounds, after, forwards is not False)
            view.items = {hash_key: dict(_page_and_one_more(items, keys, limit))}
        return query(view, hash_key, comparison, bounds, *rest, **more)


def _in_order(keys: Any, comparison: Any, bounds: Any, after: Any, forwards: bool) -> list[Any]:
    if comparison == "BETWEEN" and bounds[0].type == "S":  # the usual case, many times quicker
        first, last = (bound.value for bound in bounds)
        keys = [key for key in keys if first <= key.value <= last]
    elif comparison:
        keys = [key for key in keys if key.compare(comparison, bounds)]
    if after is not None:
        keys = [key for key in keys if (after < key if forwards else key < after)]
    return sorted(keys, key=lambda key: key.cast_value, reverse=not forwards)


def _page_and_one_more(items: Any, keys: list[Any], limit: int | None) -> Iterator[Any]:
    """The one more tells moto that there is a next page."""
    size = 0
    for key in keys[: limit + 1] if limit else keys:
        yield key, items[key]
        if (size := size + items[key].size()) > RESULT_SIZE_LIMIT:
            return


def _forget_instances() -> None:
    """moto keeps every item ever written or read, for a dashboard that is not served here."""
    setattr(BaseModel, "__new__", lambda cls, *args, **kwargs: object.__new__(cls))  # noqa: B010


# Step Functions


def _run_handlers_in_process() -> None:
    """A Lambda task calls the registered handler, where moto would start a container."""

    def invoke(parameters: dict[str, Any], **_: Any) -> dict[str, Any]:
        response = {"StatusCode": 200, "ExecutedVersion": "$LATEST"}
        try:
            function = functions[parameters["FunctionName"].removesuffix(":$LATEST")]
            return response | {"Payload": function(json.loads(parameters.get("Payload") or "{}"))}
        except Exception as error:  # noqa: BLE001 - Lambda reports any error in this shape
            payload = {"errorType": type(error).__name__, "errorMessage": str(error)}
            return response | {"FunctionError": "Unhandled", "Payload": payload}

    _parser(
        "asl.component.state.exec.state_task.lambda_eval_utils"
    )._invoke_lambda_function = invoke


def _parse_definitions_once() -> None:
    """moto parses the definition again for each execution, with a parser that shares its caches."""
    paths = _parser("asl.utils.json_path")  # and makes a new parser for each JSONPath
    paths.parse = functools.cache(paths.parse)
    module = _parser("asl.parse.asl_parser")
    parse = functools.lru_cache(maxsize=8)(module.AmazonStateLanguageParser.parse)
    lock = threading.Lock()

    def from_cached_tree(definition: str) -> Any:
        with lock:
            _, tree = parse(definition)
            return module.Preprocessor().visit(tree), tree

    module.AmazonStateLanguageParser.parse = staticmethod(from_cached_tree)


def _forget_finished_executions() -> None:
    """Keep the latest finished executions whole, and only the names of older ones."""
    from moto.stepfunctions.exceptions import ExecutionAlreadyExists

    threads = _parser("utils").TMP_THREADS  # appended to, and never read
    forgotten: OrderedDict[tuple[str, str], None] = OrderedDict()
    lock = threading.Lock()

    @_around(_parser("models").StepFunctionsParserBackend, "start_execution")
    def _(start: Any, backend: Any, arn: str, name: str, *rest: Any) -> Any:
        with lock:
            machine = backend.describe_state_machine(arn)
            finished = [found for found in machine.executions if found.status != "RUNNING"]
            old = finished[:-FINISHED_EXECUTIONS_KEPT]
            machine.executions = [found for found in machine.executions if found not in old]
            forgotten.update({(arn, found.name): None for found in old})
            while len(forgotten) > EXECUTION_NAMES_KEPT:
                forgotten.popitem(last=False)
            threads.clear()
            if (arn, name) in forgotten:
                raise ExecutionAlreadyExists(f"Execution Already Exists: '{name}'")
            return start(backend, arn, name, *rest)


def _skip_executions_not_yet_started() -> None:
    """SendTaskSuccess asks every execution for the token, and trips on one that has just begun."""

    @_around(_parser("models").StepFunctionsParserBackend, "_get_executions")
    def _(executions: Any, backend: Any, status: Any = None) -> Any:
        return [
            found
            for found in executions(backend)
            if found.exec_worker and found.exec_worker.env and status in (None, found.exec_status)
        ]
