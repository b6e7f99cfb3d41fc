"""How often the commonest changes go to DynamoDB and Step Functions."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from platewise.adapters.dynamodb import items
from platewise.ports.store import Put, StaleWriteError
from platewise.services.food.pantry import PANTRY, Pantry
from platewise.services.request_store import reading_once
from tests.support.actions import DINNER, act, read
from tests.support.calls import intercepted
from tests.support.chatting import say
from tests.support.people import MONDAY, make_plan, meals, ok, sign_up
from tests.support.sound_plans import assert_sound

READS, COMMITS = (
    ("GetItem", "BatchGetItem", "Query"),
    ("PutItem", "DeleteItem", "TransactWriteItems"),
)


@pytest.fixture
def plan(api):
    sign_up(api)
    return make_plan(api, seed=1)


def counted(stack, work):
    """Its answer, and its reads, commits and workflows."""
    calls = Counter()

    def count(call, proceed):
        calls[call.operation] += 1
        return proceed()

    with intercepted(stack, count):
        answer = work()
    reads, commits = (sum(calls[name] for name in names) for names in (READS, COMMITS))
    return answer, (reads, commits, calls["StartExecution"])


def test_a_choice_is_one_transaction_and_still_a_run(stack, ctx, api, plan):
    for kind, meal in (
        ("lock_meal", DINNER),
        ("unlock_meal", DINNER),
        ("skip_meal", DINNER),
        ("undo", None),
    ):
        response, (reads, *rest) = counted(stack, lambda: act(api, plan, kind, meal))  # noqa: B023
        assert (reads <= 5, rest) == (True, [1, 0])
        assert ok(api.get(f"/api/v1/runs/{ok(response)['run']['id']}"))["status"] == "succeeded"
    assert_sound(ctx, api, read(api, plan))


def test_an_allergy_in_chat_clears_and_refills_in_three_commits(stack, ctx, api, plan):
    _, (reads, *rest) = counted(stack, lambda: say(api, "I'm allergic to milk"))
    assert (reads <= 12, rest) == (True, [3, 0])
    after = read(api, plan)
    assert (after["version"] > 1, len(meals(after))) == (True, len(meals(plan)))
    assert_sound(ctx, api, after)


def test_staged_writes_fail_together_when_someone_gets_in_between(ctx, api, plan):
    mine, store = reading_once(ctx)

    def work():
        assert store.get(api.user_id, PANTRY) is None
        first = Put(PANTRY, "", Pantry(grams={"oats": 1}), "absent")
        mine.store.commit(api.user_id, first)
        mine.store.commit(api.user_id, replace(first, expect=first.revision, revision="second"))
        ctx.store.commit(api.user_id, Put(PANTRY, "", Pantry(grams={"oats": 2})))

    with pytest.raises(StaleWriteError):
        store.in_one_commit(api.user_id, work)
    assert store.get(api.user_id, PANTRY).value.grams == {"oats": 2}


@pytest.mark.parametrize("kind", ["lock_meal", "swap_meal"])
def test_a_plan_too_large_to_store_is_refused_clearly(api, plan, monkeypatch, kind):
    monkeypatch.setattr(items, "_MAX_BODY_BYTES", 4_000)
    assert ok(act(api, plan, kind, DINNER), 422)["code"] == "plan_too_large"
    assert read(api, plan) == plan


def test_a_calendars_sequence_rises_with_any_change_and_across_plans(api, plan):
    def sequence(one):
        text = api.get(f"/api/v1/plans/{one['id']}/calendar.ics").text
        (number,) = set(re.findall(r"SEQUENCE:(\d+)", text))
        return int(number)

    ok(act(api, plan, "skip_meal", DINNER))
    seen = [sequence(plan), sequence(plan)]
    other = make_plan(api, MONDAY, seed=2)
    for one in (other, plan):
        ok(api.post(f"/api/v1/plans/{one['id']}/activate"))
        seen.append(sequence(one))
    assert seen[0] == seen[1] < seen[2] < seen[3]


def test_a_file_damaged_by_being_sent_as_text_is_named(api, plan):
    data = "Crème\nServes 2\n200 g crème fraîche\n2 eggs\nBake it all.".encode("cp1252")

    def send(kind):
        return api.post("/api/v1/recipes/import", content=data, headers={"content-type": kind})

    assert ok(send("text/plain"), 422)["code"] == "damaged_upload"
    assert "Crème" in send("application/octet-stream").text
