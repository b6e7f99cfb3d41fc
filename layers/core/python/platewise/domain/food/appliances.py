"""The appliances that a recipe's steps call for."""

import re
from collections.abc import Iterable

from platewise.domain.food.recipes import Appliance

_WORDS: dict[Appliance, str] = {
    "hob": r"(?:low|medium|high|gentle|moderate) heat|skillet|wok|griddle|hob|stove|simmer|"
    r"(?:sauce|frying |grill |nonstick )pan|(?<!air.)fry|saut[eé]|sear|boil",
    "oven": r"(?<!dutch )oven|bake|broil(?:er)?|under (?:a|the) (?:hot )?grill",
    "microwave": r"microwave",
    "blender": r"blender|blend|food processor|blitz",
    "freezer": r"freeze (?:for|until|overnight)",
    "air_fryer": r"air.fry(?:er)?",
    "slow_cooker": r"slow.cooker",
}
_PATTERNS = {name: re.compile(rf"(?i)\b(?:{words})\b") for name, words in _WORDS.items()}
# A kettle does this.
_NO_HOB = re.compile(r"(?i)boil (?:a|the) kettle|stir.fry vegetables")


def appliances_in(steps: Iterable[str]) -> tuple[Appliance, ...]:
    text = _NO_HOB.sub("", " ".join(steps))
    return tuple(name for name, pattern in _PATTERNS.items() if pattern.search(text))
