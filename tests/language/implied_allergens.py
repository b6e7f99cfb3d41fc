"""Score the lexicon on lines of `usual allergens | possible ones | text`."""

from dataclasses import dataclass
from pathlib import Path

from platewise.language.food.lexicon.reading import foods_implied_by

BLIND = Path(__file__).parent / "sets" / "allergens_test.txt"


@dataclass(frozen=True)
class Scored:
    text: str
    usual: set
    possible: set
    found: set

    @property
    def missed(self):
        return self.usual - self.found

    @property
    def false(self):
        return self.found - self.usual - self.possible


def scored(path):
    rows = (line.split(" | ", 2) for line in Path(path).read_text("utf-8").splitlines() if line)
    return [
        Scored(
            text,
            set(usual.split()) - {"-"},
            set(possible.split()) - {"-"},
            {allergen for food in foods_implied_by(text) for allergen in food.allergens},
        )
        for usual, possible, text in rows
    ]


def figures(lines):
    """Each as (how many, of how many)."""
    holding = [line for line in lines if line.usual]
    clear = [line for line in lines if not line.usual]
    return {
        "Usual allergens found": (
            sum(len(line.usual & line.found) for line in lines),
            sum(len(line.usual) for line in lines),
        ),
        "Lines with every one found": (sum(not line.missed for line in holding), len(holding)),
        "Flags that are false": (
            sum(len(line.false) for line in lines),
            sum(len(line.found) for line in lines),
        ),
        "Clear lines flagged": (sum(bool(line.false) for line in clear), len(clear)),
    }
