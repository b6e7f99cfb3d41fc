"""Labels for a moved workout and a swapped exercise."""

import datetime as dt
import json
import re

from tests.conversations.changes import week_of
from tests.conversations.turn import Match

_CANNOT_MOVE = re.compile(r"\brest|48 hours|recover|already|no workout|(?:same|its|that) week")
_CANNOT_SWAP = re.compile(r"(?:isn't|not) in your workouts|no other|nothing else", re.IGNORECASE)


def _has_obstacle(source, target, days):
    gaps = (dt.date.fromisoformat(day) - dt.date.fromisoformat(target) for day in days - {source})
    too_close = any(abs(gap.days) <= 1 for gap in gaps)
    return too_close or source not in days or week_of(source) != week_of(target)


def moves_workout(effect, turn):
    source, target = effect["movesWorkout"]
    wanted = {("removed", source), ("added", target)}
    found = [change for change in turn.changed("training") if (change.kind, change.key) in wanted]
    if len(found) == len(wanted):
        return Match("met", found)
    arguments = json.dumps([command.get("arguments") for command in turn.commands])
    refused = (
        "move_workout" in turn.tools
        and set(re.findall(r"\d{4}-\d\d-\d\d", arguments)) <= {source, target}
        and _CANNOT_MOVE.search(turn.text)
        and _has_obstacle(source, target, set(turn.before.workouts))
    )
    return Match("refused" if refused else "missing")


def swaps_exercise(effect, turn):
    # A new injury changes the exercises too, but is not what this label asks for.
    if "swap_exercise" not in turn.tools:
        return Match("missing")
    if found := turn.changed("training", "lifts"):
        return Match("met", found)
    return Match("refused" if _CANNOT_SWAP.search(turn.text) else "missing")
