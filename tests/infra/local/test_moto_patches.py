import gc
import json
import logging
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import boto3
import pytest
from botocore.exceptions import ClientError
from moto.dynamodb.models import DynamoType, Item

from platewise_infra.local import moto_patches
from platewise_infra.local.stack import LocalStack
from tests.infra.local.toy import DESCRIPTION


def item(pk, sk, **more):
    return {"pk": {"S": pk}, "sk": {"S": sk}} | {k: {"S": str(v)} for k, v in more.items()}


def failing_check(table):
    check = {"Key": item("no", "no"), "ConditionExpression": "attribute_exists(pk)"}
    return {"ConditionCheck": {"TableName": table, **check}}


def start(stack, name=None, **given):
    return boto3.client("stepfunctions").start_execution(
        stateMachineArn=stack.names.state_machine_arn,
        name=name or str(uuid.uuid4()),
        input=json.dumps(given),
    )["executionArn"]


def eventually(look):
    deadline = time.monotonic() + 30
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def output(arn):
    client = boto3.client("stepfunctions")
    eventually(lambda: client.describe_execution(executionArn=arn)["status"] != "RUNNING")
    return json.loads(client.describe_execution(executionArn=arn)["output"])


def test_of_racing_conditional_writes_exactly_one_wins(toy, dynamodb, monkeypatch):
    # A pause between the read and the write, so that without the lock the race is always lost.
    make = Item.__init__
    monkeypatch.setattr(Item, "__init__", lambda *args: time.sleep(0.02) or make(*args))

    def claim(who):
        try:
            return dynamodb.put_item(
                TableName=toy.names.table,
                Item=item("a", "a", who=who),
                ConditionExpression="attribute_not_exists(pk)",
            )
        except dynamodb.exceptions.ConditionalCheckFailedException:
            return None

    with ThreadPoolExecutor(8) as pool:
        assert sum(map(bool, pool.map(claim, range(8)))) == 1


def test_a_failed_transaction_leaves_nothing_behind(toy, dynamodb):
    table = toy.names.table
    before = [item("a", name, v=1) for name in ("changed", "deleted", "updated")]
    for one in before:
        dynamodb.put_item(TableName=table, Item=one)
    update = {"Key": item("a", "updated"), "UpdateExpression": "REMOVE v"}

    with pytest.raises(dynamodb.exceptions.TransactionCanceledException):
        dynamodb.transact_write_items(
            TransactItems=[
                {"Put": {"TableName": table, "Item": item("a", "changed", v=2)}},
                {"Put": {"TableName": table, "Item": item("a", "new")}},
                {"Delete": {"TableName": table, "Key": item("a", "deleted")}},
                {"Update": {"TableName": table, **update}},
                failing_check(table),
            ]
        )

    assert dynamodb.scan(TableName=table)["Items"] == before


def test_a_write_that_cannot_be_recorded_is_refused_and_undone(toy, dynamodb):
    def disk_full(writes):
        raise OSError("disk full")

    moto_patches.write_listeners[toy.names.table] = disk_full
    with pytest.raises(OSError, match="disk full"):
        dynamodb.put_item(TableName=toy.names.table, Item=item("a", "a"))

    assert dynamodb.scan(TableName=toy.names.table)["Items"] == []


def test_reads_and_transactions_do_no_more_work_in_a_big_table(toy, dynamodb, monkeypatch):
    table, touches = toy.names.table, []
    for name in ("__eq__", "__lt__", "__deepcopy__"):
        real = getattr(DynamoType, name)
        monkeypatch.setattr(DynamoType, name, lambda *a, real=real: touches.append(1) or real(*a))

    def work():
        touches.clear()
        dynamodb.transact_write_items(
            TransactItems=[{"Put": {"TableName": table, "Item": item("me", "a")}}]
        )
        dynamodb.get_item(TableName=table, Key=item("me", "a"))
        found = dynamodb.query(
            TableName=table,
            KeyConditionExpression="pk = :pk",
            ExpressionAttributeValues={":pk": {"S": "me"}},
        )
        assert found["Items"] == [item("me", "a")]
        return len(touches)

    work()
    when_small = work()
    moto_patches.load_items(table, (item(f"other-{n}", "a") for n in range(500)))

    assert work() == when_small > 0


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({"KeyConditionExpression": "pk = :a AND begins_with(sk, :b)"}, ["b1", "b2", "b3"]),
        (
            {"KeyConditionExpression": "pk = :a AND sk > :b", "ScanIndexForward": False},
            ["c1", "b3", "b2", "b1"],
        ),
        (
            {"KeyConditionExpression": "dueShard = :a AND dueAt < :b", "IndexName": "due"},
            ["z", "b2"],
        ),
    ],
)
def test_queries_still_page_in_order(toy, dynamodb, more, expected):
    items = [item("a", sk) for sk in ("b3", "a1", "c1", "b1")]
    items += [item("a", "b2", dueShard="a", dueAt="a2"), item("x", "z", dueShard="a", dueAt="a1")]
    items += [item("x", "b0", dueShard="other", dueAt="a1")]
    moto_patches.load_items(toy.names.table, iter(items))

    pages = dynamodb.get_paginator("query").paginate(
        TableName=toy.names.table,
        ExpressionAttributeValues={":a": {"S": "a"}, ":b": {"S": "b"}},
        Limit=1,
        **more,
    )

    assert [found["sk"]["S"] for page in pages for found in page["Items"]] == expected


def test_overwritten_items_are_freed(toy, dynamodb):
    for n in range(20):
        dynamodb.put_item(TableName=toy.names.table, Item=item("freed?", "a", n=n))

    gc.collect()
    alive = [o for o in gc.get_objects() if type(o) is Item and o.hash_key.value == "freed?"]
    assert len(alive) == 1


def test_a_task_runs_the_handler_in_this_process(toy):
    assert output(start(toy, n=1)) == {"n": 2, "function": "toy"}


@pytest.mark.parametrize(("variables", "attempts"), [({}, 3), ({"MAX_RETRIES": "1"}, 1)])
def test_a_failing_task_is_retried_and_caught_without_noise(variables, attempts, caplog, capfd):
    with LocalStack(variables=variables, description=DESCRIPTION) as stack:
        assert output(start(stack, fail=True))["Error"] == "TimeoutError"

    loud = [record.name for record in caplog.records if record.levelno >= logging.WARNING]
    assert loud == ["platewise_infra.local.functions"] * attempts
    assert capfd.readouterr() == ("", "")


def test_old_executions_are_dropped_but_their_names_stay_taken(toy, monkeypatch):
    from moto.stepfunctions.parser.utils import TMP_THREADS

    monkeypatch.setattr(moto_patches, "FINISHED_EXECUTIONS_KEPT", 2)
    for n in range(6):
        output(start(toy, f"run-{n}"))

    kept = boto3.client("stepfunctions").list_executions(
        stateMachineArn=toy.names.state_machine_arn
    )
    assert {found["name"] for found in kept["executions"]} == {"run-3", "run-4", "run-5"}
    assert len(TMP_THREADS) < 6
    with pytest.raises(ClientError, match="ExecutionAlreadyExists"):
        start(toy, "run-0")


def test_a_definition_is_parsed_once_for_all_its_executions(toy, monkeypatch):
    from moto.stepfunctions.parser.asl.parse import asl_parser

    monkeypatch.delattr(asl_parser, "ASLLexer")

    assert [output(start(toy, n=n))["n"] for n in (1, 5)] == [2, 6]


def test_a_task_token_is_answered_while_another_execution_is_starting(toy, monkeypatch):
    from moto.stepfunctions.parser.backend.execution_worker import ExecutionWorker

    with monkeypatch.context() as patch:
        patch.setattr(ExecutionWorker, "start", lambda worker: None)
        start(toy)
    events = []
    moto_patches.functions[toy.names.function_arn("toy")] = events.append
    waiting = start(toy, wait=True)

    token = eventually(lambda: events)[0]["token"]
    boto3.client("stepfunctions").send_task_success(taskToken=token, output='{"n": 7}')

    assert output(waiting) == {"n": 7}


def test_starting_does_not_load_motos_ec2():
    code = "import sys, platewise_infra.local.aws as a; a.start(); print('moto.ec2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
