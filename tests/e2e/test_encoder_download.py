"""The encoder's first use, in a process of its own, with a loopback server as the hub."""

import hashlib
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from platewise.language.classifier.encoder_source import (
    CHECKSUMS,
    FOLDER_VARIABLE,
    MODEL,
    reader_in_use,
)

# The hub's files hold their own names, so these stand in for the real checksums and model.
STAND_INS = """
import hashlib, time
from platewise.language.classifier import encoder, encoder_source as source
source.CHECKSUMS.update({n: hashlib.sha256(n.encode()).hexdigest() for n in source.CHECKSUMS})
encoder.Encoder = lambda *files: "loaded"
encoder._PATIENCE_SECONDS = source._ANSWER_SECONDS = 60  # the machine may be busy
def report():
    print(encoder.available_encoder(), source.reader_in_use())
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        body = self.server.content or self.path.partition("/resolve/main/")[2].encode()
        self.server.asked.append(self.command)
        self.send_response(self.server.status)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.status, server.content = [], 200, None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def python(tmp_path):
    def run(port, *arguments):
        kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
        env = kept | {"HOME": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{port}"}
        command = [sys.executable, *arguments]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=90)

    return run


@pytest.fixture
def use(python):
    def run(port, program="report()"):
        done = python(port, "-c", STAND_INS + program)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.splitlines()

    return run


def test_first_use_fetches_once_beside_the_local_stack_and_mends_a_bad_file(hub, use, tmp_path):
    program = "from platewise_infra.local import aws; aws.start(); report()"
    assert use(hub.server_port, program) == ["loaded encoder"]
    assert hub.asked.count("GET") == 2

    hub.asked.clear()
    assert use(hub.server_port) == ["loaded encoder"]
    assert not hub.asked

    (tmp_path / ".cache/platewise/encoder" / MODEL).write_text("cut sh")
    assert use(hub.server_port) == ["loaded encoder"]
    assert hub.asked.count("GET") == 1


def test_other_files_from_the_hub_are_not_used(hub, use):
    hub.content = b"another model"
    assert use(hub.server_port) == ["None ngrams"]
    assert hub.asked.count("GET") == len(CHECKSUMS)


def test_a_failing_hub_is_asked_once(hub, use):
    hub.status = 503
    program = "report(); report()"
    assert use(hub.server_port, program) == ["None ngrams"] * 2
    assert hub.asked == ["HEAD"]


def test_a_silent_hub_holds_up_neither_requests_nor_the_exit(use):
    program = """
encoder._PATIENCE_SECONDS = 1
began = time.monotonic()
for _ in range(20):
    report()
assert time.monotonic() - began < 8
"""
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert use(silent.getsockname()[1], program) == ["None ngrams"] * 20


def test_a_download_that_outlasts_a_request_serves_a_later_one(hub, use):
    program = "encoder._PATIENCE_SECONDS = 0; report(); source._download.join(); report()"
    assert use(hub.server_port, program) == ["None ngrams", "loaded encoder"]


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["platewise_infra.encoder_setup"], 0, "n-grams alone"),
        (["platewise_infra.encoder_setup", "--required"], 1, FOLDER_VARIABLE),
        (["platewise_infra.cloud.bundles"], 1, "A deployment needs the sentence encoder"),
    ],
    ids=["set-up", "CI", "deployment"],
)
def test_only_set_up_goes_on_without_the_encoder(hub, python, arguments, status, said):
    hub.status = 404
    done = python(hub.server_port, "-m", *arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert said in done.stderr
    assert "Traceback" not in done.stderr


def test_health_names_the_reader(stack):
    assert stack.client(None).get("/health").json() == {"status": "ok", "reader": reader_in_use()}
