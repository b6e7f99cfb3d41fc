"""Typed text as a row of plain words: no case, emoji, contractions, shorthand or fillers."""

import re
from dataclasses import dataclass

from platewise.domain.text import singular
from platewise.language.text.phrases import table, unaccented

STOP, COMMA, ARROW = ".", "_", "→"

_PIECE = re.compile(
    r"\d{1,6}(?:\.\d{1,3})?(?![\d])|[^\W\d_]+|\d+|-{0,3}>|=>|(?<=[^\W\d_])-(?=[^\W\d_])|\S|\n"
)
_SHORTHAND = re.compile(
    r"\b(?:w/o|w/|b/c|n/a|1/2|1/4|3/4|1⁄2|e\.g\.?|a&e|h8|2moro|2nite|2day)(?!\d)"
)
_STACCATO = re.compile(r"(?:no|not|too|never)\. (?:[a-z]+\. ){0,4}[a-z]+[.!]*")
_DICTATED = re.compile(r"\b(?:comma|period|full stop|question mark|exclamation (?:mark|point))\b")
_WRITTEN_OUT = {
    "w/o": "without", "w/": "with", "b/c": "because", "n/a": "none", "1/2": "half", "1⁄2": "half",
    "1/4": "quarter", "3/4": "0.75", "e.g": "eg", "e.g.": "eg", "a&e": "hospital", "h8": "hate",
    "2moro": "tomorrow", "2nite": "tonight", "2day": "today",
}  # fmt: skip
_MARKS = {
    mark: meaning
    for meaning, marks in {
        STOP: ".!?;\n", COMMA: ",:-–—()[]|•", ARROW: "→➡⇒", "and": "&+", "or": "/", "dollar": "$£€",
        "under": "<", "percent": "%", "x": "×", "no": "🚫❌⛔🙅✖", "yuck": "🤮🤢😖😝",
        "meh": "👎😒🙄😑🥱", "expensive": "💸💰🤑💲", "protein": "💪🏋", "quick": "⏰⏱⌛⏳⚡",
        "love": "😍❤😋", "mushroom": "🍄", "peanut": "🥜", "fish": "🐟🐠", "shrimp": "🦐🍤",
        "crab": "🦀", "lobster": "🦞", "squid": "🦑", "oyster": "🦪", "egg": "🥚🍳", "milk": "🥛",
        "cheese": "🧀", "broccoli": "🥦", "eggplant": "🍆", "tomato": "🍅", "onion": "🧅",
        "garlic": "🧄", "avocado": "🥑", "chili": "🌶", "chicken": "🍗🐔", "beef": "🥩🐄",
        "bacon": "🥓", "pork": "🐷🐖", "bread": "🍞", "rice": "🍚", "pasta": "🍝", "olive": "🫒",
        "kiwi": "🥝", "strawberry": "🍓", "banana": "🍌", "pineapple": "🍍", "coconut": "🥥",
        "carrot": "🥕", "corn": "🌽", "potato": "🥔", "cucumber": "🥒", "bean": "🫘",
        "apple": "🍎🍏", "peach": "🍑", "mango": "🥭", "lemon": "🍋", "wheat": "🌾",
        "healthy": "🥗",
    }.items()
    for mark in marks
}  # fmt: skip
_OPENED = table(
    """not: dont doesnt didnt isnt arent wasnt werent aint wont wouldnt shouldnt mustnt dnt dun nt
    dosent doesent; not have: havent hasnt hadnt; not need: neednt; cant: cannot couldnt cnt; i: im;
    i have: ive; you have: youve; we have: weve; i would: id; it: its itll itd; that: thats;
    he: hes; she: shes; they: theyre; want to: wanna; give me: gimme; got to: gotta;
    going to: gonna; you: u ya youre; and: n nd; with: w wit wiv; no: noo; too: tooo; so: soo;
    tonight: tonite; something: sumthin summat somthing smthn smthg; nothing: nothin nowt;
    more: moar mor; low: lo; gluten free: gf glutenfree; dairy free: df dairyfree; chili: chilly;
    milk allergy: cmpa cmpi; them: em"""
)
_FILLERS = frozenset(
    {"a", "an", "the", "some", "any", "my", "our", "your", "his", "their", "am", "is", "are",
     "was", "were", "be", "do", "does", "did", "really", "very", "quite", "pretty", "just", "bit",
     "tad", "slightly", "somewhat", "kinda", "sorta", "totally", "absolutely", "completely",
     "super", "extremely", "literally", "honestly", "actually", "basically", "definitely",
     "seriously", "simply", "entirely", "particularly", "genuinely", "truly", "bloody", "damn",
     "fucking", "freaking", "frigging", "effing", "flipping", "please", "pls", "plz", "pleez",
     "kindly", "rly", "v", "waay", "unfortunately", "sadly", "altogether", "nearly", "apparently"}
)  # fmt: skip
_DEFINITE = frozenset({"the", "my", "our"})
_ASKING = frozenset(
    {"is", "are", "does", "do", "can", "could", "should", "what", "whats", "how", "why", "which",
     "will", "would"}
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Word:
    key: str  # singular, as phrases are compared
    typed: str
    definite: bool = False  # after "the"
    asked: bool = False  # in a sentence that opens as a question does


def pieces(text: str) -> list[str]:
    """Lower-case words, numbers and the marks that carry meaning."""
    plain = unaccented(re.sub("['’‘`´]", "", text).casefold())
    if _STACCATO.fullmatch(plain.strip()):  # "No. More. Broccoli."
        plain = plain.replace(".", " ")
    plain = _SHORTHAND.sub(lambda found: f" {_WRITTEN_OUT[found[0]]} ", plain)
    plain = _DICTATED.sub(lambda found: "," if found[0] == "comma" else ".", plain)
    found: list[str] = []
    for match in _PIECE.finditer(plain):
        piece, at = match[0], match.start()
        if piece.endswith(">"):
            found.append(ARROW)
        elif piece == "-" and plain[at - 1 : at].isalnum() and plain[at + 1 : at + 2].isalnum():
            continue
        elif piece[0].isalnum():
            found.append(re.sub(r"([^\W\d])\1{2,}", r"\1\1", piece))
        elif piece in _MARKS and found[-1:] != [_MARKS[piece]]:
            found.append(_MARKS[piece])
    return found


def is_common(piece: str) -> bool:
    return piece in _FILLERS or piece in _OPENED


def plain_words(row: list[str]) -> list[Word]:
    words: list[Word] = []
    definite = asked = False
    for before, piece, after in zip([STOP, *row], row, [*row[1:], STOP], strict=False):
        if before == STOP:
            asked = piece in _ASKING
        if piece == "do" and before in ("dont", "cant", "cannot", "not", "doesnt"):
            piece = "eat"  # "we don't do pork"
        elif piece == "do" and before == COMMA and after not in ("not", "you", "i", "we", "it"):
            piece = "use"  # "no tofu, do chicken"
        if piece in _FILLERS or (piece in ("way", "far", "lot") and after in ("less", "fewer")):
            definite = definite or piece in _DEFINITE
            continue
        if piece == "not" and before == "can":
            words.pop()
            piece = "cant"
        for part in _OPENED.get(piece, piece).split():
            words.append(Word(singular(part), part, definite, asked))
        definite = False
    return words


def key_of(phrase: str) -> tuple[str, ...]:
    """A phrase of the lexicon, in the form that typed words are brought to."""
    return tuple(word.key for word in plain_words(phrase.split()))
