"""Runs `platewise` as a person would: in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx

PLATEWISE = [sys.executable, "-m", "platewise_infra.cli"]


def run(*arguments, cwd, env=None, stdin=None, command=PLATEWISE):
    return subprocess.run(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | (env or {}),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=180,
        check=False,
    )


@contextmanager
def serving(folder: Path):
    """`platewise serve` on a free port, with its data in `folder`/data: the process and its URL."""
    log = folder / "serve.log"
    arguments = [*PLATEWISE, "serve", "--port", "0", "--data-dir", "data"]
    with (
        log.open("a") as errors,
        subprocess.Popen(
            arguments, cwd=folder, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as process,
    ):
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, log.read_text()
            yield process, address[0]
        finally:
            process.kill()


@contextmanager
def signed_in(url, user="ann"):
    with httpx.Client(base_url=f"{url}/api/v1", timeout=60, trust_env=False) as client:
        token = client.post(f"{url}/local/token", json={"user": user}).json()["accessToken"]
        client.headers["authorization"] = f"Bearer {token}"
        yield client
