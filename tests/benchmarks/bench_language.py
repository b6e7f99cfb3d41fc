"""Measure the language engine by piping the labelled sets through `platewise interpret`."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from tests.language.scoring import FIELDS, Line, figures, load


def interpret(kind, rows):
    command = Path(sys.executable).with_name("platewise")
    if not command.exists():
        sys.exit(f"{command} is missing: install the project into this environment.")
    done = subprocess.run(
        [command, "interpret", kind],
        input="".join(row["text"] + "\n" for row in rows),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode:
        sys.exit(f"platewise interpret {kind} failed: {done.stderr.strip()}")
    readings = done.stdout.splitlines()
    if len(readings) != len(rows):
        sys.exit(f"platewise interpret {kind} gave {len(readings)} lines for {len(rows)}.")
    return [
        Line(kind, row["text"], row["expect"], json.loads(reading))
        for row, reading in zip(rows, readings, strict=True)
    ]


def print_misses(lines):
    for line in lines:
        if not line.right:
            print(f"  miss: {line.text}")
            for field in line.wrong_fields:
                wanted = line.expect.get(field, True if field == "understood" else None)
                print(f"    {field}: expected {wanted}, got {line.got.get(field)}")


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "kinds", nargs="*", metavar="KIND", help=f"{', '.join(FIELDS)} (default: all)"
    )
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    parser.add_argument("--misses", action="store_true", help="list the wrong lines (dev only)")
    args = parser.parse_args(argv)
    if unknown := [kind for kind in args.kinds if kind not in FIELDS]:
        parser.error(f"unknown kind {', '.join(unknown)}: choose from {', '.join(FIELDS)}")
    if args.misses and args.part == "test":
        parser.error("--misses is refused for the test part, which is never read or tuned on")
    for kind in args.kinds or FIELDS:
        lines = interpret(kind, load(kind, args.part))
        print(f"{kind} ({args.part}, {len(lines)} model-labelled lines)")
        for name, (count, total) in figures(kind, lines).items():
            print(f"  {name:<36}{count:>4}/{total:<4}{count / total:>7.1%}")
        if args.misses:
            print_misses(lines)


if __name__ == "__main__":
    main()
