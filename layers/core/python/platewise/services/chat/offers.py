"""Pick from what the last reply offered."""

import re
from collections.abc import Sequence

from platewise.domain.coaching import Call, Focus, Offer
from platewise.domain.text import normalise
from platewise.language.classifier.scoring import REMARK
from platewise.language.clause import Clause
from platewise.language.food.names import dish_words
from platewise.language.text.short_replies import read_option, read_reply

_PLAIN_YES = 0.7
_DECLINES = re.compile(r"\b(?:none|neither|keep|leave|stick with|dont)\b")
_ORDINAL = re.compile(
    r"\b(?:(first|second|third|fourth|fifth|last|1st|2nd|3rd|\dth)(?: 1| option| choice|"
    r" exercise|$)|(?:option|number|choice) (\d))\b"
)


def remark_kind(clause: Clause) -> str | None:
    """What kind of remark it is, if it is one. A bare yes or no needs no classifier."""
    if (short := read_reply(clause.text)) in ("yes", "no"):
        return short
    verdict = clause.verdict
    if verdict.tag(REMARK) == "yes" and verdict.labels[f"{REMARK} yes"] < _PLAIN_YES:
        return None  # a yes lets a write through, so it is never a guess
    return verdict.tag(REMARK) if verdict.command == REMARK and verdict.confidence > 0.5 else None


def picked_offer(clause: Clause, offers: Sequence[Offer]) -> Call | None:
    """What "2", "the second one", a name or a yes picks."""
    if not offers:
        return None
    if named := [offer for offer in offers if normalise(offer.label) == normalise(clause.text)]:
        return named[0].call
    if offers[0].on_yes:
        return offers[0].call if remark_kind(clause) == "yes" else None
    if _DECLINES.search(clause.said):
        return None
    if offer := _numbered(clause.text, offers):
        return offer.call
    taking = remark_kind(clause) in ("pick", "value", "yes", "intention")
    if not taking and (clause.verdict.command != offers[0].call.tool or clause.utterance.asks):
        return None
    if offer := _by_ordinal(clause, offers):
        return offer.call
    words = dish_words(clause.said)
    scores = [len(words & dish_words(offer.label)) for offer in offers]
    if remark_kind(clause) == "pick" and max(scores) and scores.count(max(scores)) == 1:
        return offers[scores.index(max(scores))].call
    return None


def about_an_offer(clause: Clause, offers: Sequence[Offer]) -> Focus | None:
    """What "the second one" stands for in another request, such as for its recipe."""
    offer = _by_ordinal(clause, offers) if offers else None
    return offer.call.about if offer else None


def _by_ordinal(clause: Clause, offers: Sequence[Offer]) -> Offer | None:
    found = _ORDINAL.search(clause.said)
    return _numbered(found[1] or found[2], offers) if found else None


def _numbered(text: str, offers: Sequence[Offer]) -> Offer | None:
    number = read_option(text, [str(n) for n in range(len(offers))])
    return offers[int(number)] if number else None
