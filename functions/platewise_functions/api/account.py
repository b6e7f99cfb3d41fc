"""Export and delete an account."""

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


@router.delete("/account", status_code=204)
def delete_account(ctx: Ctx, user_id: UserId) -> None:
    """Deletes every record. Safe to repeat."""
    account.delete_account(ctx, user_id)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
