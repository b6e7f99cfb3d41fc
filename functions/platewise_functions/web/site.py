"""What needs no sign-in."""

from typing import Any

from fastapi import APIRouter
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse, RedirectResponse

from platewise_functions.http.app import asgi_handler
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings
from platewise_functions.web.reference import openapi

NEEDS = Need.NOTHING
router = APIRouter()


@router.get("/")
def home() -> RedirectResponse:
    return RedirectResponse("/docs")


@router.get("/health")
def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/openapi.json")
def description() -> dict[str, Any]:
    return openapi()


@router.get("/docs")
def reference() -> HTMLResponse:
    return get_swagger_ui_html(openapi_url="/openapi.json", title="Platewise API")


def build(settings: Settings) -> Handler:
    return asgi_handler(router)


handler = entry_point(build)
