"""Put a run's question to the person at the terminal."""

import sys
from typing import Any

from platewise_infra.cli.api import Api, ApiError
from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.terminal import console, printable

Json = dict[str, Any]


def seen_through(api: Api, run: Json) -> Json:
    """The run once it has ended. With no terminal to ask at, its question is the error."""
    while (run := api.settled(run))["status"] == "waiting":
        question = run["question"]
        if not sys.stdin.isatty():
            advice = "There is no terminal to answer at. Run this in one, or change the profile."
            raise CommandError("\n".join([*_asked(question), advice]))
        run = _answered(api, run)
    return run


def _answered(api: Api, run: Json) -> Json:
    out, question = console(stderr=True), run["question"]
    for line in (
        *_plan("Now", question["currentPlan"]),
        *_plan("Suggested", question["suggestedPlan"]),
    ):
        out.print(line)
    out.print("\n".join(_asked(question)))
    while True:
        try:
            typed = out.input("Type a number, or what you would like instead: ").strip()
        except EOFError:
            raise CommandError("The question was not answered.") from None
        if typed.isdigit() and len(typed) == 1 and not 0 < int(typed) <= len(question["options"]):
            out.print(f"The options go from 1 to {len(question['options'])}.")
        elif typed:
            try:
                answered: Json = api.call("POST", f"/runs/{run['id']}/answer", {"text": typed})
            except ApiError as error:
                if error.status != 422 or "run" in error.body:
                    raise
                out.print(printable(str(error)))  # only the answer was refused
            else:
                return dict(answered["run"])


def _asked(question: Json) -> list[str]:
    options = (f"  {n}. {option['label']}" for n, option in enumerate(question["options"], start=1))
    return [printable(line) for line in (question["text"], *options)]


def _plan(title: str, plan: Json | None) -> list[str]:
    if plan is None:
        return []
    days = (
        f"  {d['date']}  {'; '.join(meal['name'] for meal in d['meals'])}" for d in plan["days"]
    )
    return [f"{title}:", *map(printable, days), ""]
