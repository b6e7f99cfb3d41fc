"""`platewise interpret command`."""

import json

from typer.testing import CliRunner

from platewise.services.chat.registry import command_named
from platewise_infra.cli.main import app


def test_each_line_gives_its_commands_and_whether_they_are_sure(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    lines = ["I drank 500 ml of water", "", "log 2 eggs and what's for dinner?",
             "plan next week, max 3 different recipes"]  # fmt: skip
    result = CliRunner().invoke(app, ["interpret", "command"], input="\n".join(lines))
    assert result.exit_code == 0, result.output
    water, empty, two, unread = map(json.loads, result.stdout.splitlines())
    assert water == {
        "commands": [{"name": "log_water", "arguments": {"ml": 500}}], "sure": True, "unread": [],
    }  # fmt: skip
    assert empty == {"commands": [], "sure": False, "unread": []}
    assert [one["name"] for one in two["commands"]] == ["log_food", "get_meals"]
    assert (unread["sure"], unread["unread"]) == (False, ["3 different recipes"])
    for one in (*two["commands"], *unread["commands"]):
        command_named(one["name"], one["arguments"])  # as the route would take it
