"""Runs: the record of each piece of work."""

from contextlib import suppress
from typing import Annotated

from fastapi import Query, Response

from platewise.domain.errors import UnavailableError
from platewise.domain.runs import Answer, Run
from platewise.services.chat.answers import answer_run
from platewise.services.chat.history import record_exchange
from platewise.services.chat.replies import AgentReply
from platewise.services.context import Context
from platewise.services.records import Listing, Paging
from platewise.services.runs import lifecycle as runs
from platewise.services.runs.lifecycle import Outcome
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.http.outcomes import UNDER_WAY, Prefer, outcome_response
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.START_WORKFLOW | Need.ANSWER_WORKFLOW | Need.READER
router = api_router("Runs")


@router.get("/runs")
def list_runs(ctx: Ctx, user_id: UserId, paging: Annotated[Paging, Query()]) -> Listing[Run]:
    """Newest first."""
    return runs.list_runs(ctx, user_id, paging)


@router.get("/runs/{run_id}")
def get_run(ctx: Ctx, user_id: UserId, run_id: str) -> Run:
    return runs.get_run(ctx, user_id, run_id)


@router.post("/runs/{run_id}/answer", response_model=Outcome, responses=UNDER_WAY)
def answer(ctx: Ctx, user_id: UserId, run_id: str, body: Answer, prefer: Prefer = "") -> Response:
    """Answers a run's question, then waits and replies like the request that began the run."""
    asked = runs.get_run(ctx, user_id, run_id)
    resumed = answer_run(ctx, user_id, run_id, body)
    if asked.kind == "chat" and asked.question:
        labels = {option.id: option.label for option in asked.question.options}
        said = body.text or labels.get(body.option_id or "")
        with suppress(UnavailableError):  # the answer was acted on: an error would repeat it
            _add_to_history(ctx, user_id, run_id, said, resumed.under_way if resumed else None)
    return outcome_response(ctx, user_id, run_id, prefer)


def _add_to_history(
    ctx: Context, user_id: str, run_id: str, said: str | None, under_way: Run | None
) -> None:
    """A chat's question, however it is answered, has its outcome in that chat."""
    run = runs.get_run(ctx, user_id, run_id)
    carried = run if run.question else under_way or run
    options = tuple(option.label for option in carried.question.options) if carried.question else ()
    # A workflow that has a question has stored nothing yet.
    change_id = None if carried is not run and carried.question else run.change_id
    reply = AgentReply(
        response=run.message or "Done.",
        agent_type="general",
        quick_replies=options or ("Undo",) * bool(change_id),
        run=carried,
        change_id=change_id,
    )
    record_exchange(ctx, user_id, said, reply)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
