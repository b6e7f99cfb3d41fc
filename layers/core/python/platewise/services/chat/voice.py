"""Replies made fit to be spoken: short, with no tables, markup, links or ids."""

import re

MOST_WORDS = 60

_UNITS = {
    "kcal": "calories",
    "kg": "kilos",
    "cm": "centimetres",
    "mcg": "micrograms",
    "mg": "milligrams",
    "ml": "millilitres",
    "lb": "pounds",
    "g": "grams",
    "ft": "foot",
    "st": "stone",
    "min": "minutes",
}
_UNSPEAKABLE = (
    (r"\[([^\]]*)\]\([^)]*\)", r"\1"),
    (r"https?://\S+|(?:GET|PUT|POST|PATCH|DELETE) /\S+", ""),
    (r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{20,}\b", ""),
    (r"(?m)^[ \t]*(?:[-*•>]|#+|\d+[.)])[ \t]+|^[ \t|:-]+$", ""),
    (r"(?m)^[ \t]*\||\|[ \t]*$|[*`#“”]", ""),
    (r"[ \t]*\|[ \t]*", ", "),
    (r"_", " "),
    (r" ?\(([^()]*)\)", r", \1,"),
    (r"\b0(\d:\d\d)", r"\1"),
    # A bracket's commas go where it met other punctuation, or an end of the line.
    (r"(?m),[, \t]*(?=[,.;:?!]|$)|^,[ \t]*", ""),
    (r"([.;:?!]),", r"\1"),
)


def speakable(text: str) -> str:
    """All of the text, as it would be said."""
    for pattern, replacement in _UNSPEAKABLE:
        text = re.sub(pattern, replacement, text)
    text = re.sub(rf"(?<=\d) ?({'|'.join(_UNITS)})\b", lambda m: f" {_UNITS[m[1]]}", text)
    lines = (" ".join(line.split()) for line in text.splitlines())
    return " ".join(line if line[-1] in ".?!:" else f"{line}." for line in lines if line)


def for_voice(text: str, most_words: int = MOST_WORDS) -> str:
    """The opening sentences that fit, and always the last question."""
    sentences = re.split(r"(?<=[.?!]) ", speakable(text))
    asking = max((n for n, s in enumerate(sentences) if s.endswith("?")), default=None)
    room = most_words - (0 if asking is None else len(sentences[asking].split()))
    kept = []
    for number, sentence in enumerate(sentences):
        if number != asking:
            room -= len(sentence.split())
        if room >= 0 or number in (0, asking):
            kept.append(sentence)
    return " ".join(kept)
