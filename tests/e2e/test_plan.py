import io
import json
import socket
import sys

import pytest
from rich.console import Console

from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.profile_file import example_profile
from platewise_infra.cli.user_settings import user_variables
from platewise_infra.cli.week import print_week
from tests.e2e.commands import run

AS_TYPED = """\
age: "38"
sex: Female
heightCm: 1,65 m
weightKg: 78 kg
goal: Lose
allergens: [Peanuts]
autoPlan: no
"""


def week_for(api, **changes):
    profile = api.put("/api/v1/profile", json=example_profile() | changes).json()
    plan = api.post("/api/v1/plans", json={"seed": 3, "weekStartDate": "2027-03-01"}).json()["plan"]
    return profile, plan, api.get(f"/api/v1/plans/{plan['id']}/shopping-list").json()


def printed(*week):
    console = Console(file=io.StringIO(), width=80)
    print_week(console, *week)
    return console.file.getvalue()


@pytest.fixture(scope="module")
def week(new_api):
    return week_for(new_api())


def test_a_typed_profile_gives_the_clean_ones_week_whatever_the_aws_set_up(week, tmp_path):
    (tmp_path / ".aws").mkdir()
    for name in ("config", "credentials", "models"):
        (tmp_path / ".aws" / name).write_text("[broken\n")
    with socket.create_server(("127.0.0.1", 0)) as trap:
        address = f"http://127.0.0.1:{trap.getsockname()[1]}"
        pointed_at_the_trap = (
            "AWS_ENDPOINT_URL AWS_ENDPOINT_URL_DYNAMODB AWS_EC2_METADATA_SERVICE_ENDPOINT "
            "AWS_CONTAINER_CREDENTIALS_FULL_URI HTTP_PROXY HTTPS_PROXY http_proxy https_proxy"
        )
        env = dict.fromkeys(pointed_at_the_trap.split(), address) | {
            "HOME": str(tmp_path),
            "AWS_CONFIG_FILE": str(tmp_path / ".aws/config"),
            "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / ".aws/credentials"),
            "AWS_PROFILE": "missing",
            "AWS_DEFAULT_REGION": "nowhere-1",
            "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "false",
            "MOTO_ACCOUNT_ID": "1",
        }
        arguments = ("-", "--json", "--seed", 3, "--week-start", "2027-03-01")
        done = run("plan", *arguments, cwd=tmp_path, env=env, stdin=AS_TYPED)
        trap.setblocking(False)
        with pytest.raises(BlockingIOError):
            trap.accept()

    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["plan"]["days"] == week[1]["days"]


def test_a_week_start_that_is_no_date_names_the_option(tmp_path):
    done = run("plan", "--week-start", "soon", cwd=tmp_path)

    assert done.returncode == 1
    assert '--week-start must be a date as YYYY-MM-DD, or today, not "soon".' in done.stderr


def test_the_example_week_prints_even_where_the_output_is_ascii(tmp_path):
    done = run("plan", cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"})

    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Your week: Monday")
    assert "Allergies: peanut." in done.stdout
    assert not set(done.stdout) & set("?{\x1b")


@pytest.mark.parametrize(
    ("profile", "env", "named"),
    [
        (AS_TYPED + "alergens: [milk]", {}, "alergens"),
        (AS_TYPED + "allergens: [milk]", {}, '"allergens" is given twice'),
        (AS_TYPED, {"MAX_STEPS": "many"}, "MAX_STEPS"),
    ],
    ids=["unknown field", "duplicate", "setting"],
)
def test_errors_go_to_standard_error_and_name_the_cause(profile, env, named, tmp_path):
    done = run("plan", "-", "--json", cwd=tmp_path, env=env, stdin=profile)

    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: ")
    assert named in done.stderr
    assert "Traceback" not in done.stderr


def test_ctrl_c_in_the_middle_of_planning_ends_the_command_quietly(tmp_path):
    script = """
import os, signal
from platewise_infra.cli.main import main
from platewise_infra.cli.terminal import logs_aside
with logs_aside():  # as in the command, where handlers are imported inside it
    from platewise_functions.steps import coach
coach.build = lambda settings: lambda *call: os.kill(os.getpid(), signal.SIGINT) or signal.pause()
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""
    done = run("plan", cwd=tmp_path, command=[sys.executable, "-c", script])

    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


def test_help_loads_nothing_heavy(tmp_path):
    timed = [sys.executable, "-X", "importtime", "-m", "platewise_infra.cli"]
    done = run("--help", cwd=tmp_path, command=timed)

    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"boto3", "moto", "numpy", "fastapi", "pydantic", "httpx"}


def test_the_environment_overrides_dot_env_in_any_encoding(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MAX_STEPS", "5")
    lines = "LLM_PROVIDER=OpenAI\r\nOPENAI_API_KEY=k\r\nMAX_STEPS=2\r\nTABLE_NAME=x\r\n"
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (tmp_path / ".env").write_bytes(lines.encode(encoding))
        expected = {"LLM_PROVIDER": "openai", "OPENAI_API_KEY": "k", "MAX_STEPS": "5"}
        assert user_variables() == expected

    (tmp_path / ".env").write_text("MAX_RETRIES=0")
    with pytest.raises(CommandError, match="MAX_RETRIES"):
        user_variables()


def test_the_printed_week_has_everything_within_80_columns(week):
    profile, plan, shopping = week
    text = printed(*week)
    words = set(text.replace(",", " ").replace(";", " ").replace(".", " ").split())

    assert all(len(line) <= 80 and line == line.rstrip() for line in text.splitlines())
    meals = [meal for day in plan["days"] for meal in day["meals"]]
    for thing in (*meals, *shopping["items"]):
        assert set(thing["name"].replace(",", " ").replace(".", " ").split()) <= words
    assert text.count("left over from") == sum(bool(meal["leftoverOf"]) for meal in meals) > 0
    assert f"{profile['targets']['kcal']:,} kcal" in text
    assert f"${shopping['checkoutCost']:.2f}" in text
    assert all(part in text for part in ("US estimates", "Staples", "general guidance"))


def test_peoples_text_is_neither_markup_nor_terminal_commands(week):
    profile, plan, shopping = week
    notes = [{"code": "x", "text": "[bold]a[/red] :smile: \x1b[2J"}]

    assert "[bold]a[/red] :smile:  [2J" in printed(profile, plan | {"notes": notes}, shopping)


def test_with_hidden_numbers_no_calories_or_weight_are_printed(api):
    profile, plan, shopping = week_for(api, health=["eating_disorder"])
    text = printed(profile, plan, shopping)

    assert "Breakfast" in text
    day_kcal = f"{plan['days'][0]['totals']['kcal']:,.0f}"
    for hidden in ("kcal", "calorie", day_kcal, "78 kg", "lose weight"):
        assert hidden not in text
