"""`platewise mcp`, through the MCP package's own client."""

import sys

import anyio
import httpx
import mcp_types as types
import pytest
from mcp import Client, StdioServerParameters

from platewise_infra.cli.api import Api
from platewise_infra.cli.mcp_server import Commands
from platewise_infra.local.folder import DataFolder
from tests.support.chatting import say, stored_profile
from tests.support.people import ok, sign_up

LOOSENING = ("update_profile", {"remove": {"allergens": ["peanut"]}})


def called(api, *call, **options):
    async def run():
        async with Client(Commands(Api(api)).server(), **options) as client:
            return await (client.call_tool(*call) if call else client.list_tools())

    return anyio.run(run)


def test_tools_are_marked_read_only_or_destructive(api):
    hints = {tool.name: tool.annotations for tool in called(api).tools}
    marks = {name: (one.read_only_hint, one.destructive_hint) for name, one in hints.items()}
    assert marks["get_meals"] == (True, False)
    assert marks["log_water"] == (False, False)
    assert marks["delete_entry"] == marks["update_profile"] == (False, True)


def test_a_bad_call_is_an_error_that_names_the_cause(api):
    assert "web app" in called(api, "get_water", {}).content[0].text
    sign_up(api)
    refused = called(api, "log_water", {"ml": -5})
    assert (refused.is_error, "ml" in refused.content[0].text) == (True, True)
    assert called(api, "../runs/1/answer", {"optionId": "yes"}).is_error


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize(
    ("action", "content", "left"),
    [
        ("accept", {"confirm": True}, []),
        ("accept", {"confirm": False}, ["peanut"]),
        ("decline", None, ["peanut"]),
    ],
)
def test_the_person_is_asked_by_elicitation(api, mode, action, content, left):
    sign_up(api, allergens=["peanut"])
    asked = []

    async def person(_, form):
        asked.append(form.message)
        return types.ElicitResult(action=action, content=content)

    called(api, *LOOSENING, elicitation_callback=person, mode=mode)
    assert ("peanut" in asked[0], stored_profile(api)["allergens"]) == (True, left)


def test_without_elicitation_the_question_waits_in_the_web_app(api):
    sign_up(api, allergens=["peanut"])
    for _ in range(2):
        assert "Only the person can answer" in called(api, *LOOSENING).content[0].text
    say(api, "yes")  # by someone who has not seen the question
    assert stored_profile(api)["allergens"] == ["peanut"]
    asked = ok(api.get("/api/v1/runs"))["items"][0]
    ok(api.post(f"/api/v1/runs/{asked['id']}/answer", json={"optionId": "yes"}))
    assert stored_profile(api)["allergens"] == []


def test_the_command_serves_an_assistant_and_the_web_app_from_one_folder(tmp_path):
    arguments = ["-m", "platewise_infra.cli", "mcp", "--user", "ada", "--data-dir", str(tmp_path)]

    async def run():
        async with Client(StdioServerParameters(command=sys.executable, args=arguments)) as client:
            with httpx.Client(base_url=DataFolder(tmp_path).server_url(), trust_env=False) as web:
                token = web.post("/local/token", json={"user": "ada"}).json()["accessToken"]
                web.headers["authorization"] = f"Bearer {token}"
                sign_up(web)
                result = await client.call_tool("log_water", {"ml": 250})
                return result.content[0].text, web.get("/api/v1/log").json()["items"]

    text, (entry,) = anyio.run(run)
    assert (text[:13], entry["ml"]) == ("Logged 250 ml", 250)
