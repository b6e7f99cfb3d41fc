"""Expected outcomes: JMESPath expressions over the reply and the user's data."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import jmespath  # type: ignore[import-untyped]
from jmespath import exceptions, functions, visitor

from platewise.domain.text import listed, normalise

# What came back, and then what is read from the API. `before.` gives the latter's earlier state.
OUTCOME = ("status", "body", "reply", "run", "understood", "questions")
STATE = (
    "profile", "onboarding", "today", "yesterday", "tomorrow", "plan", "plans", "week", "day",
    "meal", "recipe", "shopping", "pantry", "training", "log", "progress",
)  # fmt: skip
_FIGURE = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_SHOWN_CHARACTERS = 160
# Nodes whose children all start from the same value; in the others, only the first child does.
_BRANCHING = (
    "comparator", "and_expression", "or_expression", "not_expression", "function_expression",
    "multi_select_list", "multi_select_dict", "key_val_pair",
)  # fmt: skip
Node = dict[str, Any]


class _Functions(functions.Functions):  # type: ignore[misc]
    @functions.signature({"types": ["string"]}, {"types": ["string"]})  # type: ignore[untyped-decorator]
    def _func_matches(self, text: str, pattern: str) -> bool:
        return re.search(pattern, text, re.IGNORECASE) is not None

    @functions.signature({"types": ["string"]}, {"types": ["string", "number", "array"]})  # type: ignore[untyped-decorator]
    def _func_says(self, text: str, wanted: Any) -> bool:
        """A name, a figure as it might be rounded, or each of a list of them."""
        if isinstance(wanted, list):
            return bool(wanted) and all(self._func_says(text, one) for one in wanted)
        if isinstance(wanted, int | float):
            figures = (float(figure.replace(",", "")) for figure in _FIGURE.findall(text))
            return any(abs(figure - wanted) <= 0.5 for figure in figures)
        return f" {normalise(str(wanted))} " in f" {normalise(text)} "

    @functions.signature({"types": ["number"]}, {"types": ["number"]}, {"types": ["number"]})  # type: ignore[untyped-decorator]
    def _func_near(self, value: float, wanted: float, within: float) -> bool:
        return math.isclose(value, wanted, abs_tol=within)


_INTERPRETER = visitor.TreeInterpreter(jmespath.Options(custom_functions=_Functions()))


def _tree(check: str) -> Node:
    """Unlike plain JMESPath, a number, true, false or null needs no backticks."""
    bare = r"""('(?:\\.|[^'])*'|`[^`]*`|"[^"]*"|\[[-\d:]+\])"""
    bare += r"|(?<![\w.])(-?\d+(?:\.\d+)?|true|false|null)\b"
    tree: Node = jmespath.compile(re.sub(bare, lambda m: m[1] or f"`{m[2]}`", check)).parsed
    return tree


def _roots(node: Node) -> Iterator[str]:
    """The names that an expression starts from, with "before." where it applies."""
    children = [child for child in node["children"] if isinstance(child, dict)]
    if node["type"] == "field":
        yield node["value"]
    elif node["type"] in _BRANCHING:
        for child in children:
            yield from _roots(child)
    elif children and node["type"] != "expref":
        for root in _roots(children[0]):
            if root == "before" and children[1:]:
                yield from (f"before.{name}" for name in _roots(children[1]))
            else:
                yield root


def names_in(check: str) -> set[str]:
    return set(_roots(_tree(check)))


def subject_of(check: str) -> str:
    """The first thing that it looks at, by which failures are grouped."""
    return next(_roots(_tree(check))).removeprefix("before.")


def valid_check(check: str) -> str:
    try:
        names = names_in(check)
    except exceptions.JMESPathError as error:
        raise ValueError(f"is not JMESPath ({str(error).splitlines()[0].rstrip(':')})") from None
    if not names:
        raise ValueError("looks at nothing, so it could never fail")
    if unknown := names - {*OUTCOME, *STATE, *(f"before.{name}" for name in STATE)}:
        known = listed((*OUTCOME, *STATE, "before"), "or")
        raise ValueError(f"{listed(sorted(unknown))} cannot be checked. Start from {known}")
    return check


def unmet(check: str, seen: Mapping[str, Any]) -> str | None:
    """What was found instead, or None if the check holds."""
    node = _tree(check)
    try:
        negated = node["type"] == "not_expression"
        inner = node["children"][0] if negated else node
        compares = inner["type"] in ("comparator", "function_expression")
        parts = [p for p in inner["children"] if p["type"] != "literal"] if compares else [inner]
        values = [_INTERPRETER.visit(part, seen) for part in parts]
        # Two mistyped paths are equal, and one differs from anything.
        wants_null = {"type": "literal", "value": None, "children": []} in inner["children"]
        sound = wants_null or None not in values
        if sound and _INTERPRETER.visit(node, seen) is True:
            return None
    except exceptions.JMESPathTypeError as error:
        values = [error.current_value]
    except (exceptions.JMESPathError, re.error, TypeError) as error:
        return f"{check} cannot be worked out ({error})"
    return f"{check}, but found {listed(map(_shown, values))}"


def _shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}..."
