"""Mends typos towards the words that the engine knows, and leaves real words alone."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

from platewise.domain.text import singular

_LONGEST_WORD = 24
# Real words that, in talk about food, are nearly always slips.
_SLIPS = {
    "diary": "dairy", "glutton": "gluten", "selfish": "shellfish", "leak": "leek", "pees": "peas",
    "leaks": "leeks", "salman": "salmon", "desert": "dessert", "loose": "lose", "cheep": "cheap",
    "egs": "eggs", "nutz": "nuts", "les": "less",
}  # fmt: skip
_SOUNDS = (("ph", "f"), ("ck", "k"), ("c(?=[eiy])", "s"), ("[cq]", "k"), ("z", "s"), ("y", "i"))


@cache
def look_alikes() -> frozenset[str]:
    """Real words within a typo of a known one: "batter" is not butter."""
    return frozenset(files(__package__).joinpath("look_alikes.txt").read_text("utf-8").split())


def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = re.sub(letters, sound, word)
    return re.sub(r"(.)\1+", r"\1", word)


def _is_surely(meant: str, word: str) -> bool:
    """Two slips turn a short word into anything, unless they only concern its vowels."""
    consonants = {re.sub("[aeiouh]", "", _sound(form)) for form in (meant, word)}
    return len(word) >= 8 or len(consonants) == 1


class FoodSpeller:
    def __init__(
        self, known: Iterable[str], preferred: Iterable[str], real: frozenset[str]
    ) -> None:
        """Between two words equally near, a `preferred` one wins."""
        self._known = frozenset(known)
        self._preferred = frozenset(preferred)
        self._real = real
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        self._by_sound: dict[str, str] = {}
        for word in sorted(self._known, key=lambda w: (w not in self._preferred, w)):
            if len(word) >= 4 or word in self._preferred:
                self._by_initial[word[0]].append(word)
            self._by_sound.setdefault(_sound(word), word)

    def mend(self, typed: str) -> list[str]:
        """The word that was meant, or two that were run together."""
        word = singular(typed)
        if typed in _SLIPS:
            return [_SLIPS[typed]]
        if word in self._known or word in self._real:
            return [typed]
        if not typed.isalpha() or not 4 <= len(typed) <= _LONGEST_WORD:
            return [typed]
        plural = "s" if word != typed else ""
        if meant := self._by_sound.get(_sound(word)) or self._near(word, 1):
            return [meant + plural if singular(meant + plural) == meant else meant]
        if meant := self._near(typed, 1):
            return [meant]
        for cut in range(2, len(typed) - 2):
            if typed[:cut] in self._known and singular(typed[cut:]) in self._known:
                return [typed[:cut], typed[cut:]]
        far = self._near(word, 2) if len(typed) >= 7 else None
        return [far if far and _is_surely(far, word) else typed]

    def _near(self, word: str, edits: int) -> str | None:
        choices = self._by_initial.get(word[0], [])
        near = process.extract(word, choices, scorer=OSA.distance, score_cutoff=edits, limit=8)
        # One changed letter makes a short word another word, but a swap or a gap does not.
        fits = [
            known
            for known, _, _ in near
            if (len(word) > 4 or len(known) > len(word) or sorted(known) == sorted(word))
            and (edits == 1 or len(known) >= 6)
        ]
        return min(
            fits,
            key=lambda k: (sorted(k) != sorted(word), k not in self._preferred, -len(k)),
            default=None,
        )
