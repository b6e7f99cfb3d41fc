"""HTTP requests and responses, to and from API Gateway's payload format 2.0."""

import base64
import json
import re
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Self
from urllib.parse import parse_qsl

from platewise_infra.local.aws import ACCOUNT

_TEXT = re.compile(r"text/|application/(json|xml|javascript)\b", re.IGNORECASE)


def _joined(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    joined: dict[str, str] = {}
    for name, value in pairs:
        joined[name] = f"{joined[name]},{value}" if name in joined else value
    return joined


@dataclass(frozen=True)
class HttpRequest:
    method: str
    path: str  # still percent-encoded, as is the query
    query: str
    headers: dict[str, str]
    body: bytes

    @classmethod
    def from_wire(
        cls, method: str, target: bytes, headers: Iterable[tuple[bytes, bytes]], body: bytes
    ) -> Self:
        path, _, query = target.decode("latin-1").partition("?")
        pairs = ((k.decode("latin-1").lower(), v.decode("latin-1")) for k, v in headers)
        return cls(method, path, query, _joined(pairs), body)


@dataclass(frozen=True)
class Response:
    status: int
    headers: list[tuple[str, str]]
    body: bytes

    @classmethod
    def of_json(cls, status: int, content: Any, headers: Mapping[str, str] | None = None) -> Self:
        usual = {"content-type": "application/json", "cache-control": "no-store"}
        return cls(status, [*usual.items(), *(headers or {}).items()], json.dumps(content).encode())

    @classmethod
    def of_lambda(cls, answer: Mapping[str, Any]) -> Self:
        text = answer.get("body") or ""
        body = base64.b64decode(text) if answer.get("isBase64Encoded") else text.encode()
        headers = [(name.lower(), str(value)) for name, value in answer.get("headers", {}).items()]
        headers += [("set-cookie", cookie) for cookie in answer.get("cookies") or []]
        return cls(int(answer["statusCode"]), headers, body)


def event_for(
    request: HttpRequest, route_key: str, parameters: dict[str, str], claims: dict[str, str] | None
) -> dict[str, Any]:
    now = datetime.now(UTC)
    host = request.headers["host"]
    headers = request.headers | {
        "x-forwarded-for": "127.0.0.1",
        "x-forwarded-proto": "http",
        "x-forwarded-port": match[1] if (match := re.search(r":(\d+)$", host)) else "80",
        "content-length": str(len(request.body)),
    }
    headers.pop("transfer-encoding", None)
    cookies = [cookie.strip() for cookie in headers.pop("cookie", "").split(";") if cookie.strip()]
    context: dict[str, Any] = {
        "accountId": ACCOUNT,
        "apiId": "local",
        "domainName": host,
        "domainPrefix": "local",
        "http": {
            "method": request.method,
            "path": request.path,
            "protocol": "HTTP/1.1",
            "sourceIp": "127.0.0.1",
            "userAgent": headers.get("user-agent", ""),
        },
        "requestId": str(uuid.uuid4()),
        "routeKey": route_key,
        "stage": "$default",
        "time": now.strftime("%d/%b/%Y:%H:%M:%S +0000"),
        "timeEpoch": int(now.timestamp() * 1000),
    }
    if claims is not None:
        context["authorizer"] = {"jwt": {"claims": claims, "scopes": claims["scope"].split()}}
    body, is_base64 = _body(request)
    optional = {
        "cookies": cookies,
        "queryStringParameters": _joined(parse_qsl(request.query, keep_blank_values=True)),
        "pathParameters": parameters,
        "body": body,
    }
    return {
        "version": "2.0",
        "routeKey": route_key,
        "rawPath": request.path,
        "rawQueryString": request.query,
        "headers": headers,
        "requestContext": context,
        "isBase64Encoded": is_base64,
    } | {name: value for name, value in optional.items() if value}


def _body(request: HttpRequest) -> tuple[str, bool]:
    if not request.body or _TEXT.match(request.headers.get("content-type", "")):
        return request.body.decode(errors="replace"), False  # as API Gateway does
    return base64.b64encode(request.body).decode(), True
