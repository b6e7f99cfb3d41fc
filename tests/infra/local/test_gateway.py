import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import jwt
import pytest
from aws_lambda_powertools.utilities.parser.models import APIGatewayProxyEventV2Model

from platewise_infra.local.errors import LocalError
from platewise_infra.local.gateway import PAYLOAD_BYTES
from platewise_infra.local.server import listen, server_for
from platewise_infra.local.stack import LocalStack
from platewise_infra.local.tokens import Tokens, user_id
from tests.infra.local.toy import DESCRIPTION


@pytest.fixture(scope="module")
def toy():
    with LocalStack(description=DESCRIPTION) as running:
        yield running


@pytest.fixture(scope="module", params=["in process", "over a socket"])
def ann(request, toy):
    if request.param == "in process":
        yield toy.client("ann")
        return
    server = server_for(toy.gateway)
    with listen(0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        headers = toy.client("ann").headers
        with httpx.Client(base_url=url, headers=headers, timeout=30, trust_env=False) as client:
            yield client
        server.should_exit = True
        thread.join()


def refusal(response):
    assert response.json().keys() == {"detail", "code"}
    return response.status_code, response.json()["code"]


def test_a_request_becomes_a_payload_v2_event(ann):
    headers = [("X-Two", "a"), ("X-Two", "b"), ("Cookie", "c=1; d=2")]
    event = ann.get("/things/a%20b?x=1&x=2&y=%C3%A9", headers=headers).json()

    APIGatewayProxyEventV2Model.model_validate(event)
    assert event["rawQueryString"] == "x=1&x=2&y=%C3%A9"
    assert event["queryStringParameters"] == {"x": "1,2", "y": "é"}
    assert event["pathParameters"] == {"thing_id": "a b"}
    assert event["headers"]["x-two"] == "a,b"
    assert event["cookies"] == ["c=1", "d=2"]
    claims = event["requestContext"]["authorizer"]["jwt"]["claims"]
    assert (claims["sub"], claims["token_use"]) == (user_id("ann"), "access")
    assert claims["exp"].isdigit()


@pytest.mark.parametrize(
    ("path", "route"),
    [("mine", "mine"), ("yours", "{thing_id}"), ("a%2Fb", "{thing_id}"), ("a/b", "{rest+}")],
)
def test_the_most_specific_route_wins(ann, path, route):
    assert ann.get(f"/things/{path}").json()["routeKey"] == f"GET /things/{route}"


@pytest.mark.parametrize("kind", ["application/zip", "text/plain", "application/json"])
@pytest.mark.parametrize("body", [bytes(range(256)), "crème".encode()], ids=["binary", "text"])
def test_bodies_pass_unchanged_unless_they_are_called_text_and_are_not_utf_8(ann, kind, body):
    response = ann.post("/mirror", content=body, headers={"content-type": kind})
    ann.cookies.clear()

    arrives = body if kind == "application/zip" else body.decode(errors="replace").encode()
    assert (response.status_code, response.content) == (201, arrives)
    assert response.headers["set-cookie"] == "a=1"


def test_lambdas_limit_counts_the_body_after_base64(ann):
    assert ann.post("/mirror", content=bytes(4 * 1024 * 1024)).status_code == 201
    ann.cookies.clear()
    for size in (5 * 1024 * 1024, 2 * PAYLOAD_BYTES):
        assert refusal(ann.post("/mirror", content=bytes(size))) == (413, "body_too_large")


def test_the_gateways_own_errors_have_the_apis_shape(ann):
    assert refusal(ann.get("/nowhere")) == (404, "not_found")
    assert refusal(ann.delete("/mirror")) == (405, "method_not_allowed")
    assert refusal(crash := ann.get("/crash")) == (500, "internal_error")
    assert "secret" not in crash.text


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("host", "other.example"),
        ("host", "localhost.other.example:8000"),
        ("origin", "https://other.example"),
        ("origin", "http://localhost:1"),
        ("origin", "null"),
    ],
)
def test_other_sites_are_refused(ann, header, value):
    response = ann.post("/local/token", json={"user": "ann"}, headers={header: value})
    assert refusal(response) == (403, f"foreign_{header}")


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_its_own_pages_are_answered(ann, host):
    assert ann.get("/open", headers={"host": host, "origin": f"http://{host}"}).status_code == 200


def test_only_public_routes_need_no_token(toy):
    assert "authorizer" not in toy.client(None).get("/open").json()["requestContext"]
    assert refusal(toy.client(None).get("/things/mine")) == (401, "unauthorized")


def test_bad_tokens_are_refused(toy, ann):
    def attempt(token):
        return refusal(ann.get("/things/mine", headers={"authorization": f"Bearer {token}"}))

    unsigned = jwt.encode(toy.tokens.claims(toy.tokens.issue("ann")), None, algorithm="none")
    expired = toy.tokens.issue("ann", timedelta(seconds=-1))
    for token in ("nonsense", unsigned, expired, Tokens(bytes(32)).issue("ann")):
        assert attempt(token) == (401, "unauthorized")
    assert attempt(toy.tokens.issue("ann", scope="openid")) == (403, "forbidden")


def test_a_name_gets_a_token_for_the_same_user_every_time(ann):
    token = ann.post("/local/token", json={"user": " Zoe\u0308 "}).json()["accessToken"]
    event = ann.get("/things/mine", headers={"authorization": f"Bearer {token}"}).json()

    assert event["requestContext"]["authorizer"]["jwt"]["claims"]["sub"] == user_id("Zoë")
    assert user_id("me") == "f6375138-afe0-5349-8dbe-f3b59b9fde16"


@pytest.mark.parametrize(
    "body", ["", "[]", '{"user": 1}', '{"user": " "}', '{"user": "\\ud800"}', '{"user":"a","x":1}']
)
def test_a_token_needs_a_name(ann, body):
    assert refusal(ann.post("/local/token", content=body)) == (422, "invalid_request")


def test_one_client_serves_many_threads(ann):
    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(lambda n: ann.get(f"/things/{n}").json()["rawPath"], range(40)))
    assert paths == [f"/things/{n}" for n in range(40)]


def test_it_listens_on_loopback_and_says_when_the_port_is_taken():
    with listen(0) as first:
        address, port = first.getsockname()
        with pytest.raises(LocalError, match=f"port {port}: it is in use"):
            listen(port)
    assert address == "127.0.0.1"
