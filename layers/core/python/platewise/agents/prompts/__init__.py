"""Prompts: our instructions come from a file here, and all else goes beside them as JSON."""

import json
import math
import re
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic_core import to_jsonable_python

from platewise.ports.model import Dialogue, Prompt, Tool

# The context that Ollama gives a model unless told otherwise.
CONTEXT_TOKENS = 4_096
# The chat template, and the reply's schema where an endpoint has to be told it in words.
_FRAME_TOKENS = 250

_PRIVATE = (
    (re.compile(r"[\w.+%-]{1,64}@[\w-]+(?:\.[\w-]+)+"), "[mail address]"),
    (re.compile(r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b", re.IGNORECASE), "[id]"),
    (
        re.compile(r"\b((?i:my name is|my name['’]s|i am called) )\w+(?: [A-Z][a-z]+){0,2}"),
        r"\1[name]",
    ),
)
_PIECES = re.compile(r"( ?[A-Za-z]+)|([!-/:-@\[-`{-~]+)|(.)", re.DOTALL)


def prompt(name: str, data: Any, max_tokens: int = 400) -> Prompt:
    """NAME.md with `data`: JSON values, models or dates. Mail addresses and user ids are masked."""
    plain = _masked(to_jsonable_python(data))
    text = json.dumps(plain, ensure_ascii=False, separators=(",", ":"))
    return Prompt(_instructions(name), text, max_tokens)


def tokens_needed(asked: Prompt) -> int:
    """For the prompt and its reply."""
    return _FRAME_TOKENS + asked.max_tokens + _tokens(asked.instructions + asked.data)


def dialogue_tokens(dialogue: Dialogue) -> int:
    calls = (call.name + call.arguments for said in dialogue.messages for call in said.calls)
    text = " ".join([*(said.text for said in dialogue.messages), *calls])
    told = tokens_needed(Prompt(dialogue.instructions, text, dialogue.max_tokens))
    return told + sum(map(tool_tokens, dialogue.tools))


def tool_tokens(tool: Tool) -> int:
    return _tokens(json.dumps(["function", vars(tool)], separators=(",", ":")))


def _tokens(text: str) -> int:
    """It errs high: each digit and each odd byte is a token."""
    return sum(
        math.ceil(len(word) / 6) + math.ceil(len(marks) / 2) + len(other.encode(errors="replace"))
        for word, marks, other in _PIECES.findall(text)
    )


def masked(text: str) -> str:
    for pattern, mask in _PRIVATE:
        text = pattern.sub(mask, text)
    return text


@cache
def _instructions(name: str) -> str:
    return (files(__name__) / f"{name}.md").read_text(encoding="utf-8").strip()


def _masked(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _masked(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_masked(item) for item in value]
    return masked(value) if isinstance(value, str) else value
