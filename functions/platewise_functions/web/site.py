"""What needs no sign-in."""

import html
import json
import threading
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from platewise.domain.errors import NotFoundError
from platewise.language.classifier.encoder_source import reader_in_use
from platewise_functions.http.app import asgi_handler
from platewise_functions.needs import Need
from platewise_functions.runtime import Event, Handler, entry_point
from platewise_functions.settings import Settings
from platewise_functions.web.assets import Asset, assets, version
from platewise_functions.web.reference import openapi

NEEDS = Need.NOTHING
router = APIRouter()

_SITE = "platewise.site"
_OF_THE_APP = ("bundle/app.js", "bundle/app.css", "icon.svg", "manifest.json")
_FOR_GOOD = {"cache-control": "public, max-age=31536000, immutable"}


def _security_headers(sign_in_origin: str) -> dict[str, str]:
    policy = [
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "manifest", "worker")),
        f"connect-src 'self' {sign_in_origin}".strip(),
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        # The browser then refuses innerHTML and its kin outright.
        "require-trusted-types-for 'script'",
        "trusted-types worker",
    ]
    return {
        "content-security-policy": "; ".join(policy),
        "cross-origin-opener-policy": "same-origin",
        "cross-origin-resource-policy": "same-origin",
        "permissions-policy": "camera=(), geolocation=(), microphone=(self)",
        "referrer-policy": "same-origin",
        "strict-transport-security": "max-age=31536000",
        "x-content-type-options": "nosniff",
    }


class _Site:
    """The files that depend on the settings or on the other files."""

    def __init__(self, settings: Settings) -> None:
        domain, files, base = settings.cognito_domain.rstrip("/"), assets(), f"/app/{version()}"
        if domain and "://" not in domain:
            domain = f"https://{domain}"
        self.headers = _security_headers(domain)
        self.home = files["index.html"].filled(
            base=base, domain=html.escape(domain), client=html.escape(settings.cognito_client_id)
        )
        self.docs = files["docs.html"].filled(base=base)
        self.sign_in = {"domain": domain, "clientId": settings.cognito_client_id}
        kept = " ".join(f"{base}/{name}" for name in _OF_THE_APP)
        self.worker = files["worker.js"].filled(version=version(), files=kept)


def _is_served(name: str) -> bool:
    return name in assets() and name not in ("index.html", "docs.html", "worker.js")


async def _site(request: Request) -> _Site:
    site: _Site = request.scope["aws.event"][_SITE]
    return site


Site = Annotated[_Site, Depends(_site)]


@router.get("/")
async def home(request: Request, site: Site) -> Response:
    return site.home.response(request, site.headers)


@router.get("/worker.js")
async def worker(request: Request, site: Site) -> Response:
    """At the root, since a service worker sees only the paths under its own."""
    return site.worker.response(request, site.headers)


@router.get("/app/{release}/{name:path}")
async def file(request: Request, site: Site, release: str, name: str) -> Response:
    # A page from before a deployment must not mix in new modules: it offers to reload instead.
    if release != version() or not _is_served(name):
        raise NotFoundError("not_found", "The web app has no such file. Reload the page.")
    return assets()[name].response(request, site.headers | _FOR_GOOD)


@router.get("/sign-in.json")
async def sign_in(site: Site) -> dict[str, str]:
    """For `platewise login`."""
    return site.sign_in


@router.get("/health")
def health() -> dict[str, str]:
    return {"status": "ok", "reader": reader_in_use()}


_describing = threading.Lock()  # two threads that build the same schemas at once can fail


@cache
def _description() -> Asset:
    return Asset("openapi.json", json.dumps(openapi(), separators=(",", ":")).encode())


@router.get("/openapi.json")
def description(request: Request, site: Site) -> Response:
    with _describing:
        asset = _description()
    return asset.response(request, site.headers)


@router.get("/docs")
async def reference(request: Request, site: Site) -> Response:
    return site.docs.response(request, site.headers)


def build(settings: Settings) -> Handler:
    site, serve = _Site(settings), asgi_handler(router)

    def handle(event: Event, lambda_context: Any) -> Any:
        return serve(event | {_SITE: site}, lambda_context)

    return handle


handler = entry_point(build)
