"""The link at the foot of the weekly mail. Only a POST acts, since scanners follow links."""

from html import escape
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from platewise.domain.errors import NotFoundError
from platewise.domain.limits import REQUEST_SECONDS
from platewise.services.people.unsubscribing import PATH, unsubscribe
from platewise_functions import wiring
from platewise_functions.http.app import asgi_handler
from platewise_functions.needs import Need
from platewise_functions.runtime import Event, Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE
router = APIRouter()

Word = Annotated[str, Query(pattern=r"^[\w-]{1,100}$")]
_CONTEXT = "platewise.context"
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; form-action 'self'; frame-ancestors 'none'",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_HEAD = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    '<meta name="color-scheme" content="light dark"><title>Platewise</title>'
)


def _page(text: str, more: str = "", status: int = 200) -> HTMLResponse:
    body = f"{_HEAD}<main><h1>Platewise</h1><p>{escape(text)}</p>{more}</main></html>"
    return HTMLResponse(body, status, _HEADERS)


@router.get(PATH)
def ask() -> HTMLResponse:
    form = '<form method="post"><button>Stop the mail</button></form>'
    return _page("Stop the mail with your weekly plan? Your plans go on as before.", form)


@router.post(PATH)
def stop(request: Request, user: Word, token: Word) -> HTMLResponse:
    """Also what a mail program's own button sends (RFC 8058)."""
    try:
        unsubscribe(request.scope["aws.event"][_CONTEXT], user, token)
    except NotFoundError as error:
        return _page(error.detail, status=404)
    return _page("The mail has stopped. Settings can turn it on again.")


def build(settings: Settings) -> Handler:
    base, serve = wiring.context(settings), asgi_handler(router)

    def handle(event: Event, lambda_context: Any) -> Any:
        return serve(event | {_CONTEXT: base.for_request(REQUEST_SECONDS)}, lambda_context)

    return handle


handler = entry_point(build)
