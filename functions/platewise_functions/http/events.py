"""Checks on API Gateway's event that come before any route."""

import base64
import json
from typing import Any

from platewise.domain.errors import InvalidError, TooLargeError
from platewise_functions.http.errors import UnauthorizedError
from platewise_functions.runtime import Event


def user_of(event: Event) -> str:
    """The token's subject. The authorizer cannot tell an ID token from an access token."""
    claims = (event["requestContext"].get("authorizer") or {}).get("jwt", {}).get("claims", {})
    if claims.get("token_use") != "access" or not claims.get("sub"):
        raise UnauthorizedError("unauthorized", "Sign in, and send the access token.")
    return str(claims["sub"])


def body_of(event: Event, limit: int, *, is_a_file: bool) -> bytes:
    text: str = event.get("body") or ""
    body = base64.b64decode(text) if event.get("isBase64Encoded") else text.encode(errors="replace")
    if not event.get("isBase64Encoded") and "\ufffd" in text and is_a_file:
        raise InvalidError(
            "damaged_upload",
            "The file is not UTF-8, so sending it as text damaged it. Send it with the "
            "Content-Type application/octet-stream.",
        )
    if len(body) > limit:
        size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} KB"
        raise TooLargeError("body_too_large", f"The request's body is over {size}.")
    return body


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:  # JSON would keep the last, and so could drop an allergy
            raise InvalidError("invalid_json", f"The field {key[:60]!a} is given twice.")
        found[key] = value
    return found


def as_json_request(event: Event, body: bytes) -> Event:
    """The event with its body as plain UTF-8 JSON, whatever its encoding or Content-Type."""
    if not body.strip():
        return event | {"body": "", "isBase64Encoded": False}
    try:
        value = json.loads(body, object_pairs_hook=_without_twins)
        text = json.dumps(value, ensure_ascii=False, allow_nan=False).encode().decode()
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InvalidError("invalid_json", f"The body is not JSON: {error.msg}, {where}.") from None
    except (ValueError, RecursionError):
        raise InvalidError("invalid_json", "The body is not valid JSON in UTF-8.") from None
    headers = event.get("headers", {}) | {"content-type": "application/json"}
    return event | {"body": text, "isBase64Encoded": False, "headers": headers}
