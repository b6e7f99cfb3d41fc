"""Standard output, which is kept for a command's result."""

import codecs
import io
import logging
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console

MIN_WIDTH, MAX_WIDTH = 64, 100

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_SPELT_OUT = {"⅛": ".125", "¼": ".25", "½": ".5", "¾": ".75", "─": "-", "•": "*", "×": "x"}


class _Aside(io.TextIOBase):
    """Stands in for standard output, where Lambda handlers write their logs."""

    def __init__(self, real: TextIO, show: bool) -> None:
        self.real = real
        self._show = show

    def write(self, text: str) -> int:
        return sys.stderr.write(text) if self._show else len(text)


@contextmanager
def logs_aside(show: bool = False) -> Iterator[None]:
    """Send the handlers' logs to standard error, or nowhere. Print results through `stdout()`."""
    debugging = bool(os.environ.get("PLATEWISE_DEBUG"))
    os.environ.setdefault("POWERTOOLS_METRICS_DISABLED", "true")  # only CloudWatch reads them
    handler = logging.StreamHandler(sys.stderr) if show or debugging else logging.NullHandler()
    loggers = [logging.getLogger(name) for name in ("platewise_infra", "uvicorn")]
    for logger in loggers:
        logger.addHandler(handler)
    if debugging:
        loggers[0].setLevel(logging.DEBUG)
    try:
        with redirect_stdout(_Aside(stdout(), show or debugging)):
            yield
    finally:
        for logger in loggers:
            logger.removeHandler(handler)


def stdout() -> TextIO:
    """The real standard output, even while logs are set aside."""
    return sys.stdout.real if isinstance(sys.stdout, _Aside) else sys.stdout


def console(*, stderr: bool = False) -> "Console":
    """Prints strings as they are: brackets and colons in people's text are not markup."""
    from rich.console import Console

    file = sys.stderr if stderr else stdout()
    made = Console(file=file, markup=False, emoji=False, highlight=False)
    # A pipe gets the same text whatever the size of the window that it was started from.
    made.width = max(MIN_WIDTH, min(made.width, MAX_WIDTH)) if made.is_terminal else 80
    return made


def printable(text: str) -> str:
    """One line, with no character that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def spell_out_missing_characters() -> None:
    """Where standard output's encoding has no "1½", write "1.5" instead of failing."""

    def plain(character: str) -> str:
        letters = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
        return _SPELT_OUT.get(character, letters or "?")

    def replace(error: UnicodeError) -> tuple[str, int]:
        if not isinstance(error, UnicodeEncodeError):
            raise error
        return "".join(map(plain, error.object[error.start : error.end])), error.end

    codecs.register_error("platewise_spell_out", replace)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="platewise_spell_out")
