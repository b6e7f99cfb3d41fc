"""AWS clients whose waits fit inside a request's deadline."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from botocore.session import Session

from platewise.domain.errors import UnavailableError

_CONFIG = Config(
    connect_timeout=2, read_timeout=4, retries={"mode": "standard", "total_max_attempts": 4}
)
_ONE_TRY = _CONFIG.merge(Config(retries={"mode": "standard", "total_max_attempts": 1}))
_clients: dict[tuple[str, bool], Any] = {}
# Clients are safe across threads, but making one is not.
_lock = threading.Lock()
# boto3's clients are these. Importing it would add S3's transfer manager to every cold start.
_session = cache(Session)


def client(service: Any, *, retries: bool = True) -> Any:
    with _lock:
        if (service, retries) not in _clients:
            config = _CONFIG if retries else _ONE_TRY
            _clients[service, retries] = _session().create_client(service, config=config)
        return _clients[service, retries]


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
