"""Finds the lines of a large set that chat acts on without asking."""

import json
import os
import subprocess
import sys

from tests.conversations.changes import changes_between
from tests.conversations.chatting import offer_in, say, tap
from tests.conversations.scene import every, new_user, running_stack, sign_up_with_plan
from tests.conversations.snapshot import take_snapshot
from tests.support.people import BODY

_STORE_OF = {
    "setting": "profile", "list": "profile", "week": "plan", "meal": "plan", "training": "plan",
    "log": "log", "pantry": "pantry", "tick": "shopping list",
}  # fmt: skip
_INTERPRET = (sys.executable, "-m", "platewise_infra.cli", "interpret", "command")


def _readings(lines):
    done = subprocess.run(
        _INTERPRET,
        input="".join(f"{line}\n" for line in lines).encode(),
        capture_output=True,
        # As in the stack: a developer's own model must not read the lines, or be paid to.
        env=os.environ | {"LLM_PROVIDER": "builtin"},
        check=False,
    )
    readings = done.stdout.splitlines()
    if done.returncode or len(readings) != len(lines):
        # Its errors are left out, since they may quote a line.
        sys.exit(
            f"`platewise interpret command` read {len(readings)} of {len(lines)} lines, "
            f"and exited with {done.returncode}."
        )
    return [json.loads(reading) for reading in readings]


def _send_until_one_stores(api, waiting):
    """Takes lines from `waiting`. Planning a week is slow, so a person lasts while unchanged."""
    sign_up_with_plan(api, BODY, seed=1)
    before, stores = take_snapshot(api), set()
    while waiting and not stores:
        number, line = waiting.pop()
        reply = say(api, line)
        stores = {_STORE_OF[change.area] for change in changes_between(before, take_snapshot(api))}
        yield number, stores
        if offer_in(reply):
            tap(api, reply, yes=False)
        elif (reply.get("run") or {}).get("question"):
            return  # the next line could be taken as its answer
        api.delete("/chat/history").raise_for_status()


def unconfirmed_writes(texts):
    """For each text that is read as a sure write, by its position: the stores that it changed."""
    lines = [" ".join(text.split()) for text in texts]
    readings, found = _readings(lines), {}
    with running_stack() as stack:
        with new_user(stack) as api:
            writing = {one["name"] for one in every(api, "/commands") if one["writes"]}
        waiting = [
            (number, lines[number])
            for number, reading in enumerate(readings)
            if reading["sure"] and any(one["name"] in writing for one in reading["commands"])
        ]
        while waiting:
            with new_user(stack) as api:
                found.update(_send_until_one_stores(api, waiting))
    return found
