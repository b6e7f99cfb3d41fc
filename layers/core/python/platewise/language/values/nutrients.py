"""The nutrients that a message names."""

import re

_NAMES = {
    "protein": "protein", "fiber": "fibre", "sodium": "sodium|salt", "iron": "iron",
    "calcium": "calcium", "potassium": "potass?ium", "magnesium": "magnesium", "zinc": "zinc",
    "folate": "folate|folic", "vitamin_a": r"vit(?:amin)? a", "vitamin_c": r"vit(?:amin)? c",
    "vitamin_d": r"vit(?:amin)? d", "vitamin_b12": r"b ?12",
}  # fmt: skip
_NOT_HELD = re.compile(
    r"\b(?:sugars?|cholesterol|caffeine|vitamin (?:[ek]|b ?[1-9])|omega|saturated(?: fat)?|iodine|"
    r"selenium|choline)\b"
)


def nutrients_named(said: str) -> list[str]:
    return [name for name, words in _NAMES.items() if re.search(rf"\b(?:{words})\b", said)]


def others_named(said: str) -> list[str]:
    """Those that the log has no figures for."""
    return _NOT_HELD.findall(said)


def nutrient_label(name: str) -> str:
    first, _, letter = name.replace("fiber", "fibre").partition("_")
    return f"{first} {letter.upper()}".strip()
