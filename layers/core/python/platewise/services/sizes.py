"""Keep an answer within what Lambda can return."""

import json
from collections.abc import Iterable
from typing import TypeVar

from pydantic_core import to_json

T = TypeVar("T")

# Lambda answers with at most 6 MB, counted after the body is escaped.
ANSWER_BYTES = 5_300_000


def fitting(items: Iterable[T], most_bytes: int = ANSWER_BYTES) -> list[T]:
    """As many of the first items as fit, and always one."""
    taken: list[T] = []
    for item in items:
        most_bytes -= len(json.dumps(to_json(item).decode()))
        if most_bytes < 0 and taken:
            break
        taken.append(item)
    return taken
