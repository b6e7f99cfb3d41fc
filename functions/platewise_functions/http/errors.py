"""The one map from errors to HTTP answers."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from platewise.domain import errors
from platewise.domain.model import Model
from platewise.domain.validation import explain, field_names
from platewise_functions.runtime import log_failure


class UnauthorizedError(errors.PlatewiseError):
    """The request has no access token."""


class ErrorBody(Model):
    detail: str
    code: str


_STATUS: dict[type[Exception], int] = {
    UnauthorizedError: 401,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.TooLargeError: 413,
    errors.InvalidError: 422,
    errors.RateLimitedError: 429,
    errors.UnavailableError: 503,
}
_ROUTING_CODES = {404: "not_found", 405: "method_not_allowed"}


def describe(error: Exception) -> tuple[int, dict[str, Any]]:
    """The status and body for an error. Our own failures are logged."""
    if not isinstance(error, errors.PlatewiseError):
        log_failure(error)
        return 500, {"detail": "Something went wrong in Platewise.", "code": "internal_error"}
    status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 400)
    if status >= 500:
        log_failure(error)
    return status, {"detail": error.detail, "code": error.code}


def _known_fields(request: Request) -> list[str]:
    body = getattr(request.scope.get("route"), "body_field", None)
    model = body.field_info.annotation if body else None
    return field_names(model) if isinstance(model, type) and issubclass(model, Model) else []


def _respond(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        code = _ROUTING_CODES.get(error.status_code, "bad_request")
        return JSONResponse(
            {"detail": error.detail, "code": code}, error.status_code, error.headers
        )
    if isinstance(error, RequestValidationError):
        error = explain(error.errors(), _known_fields(request))
    status, body = describe(error)
    return JSONResponse(body, status)


def handle_errors(app: FastAPI) -> None:
    for kind in (errors.PlatewiseError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _respond)

    # Not an exception handler: Starlette raises again after those, and Mangum logs the message.
    @app.middleware("http")
    async def unexpected(request: Request, call_next: Any) -> Any:
        try:
            return await call_next(request)
        except Exception as error:  # noqa: BLE001
            return _respond(request, error)
