"""Small helpers for reading and writing everyday words."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_IRREGULAR = {
    "leaves": "leaf",
    "toes": "toe",
    "halves": "half",
    "loaves": "loaf",
    "chilies": "chili",
    "chillies": "chili",
    "chilli": "chili",
    "chillis": "chili",
    "chilis": "chili",
    "chile": "chili",
    "chiles": "chili",
    "cookies": "cookie",
    "brownies": "brownie",
    "smoothies": "smoothie",
    "veggies": "veggie",
    "kiwis": "kiwi",
    "zucchinis": "zucchini",
    "yoghurt": "yogurt",
    "yoghurts": "yogurt",
    "molasses": "molasses",
}


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("oes", "ches", "shes", "sses", "xes")):
        return word[:-2]
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        return word[:-1]
    return word


def words(text: str) -> list[str]:
    """Lower-case words without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return re.findall(r"[^\W_]+", plain)


@lru_cache(maxsize=16_384)
def normalise(text: str) -> str:
    """The form in which food names are compared: "Jalapeños" is "jalapeno"."""
    return " ".join(singular(word) for word in words(text))


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """Words as a sentence lists them: "a, b and c"."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def spoken(identifier: str) -> str:
    return identifier.replace("_", " ")


def mentions(query: str, texts: Iterable[str]) -> bool:
    """Whether each word of the query starts some word of the texts."""
    if not query:
        return True
    known = " ".join(map(normalise, texts)).split()
    return all(any(word.startswith(part) for word in known) for part in normalise(query).split())
