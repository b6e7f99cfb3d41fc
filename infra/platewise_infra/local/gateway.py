"""API Gateway's part: find the route, check the token, call the function."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any
from urllib.parse import unquote

import jwt

from platewise_infra.local.events import HttpRequest, Response, event_for
from platewise_infra.local.tokens import LIFETIME, Tokens, user_id

# Lambda's limit on an event and on an answer, after any base64.
PAYLOAD_BYTES = 6 * 1024 * 1024

# A request that waits for the workflow holds its thread.
_THREADS = 64
_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?", re.IGNORECASE)


class RefusedError(Exception):
    """A request that the gateway answers itself, in the API's error shape."""

    def __init__(
        self, status: int, code: str, detail: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(detail)
        self.response = Response.of_json(status, {"detail": detail, "code": code}, headers)


class Route:
    def __init__(self, spec: Mapping[str, Any]) -> None:
        self.method: str = spec["method"]
        self.key = f"{self.method} {spec['path']}"
        self.function: str = spec["function"]
        self.scopes: list[str] | None = spec["scopes"]
        parts = spec["path"].split("/")
        self.pattern = re.compile("/".join(map(_segment, parts)))
        # The most specific route wins: a fixed word, then {name}, then {name+}.
        self.rank = [part.startswith("{") + part.endswith("+}") for part in parts]


def _segment(part: str) -> str:
    if not part.startswith("{"):
        return re.escape(part)
    return f"(?P<{part.strip('{+}')}>{'.+' if part.endswith('+}') else '[^/]+'})"


class LocalGateway:
    def __init__(
        self, routes: Iterable[Mapping[str, Any]], tokens: Tokens, invoke: Callable[[str, Any], Any]
    ) -> None:
        self._routes = sorted(map(Route, routes), key=lambda route: route.rank)
        self._tokens = tokens
        self._invoke = invoke
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="gateway")
        # POST routes that exist only here: each takes the JSON body and returns the answer's.
        self.local_routes: dict[str, Callable[[Any], Any]] = {"/local/token": self._issue_token}

    def submit(self, request: HttpRequest) -> Future[Response]:
        """Never on the caller's thread: Ctrl+C inside a handler's event loop hangs the exit."""
        return self._threads.submit(self._handle, request)

    def close(self) -> None:
        self._threads.shutdown(wait=False)

    def _handle(self, request: HttpRequest) -> Response:
        try:
            _require_own_site(request)
            _require_within_limit(len(request.body))
            if request.path in self.local_routes:
                return self._handle_locally(request)
            route, parameters = self._match(request)
            claims = None if route.scopes is None else self._authorize(request, route.scopes)
            return self._call(route.function, event_for(request, route.key, parameters, claims))
        except RefusedError as refusal:
            return refusal.response

    def _match(self, request: HttpRequest) -> tuple[Route, dict[str, str]]:
        methods = set()
        for route in self._routes:
            if match := route.pattern.fullmatch(request.path):
                if route.method in (request.method, "ANY"):
                    return route, {k: unquote(v) for k, v in match.groupdict().items()}
                methods.add(route.method)
        if methods:
            raise _wrong_method(methods)
        raise RefusedError(404, "not_found", "There is no such path. /docs lists them all.")

    def _authorize(self, request: HttpRequest, scopes: list[str]) -> dict[str, str]:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise _unauthorized("Send a token as 'Authorization: Bearer TOKEN'.")
        try:
            claims = {"scope": ""} | self._tokens.claims(token.strip())
        except jwt.ExpiredSignatureError:
            raise _unauthorized("The token has expired.") from None
        except jwt.InvalidTokenError:
            raise _unauthorized("The token was not issued by this server.") from None
        if scopes and set(scopes).isdisjoint(claims["scope"].split()):
            raise RefusedError(403, "forbidden", f"The token lacks the scope {scopes[0]}.")
        return claims

    def _call(self, function: str, event: dict[str, Any]) -> Response:
        _require_within_limit(_size(event))
        try:
            answer = self._invoke(function, event)
            response = Response.of_lambda(answer)
        except Exception:  # noqa: BLE001 - the function's runner has logged it
            raise RefusedError(500, "internal_error", "Something failed on our side.") from None
        if _size(answer) > PAYLOAD_BYTES:
            raise RefusedError(500, "response_too_large", "The answer is over Lambda's 6 MB.")
        return response

    def _handle_locally(self, request: HttpRequest) -> Response:
        if request.method != "POST":
            raise _wrong_method({"POST"})
        try:
            body = json.loads(request.body)
        except (ValueError, RecursionError):
            raise RefusedError(422, "invalid_request", "The body must be JSON.") from None
        return Response.of_json(200, self.local_routes[request.path](body))

    def _issue_token(self, body: Any) -> dict[str, Any]:
        try:
            if not isinstance(body, dict) or not isinstance(body.get("user"), str):
                raise ValueError('Send {"user": "any name"}.')
            if unknown := sorted(body.keys() - {"user"}):
                raise ValueError(f"Unknown field: {', '.join(unknown)}.")
            return {
                "accessToken": self._tokens.issue(body["user"]),
                "expiresIn": int(LIFETIME.total_seconds()),
                "userId": user_id(body["user"]),
            }
        except ValueError as error:
            raise RefusedError(422, "invalid_request", str(error)) from None


def _require_own_site(request: HttpRequest) -> None:
    """Anyone who reaches this server can be any user, so no other site's page may reach it."""
    host = request.headers.get("host", "")
    if not _LOOPBACK_HOST.fullmatch(host):
        raise RefusedError(403, "foreign_host", "This server answers only as localhost.")
    origin = request.headers.get("origin")
    if origin is not None and origin.lower() != f"http://{host.lower()}":
        raise RefusedError(403, "foreign_origin", "This server answers only its own pages.")


def _require_within_limit(size: int) -> None:
    if size > PAYLOAD_BYTES:
        raise RefusedError(413, "body_too_large", "The request is over Lambda's 6 MB.")


def _size(payload: Any) -> int:
    return len(json.dumps(payload, ensure_ascii=False).encode(errors="replace"))


def _wrong_method(methods: set[str]) -> RefusedError:
    allowed = ", ".join(sorted(methods))
    return RefusedError(
        405, "method_not_allowed", f"This path takes {allowed}.", {"allow": allowed}
    )


def _unauthorized(detail: str) -> RefusedError:
    advice = f"{detail} POST /local/token gives one."
    return RefusedError(401, "unauthorized", advice, {"www-authenticate": "Bearer"})
