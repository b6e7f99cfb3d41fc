"""`platewise serve` with many users at once, many due at once, and years of one user's data.

Exits with 1 if any request fails or any due user is left without a plan. Arguments, if any, name
the parts to run: crowd, tick, years.
"""

import io
import itertools
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from functools import partial
from pathlib import Path

import httpx

from platewise_infra.local.folder import DataFolder
from platewise_infra.local.journal import Journal
from platewise_infra.local.stack import LocalStack
from platewise_infra.local.tokens import user_id
from tests.benchmarks.bench_local import median_seconds, resident_mb
from tests.e2e.commands import serving, signed_in
from tests.support import history
from tests.support.lambda_runtime import cpu_seconds
from tests.support.operations import operations, perform
from tests.support.people import BODY, ok

CROWD, CROWD_SECONDS = 16, 60
DUE_USERS, TICK_GIVE_UP_SECONDS = 200, 600
YEARS = (1, 10)


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def join(api):
    perform(api, ("PUT", "/profile", BODY))


def crowd():
    """Each user makes a plan and then goes through every operation, with no pause."""
    taken, failures = {}, []

    def timed(api, name, operation):
        started = time.perf_counter()
        try:
            return perform(api, operation)
        except (AssertionError, httpx.HTTPError) as error:
            failures.append(f"{name}: {error!s:.200}")
        finally:
            kind = "workflow" if operation[0] == "POST" and "/plans" in operation[1] else "other"
            taken.setdefault(kind, []).append(time.perf_counter() - started)

    def live(number):
        with signed_in(url, f"user {number}") as api:
            join(api)
            first = ("POST", "/plans", {"weekStartDate": str(history.today()), "seed": number})
            made = timed(api, "first plan", first)
            todo = operations(ok(api.get("/plans"))["items"][0]) if made else {}
            # A locked meal could not be swapped on the next time round.
            todo.pop("lock a meal", None)
            for name, operation in itertools.islice(itertools.cycle(todo.items()), number, None):
                if time.monotonic() > end:
                    break
                timed(api, name, operation)

    with scratch() as folder, serving(folder) as (server, url), ThreadPoolExecutor(CROWD) as pool:
        end = time.monotonic() + CROWD_SECONDS
        list(pool.map(live, range(CROWD)))
        memory = resident_mb(server.pid)
    requests = sum(map(len, taken.values()))
    print(f"{CROWD} users for {CROWD_SECONDS} s: {requests} requests, {len(failures)} failed")
    for kind, seconds in taken.items():
        median, high = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
        print(f"  {kind:<9}{len(seconds):5}  median {median:.2f} s, 95th percentile {high:.2f} s")
    print(f"  memory {memory:.0f} MB", *failures[:5], sep="\n  ")
    return not failures


def tick():
    def plans(api):
        return len(ok(api.get("/plans"))["items"])

    def busy(api):
        runs = ok(api.get("/runs"))["items"]
        return not runs or runs[0]["status"] == "running"

    with scratch() as folder, serving(folder) as (server, url), ExitStack() as clients:
        users = [clients.enter_context(signed_in(url, f"user {n}")) for n in range(DUE_USERS)]
        for api in users:
            join(api)
        started, cpu_before = time.perf_counter(), cpu_seconds(server.pid)
        fired = {"now": history.a_later_sunday().isoformat()}
        ok(users[0].post(f"{url}/local/tick", json=fired, timeout=TICK_GIVE_UP_SECONDS))
        for api in users:
            while busy(api) and time.perf_counter() - started < TICK_GIVE_UP_SECONDS:
                time.sleep(0.5)
        seconds, memory = time.perf_counter() - started, resident_mb(server.pid)
        cpu = cpu_seconds(server.pid) - cpu_before
        again = median_seconds(lambda _: ok(users[0].post(f"{url}/local/tick", json=fired)), 1)
        planned = sum(plans(api) == 1 for api in users)
    print(f"A tick for {DUE_USERS} users: {planned} have exactly one plan, after {seconds:.0f} s")
    print(f"  CPU {cpu:.0f} s, memory {memory:.0f} MB; the same tick again takes {again:.2f} s")
    return planned == DUE_USERS


def years():
    with redirect_stdout(io.StringIO()), LocalStack() as stack:
        api = stack.client("first")
        plan = history.live_a_week(api)
        week, expiry = history.items_of(stack, api.user_id), stack.description["timeToLive"]
    columns = []
    for count in (0, *YEARS):
        records = list(history.repeated(week, user_id("ann"), max(1, 52 * count)))
        with scratch() as folder:
            (folder / "data").mkdir()
            with closing(Journal(DataFolder(folder / "data").journal, expiry)) as journal:
                journal.record(({"pk": item["pk"], "sk": item["sk"]}, item) for item in records)
            columns.append({"records": len(records)} | dict(_with_history(folder, plan)))
    print(f"{'A history of':<30}{'a week':>9}", *(f"{count:6} y" for count in YEARS))
    for name in columns[0]:
        print(f"  {name:<28}", *(f"{column[name]:8.0f}" for column in columns))
    return True


def _with_history(folder, plan):
    """In the server's CPU time, so that the columns compare even on a busy machine."""

    def cpu_ms(act):
        before = cpu_seconds(server.pid)
        act()
        return 1000 * (cpu_seconds(server.pid) - before)

    def delete():
        # One that runs out of time says so, and the next goes on.
        answers = (api.delete("/account") for _ in range(10))
        next(answer for answer in answers if answer.status_code != 503).raise_for_status()

    with serving(folder) as (server, url), signed_in(url) as api:
        perform(api, ("GET", "/profile", None))
        yield "start to first answer, ms", 1000 * cpu_seconds(server.pid)
        for name, operation in operations(plan).items():
            act = partial(perform, api, operation)
            yield f"{name}, ms", statistics.median(cpu_ms(act) for _ in range(3))
        yield "memory, MB", resident_mb(server.pid)
        export = partial(perform, api, ("GET", "/account/export", None))
        yield "one part of the export, ms", cpu_ms(export)
        yield "delete the account, ms", cpu_ms(delete)


def main(names):
    print(f"{os.cpu_count()} processors, load {os.getloadavg()[0]:.1f}")
    parts = {"crowd": crowd, "tick": tick, "years": years}
    return int(not all([parts[name]() for name in names or parts]))  # noqa: C419 - run them all


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
