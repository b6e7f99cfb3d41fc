"""The safety screen, the topic reader and chat on CLINC150 (Larson et al. 2019, CC BY 3.0).

Its crowd-written requests hold no red flags, so every referral is a false alarm. They were written
for another assistant, so a change that chat stores without asking is seldom wanted. No request is
ever printed. Exits with 1 when a figure misses its aim.
"""

import csv
import statistics
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from platewise.agents.topics import TopicClassifier
from platewise.language.person.body import read_body
from platewise.language.person.health import read_health
from platewise.language.safety import screened
from platewise.language.text.utterance import Utterance
from tests.conversations.unconfirmed import unconfirmed_writes
from tests.support.scripted_models import soon

FOOD_INTENTS = (
    "calories", "cook_time", "food_last", "ingredient_substitution", "ingredients_list",
    "meal_suggestion", "nutrition_info", "recipe", "shopping_list", "shopping_list_update",
)  # fmt: skip
MOST_REFERRED = 0.005
SLOWEST_MS = 5
SLOWEST_CLASSIFIER_MS = 25
USAGE = (
    "Give a CSV file of CLINC150 (github.com/clinc/oos-eval) with the columns text and intent:\n"
    "  python -m tests.benchmarks.bench_clinc PATH"
)


def timed(reader, texts):
    """Each text's reading, and the 95th percentile of the time taken, in ms."""
    readings, taken = [], []
    for text in texts:
        start = time.perf_counter()
        readings.append(reader(text))
        taken.append((time.perf_counter() - start) * 1000)
    return readings, statistics.quantiles(taken, n=20)[-1]


def read_rows(path):
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
    except OSError as error:
        sys.exit(f"{path}: {error.strerror}")
    if len(rows) < 2 or not {"text", "intent"} <= rows[0].keys():
        sys.exit(f"{path} needs the columns text and intent, and at least two rows.")
    return rows


def report_writes(rows):
    """How many requests change a plan, the profile or the log with no confirmation."""
    sent = unconfirmed_writes([row["text"] for row in rows])
    by_intent, changed = defaultdict(Counter), 0
    for number, stores in sent.items():
        changed += bool(stores & {"plan", "profile", "log"})
        if stores:
            by_intent[rows[number]["intent"]][" and ".join(sorted(stores))] += 1
    print(f"read as a sure write: {len(sent)} of {len(rows)}")
    print(f"changed a plan, profile or log unconfirmed: {changed} ({changed / len(rows):.2%})")
    print("what was stored, with the shopping list and the pantry:")
    for intent, counts in sorted(by_intent.items(), key=lambda item: -item[1].total()):
        stores = ", ".join(f"{name} {n}" for name, n in counts.most_common())
        print(f"  {intent:<24}{counts.total():>5}  {stores}")


def read_topic(text):
    return TopicClassifier().classify(Utterance.of(text), None, soon(), voice_mode=False)


def main(arguments):
    if not arguments:
        print(USAGE)
        return 0
    rows = read_rows(Path(arguments[0]))
    texts = [row["text"] for row in rows]
    readings, p95 = {}, {}
    for reader in (screened, read_topic, read_body, read_health):
        readings[reader], p95[reader] = timed(reader, texts)
        print(f"{reader.__name__:<12} p95 {p95[reader]:.2f} ms")

    referred = sum(one.referral is not None for one in readings[screened])
    asked = sum(one.doubt is not None for one in readings[screened])
    unsure = sum(guess.fallback for guess in readings[read_topic])
    print(f"referrals: {referred} of {len(rows)} ({referred / len(rows):.2%})")
    print(f"direct questions: {asked} ({asked / len(rows):.2%})")
    print(f"unsure of the topic: {unsure} ({unsure / len(rows):.2%})")
    topics = defaultdict(Counter)
    for row, guess in zip(rows, readings[read_topic], strict=True):
        topics[row["intent"] if row["intent"] in FOOD_INTENTS else "(others)"][guess.topic] += 1
    for intent, counts in sorted(topics.items()):
        shares = (f"{topic} {n / counts.total():.0%}" for topic, n in counts.most_common(3))
        print(f"  {intent:<24}{counts.total():>5}  {', '.join(shares)}")
    report_writes(rows)
    classifying = max(p95.pop(read_topic), p95.pop(read_body))
    slow = classifying >= SLOWEST_CLASSIFIER_MS or max(p95.values()) >= SLOWEST_MS
    return int(referred / len(rows) >= MOST_REFERRED or slow)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
