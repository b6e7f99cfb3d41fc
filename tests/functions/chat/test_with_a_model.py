"""Chat where a model picks the commands and words the answers."""

from dataclasses import replace

import pytest

from platewise.language.text.utterance import Utterance
from platewise.services.chat import conversation
from tests.support.chatting import command, entries, say, today
from tests.support.model_server import ModelServer


@pytest.fixture
def with_a_model(stack, ctx, user):
    from platewise_functions.models import configured_model

    def reply_to(message, tool, *later):
        with ModelServer({"steps": [{"tool": tool, "words": message}]}, *later) as server:
            settings = stack.settings().model_copy(
                update={name.lower(): value for name, value in server.variables.items()}
            )
            own = replace(ctx.for_request(25), model=configured_model(settings))
            return conversation.answer(own, user.user_id, Utterance.of(message), False)

    return reply_to


@pytest.mark.parametrize(
    ("wording", "used"), [("So far it's 500 ml.", True), ("You drank 900 ml.", False)]
)
def test_its_wording_is_used_only_with_the_commands_figures(user, with_a_model, wording, used):
    command(user, "log_water", ml=500)
    reply = with_a_model("how much water have I had?", "get_water", {"reply": wording})
    assert (reply.response == wording, bool(reply.run.fallbacks)) == (used, not used)
    assert reply.run.usage.calls == 2


def test_a_receipt_is_never_its_wording(user, with_a_model):
    reply = with_a_model("2 glasses of water", "log_water", {"reply": "Done: 500 ml."})
    assert reply.response.startswith("Logged 500 ml of water")
    assert (reply.run.usage.calls, today(user)["water"]["loggedMl"]) == (1, 500)


def test_a_write_that_only_the_model_found_is_shown_first(user, with_a_model):
    reply = with_a_model("should I eat a banana?", "log_food")
    assert (reply.run.question.kind, reply.change_id, entries(user)) == ("confirm", None, [])
    assert "banana" in reply.response
    say(user, "yes")
    assert [entry["foodId"] for entry in entries(user)] == ["banana"]
