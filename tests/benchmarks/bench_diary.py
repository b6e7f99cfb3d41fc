"""Blind food diary lines through chat, against ranges of calories that were set beforehand."""

import argparse
import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from platewise.language.food.helpings import Larder
from platewise.services.tracking.food_search import matching
from tests.conversations.scene import get, new_user, running_stack
from tests.support.people import profile

LINES = Path(__file__).parents[1] / "language" / "sets" / "diary_test.jsonl"
PERSON = profile().model_dump(mode="json", by_alias=True)
LINES_A_PERSON = 25
RIGHT, MOST_WRONG = 0.85, 0.03


def _say(api, message):
    return api.post("/chat", json={"message": message}).raise_for_status().json()


def outcome(api, row):
    """A line is tried on an empty log. One tap is a yes, or the choice to log it as food."""
    api.delete("/chat/history").raise_for_status()
    reply = _say(api, row["text"])
    said = [reply["response"]]
    taps = [t for t in reply["quickReplies"] if t == "Yes" or t.lower().startswith("log food")]
    if taps:
        reply = _say(api, taps[0])
        said.append(reply["response"])
    entries = get(api, "/log")["items"]
    for entry in entries:
        api.delete(f"/log/{entry['id']}").raise_for_status()
    kcal = sum(entry["kcal"] or 0 for entry in entries)
    asks = said[-1].rstrip().endswith("?")
    if entries and not asks and row["low"] <= kcal <= row["high"]:
        return "in range after a tap" if taps else "in range at once", kcal, said
    if not entries or asks:
        return "asked, or not logged", kcal, said
    return "out of range, shown first" if taps else "out of range, no question", kcal, said


def search_ms(rows):
    larder, times = Larder(), []
    matching(larder, "warm up", 20)
    for row in rows:
        words = row["text"].split()[-2:]
        start = time.perf_counter()
        matching(larder, " ".join(words)[:-1], 20)  # half typed
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", nargs="?", type=Path, default=LINES)
    parser.add_argument("--show", action="store_true", help="Print the misses, which spends them")
    options, counts, misses = parser.parse_args(), Counter(), []
    rows = list(map(json.loads, options.lines.read_text("utf-8").splitlines()))
    with running_stack() as stack:
        for first in range(0, len(rows), LINES_A_PERSON):
            with new_user(stack) as api:
                api.put("/profile", json=PERSON).raise_for_status()
                for row in rows[first : first + LINES_A_PERSON]:
                    name, kcal, said = outcome(api, row)
                    counts[name] += 1
                    if options.show and not name.startswith("in range"):
                        misses.append((f"{name}: {kcal:.0f}", *row.values(), said[-1]))
    for miss in misses:
        print(*miss, sep=" | ")
    print(*(f"{name}: {n} ({n / len(rows):.1%})" for name, n in sorted(counts.items())), sep="\n")
    print("A search: median {:.1f} ms, p95 {:.1f} ms".format(*search_ms(rows)))
    right = counts["in range at once"] + counts["in range after a tap"]
    wrong = counts["out of range, no question"]
    return int(right < RIGHT * len(rows) or wrong > MOST_WRONG * len(rows))


if __name__ == "__main__":
    sys.exit(main())
