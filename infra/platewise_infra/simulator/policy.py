"""How the simulated person answers a run's questions."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from platewise.domain.runs import CANCEL, RETRY, YES
from platewise_infra.cli.api import Api, ApiError

Json = dict[str, Any]
MOST_ANSWERS = 5
_RUNS_A_QUERY = 20


@dataclass
class Followed:
    runs: list[Json] = field(default_factory=list)  # oldest first
    questions: list[Json] = field(default_factory=list)
    refusal: str | None = None  # of one of the query's own answers


def answer_to(
    question: Json, earlier: Sequence[Json], scripted: Sequence[str], *, agrees: bool = False
) -> Json:
    """The query's own answers first. Then: take a suggested plan, retry a tool once, or cancel."""
    options = [option["id"] for option in question["options"]]
    if len(earlier) < len(scripted):
        return {"text": scripted[len(earlier)]}
    if len(earlier) < len(scripted) + MOST_ANSWERS:
        if question["kind"] == "plan_failure" and options:
            return {"optionId": options[0]}
        if question["kind"] == "confirm" and agrees:
            return {"optionId": YES.id}
        if RETRY.id in options and all(asked["text"] != question["text"] for asked in earlier):
            return {"optionId": RETRY.id}
    return {"optionId": CANCEL.id}


def recent_runs(api: Api) -> list[Json]:
    return list(api.call("GET", f"/runs?limit={_RUNS_A_QUERY}")["items"])


def see_through(
    api: Api, known: Set[str], scripted: Sequence[str], *, checked: bool = False
) -> Followed:
    """Waits for every run that is not `known`, and for those that they start, to end.

    An unsure reading gets a yes only where the outcome is `checked`, which then judges it.
    """
    followed = Followed()
    while True:
        runs = [run for run in recent_runs(api) if run["id"] not in known]
        followed.runs = sorted(runs, key=lambda run: run["createdAt"])
        if running := next((run for run in runs if run["status"] == "running"), None):
            api.settled(running)
            continue
        waiting = next((run for run in runs if run["status"] == "waiting"), None)
        if waiting is None or len(followed.questions) > len(scripted) + 2 * MOST_ANSWERS:
            return followed
        unsure = any(not step["sure"] for step in waiting["steps"][-1:])
        answer = answer_to(
            waiting["question"], followed.questions, scripted, agrees=checked and unsure
        )
        followed.questions.append(waiting["question"])
        try:
            api.call("POST", f"/runs/{waiting['id']}/answer", answer)
        except ApiError as error:
            if "run" not in error.body:  # else the run failed, and says so itself
                followed.refusal = str(error)
