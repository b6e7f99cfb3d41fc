"""The model adapter, against a server that misbehaves."""

import json
import subprocess
import sys
import threading
from dataclasses import replace
from datetime import timedelta
from email.utils import format_datetime
from typing import Literal

import pytest

from platewise.adapters.clock import SystemClock
from platewise.adapters.llm.dialect import Dialect
from platewise.adapters.llm.providers import Endpoint
from platewise.adapters.llm.replies import parsed, strict_schema
from platewise.adapters.metrics import CloudWatchMetrics
from platewise.agents.review_additions import ChangeMeals
from platewise.domain.model import Model
from platewise.ports.clock import Deadline
from platewise.ports.model import Dialogue, ModelError, Prompt, Said, Tool
from platewise_functions.models import configured_model
from platewise_functions.settings import Settings
from tests.support import model_server as does
from tests.support.model_server import ModelServer, Response, status

PROMPT = Prompt("Name the topic.", '{"text": "oats"}', 50)
GOOD = {"topic": "diet"}


class Topic(Model):
    topic: Literal["diet", "workout"]


class Hurried(SystemClock):
    """Notes each sleep, and does not take it."""

    def __init__(self):
        self.slept = []

    def sleep(self, seconds):
        self.slept.append(seconds)


@pytest.fixture(scope="module")
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture(scope="module")
def model(server):
    """Shared, since making a client is slow; and loaded, so that no test waits for the import."""
    shared = model_at(server, LLM_TIMEOUT="60")
    server.script(GOOD)
    ask(shared)
    return shared


def model_at(server, **variables):
    return configured_model(Settings.from_variables(server.variables | variables))


def ask(model, seconds=60, clock=None, meter=None):
    return model.ask(PROMPT, Topic, Deadline.after(clock or Hurried(), seconds), meter).topic


def failure(model, **how):
    with pytest.raises(ModelError) as caught:
        ask(model, **how)
    return caught.value


@pytest.mark.parametrize(
    "reply",
    [
        GOOD,
        does.fenced(GOOD),
        does.in_prose(GOOD),
        '<think>Maybe {"topic": "workout"}?</think>{"topic": "diet"}',
        'The form is {"topic": "..."}, so: {"topic": "diet"}',
        does.says([{"type": "text", "text": json.dumps(GOOD)}]),
    ],
)
def test_json_is_found_in_one_attempt_whatever_surrounds_it(server, model, reply):
    server.script(reply)
    assert ask(model) == "diet"
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("reply", "code", "attempts"),
    [
        ("It is about diet.", "bad_reply", 3),
        ({"topic": "astrology"}, "bad_reply", 3),
        ('{"a":' * 20_000, "bad_reply", 3),
        ("", "empty_reply", 3),
        (does.says(None), "empty_reply", 3),
        (does.cut_off(GOOD), "cut_off", 3),
        (Response(b"<html>Welcome</html>"), "empty_reply", 3),
        (Response(b'{"choices": [], "usage": 7}'), "empty_reply", 3),
        (does.says("x" * 600_000), "empty_reply", 3),
        (Response(b'{"choi', headers={"Content-Length": "99"}), "unreachable", 3),
        (does.hang_up(), "unreachable", 3),
        (status(500), "provider_error", 3),
        (status(429), "rate_limited", 3),
        (does.refusal(), "refused", 1),
        (does.says(None, "content_filter: PROHIBITED_CONTENT"), "refused", 1),
        (status(401), "bad_key", 1),
        (status(403), "bad_key", 1),
        (status(400, "API key not valid."), "bad_key", 1),
        (status(404), "unknown_model", 1),
        (status(429, code="insufficient_quota"), "no_credit", 1),
        (status(400), "rejected", 1),
        (Response(status=307, headers={"Location": "/elsewhere"}), "rejected", 1),
    ],
    ids=lambda value: value[:14] if isinstance(value, str) else None,
)
def test_a_failure_is_tried_again_only_where_that_can_help(server, model, reply, code, attempts):
    server.script(reply)
    assert failure(model).code == code
    assert len(server.requests) == attempts


def test_waits_grow_and_every_attempts_tokens_are_counted(server, model):
    server.script(status(503), "no JSON", GOOD)
    clock, spent = Hurried(), []
    assert ask(model, clock=clock, meter=lambda *tokens: spent.append(tokens)) == "diet"
    assert 0 < clock.slept[0] < clock.slept[1]
    assert spent == [(does.INPUT_TOKENS, does.OUTPUT_TOKENS)] * 2


def test_max_retries_is_attempts_in_all(server):
    server.script(status(500))
    failure(model_at(server, MAX_RETRIES="5"))
    assert len(server.requests) == 5


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(server, model, as_date):
    clock = Hurried()
    value = format_datetime(clock.now() + timedelta(seconds=30)) if as_date else 30
    server.script(status(429, retry_after=value), GOOD)
    assert ask(model, clock=clock) == "diet"
    assert 20 < clock.slept[0] <= 30


def test_a_retry_after_past_the_deadline_is_not_waited_for(server, model):
    server.script(status(429, retry_after=3600), GOOD)
    clock = Hurried()
    assert failure(model, clock=clock).code == "rate_limited"
    assert (clock.slept, len(server.requests)) == ([], 1)


@pytest.mark.parametrize("reply", [does.stall(), does.drip()], ids=["stall", "drip"])
def test_a_reply_that_never_ends_is_given_up_and_its_thread_ends(server, model, reply):
    server.script(reply)
    assert failure(model, seconds=0.4).code == "timeout"
    for thread in threading.enumerate():
        if thread.name == "model-call":
            thread.join(20)
            assert not thread.is_alive()


def test_the_deadline_covers_what_comes_before_the_request(server):
    from platewise.adapters.llm.chat import ChatModel

    release = threading.Event()
    server.script(GOOD)
    slow = ChatModel(Endpoint("openai", "m", server.url, lambda: release.wait(30) and "key"), 3)
    assert failure(slow, seconds=0.2).code == "timeout"
    release.set()
    assert server.requests == []


def test_a_local_endpoint_needs_no_key_and_gets_no_other_providers(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-from-the-environment")
    server.script(GOOD)
    root = server.url.removesuffix("/v1")
    local = model_at(server, LLM_PROVIDER="Ollama", OLLAMA_BASE_URL=root, OPENAI_API_KEY="sk-set")
    assert ask(local) == "diet"
    (asked,) = server.requests
    assert asked.path == "/v1/chat/completions"
    assert "sk-" not in json.dumps(asked.headers)
    assert asked.body["max_tokens"] == PROMPT.max_tokens


def test_a_providers_message_is_never_passed_on(server):
    server.script(status(401, "Incorrect API key provided: sk-secret"))
    error = failure(model_at(server, OPENAI_API_KEY="sk-secret"))
    assert server.requests[0].headers["authorization"] == "Bearer sk-secret"
    assert "sk-secret" not in error.notice


@pytest.mark.parametrize(
    ("endpoint", "check", "named"),
    [
        (Endpoint("openai"), Endpoint.api_key, "OPENAI_API_KEY"),
        (Endpoint("google", "gemini"), Endpoint.api_key, "GEMINI_API_KEY"),
        (Endpoint("google"), Endpoint.model_name, "LLM_MODEL"),
        (Endpoint("ollama"), Endpoint.model_name, "LLM_MODEL"),
        (Endpoint("ollama", "m", "localhost:11434"), Endpoint.url, "OLLAMA_BASE_URL"),
        (Endpoint("openai", "m", "http://localhost:port"), Endpoint.url, "OPENAI_BASE_URL"),
        (Endpoint("openai", key=lambda: "sk\nx"), Endpoint.api_key, "one line"),
    ],
)
def test_a_missing_setting_is_named(endpoint, check, named):
    with pytest.raises(ModelError, match=named):
        check(endpoint)


def test_the_key_comes_from_secrets_manager(server, stack):
    import boto3

    arn = boto3.client("secretsmanager").create_secret(Name="llm", SecretString="sk-kept\n")["ARN"]
    server.script(GOOD)
    assert ask(model_at(server, MODEL_SECRET_ARN=arn)) == "diet"
    assert server.requests[0].headers["authorization"] == "Bearer sk-kept"
    assert failure(model_at(server, MODEL_SECRET_ARN="absent")).code == "no_key"


def test_ollama_is_sent_its_key(server):
    server.script(GOOD)
    ask(model_at(server, LLM_PROVIDER="ollama", OLLAMA_BASE_URL=server.url, OLLAMA_API_KEY="k"))
    assert server.requests[0].headers["authorization"] == "Bearer k"


def test_a_gateway_is_asked_not_to_store_or_think_and_then_to_think_little(server):
    server.script(status(400, "reasoning_effort does not support 'none'"), GOOD)
    assert ask(model_at(server, MAX_RETRIES="1")) == "diet"
    first, second = (asked.body for asked in server.requests)
    assert (first["store"], first["reasoning_effort"], second["reasoning_effort"]) == (
        False,
        "none",
        "low",
    )
    assert second["max_tokens"] > 1_000


def test_a_reply_spent_on_thinking_is_asked_for_with_more_room(server):
    server.script(does.says("", "length"), GOOD)
    assert ask(model_at(server)) == "diet"
    assert [asked.body["max_tokens"] for asked in server.requests] == [50, 1_074]


DIALOGUE = Dialogue("Help.", (Said("user", "hi"),), (Tool("look", "Look.", {"type": "object"}),))


def test_a_calls_signature_goes_back_with_it(server, model):
    signed = {"id": "a", "function": {"name": "look", "arguments": {}}, "extra_content": {"s": 1}}
    server.script(does.says(None, "tool_calls", tool_calls=[signed]), "")
    said = model.converse(DIALOGUE, Deadline.after(Hurried(), 60))
    messages = (*DIALOGUE.messages, said, Said("tool", "Nothing.", answers="a"))
    assert (
        model.converse(replace(DIALOGUE, messages=messages), Deadline.after(Hurried(), 60)).text
        == ""
    )
    *_, asked, answered = server.requests[-1].body["messages"]
    assert (asked["tool_calls"][0]["extra_content"], answered["tool_call_id"]) == ({"s": 1}, "a")


def test_a_model_without_tools_is_asked_only_once(server):
    server.script(status(400, "tiny:latest does not support tools"))
    plain = model_at(server)
    for _ in range(2):
        with pytest.raises(ModelError, match="cannot call tools"):
            plain.converse(DIALOGUE, Deadline.after(Hurried(), 60))
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("endpoint", "hosted"),
    [
        (Endpoint("ollama", "m"), False),
        (Endpoint("ollama", "m", "http://192.168.1.9:11434"), False),
        (Endpoint("ollama", "m", "https://ollama.example.org"), True),
        (Endpoint("ollama", "big:cloud"), True),
        (Endpoint("openai", "m", "http://127.0.0.1:4000"), True),
    ],
)
def test_only_ollama_at_a_private_address_counts_as_not_hosted(endpoint, hosted):
    assert endpoint.is_hosted == hosted


@pytest.mark.parametrize(
    "url", [None, "https://eu.api.openai.com/v1", "https://a.openai.azure.com/openai/v1"]
)
def test_openai_is_sent_its_own_quirks(url):
    request = Dialect(Endpoint("openai", base_url=url).provider).request("m", PROMPT, Topic)
    assert (request["store"], request["max_completion_tokens"]) == (False, 50)
    assert not {"max_tokens", "temperature"} & request.keys()


def test_a_rejected_schema_is_put_in_words_and_that_is_remembered(server):
    server.script(lambda asked: status(400, "No response_format here") if asked.format else GOOD)
    fussy = model_at(server)
    assert (ask(fussy), ask(fussy)) == ("diet", "diet")
    assert [asked.format for asked in server.requests] == ["json_schema", "json_object", None, None]
    assert '"workout"' in server.requests[-1].instructions


@pytest.mark.parametrize("option", ["max_tokens", "temperature", "reasoning_effort"])
def test_a_rejected_option_is_left_out(server, option):
    server.script(lambda a: status(400, f"Unsupported: '{option}'") if option in a.body else GOOD)
    assert ask(model_at(server, LLM_PROVIDER="ollama", OLLAMA_BASE_URL=server.url)) == "diet"
    assert {"max_tokens", "max_completion_tokens"} & server.requests[-1].body.keys()


def test_a_strict_schema_requires_everything_at_every_depth():
    schema = strict_schema(ChangeMeals)
    for node in (schema, schema["properties"]["redFlag"]["anyOf"][0]):
        assert node["required"] == list(node["properties"])
        assert node["additionalProperties"] is False
    assert "$ref" not in json.dumps(schema)
    assert "default" not in json.dumps(schema)


def test_a_piece_of_a_cut_off_reply_is_not_taken_for_the_whole():
    assert parsed('{"all": [{"topic": "diet"}, {"topic": "wor', Topic) is None
    assert parsed("{}", ChangeMeals) is None


def test_the_sdk_is_loaded_before_the_first_call_and_only_for_a_model():
    code = (
        "import sys, platewise.agents.review\n"
        "from platewise_functions import models, settings\n"
        "assert not models.configured_model(settings.UserSettings())\n"
        "assert not {'openai', 'numpy'} & sys.modules.keys()\n"
        "assert models.configured_model(settings.UserSettings(llm_provider='ollama'))\n"
        "assert 'openai' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_metric_carries_only_its_own_dimensions(capsys, monkeypatch):
    monkeypatch.delenv("POWERTOOLS_METRICS_DISABLED", raising=False)
    CloudWatchMetrics().milliseconds("RoutingTime", 12.5, mode="voice")
    CloudWatchMetrics().count("ModelFallbacks")
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first["RoutingTime"], first["mode"]) == ([12.5], "voice")
    (directive,) = second["_aws"]["CloudWatchMetrics"]
    assert (directive["Namespace"], directive["Dimensions"]) == ("Platewise", [["service"]])
    assert second["ModelFallbacks"] == [1]
