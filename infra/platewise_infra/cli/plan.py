"""`platewise plan`."""

import datetime as dt
import json
from contextlib import ExitStack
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
        str | None,
        typer.Option(metavar="DATE", help="The week's first day, as YYYY-MM-DD, or today."),
    ] = None,
) -> None:
    """Plan a week of meals and its shopping list. Nothing is stored."""
    from platewise_infra.cli.connection import throwaway
    from platewise_infra.cli.profile_file import example_profile, read_profile
    from platewise_infra.cli.week import print_week

    wishes = {"seed": seed, "weekStartDate": None if week_start is None else _date(week_start)}
    fields = example_profile() if profile is None else read_profile(profile)
    progress = console(stderr=True)
    with ExitStack() as spinner, ExitStack() as stack:
        if progress.is_terminal:
            spinner.enter_context(progress.status("Planning your week"))
        api = stack.enter_context(throwaway())
        stored = api.call("PUT", "/profile", fields)
        if wishes["weekStartDate"] == "today":  # the person's own, by their time zone
            wishes["weekStartDate"] = api.call("GET", "/today")["date"]
        answer = api.call("POST", "/plans", {k: v for k, v in wishes.items() if v is not None})
        spinner.close()  # the run may have a question
        week = answer["plan"] or _awaited(api, answer["run"])
        shopping = api.call("GET", f"/plans/{week['id']}/shopping-list")

    if as_json:
        print(json.dumps({"plan": week, "shoppingList": shopping}, indent=2), file=stdout())
    else:
        print_week(console(), stored, week, shopping, is_example=profile is None)


def _date(text: str) -> str:
    if text.strip().lower() == "today":
        return "today"
    try:
        return dt.date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise CommandError(
            f'--week-start must be a date as YYYY-MM-DD, or today, not "{text}".'
        ) from None


def _awaited(api: "Api", run: dict[str, Any]) -> Any:
    from platewise_infra.cli.questions import seen_through

    run = seen_through(api, run)
    if run["status"] == "succeeded":
        return api.call("GET", f"/plans/{run['planId']}")
    raise CommandError(run["message"] or "No plan could be made.")
