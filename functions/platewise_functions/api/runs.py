"""Runs: the record of each piece of work."""

from typing import Annotated

from fastapi import Query, Response

from platewise.domain.runs import Answer, Run
from platewise.services.chat.answers import answer_run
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


@router.get("/questions")
def list_questions(ctx: Ctx, user_id: UserId) -> Listing[Run]:
    """The runs that wait on a question about a week, however many have come since."""
    return runs.list_questions(ctx, user_id)


@router.get("/runs/{run_id}")
def get_run(ctx: Ctx, user_id: UserId, run_id: str) -> Run:
    return runs.get_run(ctx, user_id, run_id)


@router.post("/runs/{run_id}/answer", response_model=Outcome, responses=UNDER_WAY)
def answer(ctx: Ctx, user_id: UserId, run_id: str, body: Answer, prefer: Prefer = "") -> Response:
    """Answers a run's question, then waits and replies like the request that began the run."""
    asked = runs.get_run(ctx, user_id, run_id)
    resumed = answer_run(ctx, user_id, run_id, body)
    if asked.kind == "chat" and asked.question:
        # Only an answer to a chat needs the general agent, which is slow to load.
        from platewise.services.chat.conversation import note_answer

        note_answer(ctx, user_id, asked, body, resumed)
    return outcome_response(ctx, user_id, run_id, prefer)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
