"""Everyday wordings, from the message to what is stored."""

import pytest

from platewise.services.chat.voice import speakable
from tests.support.people import ok, sign_up


def say(api, message):
    return ok(api.post("/api/v1/chat", json={"message": message}))


def stored(api):
    return ok(api.get("/api/v1/profile"))


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("Today (116 g protein):", "Today, 116 grams protein:"),
        ("- Soup (500 kcal)\n- Stew (hot), at 12:30", "Soup, 500 calories. Stew, hot, at 12:30."),
        ("Done. (It is locked.) Next?", "Done. It is locked. Next?"),
    ],
)
def test_a_bracket_leaves_no_stray_comma_in_speech(text, spoken):
    assert speakable(text) == spoken


@pytest.mark.parametrize(("typed", "left"), [("yes", 0), ("no", 1)])
def test_a_typed_answer_settles_an_allergy_removal(api, typed, left):
    sign_up(api, allergens=["peanut"])
    run = say(api, "Take peanuts off my allergy list")["run"]
    api.post(f"/api/v1/runs/{run['id']}/answer", json={"text": typed}).raise_for_status()
    assert len(stored(api)["allergens"]) == left
    assert "Are you sure" not in str(ok(api.get(f"/api/v1/runs/{run['id']}")).get("question"))


def test_remarks_reach_the_profile(api):
    sign_up(api)
    say(api, "switch me to maintenance")
    say(api, "my knee is bothering me")
    assert (stored(api)["goal"], stored(api)["injuries"]) == ("maintain", ["knee"])
