"""Make a new week."""

from fastapi import Response

from platewise.services.runs.generation import PlanRequest, start_generation
from platewise.services.runs.lifecycle import Outcome
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.http.outcomes import UNDER_WAY, Prefer, outcome_response
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.START_WORKFLOW
router = api_router("Plans")


@router.post("/plans", status_code=201, response_model=Outcome, responses=UNDER_WAY)
def create_plan(
    ctx: Ctx, user_id: UserId, body: PlanRequest | None = None, prefer: Prefer = ""
) -> Response:
    """Plans a week through the workflow, waiting up to 20 s for it."""
    run_id = start_generation(ctx, user_id, body or PlanRequest())
    return outcome_response(ctx, user_id, run_id, prefer)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
