import shutil
import subprocess

import pytest

from platewise_infra.cloud import CHECKOUT


@pytest.fixture
def machine(tmp_path):
    """Runs the script on a machine that has only the given programs, each a line of shell."""

    def run(wanted, programs, **variables):
        for name, line in programs.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{line}\n")
            (tmp_path / name).chmod(0o755)
        command = [shutil.which("sh"), CHECKOUT / "scripts/tools.sh", wanted]
        environment = {"PATH": str(tmp_path), **variables}
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return run


@pytest.fixture
def installer(tmp_path):
    return f'[ "$1" != install ] || {shutil.which("cp")} "$0" "{tmp_path}/node"'


def test_a_tool_that_is_there_needs_no_word(machine):
    done = machine("node=tests/cdk", {"node": ""})
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(("manager", "user"), [("apt-get", 0), ("brew", 501)])
def test_a_missing_tool_is_installed_where_that_is_possible(machine, installer, manager, user):
    done = machine("node", {manager: installer, "id": f"echo {user}"})
    assert (done.returncode, done.stdout) == (0, "")
    assert "Installing Node.js" in done.stderr


def test_otherwise_it_says_how_and_leaves_its_tests_out(machine, installer):
    done = machine("node=tests/cdk", {"apt-get": installer, "id": "echo 1000"})
    assert (done.returncode, done.stdout) == (0, "--ignore=tests/cdk\n")
    assert "sudo apt-get install nodejs" in done.stderr


def test_a_missing_tool_fails_in_ci_and_when_nothing_can_be_done_without_it(machine):
    assert machine("node=tests/cdk", {}, CI="true").returncode == 1
    assert machine("node", {}).returncode == 1
