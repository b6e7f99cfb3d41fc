"""`GET /commands` and `POST /commands/{name}`."""

import jsonschema_rs
import pytest

from platewise.domain.coaching import Tool
from platewise.services.chat.registry import registry, writes
from tests.support.actions import answer
from tests.support.chatting import asks, command, entries, everything, say, send, stored_profile
from tests.support.people import ok, sign_up
from tests.support.wording import assert_plain

REQUIRED = {"ml": 250, "weightKg": 77, "measure": "waist", "value": 80, "title": "Snack"}


def listed(api):
    return ok(api.get("/api/v1/commands", params={"limit": 200}))["items"]


def test_every_command_is_listed_with_a_sound_schema(api):
    items = listed(api)
    assert [item["name"] for item in items] == list(registry())
    assert set(Tool.__args__) < set(registry())
    for item in items:
        jsonschema_rs.meta.validate(item["schema"])
        assert item["description"].endswith(".")
        assert item["schema"]["additionalProperties"] is False
        assert item["writes"] == writes(item["name"])
    assert "ml" in next(one for one in items if one["name"] == "log_water")["schema"]["required"]


def test_the_list_is_paged(api):
    first = ok(api.get("/api/v1/commands", params={"limit": 30}))
    rest = ok(api.get("/api/v1/commands", params={"cursor": first["nextCursor"]}))
    assert (first["items"] + rest["items"], rest["nextCursor"]) == (listed(api), None)


def test_both_routes_need_a_token(stack):
    nobody = stack.client(None)
    assert nobody.get("/api/v1/commands").status_code == 401
    assert send(nobody, "get_water").status_code == 401


@pytest.mark.parametrize("planned", [False, True], ids=["no plan", "a plan"])
def test_every_command_takes_the_least_that_its_schema_allows(user, request, planned):
    if planned:
        request.getfixturevalue("plan")
    for item in listed(user):
        body = {name: REQUIRED[name] for name in item["schema"].get("required", ())}
        jsonschema_rs.validate(item["schema"], body)
        response = send(user, item["name"], **body)
        assert response.status_code in (200, 404, 422), (item["name"], response.text)
        found = response.json()
        assert_plain(found["response"] if response.is_success else found["detail"])
        assert response.is_error or found["toolsUsed"] == [item["name"]]


def test_no_command_that_is_listed_as_a_read_writes(user, plan):
    before = everything(user)
    for item in listed(user):
        assert item["writes"] or command(user, item["name"])["changeId"] is None
    assert everything(user) == before


def test_a_command_answers_like_chat_and_is_in_the_history(user):
    reply = command(user, "log_water", ml=330)
    assert reply.keys() == say(user, "hello").keys()
    assert (reply["agentType"], reply["run"]["status"]) == ("general", "succeeded")
    assert [entry["ml"] for entry in entries(user)] == [330]
    oldest = ok(user.get("/api/v1/chat/history"))["items"][-1]
    assert (oldest["text"], oldest["changeId"]) == (reply["response"], reply["changeId"])


def test_an_unknown_name_is_not_found(user):
    assert ok(send(user, "order_pizza"), 404)["code"] == "command_not_found"


@pytest.mark.parametrize("name", registry())
def test_an_unknown_field_is_refused_by_name(api, name):
    assert "alergens" in ok(send(api, name, alergens=["egg"]), 422)["detail"]


@pytest.mark.parametrize("body", [{}, {"ml": None}, {"ml": -1}, {"ml": "lots"}, {"ml": 1e9}])
def test_a_missing_or_bad_value_is_refused_by_name(user, body):
    assert "ml" in ok(send(user, "log_water", **body), 422)["detail"]
    assert entries(user) == []


def test_arguments_may_be_snake_case(user):
    command(user, "log_weight", weight_kg=77)
    assert [entry["weightKg"] for entry in entries(user)] == [77]


def test_a_command_sent_twice_with_one_key_is_done_once(user):
    again = {"json": {"ml": 250}, "headers": {"Idempotency-Key": "glass"}}
    first, second = (ok(user.post("/api/v1/commands/log_water", **again)) for _ in range(2))
    assert (first, len(entries(user))) == (second, 1)


def test_commands_open_with_the_general_agent(api):
    assert ok(send(api, "log_water", ml=250), 400)["code"] == "onboarding_state_not_found"
    api.post("/api/v1/onboarding").raise_for_status()
    assert ok(send(api, "log_water", ml=250), 400)["code"] == "onboarding_not_completed"


def test_another_users_change_is_not_found(user, new_api):
    change_id, other = command(user, "log_water", ml=250)["changeId"], new_api()
    sign_up(other)
    theirs, made_up = (ok(send(other, "undo", changeId=one), 404) for one in (change_id, "abc"))
    assert (theirs, len(entries(user))) == (made_up, 1)


@pytest.mark.parametrize(
    "arguments", [{"allergens": []}, {"remove": {"allergens": ["peanut"]}}, {"weightKg": 178}]
)
def test_a_program_too_is_asked_before_a_grave_change(user, arguments):
    before = stored_profile(user)
    reply = command(user, "update_profile", **arguments)
    assert (asks(reply), reply["changeId"], stored_profile(user)) == ("confirm", None, before)
    assert [option["id"] for option in reply["run"]["question"]["options"]] == ["yes", "no"]
    ok(answer(user, reply, optionId="yes"))
    assert stored_profile(user) != before


def test_a_program_cannot_plant_an_offer(user):
    offer = {"label": "x", "call": {"tool": "log_water", "arguments": {"ml": 250}}, "onYes": True}
    send(user, "reply", nearest=[offer])
    say(user, "yes")
    assert entries(user) == []
