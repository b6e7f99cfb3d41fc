"""Change a plan."""

from typing import Annotated

from fastapi import Query, Response

from platewise.domain.meals.edits.actions import ActionRequest
from platewise.domain.meals.edits.alternatives import Candidate
from platewise.services.records import Listing
from platewise.services.request_store import reading_once
from platewise.services.runs import actions
from platewise.services.runs.lifecycle import Outcome
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.http.outcomes import UNDER_WAY, Prefer, outcome_response
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.START_WORKFLOW | Need.READER
router = api_router("Plans")


@router.post("/plans/{plan_id}/actions", response_model=Outcome, responses=UNDER_WAY)
def act_on_plan(
    ctx: Ctx, user_id: UserId, plan_id: str, body: ActionRequest, prefer: Prefer = ""
) -> Response:
    """Changes a meal, a day or the week. Words go through the workflow, which gets 20 s."""
    ctx, _ = reading_once(ctx)
    run_id = actions.start_action(ctx, user_id, plan_id, body)
    return outcome_response(ctx, user_id, run_id, prefer)


@router.get("/plans/{plan_id}/meals/{meal_id}/candidates")
def list_candidates(
    ctx: Ctx,
    user_id: UserId,
    plan_id: str,
    meal_id: str,
    paging: Annotated[actions.CandidateQuery, Query()],
) -> Listing[Candidate]:
    """Recipes that could take this meal's place, the closest fit first."""
    return actions.list_candidates(ctx, user_id, plan_id, meal_id, paging)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
