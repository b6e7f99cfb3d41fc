import sqlite3
import stat
import time
from contextlib import closing

import pytest

from platewise_infra.local import stack as stack_module
from platewise_infra.local.errors import FolderInUseError, LocalError
from platewise_infra.local.stack import LocalStack
from tests.conftest import require_loopback
from tests.infra.local.test_moto_patches import failing_check, item
from tests.infra.local.toy import DESCRIPTION, built


@pytest.fixture
def on_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(stack_module, "_resume_runs", lambda settings: None)
    return lambda: LocalStack(tmp_path / "data", description=DESCRIPTION)


def test_stacks_in_one_process_keep_their_own_data_settings_and_keys(toy, dynamodb):
    with LocalStack(variables={"max_steps": "9"}, description=DESCRIPTION) as other:
        dynamodb.put_item(TableName=other.settings("toy").table_name, Item=item("a", "a"))
        assert (toy.settings("toy").max_steps, other.settings("toy").max_steps) == (4, 9)
        assert toy.client(None).get("/crash", headers=other.client("a").headers).status_code == 401

    assert dynamodb.scan(TableName=toy.settings("toy").table_name)["Items"] == []
    assert other.names.table not in dynamodb.list_tables()["TableNames"]
    with pytest.raises(LocalError, match="stopped"):
        other.invoke("toy", {})


def test_a_handler_is_built_once_and_only_when_called(toy):
    assert toy.names.table not in built
    assert [toy.invoke("toy", {"n": n})["n"] for n in (1, 2)] == [2, 3]
    assert built.count(toy.names.table) == 1


def test_a_bad_setting_is_named():
    bad = LocalStack(variables={"LLM_PROVIDER": "skynet"}, description=DESCRIPTION)
    with pytest.raises(LocalError, match=r"LLM_PROVIDER .*'builtin'"), bad:
        pass


def test_every_kind_of_write_and_value_is_there_after_a_restart(on_disk, dynamodb):
    rich = item("a", "rich") | {
        "body": {"B": bytes(range(256))},
        "n": {"N": "1.5"},
        "m": {"M": {"B": {"L": [{"B": b"\xff"}, {"NULL": True}, {"BOOL": False}, {"S": "é"}]}}},
        "set": {"BS": [b"\x00"]},
    }
    with on_disk() as first:
        table = first.names.table
        dynamodb.batch_write_item(
            RequestItems={table: [{"PutRequest": {"Item": item("a", sk)}} for sk in "123"]}
        )
        dynamodb.put_item(TableName=table, Item=rich)
        dynamodb.delete_item(TableName=table, Key=item("a", "1"))
        dynamodb.transact_write_items(
            TransactItems=[
                {"Delete": {"TableName": table, "Key": item("a", "2")}},
                {"Put": {"TableName": table, "Item": item("a", "3", v=2)}},
            ]
        )
        refused = [{"Put": {"TableName": table, "Item": item("a", "4")}}, failing_check(table)]
        with pytest.raises(dynamodb.exceptions.TransactionCanceledException):
            dynamodb.transact_write_items(TransactItems=refused)
        headers = first.client("ann").headers

    with on_disk() as second:
        assert dynamodb.scan(TableName=second.names.table)["Items"] == [item("a", "3", v=2), rich]
        assert second.client(None).get("/things/mine", headers=headers).status_code == 200


def test_expired_items_are_dropped_at_start(on_disk, dynamodb):
    with on_disk() as first:
        for sk, seconds in (("past", -60), ("future", 3600)):
            expiry = {"expiresAt": {"N": str(int(time.time()) + seconds)}}
            dynamodb.put_item(TableName=first.names.table, Item=item("a", sk) | expiry)

    with on_disk() as second:
        left = dynamodb.scan(TableName=second.names.table)["Items"]
    assert [found["sk"]["S"] for found in left] == ["future"]


def test_only_the_owner_can_read_the_folder(on_disk):
    with on_disk() as running:
        modes = {stat.S_IMODE(path.stat().st_mode) for path in running.folder.path.iterdir()}
    assert modes == {0o600}
    assert stat.S_IMODE(running.folder.path.stat().st_mode) == 0o700


def test_one_stack_holds_a_folder_at_a_time(on_disk):
    with on_disk() as first:
        first.folder.note_port(8123)
        with pytest.raises(FolderInUseError, match=r"http://127\.0\.0\.1:8123"), on_disk():
            pass
    with on_disk() as second:
        assert second.folder.server_url() is None


def test_a_newer_or_damaged_journal_is_refused_and_left_as_it_is(on_disk):
    with on_disk() as first:
        path = first.folder.journal
    with closing(sqlite3.connect(path)) as journal:
        journal.execute("PRAGMA user_version = 99")

    for content, message in ((path.read_bytes(), "newer Platewise"), (b"junk" * 99, "Cannot read")):
        path.write_bytes(content)
        with pytest.raises(LocalError, match=message), on_disk():
            pass
        assert path.read_bytes() == content


def test_a_file_is_not_a_data_folder(on_disk, tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(LocalError, match="is a file"), on_disk():
        pass


def test_the_suites_guard_allows_only_loopback():
    for host in ("localhost", "127.0.0.1", b"::1"):
        require_loopback(host)
    for host in ("other.example", "192.0.2.1"):
        with pytest.raises(pytest.fail.Exception, match="only to loopback"):
            require_loopback(host)
