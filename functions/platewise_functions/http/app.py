"""Turns a router into a Lambda handler."""

import asyncio
import json
import threading
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Request
from mangum import Mangum

from platewise.domain.limits import JSON_BODY_BYTES, REQUEST_SECONDS
from platewise.services.context import Context
from platewise.services.idempotency import once
from platewise_functions import wiring
from platewise_functions.http import events
from platewise_functions.http.errors import ErrorBody, describe, handle_errors
from platewise_functions.runtime import Event, Handler
from platewise_functions.settings import Settings

PREFIX = "/api/v1"
_CALL = "platewise.call"
_HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
_thread = threading.local()

# FastAPI silences this itself, but our models are built later than its filter lasts.
warnings.filterwarnings("ignore", "The 'alias' attribute with value")


@dataclass(frozen=True)
class _Call:
    ctx: Context
    user_id: str


async def _context(request: Request) -> Context:
    call: _Call = request.scope["aws.event"][_CALL]
    return call.ctx


async def _user_id(request: Request) -> str:
    call: _Call = request.scope["aws.event"][_CALL]
    return call.user_id


Ctx = Annotated[Context, Depends(_context)]
UserId = Annotated[str, Depends(_user_id)]


def api_router(tag: str) -> APIRouter:
    errors: dict[int | str, dict[str, Any]] = {
        status: {"model": ErrorBody, "description": "An error"} for status in ("4XX", "5XX")
    }
    return APIRouter(prefix=PREFIX, tags=[tag], responses=errors)


def asgi_handler(router: APIRouter) -> Handler:
    """Serves a router as it is, with no user."""
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.include_router(router)
    handle_errors(app)

    def handle(event: Event, lambda_context: Any) -> Any:
        # Mangum uses its thread's event loop, and the local stack calls from many threads.
        if not hasattr(_thread, "loop"):
            _thread.loop = asyncio.new_event_loop()
        asyncio.set_event_loop(_thread.loop)
        return Mangum(app, lifespan="off")(event, lambda_context)

    return handle


def http_handler(
    router: APIRouter, settings: Settings, uploads: Mapping[str, int] | None = None
) -> Handler:
    """Serves signed-in users. `uploads` gives the size limit of each path that takes a file."""
    base, serve = wiring.context(settings), asgi_handler(router)

    def respond(event: Event, lambda_context: Any) -> Event:
        user_id, path = events.user_of(event), event["rawPath"]
        upload_limit = (uploads or {}).get(path)
        body = events.body_of(event, upload_limit or JSON_BODY_BYTES, is_a_file=bool(upload_limit))
        checked = event if upload_limit else events.as_json_request(event, body)
        ctx = base.for_request(REQUEST_SECONDS)

        def act(request_id: str | None) -> Event:
            call = _Call(ctx.for_request(ctx.deadline.remaining, request_id), user_id)
            response: Event = serve(checked | {_CALL: call}, lambda_context)
            return response

        key = event.get("headers", {}).get("idempotency-key")
        if not key or event["requestContext"]["http"]["method"] != "POST":
            return act(None)
        request = f"{path}?{event.get('rawQueryString', '')} ".encode() + body
        return once(ctx, user_id, key, request, act, _is_final, partial(_replayed, ctx, user_id))

    def handle(event: Event, lambda_context: Any) -> Event:
        try:
            response = respond(event, lambda_context)
        except Exception as error:  # noqa: BLE001
            status, body = describe(error)
            headers = {"content-type": "application/json"}
            response = {"statusCode": status, "headers": headers, "body": json.dumps(body)}
        return response | {"headers": _HEADERS | response.get("headers", {})}

    return handle


def _replayed(ctx: Context, user_id: str, response: Event) -> Event:
    if '"weekStartDate"' not in response.get("body", ""):
        return response
    from platewise_functions.http.replays import with_a_safe_plan  # few functions need plans

    return with_a_safe_plan(ctx, user_id, response)


def _is_final(response: Event) -> bool:
    """A retry of work under way, or of a passing failure, should see how things stand by then."""
    return bool(response["statusCode"] < 500 and response["statusCode"] not in (202, 429))
