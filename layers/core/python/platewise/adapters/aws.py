"""AWS clients whose waits fit inside a request's deadline."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from platewise.domain.errors import UnavailableError

_CONFIG = Config(
    connect_timeout=2, read_timeout=4, retries={"mode": "standard", "total_max_attempts": 4}
)
_clients: dict[str, Any] = {}
# Clients are safe across threads, but making one is not.
_lock = threading.Lock()


def client(service: Any) -> Any:
    with _lock:
        if service not in _clients:
            _clients[service] = boto3.client(service, config=_CONFIG)
        return _clients[service]


def error_code(error: ClientError) -> str:
    return error.response.get("Error", {}).get("Code", "")


@contextmanager
def unavailable_on_error(what: str) -> Iterator[None]:
    """Reports a failure that outlasted the SDK's retries as ours."""
    try:
        yield
    except (BotoCoreError, ClientError) as error:
        raise UnavailableError(
            f"{what}_unavailable", f"Platewise could not reach its {what}. Please try again."
        ) from error
