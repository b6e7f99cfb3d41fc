"""A model behind the OpenAI chat protocol: bounded attempts, and a reply that fits or an error."""

import json
import random
import re
from collections.abc import Callable, Mapping
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

from platewise.adapters.llm.dialect import Dialect
from platewise.adapters.llm.providers import Endpoint
from platewise.adapters.llm.replies import parsed, without_thinking
from platewise.adapters.llm.transport import HttpResponse, Transport
from platewise.ports.clock import Clock, Deadline
from platewise.ports.model import Dialogue, Meter, ModelError, Prompt, Reply, Said, ToolCall

T = TypeVar("T")

_FIRST_WAIT_SECONDS = 0.25
_LONGEST_WAIT_SECONDS = 4.0
# An attempt with less time than this would only be paid for.
_LEAST_SECONDS = 0.1
_MOST_TOKENS = 10_000_000
_TOO_SLOW = ("timeout", "The model did not answer in time.")
_EMPTY = ("empty_reply", "The model's reply was empty.")
_CUT_OFF = ("cut_off", "The model's reply was cut off.")
_NO_TOOLS = ("no_tools", "The model cannot call tools.")
_ABOUT_TOOLS = re.compile(
    r"support.{0,20}(tool|function)|(tool|function).{0,40}(not support|requires)"
)
# Gemini adds its reason to "content_filter", or gives the reason alone.
_FILTERED = ("content_filter", "safety", "prohibited_content", "blocklist", "recitation", "spii")


class _PassingError(ModelError):
    """A failure that another attempt may not meet."""

    def __init__(self, code: str, detail: str, retry_after: float = 0) -> None:
        super().__init__(code, detail)
        self.retry_after = retry_after


class ChatModel:
    def __init__(self, endpoint: Endpoint, attempts: int) -> None:
        self._endpoint, self._attempts = endpoint, attempts
        self._transport = Transport(endpoint)
        # What an endpoint rejects is remembered, so only a process's first call pays to learn it.
        self._dialect, self._lacks_tools = Dialect(endpoint.provider), False

    @property
    def name(self) -> str:
        endpoint = self._endpoint
        return endpoint.model or endpoint.provider.default_model or endpoint.provider_name

    @property
    def context_tokens(self) -> int:
        return self._endpoint.provider.context_tokens

    @property
    def is_hosted(self) -> bool:
        return self._endpoint.is_hosted

    def ask(
        self, prompt: Prompt, reply: type[Reply], deadline: Deadline, meter: Meter | None = None
    ) -> Reply:
        return self._attempted(
            lambda dialect, model: dialect.request(model, prompt, reply),
            lambda said, was_cut: _fitting(said, was_cut, reply),
            deadline,
            meter,
        )

    def converse(self, dialogue: Dialogue, deadline: Deadline, meter: Meter | None = None) -> Said:
        if self._lacks_tools:
            raise ModelError(*_NO_TOOLS)

        def whole(said: Said, was_cut: bool) -> Said:
            if was_cut:
                raise _PassingError(*_CUT_OFF)
            # A tool's result may have left nothing to add.
            if not (said.text or said.calls or dialogue.messages[-1].role == "tool"):
                raise _PassingError(*_EMPTY)
            return said

        return self._attempted(
            lambda dialect, model: dialect.turn(model, dialogue), whole, deadline, meter
        )

    def _attempted(
        self,
        request: Callable[[Dialect, str], dict[str, Any]],
        read: Callable[[Said, bool], T],
        deadline: Deadline,
        meter: Meter | None,
    ) -> T:
        provider = self._endpoint.provider
        deadline = deadline.within(provider.total_seconds)
        failure, wait, failures = ModelError(*_TOO_SLOW), 0.0, 0
        while failures < self._attempts and wait + _LEAST_SECONDS <= deadline.remaining:
            if wait:
                deadline.clock.sleep(wait)
            dialect = self._dialect
            body = request(dialect, self._endpoint.model_name())
            try:
                answer = self._send(body, dialect, deadline.within(provider.attempt_seconds))
                if answer is None:  # each dialect is plainer than the last, so this ends
                    wait = 0
                    continue
                said, was_cut = _read(answer.body, meter)
                if was_cut and not (said.text or said.calls):
                    if not (roomier := dialect.roomier()):
                        raise ModelError(*_CUT_OFF)
                    self._dialect = roomier
                    raise _PassingError(*_CUT_OFF)
                return read(said, was_cut)
            except _PassingError as error:
                backoff = min(_LONGEST_WAIT_SECONDS, _FIRST_WAIT_SECONDS * 2**failures)
                wait = max(error.retry_after, backoff * random.uniform(0.6, 1))
                failure, failures = ModelError(error.code, error.detail), failures + 1
        raise failure

    def _send(
        self, request: dict[str, Any], dialect: Dialect, deadline: Deadline
    ) -> HttpResponse | None:
        """None if the endpoint wants the request in another form, which is now the dialect."""
        try:
            answer = self._transport.send(request, deadline)
        except TimeoutError:
            raise _PassingError(*_TOO_SLOW) from None
        except ConnectionError:
            raise _PassingError("unreachable", "The model could not be reached.") from None
        if answer.status < 300:
            return answer
        complaint = answer.body.decode(errors="replace").lower()
        if answer.status in (400, 422, 500, 501):
            if simpler := dialect.without(complaint, of_tools="tools" in request):
                self._dialect = simpler
                return None
            if "tools" in request and _ABOUT_TOOLS.search(complaint):
                self._lacks_tools = True
                raise ModelError(*_NO_TOOLS)
        raise _failure(answer, complaint, deadline.clock)


def _failure(answer: HttpResponse, complaint: str, clock: Clock) -> ModelError:
    """In our own words: a provider's message may quote the key or the prompt."""
    status = answer.status
    # Google answers a bad key with a 400.
    if status in (401, 403) or (status == 400 and "api key" in complaint.replace("_", " ")):
        return ModelError("bad_key", "The model's provider refused the API key.")
    if status == 404:
        return ModelError(
            "unknown_model", "The provider has no such model: check LLM_MODEL and the base URL."
        )
    if status == 402 or "insufficient_quota" in complaint:
        return ModelError("no_credit", "The account with the model's provider is out of credit.")
    wait = _retry_after(answer.headers, clock)
    if status == 429:
        return _PassingError("rate_limited", "The model's provider is limiting requests.", wait)
    if status >= 500 or status in (408, 409):
        return _PassingError("provider_error", f"The model's provider failed ({status}).", wait)
    return ModelError("rejected", f"The model's provider rejected the request ({status}).")


def _retry_after(headers: Mapping[str, str], clock: Clock) -> float:
    """Seconds, from a number of them or from a date."""
    value = headers.get("retry-after", "")
    try:
        return max(0.0, float(value))
    except ValueError:
        pass
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return 0.0
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - clock.now()).total_seconds()


def _read(body: bytes, meter: Meter | None) -> tuple[Said, bool]:
    """With whether it ran into its limit."""
    try:
        completion = json.loads(body)
    except (ValueError, RecursionError):
        completion = None
    if meter:
        meter(_tokens(completion, "prompt_tokens"), _tokens(completion, "completion_tokens"))
    message = _at(completion, "choices", 0, "message")
    ended = str(_at(completion, "choices", 0, "finish_reason")).lower()
    if _at(message, "refusal") or ended.startswith(_FILTERED):
        raise ModelError("refused", "The model declined to answer.")
    content, calls = _at(message, "content"), _at(message, "tool_calls")
    if isinstance(content, list):
        content = "".join(str(_at(part, "text") or "") for part in content)
    text = without_thinking(content).strip() if isinstance(content, str) else ""
    found = (_call(one, n) for n, one in enumerate(calls if isinstance(calls, list) else ()))
    return Said("assistant", text, tuple(found)), ended == "length"


def _call(call: Any, number: int) -> ToolCall:
    arguments = _at(call, "function", "arguments") or "{}"
    return ToolCall(
        id=str(_at(call, "id") or f"call_{number}"),
        name=str(_at(call, "function", "name")),
        arguments=arguments if isinstance(arguments, str) else json.dumps(arguments),
        signature=_at(call, "extra_content"),
    )


def _fitting(said: Said, was_cut: bool, reply: type[Reply]) -> Reply:
    if not said.text:
        raise _PassingError(*_EMPTY)
    if (value := parsed(said.text, reply)) is not None:
        return value
    if was_cut:
        raise _PassingError(*_CUT_OFF)
    raise _PassingError("bad_reply", "The model's reply could not be used.")


def _tokens(completion: Any, name: str) -> int:
    count = _at(completion, "usage", name)
    return count if type(count) is int and 0 <= count <= _MOST_TOKENS else 0


def _at(value: Any, *path: str | int) -> Any:
    """What is at a path in JSON of any shape, or None."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value
