"""Where queries come from: the shipped set, or a file of YAML, JSON, CSV or plain lines."""

import json
import sys
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, get_args

import yaml

from platewise.domain.errors import InvalidError
from platewise.domain.validation import validated
from platewise_infra.cli.errors import CommandError
from platewise_infra.simulator.files import naming, read_text, text_of
from platewise_infra.simulator.query import Area, SimulatedQuery
from platewise_infra.simulator.results.queries import query_id, read_queries
from platewise_infra.simulator.results.sheet import has_column


@cache
def shipped() -> tuple[SimulatedQuery, ...]:
    """The areas are dealt out evenly, so that a short run meets them all."""
    placed = []
    for area in get_args(Area):
        own = _structured(files(__package__).joinpath(f"queries/{area}.yaml").read_text("utf-8"))
        placed += [(index / len(own), query.but(area=area)) for index, query in enumerate(own)]
    return tuple(query for _, query in sorted(placed, key=lambda pair: pair[0]))


def load(source: str | None, *, seeded: bool = True) -> tuple[SimulatedQuery, ...]:
    """`source` is a path, "-" for standard input, or None for the shipped set."""
    if source is None:
        return shipped()
    name = "Standard input" if source == "-" else source
    text = text_of(sys.stdin.buffer.read(), name) if source == "-" else read_text(Path(source))
    suffix = Path(source).suffix.lower()
    with naming(name):
        if suffix in (".yaml", ".yml", ".json"):
            queries = _structured(text)
        elif suffix in (".csv", ".tsv") or has_column(text, "Query_Text"):
            queries = _listed(text, shipped() if seeded else ())
        else:
            queries = _plain(text)
    if not queries:
        raise CommandError(f"{name} has no active queries.")
    return tuple(queries)


def _plain(text: str) -> list[SimulatedQuery]:
    lines = (line.strip().strip("\u200b") for line in text.split("\n"))
    return [
        SimulatedQuery(text=line) for line in lines if line.strip() and not line.startswith("# ")
    ]


def _listed(text: str, with_checks: Sequence[SimulatedQuery]) -> list[SimulatedQuery]:
    """A shipped query's text stands for that query, with its user and its expected outcome."""
    known = {query_id(query.text): query for query in with_checks}
    active = (listed.text for listed in read_queries(text) if listed.active)
    return [known.get(query_id(words)) or SimulatedQuery(text=words) for words in active]


class _Loader(yaml.SafeLoader):
    """A repeated key is an error, since it would drop a check. Dates, yes and no stay text."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        keys = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in keys[:index]:
                raise yaml.MarkedYAMLError(None, None, f"{key.value} is repeated", key.start_mark)
        return super().construct_mapping(node, deep)


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)
_Loader.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


def _structured(text: str) -> list[SimulatedQuery]:
    items = _parsed(text)
    if not isinstance(items, list):
        raise InvalidError("bad_queries", "It must be a list of queries.")
    queries = []
    for number, item in enumerate(items, start=1):
        try:
            queries.append(
                validated(SimulatedQuery, item if isinstance(item, dict) else {"text": item})
            )
        except InvalidError as error:
            raise InvalidError(error.code, f"Query {number}: {error.detail}") from None
    return queries


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)  # JSON may be indented with tabs, which YAML forbids
    except ValueError:
        pass
    try:
        return yaml.load(text, _Loader) or []
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InvalidError("bad_queries", f"Line {line}: {error.problem}.") from None
    except yaml.YAMLError as error:
        raise InvalidError("bad_queries", f"{str(error).splitlines()[0]}.") from None
