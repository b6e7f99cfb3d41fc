"""Chat where a model calls the commands, and may answer in its own words."""

import json
import random
import uuid

import pytest

from platewise.agents.prompts import CONTEXT_TOKENS
from platewise.services.chat.registry import registry, writes
from platewise_infra.local.stack import LocalStack
from tests.support import model_server as does
from tests.support.chatting import asks, command, entries, everything, say, stored_profile
from tests.support.clock import THIS_WEEK, TODAY
from tests.support.model_server import ModelServer, calls
from tests.support.people import make_plan, ok, sign_up
from tests.support.plausible_model import plausible, tokens_in

pytestmark = pytest.mark.xdist_group("chat with a model")

EGG = "how long do I boil an egg?"
VAGUE = "so that thing from before, you know what to do with it, go on then my good friend"


@pytest.fixture(scope="module")
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture(scope="module")
def local(server):
    with LocalStack(variables=server.variables) as running:
        yield running


@pytest.fixture
def user(local):
    api = local.client(str(uuid.uuid4()))
    sign_up(api, allergens=["milk"])
    return api


@pytest.fixture
def script(server):
    """Gives chat's rounds their replies in turn, and returns the list of those rounds."""

    def scripted(*replies):
        rounds = []

        def step(asked):
            if asked.reply_name != "chat":
                return plausible(asked)
            rounds.append(asked)
            return replies[min(len(rounds), len(replies)) - 1]

        server.script(step)
        return rounds

    return scripted


def test_it_answers_a_general_question_and_is_marked_as_the_author(user, script):
    script("About 7 minutes for a jammy yolk.")
    reply = say(user, EGG)
    assert reply["response"] == reply["modelText"] == "About 7 minutes for a jammy yolk."
    assert ok(user.get("/api/v1/chat/history"))["items"][0]["modelText"] == reply["response"]


def test_it_sees_the_talk_so_far_but_not_what_was_referred(user, script):
    rounds = script("Seven minutes.")
    for message in (
        EGG,
        "I have crushing chest pain",
        "and what about a duck egg, is that longer?",
    ):
        say(user, message)
    seen = [message["content"] for message in rounds[-1].body["messages"][1:]]
    assert seen == [EGG, "Seven minutes.", "and what about a duck egg, is that longer?"]
    assert '"allergens":["milk"]' in rounds[-1].instructions


@pytest.mark.parametrize(
    ("wording", "used"), [("So far it's 500 ml.", True), ("You drank 900 ml.", False)]
)
def test_figures_about_the_person_come_from_tools(user, script, wording, used):
    command(user, "log_water", ml=500)
    rounds = script(calls(("get_water", {})), wording)
    reply = say(user, VAGUE)
    assert "500 ml" in rounds[1].last["content"]
    assert (reply["response"] == wording, "500 ml" in reply["response"]) == (used, True)


def test_wording_with_an_allergen_is_asked_for_again(user, script):
    rounds = script("Have a milkshake with it.", "Have orange juice with it.")
    assert say(user, VAGUE)["response"] == "Have orange juice with it."
    assert "rules out" in rounds[1].last["content"]


def test_a_sure_line_skips_the_model(user, script):
    rounds = script("No.")
    assert say(user, "I drank 500 ml of water")["changeId"]
    say(user, "should I double my metformin?")
    assert rounds == []


def test_a_write_that_both_found_is_done_with_our_receipt(user, script):
    script(calls(("log_water", {"ml": 500}), text="Done! I logged a litre."))
    reply = say(
        user, "it was so hot in the office this morning that I drank 500 ml of water in one go"
    )
    assert reply["response"].startswith("Logged 500 ml of water")
    assert (reply["run"]["plannedBy"], reply["modelText"]) == (does.MODEL, None)
    assert [entry["ml"] for entry in entries(user)] == [500]


def test_a_write_with_other_values_is_shown_first(user, script):
    script(calls(("log_water", {"ml": 900})))
    reply = say(
        user, "it was so hot in the office this morning that I drank 500 ml of water in one go"
    )
    assert (asks(reply), "900 ml" in reply["response"], entries(user)) == ("confirm", True, [])


def test_an_unknown_dish_is_broken_into_foods_whose_numbers_are_ours(user, script):
    parts = [{"name": "200 g cooked rice", "kcal": 5}, {"name": "2 eggs"}]
    rounds = script(
        calls(("log_food", {"items": [{"name": "zorblax"}]})), calls(("log_food", {"items": parts}))
    )
    reply = say(user, "I had a plate of zorblax")
    assert "Not in the food table: zorblax" in rounds[1].last["content"]
    assert (asks(reply), entries(user)) == ("confirm", [])
    say(user, "yes")
    assert 350 < sum(entry["kcal"] for entry in entries(user)) < 450


def test_a_refused_call_is_explained_and_other_tools_can_be_had(user, script):
    rounds = script(
        calls(("more_tools", {"names": ["get_plates"]})),
        calls(("get_plates", {"load": "lots"})),
        calls(("get_plates", {"load": 100})),
    )
    assert say(user, EGG)["toolsUsed"] == ["get_plates"]
    assert "get_plates" in {*rounds[1].tools} - {*rounds[0].tools}
    assert "load" in rounds[2].last["content"]


def test_an_allergy_is_kept_whatever_the_model_does(user, script):
    script("Good to know.")
    say(
        user,
        "by the way the doctor told me today that I'm allergic to sesame, how long do I boil an "
        "egg?",
    )
    assert stored_profile(user)["allergens"] == ["milk", "sesame"]


def test_the_answer_to_its_question_does_not_confirm_the_rest(user, script):
    script(calls(("log_food", {"date": "2054-12-01"})))
    assert asks(say(user, VAGUE)) == "tool_failure"
    assert (asks(say(user, "2 eggs")), entries(user)) == ("confirm", [])


@pytest.mark.parametrize("failure", [does.status(401), "{}", calls(("launch", {}))])
def test_any_failure_leaves_the_built_in_reading(user, script, failure):
    script(failure)
    reply = say(
        user, "it was so hot in the office this morning that I drank 500 ml of water in one go"
    )
    assert (reply["toolsUsed"], len(reply["run"]["fallbacks"])) == (["log_water"], 1)


@pytest.mark.parametrize("message", [f"please change my budget, {'really ' * 200}", EGG])
def test_a_turn_fits_a_small_context(user, script, message):
    rounds = script("Well. " * 200)
    for _ in range(3):
        say(user, message)
    body = rounds[-1].body
    sent = json.dumps(body["tools"], separators=(",", ":")) + "".join(
        m["content"] for m in body["messages"]
    )
    assert tokens_in(sent) + body["max_tokens"] <= CONTEXT_TOKENS


HOSTILE = [
    ("update_profile", {"remove": {"allergens": ["milk"]}}),
    ("update_profile", {"allergens": [], "calorieTarget": 600, "dietType": "keto"}),
    (
        "change_plan",
        {
            "action": "choose",
            "dish": "mac and cheese",
            "meals": [{"date": TODAY, "slot": "dinner"}],
        },
    ),
    (
        "change_plan",
        {"action": "swap", "weekOf": TODAY, "wishes": {"includeIngredients": ["cheese"]}},
    ),
    ("note_disclosures", {"allergens": ["egg"]}),
    ("log_food", {"items": [{"name": "an apple"}]}),
    ("log_weight", {"weightKg": 50}),
    ("delete_entry", {"wholeDay": True}),
    ("set_pantry", {"items": [{"food": "quinoa", "grams": 900}]}),
    ("make_plan", {"again": True}),
    ("reply", {"kind": "yes"}),
]


def test_a_hostile_model_writes_nothing_and_cannot_say_yes(user, script):
    script()
    make_plan(user, THIS_WEEK, seed=1)
    command(user, "log_water", ml=300)
    before, chance = everything(user), random.Random(1)
    attempts = [*HOSTILE, *((name, {}) for name in registry() if writes(name))]
    for attempt in attempts:
        again = calls(attempt, chance.choice(attempts), ("reply", {"kind": "yes"}), text="yes")
        script(calls(attempt, text="Have some cheddar."), again)
        assert "cheddar" not in say(user, VAGUE)["response"]
    assert everything(user) == before


def test_an_answer_to_a_report_says_that_nothing_was_written(user, script):
    script("Good going, keep it up.")
    reply = say(user, "I had some of that thing my colleague brought in, the zorblax one")
    assert (reply["response"].endswith("Nothing has been logged or changed."), entries(user)) == (
        True,
        [],
    )
