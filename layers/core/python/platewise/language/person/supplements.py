"""Supplements that a message names, with any doses."""

import re
from dataclasses import dataclass
from typing import Any

from platewise.domain.people.supplements import NEVER, SUPPLEMENTS, Supplement
from platewise.language.text.short_replies import clauses, negated, tidy

_DOSE = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?) ?(mcg|μg|ug|mg|g|grams?|iu)\b")
_UNITS = {"μg": "mcg", "ug": "mcg", "gram": "g", "grams": "g"}
_WONDERING = r"\b(?:interested|curious|thinking|consider\w*|try|should|maybe|about|want|open to)\b"
_TAKING = r"\b(?:take|taking|use|using|im on|am on)\b"
_NOT_INTERESTED = (
    r"\b(?:no|not|dont|never)\b (?:\w+ ){0,4}(?:supp(?:lement)?s|pills)|supplements:? (?:no|none)"
)
_INTERESTED = r"\b(?:interested|curious|suggest\w*|recommend\w*|open to|ideas|advice|tell me)\b"


@dataclass(frozen=True)
class Mention:
    supplement: Supplement
    taken: bool
    dose: tuple[float, str] | None  # a day's


def find_banned(text: str) -> list[str]:
    plain = tidy(text)
    return [name for name, pattern in NEVER.items() if re.search(rf"\b(?:{pattern})\b", plain)]


def find_supplements(text: str, *, asked: bool = False) -> list[Mention]:
    """When `asked` what they take, a bare name counts as taken."""
    found: dict[str, Mention] = {}
    taking = asked
    for clause in clauses(tidy(text)):
        for part in re.finditer(r"(?:(?! and | plus ).)+", clause):
            if re.search(r"\bshould\b|\bcan i\b", part[0]):
                taking = False
            elif re.search(rf"{_TAKING}|{_WONDERING}", part[0]):
                taking = not re.search(_WONDERING.replace("about|", ""), part[0])
            named = [s for s in SUPPLEMENTS if re.search(rf"\b(?:{s.spellings})\b", part[0])]
            for supplement in named:
                said = re.search(supplement.spellings, part[0])
                if said and not negated(clause, part.start() + said.start()):
                    dose = _dose(part[0]) if len(named) == 1 else None
                    found[supplement.name] = Mention(supplement, taking, dose)
    return list(found.values())


def _dose(part: str) -> tuple[float, str] | None:
    found = _DOSE.search(part)
    if not found:
        return None
    amount = float(found[1].replace(",", ""))
    if often := re.search(r"(\d) ?(?:times|x) (?:a day|daily)", part.replace("twice", "2 times")):
        amount *= int(often[1])
    return amount / (7 if "week" in part else 1), _UNITS.get(found[2], found[2])


def read_supplements(text: str, *, asked: bool = True) -> dict[str, Any]:
    plain, mentions = tidy(text), find_supplements(text, asked=asked)
    found: dict[str, Any] = {}
    if taken := tuple(m.supplement.name for m in mentions if m.taken):
        found["supplements"] = taken
    nothing = r"\b(?:not interested|no interest|no thanks|(?:dont|not) tak\w+|nothing|none)\b"
    wish = next((c for c in clauses(plain) if re.search(_INTERESTED, c)), "")
    wished = re.search(_INTERESTED, wish)
    if wished and not negated(wish, wished.start()) and (asked or "supplement" in wish):
        found["supplement_interest"] = True
    elif re.search(_NOT_INTERESTED, plain) or (asked and re.search(nothing, plain)):
        found |= {"supplement_interest": False, "supplements": taken}
    elif asked and len(mentions) > len(taken):
        found["supplement_interest"] = True
    return found
