"""The schema that a reply is asked to fit, and finding such a reply in what comes back."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from platewise.ports.model import Reply

# Providers differ on all other keywords. The reply's type enforces them when it is parsed.
_PORTABLE = frozenset({"type", "enum", "description", "minItems", "maxItems"})
_THINKING = re.compile(r"<think>.*?(?:</think>|\Z)", re.DOTALL)
_OBJECT_START = re.compile(r'\{\s*"')
_MOST_TRIES = 50


def strict_schema(reply: type[BaseModel]) -> dict[str, Any]:
    """With every field required, no others allowed, and no references."""
    root = reply.model_json_schema()

    def strict(node: dict[str, Any]) -> dict[str, Any]:
        if "$ref" in node:
            return strict(root["$defs"][node["$ref"].rpartition("/")[2]])
        made = {key: value for key, value in node.items() if key in _PORTABLE}
        if "const" in node:
            made["enum"] = [node["const"]]
        if options := node.get("anyOf") or node.get("oneOf"):
            made["anyOf"] = [strict(option) for option in options]
        if "items" in node:
            made["items"] = strict(node["items"])
        if node.get("type") == "object":
            fields = {name: strict(field) for name, field in node.get("properties", {}).items()}
            made |= {"properties": fields, "required": list(fields), "additionalProperties": False}
        return made

    return strict(root)


def without_thinking(text: str) -> str:
    return _THINKING.sub("", text)


def parsed(text: str, reply: type[Reply]) -> Reply | None:
    """The first JSON object in `text` that fits, whatever prose or fences are around it."""
    for found in _objects(text):
        try:
            value = reply.model_validate_json(found)
        except ValidationError:
            continue
        # A type whose fields all have defaults would otherwise fit any object at all.
        if value.model_fields_set:
            return value
    return None


def _objects(text: str) -> Iterator[str]:
    decoder, position = json.JSONDecoder(), 0
    for _ in range(_MOST_TRIES):
        if not (start := _OBJECT_START.search(text, position)):
            return
        try:
            _, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            # Going on from the fault keeps a piece of a cut-off reply from passing as a whole.
            position = max(error.pos, start.end())
        except (ValueError, RecursionError):
            return
        else:
            yield text[start.start() : position]
