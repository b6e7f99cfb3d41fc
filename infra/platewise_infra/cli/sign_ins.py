"""Cognito's code flow with PKCE from a terminal, and the refresh token that it leaves."""

import base64
import hashlib
import json
import secrets
import sys
import time
import webbrowser
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx

from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.options import LOGIN_URL, LOOPBACK
from platewise_infra.local.folder import create_private

_PATIENCE_SECONDS = 300


class SignIns:
    def __init__(self, folder: Path, base: httpx.URL) -> None:
        self._base = base
        self._path = folder / f"sign-in-{hashlib.sha256(str(base).encode()).hexdigest()[:16]}.json"

    def access_token(self) -> str | None:
        """A new one. None if there is no sign-in, or it has run out."""
        if not (kept := self._kept()):
            return None
        given = self._post(kept, "token", grant_type="refresh_token", refresh_token=kept["token"])
        return self._keep(kept, given.json()) if given.is_success else None

    def through_the_browser(self) -> str:
        found = self._send("GET", f"{str(self._base).rstrip('/')}/sign-in.json")
        pool = found.json() if found.is_success else {}
        if not pool.get("domain"):
            raise CommandError(f"{self._base} has no sign-in. For a local stack, leave out --url.")
        verifier, state = secrets.token_urlsafe(32), secrets.token_urlsafe(32)
        proof = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"=")
        query = {
            "client_id": pool["clientId"],
            "response_type": "code",
            "redirect_uri": LOGIN_URL,
            "scope": "openid platewise/api",
            "state": state,
            "code_challenge": proof.decode(),
            "code_challenge_method": "S256",
        }
        code = _code_from(f"{pool['domain']}/oauth2/authorize?{urlencode(query)}", state)
        fields = {"code": code, "redirect_uri": LOGIN_URL, "code_verifier": verifier}
        given = self._post(pool, "token", grant_type="authorization_code", **fields)
        if not given.is_success:
            raise CommandError(f"Signing in failed: the sign-in page answered {given.status_code}.")
        return self._keep(pool, given.json())

    def forget(self) -> None:
        kept = self._kept()
        self._path.unlink(missing_ok=True)
        if kept:
            self._post(kept, "revoke", token=kept["token"])

    def _kept(self) -> Any:
        with suppress(OSError, ValueError):
            return json.loads(self._path.read_bytes())
        return None

    def _keep(self, pool: dict[str, str], given: dict[str, str]) -> str:
        if token := given.get("refresh_token"):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            create_private(self._path)
            self._path.write_text(json.dumps(pool | {"token": token}), encoding="utf-8")
        return given["access_token"]

    def _post(self, pool: dict[str, str], path: str, **fields: str) -> httpx.Response:
        form = fields | {"client_id": pool["clientId"]}
        return self._send("POST", f"{pool['domain']}/oauth2/{path}", data=form)

    def _send(self, method: str, url: str, **more: Any) -> httpx.Response:
        try:
            return httpx.request(method, url, trust_env=self._base.host not in LOOPBACK, **more)
        except httpx.RequestError as error:
            raise CommandError(f"No answer from {httpx.URL(url).host}: {error}") from None


def _code_from(page: str, state: str) -> str:
    """Opens the page, and waits for the browser to come back."""
    returned: dict[str, str] = {}

    class Return(BaseHTTPRequestHandler):
        timeout = 2  # a browser opens connections that it never uses

        def do_GET(self) -> None:
            query = dict(parse_qsl(urlsplit(self.path).query))
            is_ours = query.get("state") == state
            returned.update(query if is_ours else {})
            self.send_response(200 if is_ours else 404)
            self.send_header("content-type", "text/plain")
            self.end_headers()
            self.wfile.write(b"You can go back to the terminal." * is_ours)

        def log_message(self, *_: Any) -> None: ...

    port = urlsplit(LOGIN_URL).port or 0
    try:
        server = HTTPServer(("127.0.0.1", port), Return)
    except OSError:
        raise CommandError(f"Signing in needs port {port}, which is in use.") from None
    with server:
        server.timeout, end = 1, time.monotonic() + _PATIENCE_SECONDS
        print(f"Sign in at {page}", file=sys.stderr, flush=True)
        webbrowser.open(page)
        while not returned and time.monotonic() < end:
            server.handle_request()
    if "code" not in returned:
        raise CommandError("Signing in was refused, or not finished in five minutes.")
    return returned["code"]
