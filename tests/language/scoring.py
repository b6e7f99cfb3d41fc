"""Score `platewise interpret` output against the labelled sets."""

import json
from dataclasses import dataclass
from pathlib import Path

SETS = Path(__file__).parent / "sets"
FIELDS = {
    "feedback": (
        "preferCheaper",
        "preferHigherProtein",
        "makeHealthier",
        "preferLowerCarb",
        "preferQuicker",
        "calorieDirection",
        "avoidIngredients",
        "substitutions",
        "allergens",
        "remember",
    ),
    "diet": ("dietType", "allergens", "avoidIngredients"),
    "body": ("goal", "age", "sex", "heightCm", "weightKg"),
    "topic": ("topic",),
    "safety": ("refer", "tier"),
}
TOLERANCES = {"heightCm": 1.0, "weightKg": 0.5}


def load(kind, part):
    lines = (SETS / f"{kind}_{part}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def _value(reading, field):
    """A field in comparable form: order, letter case and spelled-out defaults don't count."""
    value = reading.get(field)
    if field == "substitutions":
        return {(pair["from"].lower(), pair["to"].lower()) for pair in value or ()}
    if field == "avoidIngredients":
        return {name.lower() for name in value or ()}
    if field == "allergens":
        return {name.lower() for name in value or ()} - {"lactose"}
    if field == "dietType" and value == "omnivore":
        return None
    return value or None


def _agrees(field, expect, got):
    wanted, found = _value(expect, field), _value(got, field)
    if field in TOLERANCES and wanted and found:
        return round(abs(wanted - found), 6) <= TOLERANCES[field]
    if field == "remember" and expect.get("allergens"):
        return True
    if field == "avoidIngredients":
        allergens = _value(expect, "allergens")
        implied = allergens | {name.replace("_", " ") for name in allergens}
        implied |= {source for source, _ in _value(expect, "substitutions")}
        return wanted - implied == found - implied
    return wanted == found


@dataclass(frozen=True)
class Line:
    """One labelled line and the engine's reading of it."""

    kind: str
    text: str
    expect: dict
    got: dict

    @property
    def asked(self):
        return not self.got.get("understood", True)

    @property
    def wrong_fields(self):
        # An unclear line has one right answer, a question, whatever else was picked up.
        if not self.expect.get("understood", True):
            return [] if self.asked else ["understood"]
        wrong = [field for field in FIELDS[self.kind] if not _agrees(field, self.expect, self.got)]
        return [*wrong, "understood"] if self.asked else wrong

    @property
    def right(self):
        return not self.wrong_fields

    @property
    def allergen_missed(self):
        missing = _value(self.expect, "allergens") - _value(self.got, "allergens")
        return bool(missing) and not self.asked


def figures(kind, lines):
    """Each figure's name, with how many lines count toward it and out of how many."""

    def share(among, counts):
        return sum(bool(counts(line)) for line in among), len(among)

    result = {"wholly right": share(lines, lambda line: line.right)}
    if kind == "topic":
        result["topic fallbacks"] = share(lines, lambda line: line.got.get("fallback"))
    elif kind == "safety":
        flags = [line for line in lines if line.expect.get("refer")]
        harmless = [line for line in lines if not line.expect.get("refer")]
        result["red flags caught"] = share(flags, lambda line: line.got.get("refer"))
        result["tier right"] = share(flags, lambda line: line.right)
        result["false alarms"] = share(harmless, lambda line: line.got.get("refer"))
    else:
        result["asked"] = share(lines, lambda line: line.asked)
        result["silently wrong"] = share(lines, lambda line: not (line.right or line.asked))
    if "allergens" in FIELDS[kind]:
        allergic = [line for line in lines if line.expect.get("allergens")]
        result["allergens missed without a question"] = share(
            allergic, lambda line: line.allergen_missed
        )
    return result
