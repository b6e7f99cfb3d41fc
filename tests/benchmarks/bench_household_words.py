"""How the built-in reader takes blind lines on households, routines and limits."""

import argparse
import datetime as dt
import json
import sys
from collections import Counter
from pathlib import Path

from platewise.data import packaged_catalogue
from platewise.domain.people.targets import assess
from platewise.language.food.names import dish_words
from platewise.services.chat.reader import command_of
from platewise.services.chat.registry import writes
from tests.support.people import profile
from tests.support.reading import WEDNESDAY, calls

LINES = Path(__file__).parents[1] / "language" / "sets" / "household_test.jsonl"
PERSON = profile(workoutDays=["monday", "thursday"])
MONDAY = WEDNESDAY - dt.timedelta(days=2)


def _member(commands, want):
    terms = packaged_catalogue().terms
    people = [m for c in commands for m in (*getattr(c, "members", ()), *getattr(c, "theirs", ()))]
    if "diet" in want:
        return any(getattr(one, "diet_type", None) == want["diet"] for one in people)
    if "allergens" in want:
        told = {term for one in people for term in one.allergens}
        return all(told & set(terms.allergy(word)) for word in want["allergens"])
    left_out = {
        i for one in people for word in getattr(one, "avoid", ()) for i in terms.disliked(word)
    }
    return all(left_out & terms.disliked(word) for word in want["avoid"])


def _routine(commands, kind, want):
    entries = [e for c in commands for e in getattr(getattr(c, "add", None), "routine", ())]
    if want.get("slot") and kind != "times":
        entries = entries if {e.slot for e in entries} == {want["slot"]} else []
    if not entries or {day for e in entries for day in e.days} != set(want["days"]):
        return False
    first = entries[0]
    if kind == "times":
        return (
            bool(first.time)
            if want.get("nights")
            else (first.slot, first.time) == (want["slot"], want["time"])
        )
    if kind == "fixed" and want["food"]:
        dish = packaged_catalogue().dishes.get(first.recipe_id)
        return bool(dish and dish_words(dish.name) & dish_words(want["food"]))
    return first.same_dish if kind == "fixed" else first.kind == kind


def _day_targets(commands, want):
    usual = assess(PERSON).targets
    days = want["days"] if isinstance(want["days"], str) else set(want["days"])
    for one in (t for c in commands for t in getattr(getattr(c, "add", None), "day_targets", ())):
        if days == (one.days if isinstance(one.days, str) else set(one.days)):
            return all(
                (got := getattr(one, name))
                and want[name] in (got, "more" if got > getattr(usual, name) else "less")
                for name in want.keys() & {"kcal", "carbs"}
            )
    return False


def _once(commands, want):
    return any(
        [(f"{m.date:%A}".lower(), m.slot or "dinner") for m in c.meals if m.date]
        == [(want["day"], want["slot"])]
        and (c.action == "out" if want.get("out") else c.guests == want["guests"])
        for c in commands
        if c.name == "change_plan"
    )


def is_right(commands, kind, want):
    if kind == "cook_days":
        return any(set(getattr(c, "cook_days", None) or ()) == set(want["days"]) for c in commands)
    if kind == "limits":
        given = (c.limits.model_dump() for c in commands if getattr(c, "limits", None))
        return any(one.items() >= want.items() for one in given)
    judge = {"member": _member, "day_targets": _day_targets, "once": _once}.get(kind)
    return judge(commands, want) if judge else _routine(commands, kind, want)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", nargs="?", type=Path, default=LINES)
    parser.add_argument(
        "--show", action="store_true", help="Print the misses, which spends the set"
    )
    options, counts = parser.parse_args(), Counter()
    for row in map(json.loads, options.lines.read_text("utf-8").splitlines()):
        found = calls(row["text"], PERSON, now=MONDAY)
        right = is_right(list(map(command_of, found)), row["kind"], row["want"])
        unasked = any(writes(c.tool) and c.sure and "missing" not in c.arguments for c in found)
        counts["right" if right else "wrong and sure" if unasked else "asked or declined"] += 1
        if options.show and not right:
            print(row, [(call.tool, call.sure, call.arguments) for call in found], sep="\n    ")
    print(*(f"{name}: {n} ({n / counts.total():.1%})" for name, n in counts.items()), sep="\n")


if __name__ == "__main__":
    sys.exit(main())
