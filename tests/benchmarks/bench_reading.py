"""Time the whole reading of one message, on one core. Exits with 1 when a figure misses its aim.

It reads the messages of tests/conversations/chat, or of the files that are named.
"""

import gc
import json
import os
import statistics
import sys
import time
from functools import _lru_cache_wrapper
from pathlib import Path

from platewise.data import packaged_catalogue
from platewise.domain.coaching import Memory
from platewise.language.classifier.encoder import available_encoder
from platewise.language.classifier.scoring import TextClassifier
from platewise.language.classifier.weights import Weights
from platewise.language.text.utterance import Utterance
from platewise.services.chat.reader import Reader
from platewise.services.chat.scene import Scene
from tests.conversations.scene import NOW
from tests.support.odd_texts import REPEATED, longest
from tests.support.people import profile

AIM_MS = 25
MOST_CATALOGUES = 8  # a cache no larger holds one table for each
FOLDER = Path(__file__).parents[1] / "conversations" / "chat"


def messages_in(paths):
    lines = (line for path in paths for line in path.read_text("utf-8").split("\n") if line.strip())
    return [turn["say"] for line in lines for turn in json.loads(line)["turns"]]


def caches_of_texts():
    """The product's caches of words and texts. The others hold tables that are built once."""
    return [
        found
        for found in gc.get_objects()
        if type(found) is _lru_cache_wrapper
        and getattr(found, "__module__", "").startswith("platewise.")
        and (found.cache_parameters()["maxsize"] or 0) > MOST_CATALOGUES
    ]


def timed(texts, weights, encoder):
    """Milliseconds for each. A first pass builds the tables, and then no cache of a text helps."""
    scene = Scene(profile(), packaged_catalogue(), Memory(), NOW)

    def milliseconds(text, caches=()):
        for cache in caches:
            cache.cache_clear()
        reader = Reader(TextClassifier(weights, encoder), scene)
        start = time.process_time()  # other work on the machine does not count
        reader.read(Utterance.of(text))
        return 1000 * (time.process_time() - start)

    for text in texts:
        milliseconds(text)
    caches = caches_of_texts()
    return [milliseconds(text, caches) for text in texts]


def main(arguments):
    messages = messages_in([*map(Path, arguments)] or sorted(FOLDER.glob("*.jsonl")))
    if len(messages) < 2:
        sys.exit("No messages: name a file, or add one to tests/conversations/chat.")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    if (encoder := available_encoder()) is None:
        sys.exit("This needs the sentence encoder. Fetch it with: make encoder")
    long_texts = [*map(longest, REPEATED), longest(" ".join(messages) + " ")]
    weights, missed = Weights.load(), False
    print(f"{len(messages)} messages, load {os.getloadavg()[0]:.1f}")
    for name, used in (("With the encoder", encoder), ("N-grams alone", None)):
        times = timed(messages, weights, used)
        p95 = statistics.quantiles(times, n=20)[-1]
        missed |= p95 >= AIM_MS
        verdict = "under" if p95 < AIM_MS else "MISSED: aim is under"
        worst, text = max(zip(timed(long_texts, weights, used), long_texts, strict=True))
        print(
            f"{name:<18}median {statistics.median(times):.1f} ms, p95 {p95:.1f} ms "
            f"({verdict} {AIM_MS} ms); worst 2,000 characters {worst:.0f} ms ({text[:12]!r}...)"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
