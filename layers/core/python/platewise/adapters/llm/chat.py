"""A model behind the OpenAI chat protocol: bounded attempts, and a reply that fits or an error."""

import json
import random
from collections.abc import Mapping
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Any

from platewise.adapters.llm.dialect import Dialect
from platewise.adapters.llm.providers import Endpoint
from platewise.adapters.llm.replies import parsed
from platewise.adapters.llm.transport import HttpResponse, Transport
from platewise.ports.clock import Clock, Deadline
from platewise.ports.model import Meter, ModelError, Prompt, Reply

_FIRST_WAIT_SECONDS = 0.25
_LONGEST_WAIT_SECONDS = 4.0
# An attempt with less time than this would only be paid for.
_LEAST_SECONDS = 0.1
_MOST_TOKENS = 10_000_000
_TOO_SLOW = ("timeout", "The model did not answer in time.")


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
        self._dialect = Dialect(endpoint.provider)

    @property
    def name(self) -> str:
        endpoint = self._endpoint
        return endpoint.model or endpoint.provider.default_model or endpoint.provider_name

    def ask(
        self, prompt: Prompt, reply: type[Reply], deadline: Deadline, meter: Meter | None = None
    ) -> Reply:
        provider = self._endpoint.provider
        deadline = deadline.within(provider.total_seconds)
        failure, wait = ModelError(*_TOO_SLOW), 0.0
        for attempt in range(self._attempts):
            if wait + _LEAST_SECONDS > deadline.remaining:
                break
            if wait:
                deadline.clock.sleep(wait)
            try:
                answer = self._send(prompt, reply, deadline.within(provider.attempt_seconds))
                return _read(answer.body, reply, meter)
            except _PassingError as error:
                backoff = min(_LONGEST_WAIT_SECONDS, _FIRST_WAIT_SECONDS * 2**attempt)
                wait = max(error.retry_after, backoff * random.uniform(0.6, 1))
                failure = ModelError(error.code, error.detail)
        raise failure

    def _send(self, prompt: Prompt, reply: type[Reply], deadline: Deadline) -> HttpResponse:
        dialect = self._dialect
        request = dialect.request(self._endpoint.model_name(), prompt, reply)
        try:
            answer = self._transport.send(request, deadline)
        except TimeoutError:
            raise _PassingError(*_TOO_SLOW) from None
        except ConnectionError:
            raise _PassingError("unreachable", "The model could not be reached.") from None
        if answer.status < 300:
            return answer
        complaint = answer.body.decode(errors="replace")
        if answer.status in (400, 422, 500, 501) and (simpler := dialect.without(complaint)):
            self._dialect = simpler
            raise _PassingError("rejected", "The model's provider rejected the request's form.")
        raise _failure(answer, complaint.lower(), deadline.clock)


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


def _read(body: bytes, reply: type[Reply], meter: Meter | None) -> Reply:
    try:
        completion = json.loads(body)
    except (ValueError, RecursionError):
        completion = None
    if meter:
        meter(_tokens(completion, "prompt_tokens"), _tokens(completion, "completion_tokens"))
    choice = _at(completion, "choices", 0)
    content, ended = _at(choice, "message", "content"), _at(choice, "finish_reason")
    if _at(choice, "message", "refusal") or ended == "content_filter":
        raise ModelError("refused", "The model declined to answer.")
    if isinstance(content, list):
        content = "".join(str(_at(part, "text") or "") for part in content)
    if not isinstance(content, str) or not content.strip():
        raise _PassingError("empty_reply", "The model's reply was empty.")
    if (value := parsed(content, reply)) is not None:
        return value
    if ended == "length":
        raise _PassingError("cut_off", "The model's reply was cut off.")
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
