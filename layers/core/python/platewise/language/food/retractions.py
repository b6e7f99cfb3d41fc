"""Talk of allergies with what was taken back left out, and with each denial next to its word."""

import re

from platewise.domain.food.terms import FoodTerms

_SORRY = r"(?:(?:wait|no|sorry|actually|oops|oh|um+|i meant?|scratch that)\W+)+"
_FOOD = r"[a-z]+(?: nuts?)?"
_PLAINLY_WRONG = re.compile(r"no\W+wait|wait\W+no|i meant?|scratch that")
# "Soy, sorry, not soy, sesame"; "soy, sorry, sesame, not soy"; "soy, I mean sesame".
_RETRACTION = re.compile(
    rf"\b(?P<old>{_FOOD})\W+(?P<mark>{_SORRY})(?P<denied>not (?P=old)\W+)?"
    rf"(?:(?:it'?s|but|i meant?|to)\W+)*(?P<new>{_FOOD})\b(?P<again>\W+not (?P=old)\b)?"
    r"(?!\W+(?:too|as well|also)\b)"
)
_DENIALS = (
    (r"\bno ((?:\w+ )?(?:diets?|restrictions?|intolerances?)),? (?:or|nor) (?=(?:food )?allerg)",
     r"no \1, no "),
    (r"\ballerg(?:y|ies)(?:[ -]free(?= ?[,.]|$)|\W+(?:um\W+)?(?:no\W+)?(?:none|nil)\b)",
     "no allergies"),
)  # fmt: skip
_NO_TROUBLE = re.compile(r"\bno (\w+) (?:issues?|problems?|trouble)\b")


def as_meant(text: str, terms: FoodTerms) -> str:
    def retaken(found: re.Match[str]) -> str:
        meant = found["denied"] or found["again"] or _PLAINLY_WRONG.search(found["mark"])
        both = terms.allergy(found["old"]) and terms.allergy(found["new"])
        return found["new"] if meant and both else found[0]

    text = _RETRACTION.sub(retaken, text.lower().replace("’", "'"))
    for pattern, plainer in _DENIALS:
        text = re.sub(pattern, plainer, text)
    return _NO_TROUBLE.sub(lambda f: f"{f[1]} is fine," if terms.allergy(f[1]) else f[0], text)
