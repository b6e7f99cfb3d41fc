import importlib.util
import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from uv import find_uv_bin

from tests.e2e.commands import run

CHECKOUT = Path(__file__).parents[2]


def uv(*arguments):
    done = run(*arguments, "--offline", cwd=CHECKOUT, command=[find_uv_bin()])
    assert done.returncode == 0, done.stderr


def test_the_installed_wheel_plans_a_week_outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    # Without hatchling here, uv takes it from the cache that installing the project filled.
    isolation = ["--no-build-isolation"] if importlib.util.find_spec("hatchling") else []
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, *isolation)
    home = tmp_path / "venv"
    venv.create(home, symlinks=os.name != "nt")
    python = home / "bin" / "python"
    uv("pip", "install", "--no-deps", "--python", python, *tmp_path.glob("*.whl"))
    # Lends the dependencies. A lent folder's own .pth files, which name the checkout, are not read.
    (packages,) = home.glob("lib/python*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    done = run("plan", "--json", cwd=tmp_path, command=[home / "bin" / "platewise"])

    assert (done.returncode, done.stderr) == (0, "")
    printed = json.loads(done.stdout)
    assert list(printed) == ["plan", "shoppingList"]
    assert [len(day["meals"]) for day in printed["plan"]["days"]] == [4] * 7
    assert printed["shoppingList"]["checkoutCost"] > 0
    where = "import platewise, platewise_functions, platewise_infra as i; print(platewise, i)"
    origins = subprocess.check_output([python, "-c", where], cwd=tmp_path, text=True)
    assert origins.count(str(packages)) == 2
