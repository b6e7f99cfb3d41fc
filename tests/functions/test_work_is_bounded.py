"""What an operation costs must not depend on how long the person has used Platewise."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from platewise.domain.tracking.expenditure import HISTORY_DAYS
from platewise.ports.clock import Deadline
from platewise.ports.store import Put
from platewise.services.account import delete_account
from platewise.services.meals.weeks import WEEKS, WeekRecord
from platewise_functions.wiring import context
from tests.support import history
from tests.support.meter import MeteredStack
from tests.support.operations import operations, perform
from tests.support.people import sign_up

pytestmark = pytest.mark.xdist_group("bounded")

# Even the shorter history fills the longest window that any operation looks back over.
SHORT_WEEKS = max(HISTORY_DAYS, 90) // 7 + 2
LONG_WEEKS = 3 * SHORT_WEEKS
ANY_PLAN = {"id": "", "days": [{"meals": [{"id": ""}] * 2}]}


@pytest.fixture(scope="module")
def metered():
    with MeteredStack() as stack:
        yield stack


@pytest.fixture(scope="module")
def twins(metered):
    """A plan, and two users who both have it and differ only in how far back their records go."""
    first = metered.client("first")
    plan = history.live_a_week(first)
    week = history.items_of(metered, first.user_id)
    clients = metered.client("newer"), metered.client("older")
    for api, weeks in zip(clients, (SHORT_WEEKS, LONG_WEEKS), strict=True):
        history.load(metered, history.repeated(week, api.user_id, weeks))
    return plan, clients


def work(stack, clients, operation):
    for api in clients:
        with stack.counting() as used:
            perform(api, operation)
        yield used


@pytest.mark.parametrize("name", operations(ANY_PLAN))
def test_an_operation_does_no_more_work_with_three_times_the_history(metered, twins, name):
    plan, clients = twins
    short, long = work(metered, clients, operations(plan)[name])
    assert short.records
    assert len(long.records) == len(short.records)
    assert (long.queries, long.transitions) == (short.queries, short.transitions)
    # Ids and times differ, and so compress a little differently.
    assert sum(long.records.values()) == pytest.approx(sum(short.records.values()), rel=0.1)


def test_the_meter_sees_a_read_that_does_grow(metered, twins):
    short, long = work(metered, twins[1], ("GET", "/plans?limit=200", None))
    assert len(long.records) > 2 * len(short.records)


def test_a_part_of_an_export_does_not_read_the_parts_before_it(metered, twins):
    cursor = b"WEEK#".hex()
    (used,) = work(metered, twins[1][:1], ("GET", f"/account/export?cursor={cursor}", None))
    assert min(key for _, key in used.records).startswith("WEEK#")


@pytest.mark.parametrize("cursor", ["nonsense", "ff", "41" * 1025])
def test_an_export_refuses_a_cursor_that_it_did_not_give(twins, cursor):
    response = twins[1][0].get("/api/v1/account/export", params={"cursor": cursor})
    assert (response.status_code, response.json()["code"]) == (422, "invalid_field")


def test_deleting_stops_at_its_deadline_and_the_next_request_goes_on(metered):
    api, ctx = metered.client("leaving"), context(metered.settings())
    sign_up(api)
    for number in range(60):
        ctx.store.commit(api.user_id, Put(WEEKS, str(number), WeekRecord()))
    time_left = iter([1, 0])  # enough for one batch
    clock = SimpleNamespace(monotonic=lambda: -next(time_left))
    assert not delete_account(replace(ctx, deadline=Deadline(clock, 0)), api.user_id)
    assert 0 < len(list(ctx.store.everything(api.user_id))) < 60
    api.delete("/api/v1/account").raise_for_status()
    assert not list(ctx.store.everything(api.user_id))


def test_the_meter_counts_units_as_dynamodb_bills_them(metered):
    api = metered.client("billed")
    sign_up(api)
    (used,) = work(metered, [api], ("POST", "/log", {"kind": "water", "ml": 250}))
    # One transaction, at two units a kilobyte: the day, the entry's place, and a check of the
    # profile. Each read is of one small item.
    assert used.write_units == 6
    assert used.read_units == used.calls - 1
    assert (used.http_requests, used.invocations, used.transitions) == (1, 1, 0)
