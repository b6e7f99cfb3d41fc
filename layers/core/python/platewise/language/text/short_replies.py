"""Short replies (yes, no, skip, back, an option's number), and the question in a message."""

import re
from collections.abc import Sequence
from typing import Literal

from platewise.domain.text import words
from platewise.language.text.normaliser import N
from platewise.language.text.utterance import Piece, Utterance

ShortReply = Literal["yes", "no", "skip", "back", "restart", "hello", "help", "recap", "thanks"]

_COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")

_YES = (
    r"y|ya|yes+|yea+h?|yep|yup|aye|sure|ok+(?:ay|ey)?|k|al+ ?right|fine|good|great|perfect|cool|"
    r"correct|right|agreed?|accept(?:ed)?|confirm(?:ed)?|approved?|absolutely|definitely|lovely|"
    r"awesome|excellent|brilliant|nice|happy|works?|reasonable|sensible|go ahead|go for it|"
    r"lets (?:go|do it|do this|do that)|of course|why not|will do|no problem|no changes?|done|"
    r"keep|continue|proceed|carry on|finish|lgtm|spot on|makes sense"
)
_NO = r"n|no+|nope|nah|naw|none|nothing|nil|nada|n a|na|never|negative|zero|not really|neither"
_POLITE = (
    r"please|pls|thanks?|thank you|thx|ta|cheers|um+|uh+|er+|hm+|well|oh|so|just|really|i|im|it|"
    r"its|that|thats|this|those|these|them|they|all|is|are|me|for|to|with|the|and|very|think|a|both"
)
_REPLIES: dict[ShortReply, str] = {
    "restart": r"(?:lets |can we )?(?:restart|reset|start (?:all )?(?:over|again))",
    "back": r"(?:can (?:i|we) |lets |wait |oops |sorry |i want to )*(?:(?:go|step) )?"
    r"(?:back|previous|undo)(?: (?:a|one|to|the|last|previous|step|question))*",
    "no": rf"(?:{_NO})(?: (?:{_NO}|of|at|above|else|known|know|aware|am|good|fine|"
    r"mention|report|apply|applies|not|whatsoever|have|any(?: (?:problems?|issues?))?))*|"
    r"(?:not|dont|do not|havent)"
    r"(?: (?:have|got|take|need|want|any|anything|know|of|aware|interested|now|right|at))+"
    r"(?<!dont know)(?<!do not know)(?<!not right)|(?:have|got) (?:none|nothing)",
    "yes": rf"(?:looks?|sounds?|seems?|targets?|numbers|be|am|{_YES})",
    "skip": r"(?:skip|pass|next|later|whatever|any|anything|either|default|defaults|usual|standard|"
    r"idk|dunno|unsure|not sure|no idea|no preferences?|(?:dont|do not) (?:know|mind|care)|"
    r"(?:id )?(?:rather|prefer) not(?: say| answer)?|you (?:choose|decide|pick)|up you|move on|"
    r"(?:whatever|what do) you(?: (?:say|like|suggest|recommend|reckon))?|"
    rf"use|one|question|now|maybe|you (?:suggest|recommend)|best|{_YES})",
    "hello": r"hi+|hello+|hey+|hiya|howdy|yo|there|again|coach|platewise|(?:good )?(?:morning|"
    r"afternoon|evening)|(?:lets )?(?:start|begin|get started)|ready|resume|where were we|"
    r"(?:want|id like|would like) (?:start|begin|get started|set up)|onboarding",
    "help": r"help|what|huh|how|eh|what do you mean|(?:dont|do not) understand|explain|repeat",
    "recap": r"recap|summary|what (?:do|have) you (?:know|have|got)(?: about)?(?: far)?",
}
_OPENING = r"(?:(?:and|but|so|btw|also|wait|hmm+|ok|quick question|by the way|,) )*"
_ASKS = re.compile(
    rf"{_OPENING}(?:whats|why|how (?:much|many|long|often)|what else|tell me(?! if)|explain|"
    r"(?:what|how|when|which(?= \w+ \w+ i\b))(?: \w+)? (?:is|are|do|does|should|can|would|will)|"
    r"(?:should|shall|can|could|do|will|am) i|is (?!fine|ok)\w+|are (?:you|there)|does|do you)\b"
)
_MAY_ASK = re.compile(r"\b(?:what|why|how|which|should|safe|recommend|worth)\b.* \?$")
# "Maybe 3 days?", "how about 7?" and "could I do Sundays?" are answers, only hesitant.
_HESITANT = re.compile(
    r"\b(?:how|what) about\b|\b(?:can|could) (?:i|we|you) (?:\w+ )?(?:have|make|set|do|get|go|skip|"
    r"change|drop|add|move|train|swap|keep)\b|^(?:and |but )?is .*\d.* (?:ok|okay|possible|"
    r"alright)\b"
)


def read_reply(text: str) -> ShortReply | None:
    """What a message says, if it says nothing more."""
    said = " ".join(words(text.replace("👍", " yes ").replace("👌", " yes ")))
    if said == "im back":
        return "hello"
    core = " ".join(re.sub(rf"\b(?:{_POLITE})\b", " ", said.replace("n a", "na")).split())
    if not core:
        return "thanks" if re.search(r"thank|thx|cheers", said) else None
    if len(core) > 60:
        return None
    for reply, pattern in _REPLIES.items():
        if re.fullmatch(rf"(?:(?:{pattern}) )+", core + " "):
            return reply
    return None


def agrees(message: Utterance) -> bool:
    """Whether a longer message has a yes, or a "you decide", for one of its parts."""
    return any(read_reply(piece.text) in ("yes", "skip") for piece in message.pieces)


def read_option(text: str, options: Sequence[str]) -> str | None:
    """The option that "2", "option two" or "the second one" picks."""
    said = " ".join(words(text))
    padding = r"\b(?:the|option|number|choice|please|pls|thanks|ill|take|pick|go|with|i)\b"
    core = re.sub(padding, "", said).split()
    if len(core) == 2 and core[1] == "one":
        core.pop()
    if len(core) != 1 or not options:
        return None
    for number, option in enumerate(options[: len(_ORDINALS)], 1):
        short = f"{number}{_ORDINALS[number - 1][-2:]}"
        if core[0] in (str(number), _COUNTS[number], _ORDINALS[number - 1], short):
            return option
    return options[-1] if core[0] == "last" else None


def split_question(message: Utterance) -> tuple[Utterance, Utterance]:
    """What a message states, and what it asks. A question runs to the end of its sentence."""
    stated, asked, asking = list[Piece](), list[Piece](), False
    for piece in message.pieces:
        said = " ".join(piece.words)
        marked = _ASKS.match(said) or _MAY_ASK.search(said)
        asking = asking or bool(marked and not _HESITANT.search(said))
        (asked if asking else stated).append(piece)
        asking = asking and piece.words[-1:] not in ((".",), ("?",))
    return Utterance(tuple(stated)), Utterance(tuple(asked))


def read_correction(said: str) -> tuple[float, float | None] | None:
    """The right number and the wrong one, from "68 not 86", "not 86, 68" or "I meant 68"."""
    if found := re.search(rf"({N}) (?:[a-z]+ )?(?:, )?(?:not|instead of|rather than) ({N})", said):
        return float(found[1]), float(found[2])
    if found := re.search(rf"\bnot ({N}) (?:[a-z]+ )?(?:[,.] |but |its |im )*({N})", said):
        return float(found[2]), float(found[1])
    found = re.search(rf"\b(?:meant|mean|make that|should be|sorry(?: ,)?) ({N})\W*$", said)
    return (float(found[1]), None) if found else None
