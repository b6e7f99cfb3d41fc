"""Signing in as on AWS, against a stand-in for Cognito on loopback."""

import base64
import hashlib
import json
import secrets
import threading
import webbrowser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
import pytest

from platewise_infra.cli.connection import connect
from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.login import login
from platewise_infra.local.stack import LocalStack
from tests.support.people import sign_up
from tests.web.visitor import serving

pytestmark = pytest.mark.xdist_group("web")

USER, CLIENT = "ada", "web-client"


class Login(BaseHTTPRequestHandler):
    """Signs everyone in at once, but gives tokens only for the right verifier or refresh token."""

    def do_GET(self):
        pool, query = self.server, dict(parse_qsl(urlsplit(self.path).query))
        if self.path.startswith("/logout"):
            return self.answer(302, location=query["logout_uri"])
        pool.asked, pool.code = query, secrets.token_hex()
        back = urlencode({"code": pool.code, "state": pool.state or query["state"]})
        return self.answer(302, location=f"{query['redirect_uri']}?{back}")

    def do_POST(self):
        pool = self.server
        form = dict(parse_qsl(self.rfile.read(int(self.headers["content-length"])).decode()))
        pool.calls.append(form.get("grant_type", "revoke"))
        if self.path == "/oauth2/revoke":
            pool.refresh_tokens.discard(form["token"])
            return self.answer(200)
        tokens = {"access_token": pool.stack.tokens.issue(USER), "expires_in": 3600}
        if form["grant_type"] == "refresh_token":
            good = form["refresh_token"] in pool.refresh_tokens
        else:
            digest = hashlib.sha256(form["code_verifier"].encode()).digest()
            proof = base64.urlsafe_b64encode(digest).rstrip(b"=").decode()
            wanted = (pool.code, pool.asked["code_challenge"], pool.asked["redirect_uri"])
            good = (form["code"], proof, form["redirect_uri"]) == wanted
            tokens["refresh_token"] = secrets.token_hex()
            pool.refresh_tokens.add(tokens["refresh_token"])
        if good and form["client_id"] == CLIENT:
            return self.answer(200, tokens)
        return self.answer(400, {"error": "invalid_grant"})

    def answer(self, status, body=None, **headers):
        self.send_response(status)
        for name, value in {"access-control-allow-origin": "*", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def deployed():
    with ThreadingHTTPServer(("127.0.0.1", 0), Login) as pool:
        threading.Thread(target=pool.serve_forever, args=(0.05,), daemon=True).start()
        domain = f"http://127.0.0.1:{pool.server_port}"
        variables = {"COGNITO_DOMAIN": domain, "COGNITO_CLIENT_ID": CLIENT}
        with LocalStack(variables=variables) as pool.stack, serving(pool.stack) as pool.app:
            sign_up(pool.stack.client(USER))
            yield pool
        pool.shutdown()


@pytest.fixture
def pool(deployed):
    deployed.state, deployed.calls, deployed.refresh_tokens = None, [], set()
    return deployed


@pytest.fixture
def me(visit, pool):
    visitor = visit(pool.app)
    visitor.page.goto(pool.app)
    return visitor


def spoil(me, **fields):
    script = """fields => {
        const key = "platewise.session";
        localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), ...fields });
    }"""
    me.page.evaluate(script, fields)


def test_it_signs_in_with_pkce_renews_its_token_and_signs_out(me, pool):
    me.press("Sign in")
    me.sees("No meals planned")
    assert pool.asked["code_challenge_method"] == "S256"
    assert "platewise/api" in pool.asked["scope"].split()
    assert me.page.url == f"{pool.app}/"

    spoil(me, expiresAt=0)
    me.open("week")  # two requests at once, and one renewal
    assert pool.calls == ["authorization_code", "refresh_token"]
    me.expected.append("401")
    spoil(me, accessToken="refused")
    me.open("settings")
    me.press("Sign out")
    me.sees("A week of good food")
    assert (pool.calls[2:], pool.refresh_tokens) == (["refresh_token", "revoke"], set())


def test_a_revoked_session_goes_back_to_signing_in(me, pool):
    me.press("Sign in")
    me.sees("No meals planned")
    pool.refresh_tokens.clear()
    spoil(me, expiresAt=0)
    me.expected.append("400")
    me.press("Add 250 ml")
    me.sees("A week of good food")


def test_a_code_from_another_attempt_is_never_exchanged(me, pool):
    pool.state = "another"
    me.press("Sign in")
    me.sees("did not start in this tab")
    assert pool.calls == []


def test_the_command_line_signs_in_once_and_then_needs_no_token(pool, tmp_path, monkeypatch):
    def browser(page):
        options = {"follow_redirects": True, "trust_env": False}
        threading.Thread(target=httpx.get, args=(page,), kwargs=options).start()

    monkeypatch.setattr(webbrowser, "open", browser)
    login(pool.app, tmp_path)
    (kept,) = tmp_path.iterdir()
    assert kept.stat().st_mode & 0o077 == 0
    with connect(data_dir=tmp_path, url=pool.app) as api:
        assert api.call("GET", "/profile")["age"]
    login(pool.app, tmp_path, forget=True)
    assert (pool.calls, pool.refresh_tokens) == (
        ["authorization_code", "refresh_token", "revoke"],
        set(),
    )
    with (
        pytest.raises(CommandError, match="platewise login"),
        connect(data_dir=tmp_path, url=pool.app),
    ):
        pass
