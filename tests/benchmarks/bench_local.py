"""The local stack's speed and memory. Exits with 1 when a figure misses its aim."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from platewise_infra.cli.profile_file import example_profile
from tests.e2e.commands import run, serving, signed_in

PLANS = 30


def median_seconds(action, times):
    taken = []
    for n in range(times):
        start = time.perf_counter()
        action(n)
        taken.append(time.perf_counter() - start)
    return statistics.median(taken)


def resident_mb(pid):
    status = Path(f"/proc/{pid}/status")
    if status.exists():
        return int(status.read_text().partition("VmRSS:")[2].split()[0]) / 1024
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def measure(folder):
    def command(*arguments):
        return lambda _: run(*arguments, cwd=folder).check_returncode()

    yield "platewise --help, median of 3", median_seconds(command("--help"), 3), "s", 1
    yield "platewise plan, median of 3", median_seconds(command("plan"), 3), "s", 8
    with serving(folder) as (server, url), signed_in(url) as client:

        def plan(seed):
            response = client.post("/plans", json={"seed": seed})
            assert response.status_code == 201, response.text

        client.put("/profile", json=example_profile()).raise_for_status()
        plan(PLANS)
        yield f"Warm POST /plans, median of {PLANS}", median_seconds(plan, PLANS), "s", 1
        yield "The server's memory after those", resident_mb(server.pid), "MB", 400


def main():
    print(f"{os.cpu_count()} processors, load {os.getloadavg()[0]:.1f}")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for name, figure, unit, aim in measure(Path(folder)):
            missed |= figure >= aim
            verdict = "under" if figure < aim else "MISSED: aim is under"
            print(f"{name:<34}{figure:>7.2f} {unit:<3} ({verdict} {aim} {unit})")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
