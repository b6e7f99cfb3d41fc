"""Export and delete an account."""

from fastapi import Response

from platewise.services import account
from platewise.services.account import Export
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.ERASE
router = api_router("Account")


@router.get("/account/export")
def export_account(ctx: Ctx, user_id: UserId, cursor: str | None = None) -> Export:
    """An account of over 3.5 MB comes in parts: pass `nextCursor` for the next."""
    return account.export_account(ctx, user_id, cursor)


@router.delete(
    "/account", status_code=204, responses={202: {"description": "It will finish by itself"}}
)
def delete_account(ctx: Ctx, user_id: UserId) -> Response:
    """Deletes every record, and the sign-in with its mail address. Safe to repeat."""
    return Response(status_code=204 if account.delete_account(ctx, user_id) else 202)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
