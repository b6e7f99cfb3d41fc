"""The profile and its targets."""

from typing import Annotated, Any

from fastapi import Body

from platewise.services.people import profiles
from platewise.services.people.profiles import ProfileRequest, ProfileView
from platewise.services.runs import safeguards
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.START_WORKFLOW
router = api_router("Profile")


@router.get("/profile")
def get_profile(ctx: Ctx, user_id: UserId) -> ProfileView:
    return profiles.get_profile(ctx, user_id)


@router.put("/profile")
def put_profile(ctx: Ctx, user_id: UserId, body: ProfileRequest) -> ProfileView:
    """Replaces the profile, and completes onboarding. Omitted allergens and health are kept."""
    return safeguards.put_profile(ctx, user_id, body)


@router.patch("/profile")
def patch_profile(
    ctx: Ctx, user_id: UserId, changes: Annotated[dict[str, Any], Body(examples=[{"weightKg": 76}])]
) -> ProfileView:
    """Changes any of the fields that PUT takes. A null puts a field back to its default."""
    return safeguards.patch_profile(ctx, user_id, changes)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
