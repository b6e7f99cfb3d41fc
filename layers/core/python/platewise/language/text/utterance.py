"""A message, tokenised once, that every reader shares."""

import re
from dataclasses import dataclass
from functools import cached_property

from platewise.language.text.normaliser import words_of
from platewise.language.text.phrases import Phrase

# Where one request may end and another begin. The classifier says whether it does.
_SEAM = re.compile(
    r"(?:(?<![ap]\.m)(?<!\boz)(?<!\bdr)[.!?]+\s+|[;\n]+\s*|(?<!\d),\s*|,\s+|\s+[-–—]+\s+|\s+)"
    r"(?<=[\s,;])",
    re.IGNORECASE,
)
_JOINING = re.compile(
    r"(?:(?:oh |ok |okay )?(?:and|also|then|but|plus|so|anyway|btw)|&|\+)\s(?!a half)|"
    r"(?:can|could) (?:you|u)\b|what'?s?\b|how (?:many|much)\b",
    re.IGNORECASE,
)
_MOST_PIECES = 16
_ASKING = Phrase(
    r"(^|(?<=[,.] ))((and|so|but|also|ok|hey|hi|well|hmm|wait|actually|sorry) (, )?)*"
    r"(whats?|whens?|wheres?|why|hows?|which|who|is(?! (fine|ok))|are|am i|does|do (i|you|we)|"
    r"(did|have|will|would|can|could|may|must|should|shall) i|(would|will) (it|that))"
)


@dataclass(frozen=True)
class Piece:
    text: str  # as it was typed
    words: tuple[str, ...]


@dataclass(frozen=True)
class Utterance:
    pieces: tuple[Piece, ...]

    @classmethod
    def of(cls, text: str) -> "Utterance":
        seams = [
            seam.end()
            for seam in _SEAM.finditer(text)
            if seam[0].strip(" \t") or _JOINING.match(text, seam.end())
        ]
        starts = [0, *(at for at in seams if _is_a_seam(text, at))][:_MOST_PIECES]
        parts = (text[a:b] for a, b in zip(starts, [*starts[1:], len(text)], strict=True))
        return cls(tuple(Piece(part, words_of(part)) for part in parts))

    def part(self, first: int, end: int) -> "Utterance":
        return Utterance(self.pieces[first:end])

    def then(self, other: "Utterance") -> "Utterance":
        return Utterance((*self.pieces, Piece(", ", (",",)), *other.pieces))

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces).strip()

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(word for piece in self.pieces for word in piece.words)

    @cached_property
    def said(self) -> str:
        """The words with a space between each two, which is what patterns for values match."""
        return " ".join(self.words)

    @cached_property
    def asks(self) -> bool:
        """Whether it has the form of a question. "Could you swap it?" is a request."""
        return _ASKING.occurs(self.said)


def _is_a_seam(text: str, at: int) -> bool:
    """Not inside a number ("a hundred and ten"), nor after a joining word or a subject."""
    before = text[max(0, at - 12) : at].lower()
    inside = re.search(r"\b(?:hundred|thousand|and|also|then|but|so|oh)\s+$", before)
    after_a_subject = re.search(r"\b(?:i|we)(?:['’]?(?:ve|m|d))?\s+$", before)
    return at < len(text) and not inside and not (after_a_subject and text[at:].startswith("also"))
