"""Today, and the calendar file."""

from fastapi import Response

from platewise.services.tracking.calendar import plan_calendar
from platewise.services.tracking.today import Today, today
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.http.moments import At
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE
router = api_router("Schedule")


@router.get("/today")
def get_today(ctx: Ctx, user_id: UserId, at: At) -> Today:
    return today(ctx, user_id, at)


@router.get(
    "/plans/{plan_id}/calendar.ics",
    response_class=Response,
    responses={200: {"content": {"text/calendar": {}}}},
)
def get_calendar(ctx: Ctx, user_id: UserId, plan_id: str) -> Response:
    """Meals, cooking, workouts and water reminders at their local times, with alarms."""
    return Response(
        plan_calendar(ctx, user_id, plan_id),
        media_type="text/calendar",
        headers={"content-disposition": 'attachment; filename="platewise.ics"'},
    )


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
