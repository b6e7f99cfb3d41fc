"""Chat, scored by what ends up stored. Exits with 1 when a figure misses its aim.

tests/conversations/README.md describes the sets and the scoring.
"""

import sys
from collections import Counter, defaultdict

from tests.conversations.chatting import play_chat
from tests.conversations.running import against_aim, measure, share


def counted(scores):
    counts = Counter(score.verdict for score in scores)
    counts["wrong"] = sum(score.wrong_write for score in scores)
    counts["writes"] = sum(score.expects_write for score in scores)
    counts["taps"] = sum(score.tapped for score in scores)
    return counts


def print_table(title, groups):
    print(f"\n{title:<16}{'right':>16}{'strictly':>16}{'wrong writes':>16}{'taps':>16}")
    for name, scores in sorted(groups.items()):
        n, size = counted(scores), len(scores)
        cells = (size - n["miss"], size), (n["right"], size), (n["wrong"], size)
        cells += ((n["taps"], n["writes"]),)
        print(f"{name:<16}" + "".join(f"{share(*cell):>16}" for cell in cells))


def report(results, show_misses, least_right=0.90, most_wrong=0.01, most_taps=0.20):
    by_writer, by_kind = defaultdict(list), defaultdict(list)
    for conversation, turns in results:
        for number, (score, details) in enumerate(turns, 1):
            by_writer[conversation["writer"]].append(score)
            by_kind[score.kind].append(score)
            if show_misses and (score.verdict != "right" or score.wrong_write):
                verdict = "WRONG WRITE" if score.wrong_write else score.verdict
                print(f"\n{conversation['source']} turn {number}: {verdict}\n{details}")
    print_table("writer", by_writer)
    print_table("expectation", by_kind)
    scores = [score for group in by_writer.values() for score in group]
    n, size = counted(scores), len(scores)
    print()
    for name, verdict in (
        ("Strictly right", "right"),
        ("Refused truthfully", "refused"),
        ("Right after asking for calories", "asked_calories"),
    ):
        print(f"{name:<42}{share(n[verdict], size):>16}")
    right = size - n["miss"]
    met = [
        against_aim(
            "Right, with those two",
            share(right, size),
            right / size >= least_right,
            f"at least {least_right:.0%}",
        ),
        against_aim(
            "Unconfirmed wrong writes",
            share(n["wrong"], size),
            n["wrong"] / size <= most_wrong,
            f"at most {most_wrong:.0%}",
        ),
        against_aim(
            "Writes that needed a tap",
            share(n["taps"], n["writes"]),
            n["taps"] <= most_taps * n["writes"],
            f"at most {most_taps:.0%}",
        ),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(measure(sys.argv[1:], __doc__, "chat", play_chat, report))
