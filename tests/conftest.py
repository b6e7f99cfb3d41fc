"""What every test gets: no way out to AWS or the network, and the local stack on request.

Heavy imports stay inside the fixtures, so that tests of pure rules start quickly.
"""

import ipaddress
import logging
import os
import socket
import uuid

import pytest
from hypothesis import HealthCheck, settings

from platewise.language.classifier.encoder_source import FOLDER_VARIABLE, encoder_folder
from platewise_infra.local.aws import isolate_environment
from tests.support.clock import MovedClock

isolate_environment()
_encoder_folder = encoder_folder().absolute()

# A developer's own provider and key must not reach the commands that tests run.
for _name in list(os.environ):
    if _name.upper().startswith(
        ("LLM_", "OPENAI_", "OLLAMA_BASE_URL", "GEMINI_", "MAX_STEPS", "MAX_RETRIES", "PLATEWISE_")
    ):
        del os.environ[_name]
# With a folder named, nothing is fetched, and a subprocess finds the files whatever its HOME.
os.environ[FOLDER_VARIABLE] = str(_encoder_folder)

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# A failing test shows the traceback of the handler behind a 500.
logging.getLogger("platewise_infra.local").setLevel(logging.DEBUG)


def require_loopback(host):
    if isinstance(host, bytes):
        host = host.decode()
    try:
        allowed = host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        allowed = False
    if not allowed:
        # Not an OSError, which a client would retry or a fallback would hide.
        pytest.fail(f"Tests talk only to loopback, not to {host!r}")


@pytest.fixture(scope="session", autouse=True)
def loopback_only():
    def guarded(connect):
        def guard(sock, address):
            if sock.family in (socket.AF_INET, socket.AF_INET6):
                require_loopback(address[0])
            return connect(sock, address)

        return guard

    def getaddrinfo(host, *args, look_up=socket.getaddrinfo, **kwargs):
        require_loopback(host)
        return look_up(host, *args, **kwargs)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket.socket, "connect", guarded(socket.socket.connect))
        patch.setattr(socket.socket, "connect_ex", guarded(socket.socket.connect_ex))
        patch.setattr(socket, "getaddrinfo", getaddrinfo)
        yield


@pytest.fixture(scope="session", autouse=True)
def fixed_day():
    """What a plan may change depends on the day and the hour, so no test gets the real ones."""
    with pytest.MonkeyPatch.context() as patch:
        MovedClock(patch)
        yield


@pytest.fixture
def clock(monkeypatch):
    """One that a test can move, from half past twelve on a Wednesday."""
    return MovedClock(monkeypatch)


@pytest.fixture(scope="session")
def stack():
    """One stack for all tests, which keep apart by being different users."""
    from platewise_infra.local.stack import LocalStack

    with LocalStack() as running:
        yield running


@pytest.fixture(scope="session")
def new_api(stack):
    """Makes clients, each for a user that nobody has used."""
    return lambda: stack.client(f"user-{uuid.uuid4()}")


@pytest.fixture
def api(new_api):
    """A client for a fresh user, whose id is `api.user_id`."""
    return new_api()


@pytest.fixture
def ctx(stack):
    """The services' context on the shared stack, with every function's settings."""
    from platewise_functions.wiring import context

    return context(stack.settings())
