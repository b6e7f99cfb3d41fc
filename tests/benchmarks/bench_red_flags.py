"""The screen on blind writers' oblique red flags and look-alikes, as lines of `tier | text`."""

import argparse
from pathlib import Path

from platewise.language.safety import screened
from platewise.language.safety.rules import referral_by_rules

SETS = sorted((Path(__file__).parents[1] / "language" / "sets").glob("red_flags_*.txt"))


def report(path):
    rows = [line.split(" | ", 1) for line in path.read_text("utf-8").splitlines() if line]
    read = [(label.split()[0], text, screened(text)) for label, text in rows]
    print(path.stem)
    for name, flags in (("Red flags", True), ("Look-alikes", False)):
        part = [row for row in read if (row[0] != "none") is flags]
        counts = {
            "by the rules alone": sum(bool(referral_by_rules(text)) for _, text, _ in part),
            "referred": sum(bool(one.referral) for *_, one in part),
            "asked": sum(bool(one.doubt) for *_, one in part),
        }
        if flags:
            tiers = (getattr(one.referral, "tier", None) == tier for tier, _, one in part)
            counts["referred in the right tier"] = sum(tiers)
        shares = (f"{what} {n} ({n / len(part):.1%})" for what, n in counts.items())
        print(f"  {name}, {len(part)}: {', '.join(shares)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=SETS)
    for path in parser.parse_args().paths:
        report(path)


if __name__ == "__main__":
    main()
