"""Everyday wordings, from the message to what is stored."""

import pytest

from platewise.language.person import fitness
from platewise.language.requests.absences import as_skip
from platewise.language.text.normaliser import form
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


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("I'm skipping my snack tomorrow", "skip snack tomorrow"),
        ("I won't be home for dinner on Sunday", "skip dinner on sunday"),
        ("On Friday we're out for lunch", "skip lunch on friday"),
        ("I'm not skipping lunch", None),
        ("my son won't be home for dinner", None),
        ("I'll be home for dinner", None),
    ],
)
def test_only_ones_own_absence_skips_a_meal(text, order):
    assert as_skip(form(text)) == order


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


def test_a_missed_day_moves_a_workout_only_if_it_has_one(api):
    sign_up(api, workoutDays=["monday"])
    assert say(api, "can't make it Tuesday, can we do Friday")["toolsUsed"] == ["reply"]
    assert say(api, "can't make it Monday, can we do Wednesday")["toolsUsed"] == ["move_workout"]


def test_a_floor_is_no_equipment_and_site_work_is_active():
    assert fitness.read_equipment("just my living room floor lol") == {"equipment": ()}
    assert fitness.read_fitness("I work on a building site") == {"activity": "active"}
