import json
import threading
import zipfile
from contextlib import nullcontext
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from platewise.domain.limits import IMPORT_BODY_BYTES
from platewise_infra.cli import connection, import_recipes
from platewise_infra.cli.api import Api
from platewise_infra.cli.main import app
from tests.support.people import sign_up
from tests.support.recipes import LINES, UNKNOWN, own, recipe


def run(*arguments):
    return CliRunner().invoke(app, ["import", *map(str, arguments)])


@pytest.fixture
def site(tmp_path):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_dry_run_reads_files_and_pages_and_reports_the_bad_ones(tmp_path, site, monkeypatch):
    monkeypatch.delattr(connection, "connect")
    page = f'<html><script type="application/ld+json">{json.dumps(recipe("Page"))}</script>'
    (tmp_path / "page.html").write_text(page)
    (tmp_path / "a.txt").write_text("\n".join(["Text", "Serves 4", *LINES, UNKNOWN]))
    bad = [f"{site}/gone.html", str(tmp_path / "missing.json")]
    result = run(bad[0], f"{site}/page.html", bad[1], tmp_path / "a.txt", "--dry-run", "--json")
    answer = json.loads(result.stdout)
    assert [(r["name"], r["unmatched"]) for r in answer["recipes"]] == [
        ("Page", []),
        ("Text", [UNKNOWN]),
    ]
    assert [entry["name"] for entry in answer["skipped"]] == bad
    assert (result.exit_code, "answered 404" in result.stderr) == (1, True)

    result = run(tmp_path / "a.txt", "--dry-run")
    assert (result.exit_code, f"? {UNKNOWN}" in result.stdout) == (0, True)


def test_a_file_past_the_http_limit_goes_in_batches(tmp_path, api, monkeypatch):
    sign_up(api)
    monkeypatch.setattr(connection, "connect", lambda *_: nullcontext(Api(api)))
    monkeypatch.setattr(import_recipes, "_BATCH_RECIPES", 2)
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("photo.jpg", bytes(IMPORT_BODY_BYTES))
        archive.writestr("all.json", json.dumps([recipe(f"Bake {n}") for n in range(5)]))
    first, second = (json.loads(run(tmp_path / "all.zip", "--json").stdout) for _ in range(2))
    assert (first["added"], second["added"]) == (5, 0)
    assert sorted(second["recipes"], key=lambda card: card["id"]) == own(api)
