"""Time the built-in reading of feedback, on ordinary lines and on the worst 2,000 characters."""

import sys
import time

from platewise.data import packaged_catalogue
from platewise.domain.limits import MESSAGE_CHARACTERS
from platewise.language.food.feedback import read_feedback
from tests.language.scoring import load

LIMIT_MS = 5
REPEATED = ("no ", "no egg ", "cheap ", "zq ", "mon ", "egg except ", "it cheap but ", "a", "1")


def milliseconds(text):
    terms = packaged_catalogue().terms
    start = time.process_time()
    read_feedback(text, terms)
    return (time.process_time() - start) * 1000


def main():
    print(f"first line, with the tables built: {milliseconds('cheaper'):.0f} ms")
    times = sorted(milliseconds(row["text"]) for row in load("feedback", "dev"))
    p95 = times[int(len(times) * 0.95)]
    print(f"a line at p95: {p95:.2f} ms (limit {LIMIT_MS})")
    longest = ((unit * MESSAGE_CHARACTERS)[:MESSAGE_CHARACTERS] for unit in REPEATED)
    print(f"worst long text: {max(map(milliseconds, longest)):.0f} ms")
    return p95 > LIMIT_MS


if __name__ == "__main__":
    sys.exit(main())
