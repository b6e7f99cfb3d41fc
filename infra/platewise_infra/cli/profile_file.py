"""Reads a profile in JSON, TOML or YAML. Its values go to the API as they were written."""

import json
import math
import re
import sys
import tomllib
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from platewise.domain.limits import JSON_BODY_BYTES
from platewise.formats.text import decode
from platewise_infra.cli.errors import CommandError

_MAX_BYTES = 4 * JSON_BODY_BYTES  # UTF-32 takes four bytes a character
_EXPECTED = 'A profile is JSON, TOML or YAML, with fields such as "age" and "weightKg".'

_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_JSON_COMMENT = re.compile(rf"({_STRING})|(?://|#)[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_JSON_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[]}}])")
_JSON_START = re.compile(r'\s*(\{\s*["“”}]|\[\s*[{\]])')
_TOML_START = re.compile(r"""\s*([\w."' \t-]+=|\[[\w."' -]+\]\s*(\n|\Z))""")
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{0,14}[1-9]|\.0)?")
_YAML_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}


class _UnreadableError(Exception):
    pass


def example_profile() -> dict[str, Any]:
    example = files("platewise_infra.cli").joinpath("example_profile.yaml")
    return parse_profile(example.read_bytes(), "The example profile")


def read_profile(source: str) -> dict[str, Any]:
    """From a path, or from standard input for "-"."""
    if source == "-":
        return parse_profile(sys.stdin.buffer.read(_MAX_BYTES + 1), "Standard input")
    try:
        with Path(source).expanduser().open("rb") as file:
            return parse_profile(file.read(_MAX_BYTES + 1), source)
    except OSError as error:
        raise CommandError(f"Cannot read {source}: {error.strerror}.") from None


def parse_profile(data: bytes, name: str) -> dict[str, Any]:
    """The content decides the format, since a file's extension is often wrong or missing."""
    if len(data) > _MAX_BYTES:
        raise CommandError(f"{name} is too large to be a profile. {_EXPECTED}")
    try:
        text = decode(data)
    except ValueError:
        raise CommandError(f"{name} is not a text file. {_EXPECTED}") from None
    if text.startswith(r"{\rtf"):
        raise CommandError(f"{name} is rich text. Save it as plain text.")
    # Web pages and word processors put no-break and zero-width spaces into pasted text.
    text = text.replace("\xa0", " ").replace("\u200b", "")
    text = _FENCE.sub("", text)  # copied from a chat or a README
    try:
        profile = _parse(text)
    except _UnreadableError as error:
        raise CommandError(f"{name}: {error}") from None
    except (RecursionError, ValueError):
        raise CommandError(f"{name} has a value that is too long or too deeply nested.") from None
    if profile in (None, {}):
        raise CommandError(f"{name} is empty. {_EXPECTED}")
    if not isinstance(profile, dict):
        raise CommandError(f"{name} does not hold one profile. {_EXPECTED}")
    return profile


def _parse(text: str) -> Any:
    # Comments become spaces, so that an error's line and column are still right.
    bare = _JSON_COMMENT.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)
    if _JSON_START.match(bare):
        return _json(bare)
    return _toml(text) if _TOML_START.match(bare) else _yaml(text)


def _fields(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Parsers keep the last of two equal keys, which could silently drop an allergy."""
    fields: dict[str, Any] = {}
    seen: dict[str, str] = {}
    for key, value in pairs:
        plain = re.sub(r"[\s_-]", "", key).casefold()
        if plain in seen:
            also = "" if seen[plain] == key else f' (also as "{seen[plain]}")'
            raise _UnreadableError(f'"{key}" is given twice{also}. Put all of it in one place.')
        seen[plain] = key
        fields[key] = _sendable(value)
    return fields


def _sendable(value: Any) -> Any:
    """What JSON cannot carry (a date, infinity) goes as text, for the API to judge."""
    if isinstance(value, dict):
        return _fields(value.items())
    if isinstance(value, list):
        return [_sendable(inner) for inner in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    return value if value is None or isinstance(value, str | int) else str(value)


def _invalid(kind: str, text: str, line: int, problem: str) -> _UnreadableError:
    lines = text.rstrip().split("\n")
    line = min(line, len(lines))
    shown = lines[line - 1].strip()
    advice = ' Use straight quotes (").' if re.search("[“”‘’]", shown) else ""
    return _UnreadableError(f"line {line} is not valid {kind}: {problem}.{advice}\n  {shown[:76]}")


def _json(text: str) -> Any:
    try:
        tidy = _JSON_LAST_COMMA.sub(lambda found: found[1] or " ", text)
        return json.loads(tidy, object_pairs_hook=_fields)
    except json.JSONDecodeError as error:
        problem = "more follows the profile" if error.msg == "Extra data" else error.msg.lower()
        problem = f"{problem.removesuffix(' at')} at column {error.colno}"
        raise _invalid("JSON", text, error.lineno, problem) from None


def _toml(text: str) -> Any:
    try:
        return _sendable(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        problem, _, place = str(error).lower().partition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else text.count("\n") + 1
        if problem == "cannot overwrite a value":
            problem = "this field is given twice"
        elif problem == "invalid value" or problem.startswith("expected newline"):
            problem = 'a value with words, units or a comma needs quotes, as in "172 lb"'
        raise _invalid("TOML", text, line, problem) from None


def _yaml(text: str) -> Any:
    text = text.expandtabs(4)  # YAML forbids tabs, and editors insert them
    try:
        documents = [_from_node(node, set()) for node in yaml.compose_all(text, yaml.BaseLoader)]
    except yaml.MarkedYAMLError as error:
        # What was left open, such as a bracket, is a better clue than where the parser gave up.
        left_open = error.context and "block" not in error.context
        mark = (error.context_mark if left_open else None) or error.problem_mark
        raise _invalid("YAML", text, mark.line + 1 if mark else 1, str(error.problem)) from None
    except yaml.YAMLError:
        raise _UnreadableError(f"it holds control characters. {_EXPECTED}") from None
    documents = [document for document in documents if document is not None]
    return documents[0] if len(documents) == 1 else documents or None


def _from_node(node: yaml.Node, seen: set[int]) -> Any:
    """YAML 1.1 would read `no` as false, `1:30` as 90 and `070` as 56: here they stay text."""
    line = node.start_mark.line + 1
    if isinstance(node, yaml.ScalarNode):
        if node.style:
            return node.value
        if seen and node.end_mark.line != node.start_mark.line:
            raise _UnreadableError(
                f"the value on line {line} runs on into the next line. Check the indentation."
            )
        if _NUMBER.fullmatch(node.value):
            return json.loads(node.value)
        return _YAML_WORDS.get(node.value.lower(), node.value)
    if id(node) in seen:
        raise _UnreadableError(f"the value on line {line} is reused by an alias. Write it out.")
    seen.add(id(node))
    if isinstance(node, yaml.SequenceNode):
        return [_from_node(inner, seen) for inner in node.value]
    if not all(isinstance(key, yaml.ScalarNode) for key, _ in node.value):
        raise _UnreadableError(f"a field near line {line} has no name. {_EXPECTED}")
    return _fields((key.value, _from_node(value, seen)) for key, value in node.value)
