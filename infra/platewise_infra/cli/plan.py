"""`platewise plan`."""

import json
from contextlib import nullcontext
from typing import TYPE_CHECKING, Annotated, Any

import typer

from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.terminal import console, stdout

if TYPE_CHECKING:
    from platewise_infra.cli.api import Api


def plan(
    profile: Annotated[
        str | None,
        typer.Argument(
            metavar="PROFILE",
            help="A JSON, TOML or YAML file, or - for standard input. Without it, an example.",
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the plan and its shopping list as JSON.")
    ] = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same week.")
    ] = None,
    week_start: Annotated[
        str | None, typer.Option(metavar="DATE", help="The week's first day, as YYYY-MM-DD.")
    ] = None,
) -> None:
    """Plan a week of meals and its shopping list. Nothing is stored."""
    from platewise_infra.cli.connection import throwaway
    from platewise_infra.cli.profile_file import example_profile, read_profile
    from platewise_infra.cli.week import print_week

    fields = example_profile() if profile is None else read_profile(profile)
    wishes = {"seed": seed, "weekStartDate": week_start}
    progress = console(stderr=True)
    spinner = progress.status("Planning your week") if progress.is_terminal else nullcontext()
    with spinner, throwaway() as api:
        stored = api.call("PUT", "/profile", fields)
        week = _generate(api, {name: wish for name, wish in wishes.items() if wish is not None})
        shopping = api.call("GET", f"/plans/{week['id']}/shopping-list")

    if as_json:
        print(json.dumps({"plan": week, "shoppingList": shopping}, indent=2), file=stdout())
    else:
        print_week(console(), stored, week, shopping, is_example=profile is None)


def _generate(api: "Api", wishes: dict[str, Any]) -> Any:
    answer = api.call("POST", "/plans", wishes)
    if answer["plan"] is not None:
        return answer["plan"]
    run = api.settled(answer["run"])
    if run["status"] == "succeeded":
        return api.call("GET", f"/plans/{run['planId']}")
    # There is nobody to answer a question on a stack that is about to be thrown away.
    reason = (run.get("question") or {}).get("text") or (run.get("error") or {}).get("detail")
    raise CommandError(reason or run.get("message") or "No plan could be made.")
