"""Numbers as people write them: "sixty-eight", "1½", "two and a half", "72,5", "2,100"."""

import re
import unicodedata

NUMBER = r"\d+(?:\.\d+)?"
"""A number in the text that `with_digits` returns."""

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_ROUND = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNITS = {word: n for n, word in enumerate(_SMALL.split())} | {"forteen": 14, "twelwe": 12}
_TENS = {word: 20 + 10 * n for n, word in enumerate(_ROUND.split())} | {"fourty": 40, "ninty": 90}
_PARTS = {"half": 2, "third": 3, "quarter": 4}

_DIGIT = "|".join(_SMALL.split()[1:10])
_TWO_DIGITS = rf"(?:(?:{'|'.join(_TENS)})(?:[ -]?(?:{_DIGIT}))?|{'|'.join(_UNITS)})\b"
_HUNDREDS = rf"(?:(?:a|{_TWO_DIGITS})[ -])?hundred\b(?:[ -](?:and )?{_TWO_DIGITS})?"
_BELOW_THOUSAND = rf"(?:{_HUNDREDS}|{_TWO_DIGITS})"
_THOUSANDS = rf"(?:a|{_BELOW_THOUSAND}) thousand\b(?: (?:and )?{_BELOW_THOUSAND})?"
# "one eighty five" is how a weight or a height is said aloud.
_SPOKEN = rf"(one|two|three)[ -](?:oh[ -]({_DIGIT})\b|(?!(?:{_DIGIT}|zero)\b)({_TWO_DIGITS}))"
_IN_WORDS = rf"\b(?:{_THOUSANDS}|{_HUNDREDS}|{_SPOKEN}|{_TWO_DIGITS})"
_MARKS = str.maketrans("’‘′`´”“″−–—⁄", "'''''\"\"\"---/")


def _shown(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def _value(phrase: str) -> int:
    total = group = 0
    for word in re.findall("|".join([*_TENS, "[a-z]+"]), phrase):
        if word == "thousand":
            total, group = (group or 1) * 1000, 0
        elif word == "hundred":
            group = (group or 1) * 100
        else:
            group += _UNITS.get(word, 0) + _TENS.get(word, 0)
    return total + group


def _from_words(found: re.Match[str]) -> str:
    if found[1]:
        return str(_value(found[1]) * 100 + _value(found[2] or found[3]))
    return str(_value(found[0]))


def _fraction(found: re.Match[str]) -> str:
    return _shown(int(found[1] or 0) + int(found[2]) / int(found[3]))


def _part(found: re.Match[str]) -> str:
    count = 1 if found[2] in (None, "a") else int(found[2])
    return _shown(int(found[1]) + count / _PARTS[found[3]])


def with_digits(text: str) -> str:
    """The text in lower case, with plain quote marks and every number as `NUMBER`.

    A lone "half" or "quarter" stays a word unless it is "half a" or "a quarter of", so that
    "half seven" can still be read as a time. "a" and "a couple" stay words too.
    """
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text.translate(_MARKS))
    text = unicodedata.normalize("NFKC", text).translate(_MARKS).casefold()
    text = re.sub(r"[^\S\n]+", " ", text).strip()
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    text = re.sub(r"(?<![\d,.])([1-9]\d?),(\d00|\d{3}(?= ?(?:k?cal|ml|mg|iu|step|g\b)))(?![\d,])",
                  r"\1\2", text)  # fmt: skip
    # A comma between digits is a decimal point, unless it is one of a row: "29,165,60".
    text = re.sub(r"(?<![\d,.])(\d{1,3}),(\d\d?)(?!\d|[,.]\d|')", r"\1.\2", text)
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    text = re.sub(_IN_WORDS, _from_words, text)
    text = re.sub(r"(?<=\d) point (\d+)(?: (\d)\b)?", r".\1\2", text)
    text = re.sub(r"(?<![\d/.])(?:(\d{1,4}) (?:and )?)?([1-7])/([2348])(?![\d/'.])",
                  lambda f: _fraction(f) if f[2] < f[3] else f[0], text)  # fmt: skip
    text = re.sub(r"(?<![\d.])(\d{1,4}) (?:and|&|n) (?:(a|\d) )?(half|third|quarter)s?\b",
                  _part, text)  # fmt: skip
    text = re.sub(r"(?<![\d.])(\d{1,4}) ([a-z]+) and a half\b", r"\1.5 \2", text)
    text = re.sub(r"\ban? ([a-z]+) and a half\b", r"1.5 \1", text)
    text = re.sub(r"\b(?:a )?half (?:of )?an?\b|\ba half\b", "0.5", text)
    text = re.sub(r"\b(a|[123]) (third|quarter)s? of(?: an?\b)?",
                  lambda f: _shown(int(f[1].replace("a", "1")) / _PARTS[f[2]]), text)  # fmt: skip
    return re.sub(r"(?<![\d.])(\d{1,2}(?:\.\d)?)k(?= ?(?:k?cal|steps))",
                  lambda f: _shown(float(f[1]) * 1000), text)  # fmt: skip


def numbers_in(text: str) -> list[float]:
    return [float(number) for number in re.findall(NUMBER, with_digits(text))]
