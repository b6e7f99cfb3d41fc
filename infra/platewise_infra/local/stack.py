"""The local stack: creates what stack.json describes, and ties its parts together."""

import gc
import json
import secrets
import shutil
import tempfile
import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from platewise_functions.settings import Settings
from platewise_infra.local import aws
from platewise_infra.local.client import LocalClient
from platewise_infra.local.description import Description, Names, packaged, resolve, with_attempts
from platewise_infra.local.errors import LocalError
from platewise_infra.local.folder import KEY_BYTES, DataFolder
from platewise_infra.local.functions import LocalFunctions
from platewise_infra.local.gateway import LocalGateway, RefusedError
from platewise_infra.local.journal import Journal
from platewise_infra.local.tokens import Tokens, user_id

if TYPE_CHECKING:
    from platewise_infra.local.ticker import Ticker


class LocalStack:
    """The whole product in this process, for as long as its `with` block lasts.

    With no `data_dir` it forgets everything at the end. `variables` override every function's
    own; the process's environment is not read.
    """

    tokens: Tokens
    gateway: LocalGateway

    def __init__(
        self,
        data_dir: Path | str | None = None,
        variables: Mapping[str, str] | None = None,
        *,
        description: Description | None = None,
    ) -> None:
        self.names = Names(f"platewise-{secrets.token_hex(6)}")
        self.description = resolve(description or packaged(), self.names)
        self.folder = None if data_dir is None else DataFolder(data_dir)
        scratch = Path(tempfile.gettempdir()) / self.names.prefix
        self.mail_folder = self.folder.path / "mail" if self.folder else scratch
        variables = {"MAIL_FOLDER": str(self.mail_folder), **(variables or {})}
        self._functions = LocalFunctions(self.description["functions"], self.names, variables)
        self._ticker: Ticker | None = None
        self._cleanup = ExitStack()

    def client(self, user: str | None) -> LocalClient:
        """A client with this user's token, or with none."""
        if user is None:
            return LocalClient(self.gateway, None, None)
        return LocalClient(self.gateway, self.tokens.issue(user), user_id(user))

    def invoke(self, function: str, event: Any) -> Any:
        """Call a function as Lambda would. The handler's exception is raised here."""
        return self._functions.invoke(function, event)

    def settings(self, function: str | None = None) -> Settings:
        """One function's settings, or with no name those of all functions together."""
        return self._functions.settings(function)

    def serves_at(self, port: int) -> None:
        """Tells other commands, and the functions that make links."""
        self._functions.variables["APP_URL"] = f"http://127.0.0.1:{port}"
        if self.folder:
            self.folder.note_port(port)

    def ticker(self) -> "Ticker":
        """Made, with the queues, when first needed: most commands never tick."""
        from platewise_infra.local.queues import LocalQueues
        from platewise_infra.local.ticker import Ticker

        with aws.session_lock:
            if self._ticker is None:
                queues = LocalQueues(self.description["queues"], self.names, self._cleanup)
                self._ticker = Ticker(self.description, queues, self.settings(), self.invoke)
            return self._ticker

    def keep_time(self) -> None:
        """Fire the schedules by the real clock, until the stack stops."""
        from platewise_infra.local.ticker import ticking

        every = min(schedule["everySeconds"] for schedule in self.description["schedules"])
        self._cleanup.enter_context(ticking(lambda now: self.ticker().tick(now), every))

    def _tick(self, body: Any) -> dict[str, Any]:
        from platewise_infra.local.ticker import moment_in

        try:
            now = moment_in(body)
        except ValueError as error:
            raise RefusedError(422, "invalid_request", str(error)) from None
        try:
            return self.ticker().tick(now)
        except Exception:  # noqa: BLE001 - the function's runner has logged it
            raise RefusedError(503, "tick_failed", "The tick broke off. Send it again.") from None

    def __enter__(self) -> Self:
        settings = self.settings()
        with ExitStack() as cleanup:
            key, journal = self._open_folder(cleanup)
            self.tokens = Tokens(key)
            self.gateway = LocalGateway(self.description["routes"], self.tokens, self.invoke)
            self.gateway.local_routes["/local/tick"] = self._tick
            cleanup.callback(self.gateway.close)
            aws.start()
            # By default the collector walks all of moto and the catalogue every few requests.
            gc.set_threshold(50_000, 20, 50)
            with aws.session_lock:
                self._create_table(cleanup, journal)
                self._create_state_machine(cleanup, settings.max_retries)
            cleanup.callback(self._functions.close)
            if journal is not None:
                _resume_runs(settings)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def _open_folder(self, cleanup: ExitStack) -> tuple[bytes, Journal | None]:
        if self.folder is None:
            cleanup.callback(shutil.rmtree, self.mail_folder, ignore_errors=True)
            return secrets.token_bytes(KEY_BYTES), None
        try:
            cleanup.enter_context(self.folder.held())
            journal = Journal(self.folder.journal, self.description["timeToLive"])
            cleanup.enter_context(closing(journal))
            return self.folder.signing_key(), journal
        except OSError as error:
            raise LocalError(f"Cannot use {error.filename}: {error.strerror}.") from None

    def _create_table(self, cleanup: ExitStack, journal: Journal | None) -> None:
        import boto3

        from platewise_infra.local import moto_patches

        name = self.names.table
        dynamodb = boto3.client("dynamodb")
        dynamodb.create_table(TableName=name, **self.description["table"])
        # The table goes before its listener, so that no late write is acknowledged unrecorded.
        cleanup.callback(moto_patches.write_listeners.pop, name, None)
        cleanup.callback(dynamodb.delete_table, TableName=name)
        dynamodb.update_time_to_live(
            TableName=name,
            TimeToLiveSpecification={
                "Enabled": True,
                "AttributeName": self.description["timeToLive"],
            },
        )
        if journal is not None:
            moto_patches.load_items(name, journal.items(now=time.time()))
            moto_patches.write_listeners[name] = journal.record

    def _create_state_machine(self, cleanup: ExitStack, attempts: int) -> None:
        import boto3

        from platewise_infra.local import moto_patches

        for function in self.description["functions"]:
            arn = self.names.function_arn(function)
            moto_patches.functions[arn] = partial(self.invoke, function)
            cleanup.callback(moto_patches.functions.pop, arn)
        stepfunctions = boto3.client("stepfunctions")
        stepfunctions.create_state_machine(
            name=self.names.prefix,
            definition=json.dumps(with_attempts(self.description["stateMachine"], attempts)),
            roleArn=self.names.role_arn,
        )
        cleanup.callback(
            stepfunctions.delete_state_machine, stateMachineArn=self.names.state_machine_arn
        )


def _resume_runs(settings: Settings) -> None:
    """Executions end with their process; the runs' records say where each one goes on."""
    from platewise.services.runs.sweeper import resume_unfinished
    from platewise_functions.wiring import context

    with aws.session_lock:
        ctx = context(settings)
    resume_unfinished(ctx)
