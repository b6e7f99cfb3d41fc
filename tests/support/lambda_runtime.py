"""The built bundles under awslambdaric, as Lambda runs them, with the local stack as their AWS.

    with LambdaHost(stack, folder) as host, host.start(entry) as function:
        function.invoke(event)

A function's path holds the standard library, the runtime, the code and its own layers: neither
the checkout nor its virtual environment.
"""

import importlib.metadata
import json
import os
import queue
import re
import shutil
import subprocess
import sys
import threading
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import get_args

from botocore.awsrequest import AWSPreparedRequest
from botocore.awsrequest import HeadersDict as Headers

from platewise.language.classifier.encoder_source import FOLDER_VARIABLE, READER_VARIABLE
from platewise_functions import manifest
from platewise_functions.needs import Need
from platewise_infra.cloud.bundles import ENCODER_FOLDER, Bundles, BundleTarget, build_bundles
from platewise_infra.local.aws import REGION

# What AWS's own Python image brings.
RUNTIME_PACKAGES = ("awslambdaric", "simplejson", "snapshot-restore-py")
_WAIT_SECONDS = 90
_HOSTS = {"ses": "email"}  # where a service's host is not its signing name


def entries():
    """Every function of the manifest, by name."""
    groups = get_args(manifest.Group)
    return {entry.name: entry for group in groups for entry in manifest.functions(group)}


def cpu_seconds(pid):
    """Of all a process's threads so far, from the clock that Linux keeps for it."""
    return time.clock_gettime((~pid << 3) | 2)


class FunctionError(Exception):
    """The function failed to start, raised an error or died."""


@contextmanager
def _serving(respond):
    """A loopback server, as its host and port. `respond` gives (status, headers, body)."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def serve(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, body = respond(self.command, self.path, dict(self.headers), sent)
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = do_PUT = do_DELETE = serve

        def handle(self):
            with suppress(ConnectionError):  # the function's process was ended
                super().handle()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def _ask_moto(method, path, headers, body):
    """Hands a request to the moto in this process, which tells services apart by their URLs."""
    from moto.core.models import botocore_stubber

    service = re.search(r"/([^/]+)/aws4_request", headers["Authorization"])[1]
    host = f"{_HOSTS.get(service, service)}.{REGION}.amazonaws.com"
    sent = Headers(headers | {"Host": host})
    request = AWSPreparedRequest(method, f"https://{host}{path}", sent, body, False)
    status, given, answer = botocore_stubber.process_request(request)
    kept = {name: value for name, value in given.items() if name.lower() != "content-length"}
    return status, kept, answer.encode() if isinstance(answer, str) else answer or b""


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)


class LambdaHost:
    """Unpacks the bundles in `folder`, and starts functions from them."""

    def __init__(self, stack, folder):
        self._stack, self._folder = stack, folder
        self.bundles = Bundles(
            **{
                name: shutil.copytree(built, folder / name, copy_function=_link_or_copy)
                for name, built in vars(
                    build_bundles(BundleTarget.this_machine(), for_tests=True)
                ).items()
            }
        )
        self.encoder_folder = self.bundles.encoder / ENCODER_FOLDER
        self.runtime = folder / "runtime"
        for package in RUNTIME_PACKAGES:
            for file in importlib.metadata.files(package):
                if ".." not in file.parts and file.locate().exists():
                    (self.runtime / file).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file.locate(), self.runtime / file)
        subprocess.run([sys.executable, "-m", "compileall", "-qf", self.runtime], check=True)

    def __enter__(self):
        self._cleanup = ExitStack()
        self._endpoint = self._cleanup.enter_context(_serving(_ask_moto))
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    @contextmanager
    def start(self, entry, variables=None, *, handler=None):
        """The function, once it has started and asks for its first event."""
        spec = self._stack.description["functions"][entry.name]
        settings = self._stack.settings(entry.name).model_dump(exclude_unset=True).items()
        layers = [layer / "python" for layer in self.bundles.layers(entry.needs).values()]
        function = RunningFunction(self._folder / f"{uuid.uuid4()}.log", spec["timeout"])
        with _serving(function.respond) as runtime_api, function.log_file.open("wb") as log:
            environment = {name.upper(): str(value) for name, value in settings} | {
                "PYTHONPATH": os.pathsep.join(map(str, [self.bundles.code, *layers, self.runtime])),
                "LANG": "en_US.UTF-8",
                "TZ": ":UTC",
                "_HANDLER": f"{entry.module}.handler",
                "AWS_LAMBDA_RUNTIME_API": runtime_api,
                "AWS_LAMBDA_FUNCTION_NAME": entry.name,
                "AWS_LAMBDA_INITIALIZATION_TYPE": "on-demand",
                "AWS_ENDPOINT_URL": f"http://{self._endpoint}",
                "AWS_REGION": REGION,
                "AWS_DEFAULT_REGION": REGION,
                "AWS_ACCESS_KEY_ID": "local",
                "AWS_SECRET_ACCESS_KEY": "local",
                "AWS_EC2_METADATA_DISABLED": "true",
                "AWS_CONFIG_FILE": os.devnull,
                "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            }
            if Need.READER in entry.needs:
                environment[FOLDER_VARIABLE] = str(self.encoder_folder)
            if self.encoder_folder.exists() and (
                Need.READER in entry.needs or entry.group == "web"
            ):
                environment[READER_VARIABLE] = "encoder"
            environment |= variables or {}
            # No site-packages, and no writing of .pyc files: Lambda's folders are read-only.
            command = [sys.executable, "-SB", "-m", "awslambdaric"]
            with subprocess.Popen(
                [*command, handler or environment["_HANDLER"]],
                cwd=self.bundles.code,
                env=environment,
                stdout=log,
                stderr=log,
            ) as function.process:
                try:
                    function.wait_until_ready()
                    yield function
                finally:
                    function.process.kill()
                    function.close()


class RunningFunction:
    """One process, and the Runtime API as that process sees it."""

    process: subprocess.Popen

    def __init__(self, log_file, timeout):
        self.log_file, self._timeout = log_file, timeout
        self.log_at_snapshot = None
        self._events, self._calls = queue.Queue(), queue.Queue()

    @property
    def log(self):
        return self.log_file.read_text(encoding="utf-8")

    @property
    def cpu_seconds(self):
        return cpu_seconds(self.process.pid)

    def invoke(self, event):
        self._events.put(event)
        answer = json.loads(self._expect("/response"))
        self.wait_until_ready()
        return answer

    def wait_until_ready(self):
        self._expect("/invocation/next")

    def close(self):
        self._events.put({})  # lets go of the thread that holds its last request

    def respond(self, method, path, headers, body):
        if path.endswith("/restore/next"):
            self.log_at_snapshot = self.log
            return 200, {}, b""
        self._calls.put((path, body))
        if method == "POST":
            return 202, {}, b"{}"
        event = self._events.get()
        invocation = {
            "Content-Type": "application/json",
            "Lambda-Runtime-Aws-Request-Id": uuid.uuid4(),
            "Lambda-Runtime-Deadline-Ms": round((time.time() + self._timeout) * 1000),
            "Lambda-Runtime-Invoked-Function-Arn": "arn:aws:lambda:::function:local",
        }
        return 200, invocation, json.dumps(event).encode()

    def _expect(self, ending):
        give_up = time.monotonic() + _WAIT_SECONDS
        while time.monotonic() < give_up:
            try:
                path, body = self._calls.get(timeout=0.1)
            except queue.Empty:
                if self.process.poll() is not None:
                    break
                continue
            if not path.endswith(ending):
                raise FunctionError(f"{path}: {body.decode()}\n{self.log[-3000:]}")
            return body
        raise FunctionError(f"The function never called {ending}:\n{self.log[-3000:]}")
