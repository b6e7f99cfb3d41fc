import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from platewise_infra.cli.api import ApiError
from platewise_infra.cli.connection import connect
from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.profile_file import example_profile
from tests.e2e.commands import run, serving, signed_in


def test_after_kill_9_acknowledged_writes_are_there_and_runs_go_on(tmp_path):
    acknowledged, busy = [], threading.Event()

    def write_until_killed(url):
        with pytest.raises(httpx.TransportError):  # noqa: PT012
            for n in range(10_000):
                with signed_in(url, f"user {n}") as client:
                    client.put("/profile", json=example_profile()).raise_for_status()
                acknowledged.append(f"user {n}")
                busy.set()

    with serving(tmp_path) as (process, url), signed_in(url) as ann, ThreadPoolExecutor() as pool:
        ann.put("/profile", json=example_profile()).raise_for_status()
        plan = ann.post("/plans", json={}).raise_for_status().json()["plan"]
        writer = pool.submit(write_until_killed, url)
        try:
            assert busy.wait(60)
            started = ann.post("/plans", json={"seed": 2}, headers={"prefer": "respond-async"})
        finally:
            process.kill()
        writer.result()
    assert started.status_code == 202

    with serving(tmp_path) as (_, url), connect("ann", tmp_path / "data") as api:
        assert api.call("GET", f"/plans/{plan['id']}") == plan
        assert api.settled(started.json()["run"])["status"] == "succeeded"
        assert len(api.call("GET", "/plans")["items"]) == 2
        for user in acknowledged:
            with signed_in(url, user) as client:
                assert client.get("/profile").json()["allergens"] == ["peanut"]


def test_commands_share_a_folder_with_its_server_and_a_second_server_is_refused(tmp_path):
    with connect("ann", tmp_path / "data") as api:
        api.call("PUT", "/profile", example_profile())

    with serving(tmp_path) as (process, url):
        with connect("ann", tmp_path / "data") as api:
            assert str(api.http.base_url) == url
            assert api.call("PATCH", "/profile", {"age": 39})["weightKg"] == 78
            token = api.request("GET", "/profile").request.headers["authorization"]
        with connect(url=f"{url}/api/v1/", token=token) as api:
            assert api.call("GET", "/profile")["age"] == 39
        with connect(url=url, token="stale") as api, pytest.raises(ApiError, match="not issued"):
            api.call("GET", "/profile")

        second = run("serve", "--port", 0, "--data-dir", "data", cwd=tmp_path)
        assert (second.returncode, second.stdout) == (1, "")
        assert f"in use by the server at {url}" in second.stderr

        process.terminate()
        assert process.wait(30) == 0
        assert "{" not in process.stdout.read()
    assert "Traceback" not in (tmp_path / "serve.log").read_text()

    with connect("ann", tmp_path / "data") as api:
        assert api.call("GET", "/profile")["age"] == 39


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"url": "localhost:8000", "token": "t"}, "must begin with https://"),
        ({"url": "http://localhost:8000"}, "needs an access token"),
        ({"token": "t"}, "only used with --url"),
        ({"user": " "}, "--user"),
    ],
)
def test_bad_connection_options_are_explained(options, message, tmp_path):
    with pytest.raises(CommandError, match=message), connect(data_dir=tmp_path, **options):
        pass
