"""Stored plans and their meals."""

from typing import Annotated

from fastapi import Query

from platewise.domain.meals.plan import WeeklyPlan
from platewise.domain.meals.prep import Prep
from platewise.services.meals import activation, plans
from platewise.services.meals.plans import MealCard
from platewise.services.records import Listing, Paging
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE
router = api_router("Plans")


@router.get("/plans")
def list_plans(
    ctx: Ctx, user_id: UserId, paging: Annotated[Paging, Query()]
) -> Listing[WeeklyPlan]:
    """Newest first."""
    return plans.list_plans(ctx, user_id, paging)


@router.get("/plans/{plan_id}")
def get_plan(ctx: Ctx, user_id: UserId, plan_id: str) -> WeeklyPlan:
    return plans.get_plan(ctx, user_id, plan_id)


@router.post("/plans/{plan_id}/activate")
def activate_plan(ctx: Ctx, user_id: UserId, plan_id: str) -> WeeklyPlan:
    """Verifies the plan again, makes it active and archives any other with meals on its dates."""
    return activation.activate_plan(ctx, user_id, plan_id)


@router.get("/plans/{plan_id}/meals/{meal_id}")
def get_meal(ctx: Ctx, user_id: UserId, plan_id: str, meal_id: str) -> MealCard:
    """The recipe as it is cooked at this meal."""
    return plans.get_meal(ctx, user_id, plan_id, meal_id)


@router.get("/plans/{plan_id}/prep")
def get_prep(ctx: Ctx, user_id: UserId, plan_id: str) -> Prep:
    """What to cook, portion, chill, freeze and thaw, by day."""
    return plans.get_prep(ctx, user_id, plan_id)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
