"""One request through the openai SDK, given up at a deadline whatever the server does."""

import threading
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from platewise.adapters.llm.providers import Endpoint
from platewise.ports.clock import Deadline

_MOST_BYTES = 512 * 1024
_CONNECT_SECONDS = 3.0


@dataclass(frozen=True)
class HttpResponse:
    status: int
    body: bytes
    headers: Mapping[str, str] = field(default_factory=dict)


def load_sdk() -> None:
    """It takes about a second, which would otherwise come out of the first call's deadline."""
    with suppress(ImportError):  # a function that calls no model has no such layer
        import_module("openai.resources.chat")


class Transport:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._client: Any = None
        self._lock = threading.Lock()

    def send(self, request: dict[str, Any], deadline: Deadline) -> HttpResponse:
        """Raises TimeoutError, ConnectionError, or ModelError for a fault in the settings.

        The SDK's timeouts are for each read, and do not cover fetching the key. So the work is
        done in a thread, and only the wait for it is ours.
        """
        outcome: Future[HttpResponse] = Future()

        def work() -> None:
            try:
                outcome.set_result(self._exchange(request, deadline))
            except Exception as error:  # noqa: BLE001
                outcome.set_exception(error)

        threading.Thread(target=work, name="model-call", daemon=True).start()
        return outcome.result(deadline.remaining)

    def _exchange(self, request: dict[str, Any], deadline: Deadline) -> HttpResponse:
        url, key = self._endpoint.url(), self._endpoint.api_key()
        import openai

        with self._lock:
            if self._client is None:
                http = openai.DefaultHttpxClient(follow_redirects=False)
                self._client = openai.OpenAI(
                    base_url=url, api_key=key, max_retries=0, http_client=http
                )
            completions = self._client.with_options(api_key=key).chat.completions
        if not (seconds := deadline.remaining):
            raise TimeoutError
        timeout = openai.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS))
        try:
            with completions.with_streaming_response.create(**request, timeout=timeout) as response:
                body = bytearray()
                for chunk in response.iter_bytes():
                    body += chunk
                    if not deadline.remaining or len(body) > _MOST_BYTES:
                        break
                else:
                    return HttpResponse(response.status_code, bytes(body))
        except openai.APIStatusError as error:
            failed = error.response
            return HttpResponse(failed.status_code, failed.content[:_MOST_BYTES], failed.headers)
        # While a body is read, the SDK lets its HTTP library's own errors through.
        except Exception as error:
            if deadline.remaining and not isinstance(error, openai.APITimeoutError):
                raise ConnectionError from error
            raise TimeoutError from error
        if not deadline.remaining:
            raise TimeoutError
        return HttpResponse(response.status_code, b"")
