"""This checkout beside the released commit, in one run. Exits with 1 when a figure misses its aim.

The released code comes from git, and runs on the same packages. Each is measured in a process of
its own, by this file, which so may use only what both have.
"""

import datetime as dt
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

RELEASED = "a335d97"
SOURCES = ("layers/core/python", "functions", "infra")
CHECKOUT = Path(__file__).parents[2]
USERS, CROWD_SECONDS, ROUNDS = 16, 30, 9
BODY = {"age": 38, "sex": "female", "heightCm": 165, "weightKg": 78, "goal": "lose"}
READS = ("GetItem", "BatchGetItem", "Query")
COMMITS = ("PutItem", "DeleteItem", "TransactWriteItems")


class Person:
    def __init__(self, stack, name):
        self._api, today = stack.client(name), dt.date.today()  # noqa: DTZ011
        self.monday = today + dt.timedelta(7 - today.weekday())
        self.send("PUT", "/profile", BODY)

    def send(self, method, path, body=None):
        answer = self._api.request(method, f"/api/v1{path}", json=body).raise_for_status().json()
        run = answer.get("run") or {}
        while run.get("status") == "running":
            time.sleep(0.5)
            run = self._api.get(f"/api/v1/runs/{run['id']}").json()
        return answer

    def plan(self, weeks=0):
        start = str(self.monday + dt.timedelta(weeks=weeks))
        return self.send("POST", "/plans", {"weekStartDate": start, "seed": 1})["run"]["id"]

    def act(self, plan_id, kind, day=None, **more):
        meal = {"planMealId": f"{self.monday + dt.timedelta(day)}-dinner"} if day else {}
        context = {"type": kind, **meal, **more}
        return self.send("POST", f"/plans/{plan_id}/actions", {"actionContext": context})

    def say(self, message):
        return self.send("POST", "/chat", {"message": message})


def seconds(work, *arguments, **more):
    start = time.perf_counter()
    work(*arguments, **more)
    return time.perf_counter() - start


def taps(stack):
    person, taken = Person(stack, "taps"), {}
    plan = person.plan()
    dish = person.send(
        "GET", f"/plans/{plan}/meals/{person.monday + dt.timedelta(3)}-dinner/candidates"
    )
    steps = [("lock_meal", 1, {}), ("unlock_meal", 1, {}), ("skip_meal", 2, {}), ("undo", None, {})]
    steps += [("swap_meal", 3, {"recipeId": dish["items"][0]["id"]}), ("undo", None, {})]
    for _ in range(ROUNDS):
        for kind, day, more in steps:
            taken.setdefault("read", []).append(seconds(person.send, "GET", f"/plans/{plan}"))
            taken.setdefault(kind, []).append(seconds(person.act, plan, kind, day, **more))
    medians = {kind: statistics.median(times) for kind, times in taken.items()}
    yield "Read the plan, ms", 1000 * (read := medians.pop("read"))
    yield "The slowest choice, ms", 1000 * max(medians.values())
    yield "The slowest choice, in reads of the plan", max(medians.values()) / read


def chat_writes(stack):
    from botocore.client import BaseClient

    person, calls, send = Person(stack, "chat"), Counter(), BaseClient._make_api_call
    person.plan()

    def counting(client, operation, arguments):
        calls[operation] += 1
        return send(client, operation, arguments)

    for name, message in (
        ("Water", "I drank 500 ml of water"),
        ("An allergy that swaps meals", "I'm allergic to eggs"),
        ("An allergy and a worded swap", "I'm allergic to milk. Swap next Tuesday's dinner"),
    ):
        calls.clear()
        with patch.object(BaseClient, "_make_api_call", counting):
            person.say(message)
        yield f"{name}: reads", sum(calls[operation] for operation in READS)
        yield f"{name}: commits", sum(calls[operation] for operation in COMMITS)


def crowd(stack):
    """Each goes round a day's requests with no pause: one in eleven plans, and one swaps."""
    reads, plans, done = [], [], Counter()
    ready = threading.Barrier(USERS)

    def live(number):
        person = Person(stack, f"user {number}")
        plan, weeks = person.plan(), itertools.count(1)
        day = [
            lambda: plans.append(seconds(person.plan, next(weeks))),
            lambda: reads.append(seconds(person.send, "GET", f"/plans/{plan}")),
            lambda: person.act(plan, "lock_meal", 1),
            lambda: person.send("POST", "/log", {"kind": "food", "foodId": "banana", "grams": 120}),
            lambda: reads.append(seconds(person.send, "GET", "/today")),
            lambda: person.act(plan, "swap_meal", 2),
            lambda: person.say("What am I eating today?"),
            lambda: person.send("GET", f"/plans/{plan}/shopping-list"),
            lambda: person.act(plan, "unlock_meal", 1),
            lambda: person.say("I drank 250 ml of water"),
            lambda: person.send("GET", "/progress"),
        ]
        ready.wait()
        end = time.monotonic() + CROWD_SECONDS
        for step in itertools.islice(itertools.cycle(day), number, None):
            step()
            if time.monotonic() > end:
                return
            done[number] += 1

    with ThreadPoolExecutor(USERS) as pool:
        list(pool.map(live, range(USERS)))
    yield "Sixteen users: requests a minute", done.total() * 60 / CROWD_SECONDS
    yield "Sixteen users: a read, median ms", 1000 * statistics.median(reads)
    yield "Sixteen users: a plan, median ms", 1000 * statistics.median(plans)


def read_among_plans(stack):
    reader, others = Person(stack, "reader"), [Person(stack, f"cook {n}") for n in range(1, USERS)]
    path, reads = f"/plans/{reader.plan()}", []
    with ThreadPoolExecutor(USERS) as pool:
        planning = [pool.submit(other.plan) for other in others]
        while not all(plan.done() for plan in planning):
            reads.append(seconds(reader.send, "GET", path))
            time.sleep(0.1)
    yield "A read while 15 others plan, median ms", 1000 * statistics.median(reads)


def measure(path):
    from platewise_infra.local.stack import LocalStack

    with LocalStack() as stack:
        figures = {
            name: v
            for part in (taps, chat_writes, crowd, read_among_plans)
            for name, v in part(stack)
        }
    Path(path).write_text(json.dumps(figures))


def figures_of(root, scratch):
    sources = os.pathsep.join(str(root / source) for source in SOURCES)
    command = [sys.executable, __file__, str(scratch / "figures.json")]
    environment = os.environ | {"PYTHONPATH": sources}
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    return json.loads((scratch / "figures.json").read_text())


def main():
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASED, *SOURCES], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        old, new = (figures_of(root, Path(folder)) for root in (Path(folder), CHECKOUT))
    print(f"{'':<44}{RELEASED:>10}{'Now':>10}{'Ratio':>8}")
    missed = False
    for name, now in new.items():
        ratio = now / old[name]
        misses = (
            (name.endswith("reads of the plan") and now > 5)
            or (name.startswith("An allergy") and ratio > 1 / 3)
            or (name.endswith("a minute") and ratio < 4)
        )
        missed |= misses
        print(f"{name:<44}{old[name]:>10.1f}{now:>10.1f}{ratio:>8.2f}{'  MISSED' * misses}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(measure(sys.argv[1]) if sys.argv[1:] else main())
