"""Splits a line into numbers, words and marks, and folds spellings that mean the same."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from platewise.domain.food.everyday import word_table
from platewise.domain.text import singular

_SAME: dict[str, str] = word_table(
    {
        "lowfat": "low fat, reduced fat, lower fat, half fat, semi skimmed, part skim, lite",
        "nonfat": "non fat, fat free, no fat, skim, skimmed",
        "fullfat": "full fat, full cream",
        "lowsodium": "low sodium, reduced sodium, lower sodium, less sodium, low salt, salt free,"
        "reduced salt, no salt added, no added salt, no salt, sodium free, without salt",
        "wholewheat": "whole wheat, whole grain, wholemeal, wholegrain, multigrain, multi grain",
        "glutenfree": "gluten free",
        "bonein": "bone in, on the bone, with bone, with the bone",
        "inshell": "in shell, in the shell, in their shell, shell on, unshelled",
        "totaste": "to taste, to your taste",
        "asneeded": "as needed, if needed, as necessary, if necessary, as required",
        "optional": "if desired, as desired, if you like, if using, optionally",
        "toserve": "to serve, for serving, as an accompaniment",
        "garnish": "to garnish, to decorate, garnishing, decoration, decorating, to finish",
        "floz": "fl oz, fluid ounce, fluid oz, fl ounce",
        "xlarge": "extra large, very large, jumbo, xl",
        "medium": "medium size, medium sized, med",
        "large": "big, lg, lge, good size, good sized",
        "canned": "tinned, jarred, bottled",
        "dried": "dry",
        "stock": "broth",
        "may": "can be",
        "or": "and or, and / or",
        "like": "such as, eg, e g, preferably, for example, ideally",
        "lemongrass": "lemon grass",
        "breadcrumb": "bread crumb",
        "crabmeat": "crab meat",
        "fillet": "filet",
        "matzo": "matzoh, matzah",
        "phyllo": "filo",
        "whiskey": "whisky",
        "flavored": "flavoured",
        "zest": "rind",
        "brine": "brined",
        "good": "well seasoned, well flavored",
        "thin": "paper thin",
        "deveined": "de veined",
        "hass": "haas",
        "floret": "floweret, flowerette",
    }
)
_FOLDS = {tuple(phrase.split()): word for phrase, word in _SAME.items()}
_FOLD_STARTS = frozenset(phrase[0] for phrase in _FOLDS)
_NUMBER_WORDS = {
    word: float(value)
    for value, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
         "twelve"], 1,
    )
} | {"fifteen": 15.0, "twenty": 20.0}  # fmt: skip
_MARKS = {"[": "(", "{": "(", "]": ")", "}": ")", ";": ",", "&": "and", "+": "plus", "×": "x"}
_BULLET = re.compile(r"^[\s*•·▪▢□☐◦‣✓✔>#-]+|^\d{1,2}[.)] (?=\d)")
_TOKEN = re.compile(
    r"(?P<percent>\d+(?:\.\d+)? ?(?:%|percent))"
    r"|(?:(?P<whole>\d+)(?: and | & |[ -]))?(?P<over>\d+) ?/ ?(?P<under>\d{1,2})(?![\d.]|g|ml)"
    r"|(?P<thousands>[1-9]\d{0,2}(?:,\d{3}(?!\d| ?(?:kg|l)\b)|\.\d{3}(?= ?(?:g|ml)\b)| 000))"
    r"|(?P<decimal>\d+(?:[.,]\d+)?|(?<![^\W\d])\.\d+)"
    r"|(?P<word>[^\W\d_]+(?:'[^\W\d_]+)?)"
    r"|(?P<range>(?<=\d) ?- ?(?=\.?\d))"
    r"|(?P<inch>(?<=\d)(?:\"|''))"
    r"|(?P<pause> - |--|\.(?= [^\W\d_]{3}))"
    r"|(?P<mark>[^\s.'\"*_!?~°®™†=-])"
)
_ABBREVIATIONS = frozenset(
    {"oz", "lb", "tsp", "tbsp", "tb", "tbl", "c", "t", "g", "kg", "ml", "l", "pkg", "qt", "pt",
     "fl", "in", "approx", "st", "no", "medium", "large", "floz", "gal", "like"}
)  # fmt: skip


class LineToken(NamedTuple):
    word: str
    start: int
    end: int
    value: float | None = None


def tidy(text: str) -> str:
    """With plain digits, slashes, dashes and spaces: "1½" is "1 1/2"."""
    if not text.isascii():
        text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞¹²³⁴-⁹])", " ", text.replace("™", "").replace("º", "°"))
        text = re.sub("[\u200b-\u200d\ufeff\u00ad\ufe0f]", "", unicodedata.normalize("NFKC", text))
        text = re.sub("[\u2010-\u2015\u2212]", "-", re.sub("[\u2044\u2215]", "/", text))
        text = re.sub("[\u2018\u2019\u2032]", "'", re.sub("[\u201c\u201d]", '"', text))
    return _BULLET.sub("", " ".join(text.split()))


@lru_cache(maxsize=8_192)
def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return singular("".join(c for c in letters if not unicodedata.combining(c) and c != "'"))


def _value(match: re.Match[str]) -> float | None:
    if match["under"]:
        under = float(match["under"])
        return float(match["whole"] or 0) + float(match["over"]) / under if under else 0.0
    if match["thousands"]:
        return float(re.sub(r"\D", "", match[0]))
    return float(match[0].replace(",", ".")) if match["decimal"] else None


def tokenise(text: str) -> list[LineToken]:
    """The tokens of a tidy line. A symbol that means nothing here is kept as an unknown word."""
    tokens: list[LineToken] = []
    for match in _TOKEN.finditer(text):
        word, value = match[0], _value(match)
        if match["word"]:
            word = "tbsp" if word == "T" else _plain(word)
            value = _NUMBER_WORDS.get(word)
        elif match["percent"]:
            word = re.sub(r"[^\d.]", "", word) + "%"
        elif match["pause"] and word == "." and tokens and tokens[-1].word in _ABBREVIATIONS:
            continue
        elif value is None:
            kind = match.lastgroup or ""
            word = {"range": "to", "inch": "inch", "pause": ","}.get(kind) or _MARKS.get(word, word)
        tokens.append(LineToken(word, match.start(), match.end(), value))
    return _folded(tokens)


def _folded(tokens: list[LineToken]) -> list[LineToken]:
    folded, at = [], 0
    while at < len(tokens):
        token, size = tokens[at], 1
        if token.word in _FOLD_STARTS:
            for length in (3, 2, 1):
                span = tokens[at : at + length]
                if word := _FOLDS.get(tuple(part.word for part in span)):
                    token, size = LineToken(word, token.start, span[-1].end), len(span)
                    break
        folded.append(token)
        at += size
    return folded
