"""How a command reaches the API: a stack of its own, the server on its folder, or a URL."""

import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import httpx

from platewise_infra.cli.api import Api, ApiError
from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.options import DEFAULT_USER, LOOPBACK, default_data_dir
from platewise_infra.cli.sign_ins import SignIns
from platewise_infra.cli.terminal import logs_aside
from platewise_infra.local.errors import FolderInUseError
from platewise_infra.local.folder import DataFolder
from platewise_infra.local.tokens import user_id

# Long enough for another command to finish, or for a server that is starting to say where it is.
FOLDER_PATIENCE_SECONDS = 15.0
_TIMEOUT = httpx.Timeout(35, connect=10)  # API Gateway gives up at 30 s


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
    *,
    serving: bool = False,
) -> Iterator[Api]:
    """The API over stored data. Inside the block, print through `terminal`, not `print`.

    With `serving`, a stack of its own also serves the web app and other commands.
    """
    with ExitStack() as cleanup:
        if url is not None:
            yield Api(cleanup.enter_context(_deployed(url, token, data_dir or default_data_dir())))
        elif token is not None:
            raise CommandError("A token (--token or PLATEWISE_TOKEN) is only used with --url.")
        else:
            folder = DataFolder(data_dir or default_data_dir())
            yield Api(_on_folder(folder, user, cleanup, serving=serving))


@contextmanager
def _own_stack(data_dir: Path | None, user: str) -> Iterator[httpx.Client]:
    from platewise_infra.cli.user_settings import user_variables
    from platewise_infra.local.stack import LocalStack

    with logs_aside(), LocalStack(data_dir, user_variables()) as stack, stack.client(user) as http:
        yield http


@contextmanager
def _own_server(folder: DataFolder) -> Iterator[None]:
    from platewise_infra.cli.user_settings import user_variables
    from platewise_infra.local.server import listen, server_for
    from platewise_infra.local.stack import LocalStack

    with logs_aside(), LocalStack(folder.path, user_variables()) as stack, listen(0) as listener:
        server = server_for(stack.gateway)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        stack.serves_at(listener.getsockname()[1])
        stack.keep_time()
        try:
            yield
        finally:
            server.should_exit = True
            thread.join(5)


def _on_folder(folder: DataFolder, user: str, cleanup: ExitStack, *, serving: bool) -> httpx.Client:
    try:
        user_id(user)
    except ValueError as error:
        raise CommandError(f"--user: {error}") from None
    deadline = time.monotonic() + FOLDER_PATIENCE_SECONDS
    while True:
        try:
            if not serving:
                return cleanup.enter_context(_own_stack(folder.path, user))
            cleanup.enter_context(_own_server(folder))
        except FolderInUseError:
            if time.monotonic() > deadline:
                raise
        if url := folder.server_url():
            # A proxy from the environment could not reach this machine's loopback.
            http = httpx.Client(base_url=url, timeout=_TIMEOUT, trust_env=False)
            http.auth = _Renewing(partial(_local_token, cleanup.enter_context(http), user))
            return http


class _Renewing(httpx.Auth):
    """Gets another token when one has run out, as it will for a command that stays up."""

    def __init__(self, new_token: Callable[[], str]) -> None:
        self._new_token, self._token = new_token, new_token()

    def auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        request.headers["authorization"] = f"Bearer {self._token}"
        if (yield request).status_code == 401:
            self._token = self._new_token()
            request.headers["authorization"] = f"Bearer {self._token}"
            yield request


def _local_token(http: httpx.Client, user: str) -> str:
    try:
        response = http.post("/local/token", json={"user": user}, auth=httpx.Auth())
    except httpx.RequestError as error:
        raise CommandError(f"No answer from the server at {http.base_url}: {error}") from None
    if not response.is_success:
        raise ApiError(response)
    return str(response.json()["accessToken"])


def address_of(url: str) -> httpx.URL:
    try:
        base = httpx.URL(url.strip().rstrip("/").removesuffix("/api/v1"))
    except httpx.InvalidURL as error:
        raise CommandError(f"--url is not an address: {error}") from None
    if not base.host or base.scheme not in (
        ("http", "https") if base.host in LOOPBACK else ("https",)
    ):
        raise CommandError("--url must begin with https://, since the token is sent to it.")
    return base


def _deployed(url: str, token: str | None, data_dir: Path) -> httpx.Client:
    base, given = address_of(url), (token or "").strip().removeprefix("Bearer ")

    def new_token() -> str:
        found = given or SignIns(data_dir, base).access_token()
        if not (found and found.isascii() and found.isprintable()):
            raise CommandError(
                "--url needs an access token: run platewise login, give --token or set "
                "PLATEWISE_TOKEN."
            )
        return found

    trusts = base.host not in LOOPBACK
    return httpx.Client(
        base_url=base, auth=_Renewing(new_token), timeout=_TIMEOUT, trust_env=trusts
    )
