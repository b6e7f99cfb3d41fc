"""Allergy chips during onboarding, and the summary and the question that end it."""

from tests.support.chatting import say
from tests.support.people import ok

BODY = "38F 165cm 78kg, lose weight"
ANSWERS = ["1", BODY, "none", "none", "no diet, allergic to sesame", "yes", "1", "3", "yes", "no"]


def answer(api, *messages):
    ok(api.post("/api/v1/onboarding"))
    return [ok(api.post("/api/v1/chat/onboarding", json={"message": m})) for m in messages][-1]


def test_unticking_an_allergy_answers_no_question(api):
    reply = answer(api, "beginner, desk job, and I'm allergic to nuts")
    chips = [{"id": "peanut", "label": "Peanut"}, {"id": "tree_nut", "label": "Tree nut"}]
    assert reply["allergyChips"] == reply["progress"]["allergyChips"] == chips
    for ticked in (chips[:1], chips[:1], chips, []):
        allergens = [chip["id"] for chip in ticked]
        step = {"step": 4, "data": {"allergens": allergens}, "confirmRemovals": True}
        view = ok(api.post("/api/v1/onboarding/step", json=step | {"keepOpen": True}))
        assert view["progress"] == reply["progress"] | {"allergyChips": ticked}


def test_a_form_that_removes_an_allergy_completes_its_step(api):
    answer(api, "beginner, desk job, and I'm allergic to nuts")
    step = {"step": 4, "data": {"allergens": ["peanut"]}, "confirmRemovals": True}
    assert 4 in ok(api.post("/api/v1/onboarding/step", json=step))["progress"]["completedStates"]


def test_the_last_reply_sums_up_and_chat_corrects_it(api):
    reply = answer(api, *ANSWERS)
    assert reply["progress"]["isComplete"]
    assert {"field": "weightKg", "label": "Weight", "text": "78 kg"} in reply["summary"]
    assert all(f"{one['label']}: {one['text']}" in reply["response"] for one in reply["summary"])
    assert any("all set" in line for line in reply["closingLines"])
    assert not any("Weight" in line or "tell me" in line for line in reply["closingLines"])
    say(api, "change my profile weight from 78 to 76 kg")
    assert ok(api.get("/api/v1/profile"))["weightKg"] == 76


def test_a_summary_hides_what_the_profile_hides(api):
    reply = answer(api, "1", BODY, "I had anorexia", *ANSWERS[3:])
    assert reply["summary"]
    assert not any(word in reply["response"] for word in ("kcal", "kg", "lose"))


def test_a_budget_out_of_reach_ends_on_its_question_which_chat_answers(api):
    reply = answer(api, *ANSWERS[:5], "fine, my budget is $10 a week", *ANSWERS[6:])
    question = reply["run"]["question"]
    assert question["text"] in reply["response"]
    assert reply["quickReplies"] == [option["label"] for option in question["options"]]
    assert say(api, reply["quickReplies"][0])["run"]["id"] == reply["run"]["id"]
