"""Text as editors and shells really save it."""

from charset_normalizer import from_bytes

# Given every encoding to choose from, it reads "1½ lb" as "1œ lb".
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_ANY_MESS = 10.0  # a recipe's fractions and symbols look like mess to it


def decode(data: bytes) -> str:
    """With "\\n" line ends and no byte-order mark. Raises ValueError for what is not text."""
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=_ANY_MESS, preemptive_behaviour=False
    )
    # Its first choice for valid UTF-8 can be Windows-1252.
    for reading in sorted(readings, key=lambda one: one.encoding != "utf_8"):
        if "\x00" not in (text := str(reading).replace("\ufeff", "").rstrip("\x1a\x00")):
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise ValueError("not text")
