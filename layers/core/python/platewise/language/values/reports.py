"""Whether a clause could tell of what the speaker has had or done. It can only rule a log out."""

import re
from typing import Literal

from platewise.language.text.normaliser import SLOT, WEEKDAY
from platewise.language.text.phrases import RELATIVE, Phrase
from platewise.language.text.utterance import Utterance

Remark = Literal["someone_else", "intention", "story"]

_DID = r"(had|ate|eaten|drank|did|ran|walked|weighs|weighed|lifted|benched|squatted|finished)"
_FRAMES: dict[Remark, Phrase] = {
    "someone_else": Phrase(rf"^(my |our |the )?(\w+ )?(({RELATIVE})s?|s?he|they) (just )?{_DID}"),
    "intention": Phrase(
        r"(i (might|may|will|could|can|want to|need to|plan to|hope to)|ill|im going to) "
        r"(have|eat|drink|do|get|go|try)",
        r"^(\w+ )?(swap|replace|switch) (it|that|this) (for|with)",
        r"for later|(goal|aim|dream) is to",
    ),
    "story": Phrase(
        r"^i (didnt|havent|never) (have|had|eat|eaten|drink|do|done)|used to",
        r"(?<!from )(?<!than )(?<!since )(?<!as )(?<!like )last (month|year)",
    ),
}
_BY_NAME = re.compile(
    rf"(?!(?i:{WEEKDAY}|{SLOT}|today|tonight|yesterday|\w+ly|just|also|already|then|and|but|so|"
    r"have|"
    r"ive|we|weve|oops|sorry|ok|okay|yes|yeah|well|now|earlier|still|both|plus|again|me)\b)"
    rf"[A-Z][a-z]+ (?:had|ate|drank) (?!been)"
)
_ANOTHERS_READING = re.compile(
    rf"(?i)(?!{WEEKDAY}|{SLOT}|today|tonight|yesterday|morning|evening|it|that|here|there|what)"
    rf"(?:(?:(?:my|our) (?:{RELATIVE})|[a-z]+)['’]s|his|her) (?:blood|bp|weight|waist|glucose|"
    r"sugar)"
)
_OWN = Phrase(
    rf"(i|ive|we|weve|me|but|and|so) (just |also |only |have |actually )?{_DID}",
    r"log\w*|track|record|add|put|note|count|mark|instead",
)


def as_a_remark(utterance: Utterance) -> Remark | None:
    """What it is instead, if it is framed as no report of the speaker's and holds none."""
    if re.search(r"\b(?:already logged|logged (?:it|that) already)\b", utterance.said):
        return "story"
    if _OWN.occurs(re.sub(rf"\bi {_DID}(?=.* last (?:month|year))", "", utterance.said)):
        return None
    if _BY_NAME.match(utterance.text) or _ANOTHERS_READING.match(utterance.text):
        return "someone_else"
    return next((kind for kind, frame in _FRAMES.items() if frame.occurs(utterance.said)), None)
