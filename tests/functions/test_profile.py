import json

import pytest

from platewise.services.people.profiles import ONBOARDING
from tests.support.people import BODY, ok, sign_up

PROFILE = "/api/v1/profile"


def test_a_new_profile_has_defaults_and_reasoned_targets_and_completes_onboarding(api, ctx):
    assert ok(api.get(PROFILE), 404)["code"] == "profile_not_found"
    saved = sign_up(api)
    assert saved == ok(api.get(PROFILE))
    assert saved["mealSlots"] == ["breakfast", "lunch", "dinner", "snack"]
    assert saved["targets"]["kcal"] == 1606
    assert saved["reasons"].keys() == saved["targets"].keys()
    assert ctx.store.get(api.user_id, ONBOARDING).value.completed_at


def test_a_profile_that_was_read_can_be_sent_back(api):
    saved = sign_up(api, allergens=["nuts", "kiwi"], extraServings={"dinner": 2})
    assert ok(api.put(PROFILE, json=saved)) == saved


def test_a_messy_profile_is_the_same_as_a_clean_one(api, new_api):
    messy = {"age": "38", "sex": "Female", "height_cm": "1,65 m", "weight_kg": "172 lb"}
    messy |= {"goal": "LOSE", "dietType": "Vegan", "allergens": "Peanuts, nuts"}
    body = b"\xef\xbb\xbf" + json.dumps(messy, indent=2).replace("\n", "\r\n").encode()
    clean = sign_up(new_api(), dietType="vegan", allergens=["peanut", "tree_nut"])
    assert ok(api.put(PROFILE, content=body)) == clean


def test_allergens_and_health_go_only_with_confirmation(api):
    sign_up(api, allergens=["shellfish"], health=["warfarin"])
    assert sign_up(api)["allergens"] == ["crustacean", "mollusc"]
    for removal in ({"allergens": ["mollusc"]}, {"health": []}, {"allergens": None}):
        assert ok(api.patch(PROFILE, json=removal), 409)["code"] == "removal_needs_confirmation"
    confirmed = ok(api.patch(PROFILE, json={"allergens": [], "confirmRemovals": True}))
    assert (confirmed["allergens"], confirmed["health"]) == ([], ["warfarin"])


def test_a_patch_changes_only_what_it_names(api):
    sign_up(api, calorieTarget=2100, dietType="halal")
    patched = ok(api.patch(PROFILE, json={"weight_kg": 70}))
    assert (patched["weightKg"], patched["dietType"]) == (70, "halal")
    assert patched["targets"]["kcal"] == 2100


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ({"alergens": ["peanut"]}, "alergens is not a known field. Did you mean allergens?"),
        ({"allergens": ["penuts"]}, "Did you mean 'peanut'"),
        ({"heightCm": 20}, "heightCm"),
        ({"prices": {"stone": 1}}, "prices: 'stone'"),
    ],
)
def test_a_bad_field_is_named_and_nothing_is_stored(api, extra, words):
    assert words in ok(api.put(PROFILE, json=BODY | extra), 422)["detail"]
    assert api.get(PROFILE).status_code == 404


@pytest.mark.parametrize(
    "body",
    [b"{", b'{"allergens": ["egg"], "allergens": []}', b'{"a": NaN}', b'["\\ud800"]', b"[" * 9999],
)
def test_bad_json_is_a_clear_refusal(api, body):
    assert ok(api.put(PROFILE, content=body), 422)["code"] == "invalid_json"


def test_a_body_over_the_limit_is_refused(api):
    assert "256 KB" in ok(api.put(PROFILE, json={"a": "x" * 270_000}), 413)["detail"]


def test_a_first_profile_keeps_an_allergy_told_in_onboarding(api):
    api.post("/api/v1/onboarding")
    ok(api.post("/api/v1/chat/onboarding", json={"message": "I'm allergic to sesame"}))
    assert sign_up(api, allergens=["egg"])["allergens"] == ["egg", "sesame"]


def test_a_profiles_free_words_pass_the_safety_screen(api):
    assert sign_up(api, supplements=["creatine"], avoidIngredients=["olives"])["referral"] is None
    assert sign_up(api, supplements=["DNP"])["referral"]["tier"] == "emergency"


def test_errors_are_in_plain_words(api):
    sign_up(api)
    empty = ok(api.patch("/api/v1/profile", json={"mealSlots": []}), 422)
    assert empty["detail"] == "mealSlots: must have at least 1 entry."
    soon = ok(api.post("/api/v1/plans", json={"weekStartDate": "soon"}), 422)
    assert soon["detail"] == "weekStartDate: must be a real date, as YYYY-MM-DD."
