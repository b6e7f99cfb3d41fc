"""`platewise interpret`: how the configured engine reads each line of standard input."""

import json
import sys
from enum import StrEnum
from typing import Annotated

import typer

from platewise.formats.text import decode
from platewise_infra.cli.errors import CommandError


class ReaderKind(StrEnum):
    COMMAND = "command"
    FEEDBACK = "feedback"
    DIET = "diet"
    BODY = "body"
    TOPIC = "topic"
    SAFETY = "safety"


def interpret(
    kind: Annotated[
        ReaderKind, typer.Argument(help="What the lines are about.", case_sensitive=False)
    ],
) -> None:
    """Show how each line of standard input is read, as one line of JSON."""
    from platewise_functions.models import configured_model
    from platewise_infra.cli.readings import READERS
    from platewise_infra.cli.user_settings import user_settings

    model = configured_model(user_settings())
    for line in iter(sys.stdin.readline, "") if sys.stdin.isatty() else _piped_lines():
        print(json.dumps(READERS[kind](line.strip(), model)), flush=True)


def _piped_lines() -> list[str]:
    try:
        text = decode(sys.stdin.buffer.read())
    except ValueError:
        raise CommandError("Standard input is not text. Send UTF-8 or UTF-16 lines.") from None
    # Not splitlines(), which also breaks at form feeds and Unicode separators.
    return text.removesuffix("\n").split("\n") if text else []
