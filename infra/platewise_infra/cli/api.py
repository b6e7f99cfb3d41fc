"""The HTTP API as commands use it: JSON in and out, and its errors as messages."""

import json
import time
from typing import Any

import httpx

from platewise_infra.cli.errors import CommandError

PREFIX = "/api/v1"
RUN_PATIENCE_SECONDS = 600


class ApiError(CommandError):
    def __init__(self, response: httpx.Response) -> None:
        try:
            body = response.json()
        except ValueError:
            body = None
        self.status = response.status_code
        self.body: dict[str, Any] = body if isinstance(body, dict) else {}
        self.code: str | None = self.body.get("code")
        # API Gateway's own refusals have a "message" and no "detail".
        said = self.body.get("message") or response.reason_phrase
        fallback = f"{response.url.host} answered {self.status} ({said})."
        super().__init__(str(self.body.get("detail") or fallback))


class Api:
    """Paths are given without the /api/v1 prefix."""

    def __init__(self, http: httpx.Client) -> None:
        self.http = http

    def request(self, method: str, path: str, **arguments: Any) -> httpx.Response:
        """A successful response; `arguments` are httpx's."""
        try:
            response = self.http.request(method, PREFIX + path, **arguments)
        except httpx.RequestError as error:
            raise CommandError(f"No answer from {self.http.base_url}: {error}") from None
        if not response.is_success:
            raise ApiError(response)
        return response

    def call(self, method: str, path: str, body: Any = None) -> Any:
        content = None if body is None else json.dumps(body)
        headers = {} if body is None else {"content-type": "application/json"}
        response = self.request(method, path, content=content, headers=headers)
        try:
            return response.json() if response.content else None
        except ValueError:
            raise CommandError(f"{self.http.base_url} did not answer as Platewise does.") from None

    def settled(self, run: dict[str, Any]) -> dict[str, Any]:
        """The run once it has ended or is waiting for the person."""
        deadline = time.monotonic() + RUN_PATIENCE_SECONDS
        while run["status"] == "running":
            if time.monotonic() > deadline:
                raise CommandError(f"Run {run['id']} is still going after ten minutes.")
            time.sleep(0.5)
            run = self.call("GET", f"/runs/{run['id']}")
        return run
