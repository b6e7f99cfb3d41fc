"""What the lexicon finds in a blind writer's lines: python -m tests.benchmarks.bench_allergens."""

import argparse

from tests.language.implied_allergens import BLIND, figures, scored


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", default=BLIND)
    parser.add_argument("--misses", action="store_true", help="Reading them spends the set")
    arguments = parser.parse_args()
    lines = scored(arguments.path)
    for line in lines if arguments.misses else ():
        if line.missed or line.false:
            print(f"-{sorted(line.missed)} +{sorted(line.false)} {line.text}")
    for name, (count, of) in figures(lines).items():
        print(f"{name}: {count} of {of} ({count / of:.1%})")


if __name__ == "__main__":
    main()
