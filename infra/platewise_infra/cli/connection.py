"""How a command reaches the API: a stack of its own, the server on its folder, or a URL."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from platewise_infra.cli.api import Api, ApiError
from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.options import DEFAULT_USER, default_data_dir
from platewise_infra.cli.terminal import logs_aside
from platewise_infra.local.errors import FolderInUseError
from platewise_infra.local.folder import DataFolder
from platewise_infra.local.tokens import user_id

# Long enough for another command to finish, or for a server that is starting to say where it is.
FOLDER_PATIENCE_SECONDS = 15.0
_TIMEOUT = httpx.Timeout(35, connect=10)  # API Gateway gives up at 30 s
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@contextmanager
def throwaway() -> Iterator[Api]:
    """A stack in this process that keeps nothing."""
    with _own_stack(None, DEFAULT_USER) as http:
        yield Api(http)


@contextmanager
def connect(
    user: str = DEFAULT_USER,
    data_dir: Path | None = None,
    url: str | None = None,
    token: str | None = None,
) -> Iterator[Api]:
    """The API over stored data. Inside the block, print through `terminal`, not `print`."""
    with ExitStack() as cleanup:
        if url is not None:
            yield Api(cleanup.enter_context(_deployed(url, token)))
        elif token is not None:
            raise CommandError("A token (--token or PLATEWISE_TOKEN) is only used with --url.")
        else:
            yield Api(_on_folder(DataFolder(data_dir or default_data_dir()), user, cleanup))


@contextmanager
def _own_stack(data_dir: Path | None, user: str) -> Iterator[httpx.Client]:
    from platewise_infra.cli.user_settings import user_variables
    from platewise_infra.local.stack import LocalStack

    with logs_aside(), LocalStack(data_dir, user_variables()) as stack, stack.client(user) as http:
        yield http


def _on_folder(folder: DataFolder, user: str, cleanup: ExitStack) -> httpx.Client:
    try:
        user_id(user)
    except ValueError as error:
        raise CommandError(f"--user: {error}") from None
    deadline = time.monotonic() + FOLDER_PATIENCE_SECONDS
    while True:
        try:
            return cleanup.enter_context(_own_stack(folder.path, user))
        except FolderInUseError:
            if url := folder.server_url():
                # A proxy from the environment could not reach this machine's loopback.
                http = httpx.Client(base_url=url, timeout=_TIMEOUT, trust_env=False)
                return _signed_in(cleanup.enter_context(http), user)
            if time.monotonic() > deadline:
                raise


def _signed_in(http: httpx.Client, user: str) -> httpx.Client:
    try:
        response = http.post("/local/token", json={"user": user})
    except httpx.RequestError as error:
        raise CommandError(f"No answer from the server at {http.base_url}: {error}") from None
    if not response.is_success:
        raise ApiError(response)
    http.headers["authorization"] = f"Bearer {response.json()['accessToken']}"
    return http


def _deployed(url: str, token: str | None) -> httpx.Client:
    try:
        base = httpx.URL(url.strip().rstrip("/").removesuffix("/api/v1"))
    except httpx.InvalidURL as error:
        raise CommandError(f"--url is not an address: {error}") from None
    local = base.host in _LOOPBACK
    if not base.host or base.scheme not in (("http", "https") if local else ("https",)):
        raise CommandError("--url must begin with https://, since the token is sent to it.")
    token = (token or "").strip().removeprefix("Bearer ")
    if not token or not (token.isascii() and token.isprintable()):
        raise CommandError("--url needs an access token: give --token or set PLATEWISE_TOKEN.")
    headers = {"authorization": f"Bearer {token}"}
    return httpx.Client(base_url=base, headers=headers, timeout=_TIMEOUT, trust_env=not local)
