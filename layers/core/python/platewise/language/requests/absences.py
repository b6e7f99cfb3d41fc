"""A planned meal that the person says they will miss."""

import re

from platewise.language.text.normaliser import DAY, SLOT

_WHEN = rf"(?: (?:on|this|next|and|{DAY}))*"
_MISSING = re.compile(
    rf"(?P<before>(?:(?:on|this|next|{DAY}) )*)(?:, )?"
    r"(?:(?:i|im|ill|we|were|are|will|be|going to|just) )*"
    r"(?:skipping|(?:out|away) for|(?:wont|not)(?: going to)?(?: be)? "
    r"(?:(?:at )?home for|(?:in|here|around|back) for|need|needing))"
    rf" (?:my |the |any )?(?P<meal>(?:{DAY} )?(?:morning |afternoon |evening )?{SLOT}"
    rf"(?: (?:and|or) {SLOT})*{_WHEN})"
    r"(?: (?:,|as|because|so) (?!.*\b(?:but|instead|move|swap)\b).*)?"
)


def as_skip(said: str) -> str | None:
    """The order that "I won't be home for dinner on Sunday" amounts to."""
    found = _MISSING.fullmatch(said)
    return (
        f"skip {found['meal'].replace(' or ', ' and ')} {found['before']}".strip()
        if found
        else None
    )
