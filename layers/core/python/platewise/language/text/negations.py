"""How far a "no" reaches in normalised words."""

import re

_NO = re.compile(
    r"\b(?:no|nae|not|never|without|nor|dont|doesnt|havent|cant|wont|stopped|quit|zero|0)\b"
)
_ENDS_A_NO = re.compile(
    r"\b(?:just|only|except|apart from|other than|besides|so|and (?:i|im|my|a|have)|i have|ive)\b"
)


def stretches(said: str) -> list[str]:
    """The stretches over which a "no" holds."""
    parts = re.split(r"[;!?]|[,.](?!\d)|(?<!\d)[,.]|\b(?:but|though|although|however)\b", said)
    return [part.strip() for part in parts if part.strip()]


def negated(stretch: str, position: int) -> bool:
    """Whether what stands at `position` comes after a "no" that still holds."""
    return bool(_NO.search(_ENDS_A_NO.split(stretch[:position])[-1]))


def affirmed(pattern: str, said: str) -> bool:
    """Whether the words have the pattern anywhere that it is not denied."""
    return any(
        not negated(stretch, found.start())
        for stretch in stretches(said)
        for found in re.finditer(rf"\b(?:{pattern})\b", stretch)
    )
