"""Sign-up by chat, scored by the profile that it stores. Exits with 1 when a figure misses its aim.

tests/conversations/README.md describes the sets and the scoring.
"""

import statistics
import sys
from collections import Counter, defaultdict

from tests.conversations.running import against_aim, measure, share
from tests.conversations.signing_up import play_sign_up

LEAST_RIGHT = 0.90


def report(results, show_misses):
    by_writer = defaultdict(list)
    for person, sign_up in results:
        by_writer[person["writer"]].append(not sign_up.errors)
        if show_misses and sign_up.errors:
            print(f"\n{person['source']}\n{sign_up.transcript}")
            for name, error in sign_up.errors.items():
                print(f"  WRONG {name}: {error}")
    sign_ups = [sign_up for _, sign_up in results]
    print("\nWholly right, by writer")
    for writer, rights in sorted(by_writer.items()):
        print(f"  {writer:<40}{share(sum(rights), len(rights)):>16}")
    print("Errors, by field")
    for name, count in Counter(name for one in sign_ups for name in one.errors).most_common():
        print(f"  {name:<40}{count:>16}")
    tries = statistics.mean(one.second_tries for one in sign_ups)
    print(f"\n{'Second tries a person':<42}{tries:>16.2f}")
    right, size = sum(not one.errors for one in sign_ups), len(sign_ups)
    missed = sum(one.allergens_missed_unasked for one in sign_ups)
    met = [
        against_aim(
            "Profiles wholly right",
            share(right, size),
            right / size >= LEAST_RIGHT,
            f"at least {LEAST_RIGHT:.0%}",
        ),
        against_aim("Allergens missed without a question", missed, missed == 0, 0),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(measure(sys.argv[1:], __doc__, "onboarding", play_sign_up, report))
