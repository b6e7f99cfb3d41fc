"""Chats that the first release left on a question. Its own code stored waiting_runs.jsonl."""

import json
import secrets
from pathlib import Path

import pytest

from platewise.ports.store import Put
from platewise.services.chat import turns, workflow_runs
from tests.released.records import KINDS, opened
from tests.support.chatting import entries, menu, say, stored_profile
from tests.support.clock import MovedClock
from tests.support.people import ok, sign_up

LINES = Path(__file__).with_name("waiting_runs.jsonl").read_text().splitlines()


@pytest.fixture
def waiting(api, ctx, monkeypatch):
    """Stores a case's records as the user's, and gives the path of its run."""
    MovedClock(monkeypatch)
    for module in (turns, workflow_runs):
        monkeypatch.setattr(module, "WAIT_SECONDS", 20.0)
    sign_up(api, allergens=["peanut"])

    def store(case):
        lines = [line for line in LINES if json.loads(line)["case"] == case]
        (old,) = (one["key"] for one in map(json.loads, lines) if one["kind"] == "RUN")
        new = old[:-8] + secrets.token_hex(4)  # an execution is named after it, and only once
        records = [json.loads(line.replace(old, new)) for line in lines]
        ctx.store.commit(
            api.user_id, *(Put(KINDS[r["kind"]], r["key"], opened(r)) for r in records)
        )
        (run,) = (record["body"] for record in records if record["kind"] == "RUN")
        shown = ok(api.get(f"/api/v1/runs/{run['id']}"))
        assert (shown["status"], shown["question"]["text"]) == ("waiting", run["question"]["text"])
        return f"/api/v1/runs/{run['id']}"

    return store


def answered(api, path, how):
    """In chat, or with this body at the run's route."""
    if isinstance(how, str):
        return say(api, how)
    return ok(api.post(f"{path}/answer", json=how))


@pytest.mark.parametrize("how", ["about 300", {"text": "300"}, {"result": {"kcal": 300}}], ids=str)
def test_a_calorie_question(api, waiting, how):
    run = answered(api, waiting("calories"), how)["run"]
    assert run["status"] == "succeeded", run["message"]
    assert sorted(round(entry["kcal"]) for entry in entries(api)) == [95, 300]


@pytest.mark.parametrize(
    ("how", "left"),
    [("yes", []), ({"optionId": "accept"}, []), ("no", ["peanut"]),
     ({"optionId": "cancel"}, ["peanut"])],
    ids=str,
)  # fmt: skip
def test_an_allergy_removal(api, waiting, how, left):
    run = answered(api, waiting("allergy"), how)["run"]
    assert (run["question"], stored_profile(api)["allergens"]) == (None, left)


@pytest.mark.parametrize("how", ["yes", {"optionId": "accept"}], ids=str)
def test_steps_past_the_limit(api, waiting, how):
    assert answered(api, waiting("steps"), how)["run"]["status"] == "succeeded"
    assert [entry["foodId"] for entry in entries(api)] == ["apple", "pear", "banana", "orange"]


@pytest.mark.parametrize("how", ["yes", {"optionId": "accept"}], ids=str)
def test_a_look_up_that_needs_a_plan_first(api, waiting, how):
    run = answered(api, waiting("no_plan"), how)["run"]
    assert (run["status"], len(menu(api))) == ("succeeded", 20)  # from Wednesday
    assert "Dinner" in run["message"].splitlines()[-1]
