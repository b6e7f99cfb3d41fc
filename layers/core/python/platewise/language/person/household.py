"""Which words of a message are about the home, and which about a guest's or a friend's allergy."""

import re

from platewise.language.person.disclosures import whose_allergy
from platewise.language.text.utterance import Piece, Utterance

# "My boss cooked prawns" says nothing of the boss's health.
_OF_ANOTHER = re.compile(
    r"(?<!im )(?<!i )\b(?:is|are|has|have|whos|with an?|\w+s) (?:\w+ ){0,3}"
    r"(?:allerg|intoleran|co?eliac|anaphyla)"
)
# "A cat allergy" names no visitor, and "a guy with an allergy" may be the speaker.
_NO_VISITOR = re.compile(r"\b(?:cat|dog|guy|bloke|lady|person|people|someone|somebody|patient)s?\b")
_GOES_ON = re.compile(r"(?:(?:and|or|also) )?(?:to )?(?!i\b|im\b|my\b|me\b)\w+(?: \w+)?(?: [,.])?")


def of_home_and_visitors(message: Utterance) -> tuple[Utterance, Utterance]:
    """In doubt the words are the home's: an allergy too many can be unticked."""
    home, visitors = list[Piece](), list[Piece]()
    listing = False
    for piece in message.pieces:
        alone = Utterance((piece,))
        named = _OF_ANOTHER.search(alone.said) and not _NO_VISITOR.search(alone.said)
        goes_on = listing and _GOES_ON.fullmatch(alone.said) and "allerg" not in alone.said
        theirs = bool(goes_on and piece.words[0] != "no") or bool(
            named and whose_allergy(alone) == "visitor" and not _lives_here(message)
        )
        (visitors if theirs else home).append(piece)
        listing = theirs and piece.words[-1:] != (".",)
    return Utterance(tuple(home)), Utterance(tuple(visitors))


def _lives_here(message: Utterance) -> bool:
    return bool(re.search(r"\b(?:lives?|living) (?:with|here|together)|\bmoved in\b", message.said))
