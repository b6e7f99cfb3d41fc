"""Short replies (yes, no, skip, back, an option's number), and the tidying that readers share."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from rapidfuzz.distance import OSA

from platewise.domain.text import words

Reply = Literal["yes", "no", "skip", "back", "restart", "hello", "help", "recap", "thanks"]

_SPELLINGS = """
    beginner intermediate advanced sedentary moderate moderately lightly active dumbbells barbell
    kettlebell machines equipment bodyweight resistance injuries shoulder monday tuesday wednesday
    thursday friday saturday sunday weekdays weekends breakfast dinner snacks morning evening
    afternoon except minutes budget leftovers calories protein reminders litres supplements creatine
    caffeine magnesium vitamin multivitamin nothing
""".split()  # noqa: SIM905
_REAL_WORDS = frozenset(
    """advance sundae creative creating creatinine mourning expect excerpt excel lightning slightly
    likely snakes stacks shacks smacks snack lately lighty noting weekday weekend machine minute
    reminder remainder remainders reminded vitamins litre dinners mornings evenings afternoons
    budge""".split()  # noqa: SIM905
)
_COUNTS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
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
    r"its|that|thats|this|those|these|them|they|all|is|are|me|for|to|with|the|and|very|think|a"
)
_REPLIES: dict[Reply, str] = {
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
_QUESTION = re.compile(
    r"^(?:(?:and|but|so|btw|also|wait|hmm+|ok|quick question|by the way)\W+)*(?:whats?|why|how|"
    r"which|when (?:should|is|do|can)|(?:should|shall|can|could|do|will|am) i\b|is (?!fine|ok)|"
    r"are (?:you|there)|does|do you|tell me|explain)\b"
)


def _spelt(word: str) -> str:
    if word in _REAL_WORDS or word in _SPELLINGS:
        return word
    slips = 2 if len(word) > 8 else 1
    near = (w for w in _SPELLINGS if w[0] == word[0] and OSA.distance(w, word) <= slips)
    return next(near, word)


@lru_cache(maxsize=256)
def tidy(text: str) -> str:
    """Lower case, with no apostrophes, with counts as digits and common slips put right."""
    text = unicodedata.normalize("NFKC", text.replace("½", ".5")).casefold()
    text = re.sub(r"(?<=[a-z])['’`](?=[a-z])", "", text).replace("–", "-").replace("\n", "; ")
    text = re.sub(r"[a-z]{5,}", lambda found: _spelt(found[0]), " ".join(text.split()))
    text = re.sub(
        rf"\b({'|'.join(_TENS)})(?:[ -]({'|'.join(_COUNTS[1:10])}))?\b",
        lambda m: str(20 + 10 * _TENS.index(m[1]) + _COUNTS.index(m[2] or "zero")),
        text,
    )
    text = re.sub(rf"\b({'|'.join(_COUNTS)})\b", lambda m: str(_COUNTS.index(m[1])), text)
    text = re.sub(r"\b(a|\d) hundred(?: and)?(?: (\d\d?)\b)?", _hundreds, text)
    return re.sub(r"(\d) and a half\b", r"\1.5", text)


def _hundreds(found: re.Match[str]) -> str:
    return str(100 * int(found[1].replace("a", "1")) + int(found[2] or 0))


def sentences(text: str) -> list[str]:
    parts = re.split(r"(?<=[!?;\n])|(?<![ap]\.m\.)(?<=\.)\s", text, flags=re.IGNORECASE)
    return [part.strip() for part in parts if words(part)]


def clauses(text: str) -> list[str]:
    """Tidied text, in the stretches over which a "no" holds."""
    parts = re.split(r"[;!?]|[,.](?!\d)|(?<!\d)[,.]|\b(?:but|though|although|however)\b| - ", text)
    return [part.strip() for part in parts if part.strip()]


def negated(clause: str, position: int) -> bool:
    """Whether what stands at `position` of a tidied clause comes after a "no" that still holds."""
    before = re.split(
        r"\b(?:just|only|except|apart from|other than|besides|and (?:i|my|a|have))\b",
        clause[:position],
    )[-1]
    return bool(
        re.search(r"\b(?:no|not|never|without|nor|dont|doesnt|havent|cant|stopped|quit)\b", before)
    )


def read_reply(text: str) -> Reply | None:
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


def agrees(text: str) -> bool:
    """Whether a longer message opens with a yes, or has one for a clause."""
    plain = tidy(text)
    approval = r"(?:looks?|sounds?|seems?|is|are|thats) (?:\w+ )?(?:good|great|fine|ok|right)"
    found = re.search(rf"\b(?:{approval}|i accept|happy with|works? for me|go with)\b", plain)
    if found and not re.search(r"(?:not|nt) (?:\w+ )?$|not ", plain[: found.end()][-25:]):
        return True
    return any(read_reply(clause) == "yes" for clause in clauses(plain))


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


def is_question(sentence: str) -> bool:
    """A question that wants an answer. "Maybe 3 days?" and "How about 7?" are only hesitant."""
    plain = tidy(sentence)
    if re.search(r"\b(?:how|what) about\b|\bcan (?:i|we|you) (?:have|make|set|do|get)\b", plain):
        return False
    asks = re.search(r"\b(?:what|why|how|which|should|safe|recommend|worth)\b", plain)
    return bool(_QUESTION.match(plain) or (asks and plain.endswith("?")))


def read_correction(text: str) -> tuple[float, float | None] | None:
    """The right number and the wrong one, from "68 not 86", "not 86, 68" or "I meant 68"."""
    plain, number = tidy(text), r"(\d+(?:[.,]\d+)?)"
    if found := re.search(rf"{number} ?[a-z]*,? (?:not|instead of|rather than) {number}", plain):
        right, wrong = found[1], found[2]
    elif found := re.search(rf"\bnot {number} ?[a-z]*\W+(?:but |its |im )*{number}", plain):
        wrong, right = found[1], found[2]
    elif found := re.search(rf"\b(?:meant|mean|make that|should be|sorry,?) {number}\W*$", plain):
        right, wrong = found[1], ""
    else:
        return None
    return float(right.replace(",", ".")), float(wrong.replace(",", ".")) if wrong else None
