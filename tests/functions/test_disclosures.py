import pytest

from tests.support.people import sign_up


def profile_after(api, message):
    api.post("/api/v1/chat", json={"message": message}).raise_for_status()
    return api.get("/api/v1/profile").json()


def test_a_medicine_said_in_chat_is_stored_once(api):
    sign_up(api)
    profile_after(api, "I take sertraline")
    assert profile_after(api, "I'm on sertraline")["medicines"] == ["sertraline"]


def test_a_question_or_a_figure_of_speech_changes_no_profile(api):
    sign_up(api)
    before = api.get("/api/v1/profile").json()
    for message in (
        "is this safe if pregnant?",
        "is keto good?",
        "keto sounds hard",
        "if I was allergic to nuts would this be ok",
        "I look pregnant after that meal",
        "what does metformin do",
    ):
        assert profile_after(api, message) == before, message


@pytest.mark.parametrize(
    ("message", "allergens"), [("I eat everything", None), ("sorry, sesame", ["sesame"])]
)
def test_only_a_named_food_settles_an_allergy_in_doubt(api, message, allergens):
    api.post("/api/v1/onboarding")
    for said in (
        "1",
        "38F 165cm 78kg, lose weight",
        "none",
        "none",
        "allergic to zorbles",
        message,
    ):
        api.post("/api/v1/chat/onboarding", json={"message": said}).raise_for_status()
    assert api.get("/api/v1/onboarding").json()["answers"].get("allergens") == allergens
