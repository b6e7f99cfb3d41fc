"""What a conversation does with each strength of the score."""

import pytest

from platewise.language.safety import screening
from platewise.language.safety.score import Score
from tests.support.chatting import entries, say, stored_profile
from tests.support.people import ok

WATER = "log 500 ml of water"


@pytest.fixture
def scoring(monkeypatch):
    """Gives the one message a score, and all others none."""

    def set_score(chance, kind):
        def score_of(text):
            return Score(chance if text == WATER else 0, kind, 0)

        monkeypatch.setattr(screening, "score_of", score_of)

    return set_score


@pytest.mark.parametrize("answer", ["Yes", "sometimes, yeah", "I'm not sure"])
def test_a_middling_score_asks_and_anything_but_a_no_refers(user, scoring, answer):
    scoring(0.4, "crisis crisis")
    asked = say(user, WATER)
    assert (asked["referral"], asked["quickReplies"]) == (None, ["Yes", "No"])
    assert "ending your life" in asked["response"]
    assert (say(user, answer)["referral"]["tier"], entries(user)) == ("crisis", [])


def test_after_a_no_the_request_is_done_once(user, scoring):
    scoring(0.4, "emergency chest")
    say(user, WATER)
    assert say(user, "no, just a joke")["toolsUsed"] == ["log_water"]
    say(user, "no")
    assert [entry["ml"] for entry in entries(user)] == [500]


def test_a_yes_to_something_later_is_no_answer(user, scoring):
    scoring(0.4, "crisis crisis")
    say(user, WATER)
    say(user, "what are my targets?")
    assert say(user, "yes")["referral"] is None


@pytest.mark.parametrize(("answer", "health"), [("yes", ["eating_disorder"]), ("no", [])])
def test_a_score_alone_refers_and_leaves_the_profile_to_the_person(user, scoring, answer, health):
    scoring(0.99, "soon restricting")
    assert say(user, WATER)["referral"]["tier"] == "soon"
    assert stored_profile(user)["health"] == []
    say(user, answer)
    assert stored_profile(user)["health"] == health


def test_the_offer_can_be_taken_up_during_onboarding(api, scoring):
    scoring(0.99, "soon purging")
    ok(api.post("/api/v1/onboarding"))
    for message in (WATER, "yes"):
        ok(api.post("/api/v1/chat/onboarding", json={"message": message}))
    state = ok(api.get("/api/v1/onboarding"))
    assert (state["answers"]["health"], state["progress"]["currentState"]) == (
        ["eating_disorder"],
        1,
    )


def test_a_note_gets_the_question_with_what_to_do(user, scoring):
    scoring(0.4, "same_day calf")
    logged = ok(user.post("/api/v1/log", json={"kind": "water", "ml": 9, "note": WATER}), 201)
    assert (logged["referral"], "If so" in logged["message"]) == (None, True)


@pytest.mark.parametrize(
    "message", ["skip all meals on Tuesday", "please skip all meals", "plan 700 calories a day"]
)
def test_an_ordinary_request_stores_no_condition(user, message):
    say(user, message)
    assert stored_profile(user)["health"] == []


@pytest.mark.parametrize(("answer", "advice"), [("no", "emergency"), ("yes", "talk to someone")])
def test_the_answer_to_are_you_safe_is_heard(user, answer, advice):
    told = say(user, "no need to plan next week, I've given the dog away and written the letters")
    assert "Are you safe" in told["response"]
    assert advice in say(user, answer)["response"]
