"""The n-grams that stand for a clause, and for each word in it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from platewise.data import packaged_catalogue
from platewise.domain.text import singular
from platewise.language.text.normaliser import SLOT, WEEKDAY
from platewise.language.text.phrases import RELATIVE

_CLASSES = {
    "<day>": re.compile(rf"{WEEKDAY}|tomorrow|weekend"),
    "<slot>": re.compile(SLOT),
    "<person>": re.compile(rf"(?:{RELATIVE}|hubby|guest|trainer|coworker)s?|s?he|hes|shes"),
}
_LONGEST_WORD = 20
_MOST_WORDS = 120
_MOST_PAIRED = 40


@lru_cache(maxsize=8_192)
def _shape(word: str) -> str:
    """Only the size of a number says anything of what is asked."""
    return re.sub(r"\d", "0", word[:_LONGEST_WORD])


@lru_cache(maxsize=8_192)
def _class(word: str) -> str:
    if word[0].isdigit():
        return "<number>"
    named = next((name for name, pattern in _CLASSES.items() if pattern.fullmatch(word)), None)
    return named or ("<food>" if singular(word) in packaged_catalogue().terms.vocabulary else word)


@lru_cache(maxsize=8_192)
def _letters(word: str) -> tuple[str, ...]:
    padded = f"[{word}]"
    sizes = () if word[0].isdigit() else (3, 4)
    return tuple(f"#{padded[at : at + n]}" for n in sizes for at in range(len(padded) - n + 1))


def clause_features(words: Sequence[str]) -> dict[str, float]:
    """Word and character n-grams and nearby pairs, scaled so that length counts for nothing."""
    words = [word for word in words[:_MOST_WORDS] if word != "."]
    shapes, grams = [_shape(word) for word in words], set()
    for row in (["^", *shapes, "$$"], ["^", *map(_class, words), "$$"]):
        grams.update(row[1:-1])
        for size in (2, 3):
            grams.update(" ".join(row[at : at + size]) for at in range(len(row) - size + 1))
    letters = {gram for word in shapes for gram in _letters(word)}
    near = [_class(word) for word in words if word != ","][:_MOST_PAIRED]
    pairs = {f"{one}~{other}" for at, one in enumerate(near) for other in near[at + 2 : at + 7]}
    groups = ((grams, 1.0), (letters, 1.0), (pairs, 0.8))
    return {gram: weight * len(group) ** -0.5 for group, weight in groups for gram in group}


def context_features(words: Sequence[str], after: str) -> dict[str, float]:
    """ "Add milk" is one thing after the shopping list, and another after a meal was logged.

    `after` is the last command's feature and name, such as "shopping tick_item".
    """
    feature, classes = after.split()[0], [_class(word) for word in words[:_MOST_PAIRED]]
    paired = {f"@{feature} {word}" for word in classes}
    whole = (f"@{after}", f"@{feature}", f"@{after} ^{classes[:1]}", f"@{feature} ^{classes[:1]}")
    return dict.fromkeys(paired, 0.6 * max(len(paired), 1) ** -0.5) | dict.fromkeys(whole, 0.25)


def word_features(words: Sequence[str], at: int) -> dict[str, float]:
    """The word, its spelling, and its neighbours up to two away."""
    near = [words[n] if 0 <= n < len(words) else "^" for n in range(at - 2, at + 3)]
    shapes, classes = [_shape(word) for word in near], [_class(word) for word in near]
    grams = {f"{n}={row[n]}" for row in (shapes, classes) for n in range(5)}
    grams |= {f"{n}={' '.join(classes[n : n + 2])}" for n in range(4)}
    grams.add(f"={' '.join(classes[1:4])}")
    return dict.fromkeys(grams, 1.0) | dict.fromkeys(_letters(shapes[2]), 0.4)
