"""`Result_Stats.md`. Its charts are drawn in text, so they show wherever the file is opened."""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from platewise_infra.simulator.results.figures import (
    BANDS,
    Tally,
    grouped,
    listed_in,
    questions_of,
    reason_of,
)
from platewise_infra.simulator.results.performance import QueryResult

FILE_NAME = "Result_Stats.md"
_MOST_LISTED = 100
_CELL_CHARACTERS = 240
_BAR = 20
# What Markdown would read as markup or turn into a link. An underscore inside a word is neither.
_MARKUP = re.compile(
    r"[\\`*\[\]|~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|(?<=\])\(", re.IGNORECASE
)
_COUNTED: dict[str, Callable[[QueryResult], int]] = {
    "Retries": lambda result: result.retries,
    "Questions asked": questions_of,
    "Model fallbacks": lambda result: len(listed_in(result, "fallbacks")),
}


def report(results: Sequence[QueryResult]) -> str:
    in_order = sorted(results, key=lambda result: result.test_id)
    blocks = _blocks(Tally(in_order)) if results else ["There are no runs."]
    return "\n\n".join(["# Result statistics", *blocks]) + "\n"


def headline(results: Sequence[QueryResult]) -> str:
    tally = Tally(results)
    if not results:
        return "There are no runs."
    rate = _share(tally.successes, tally.runs)
    return f"{tally.successes} of {tally.runs} succeeded ({rate}); {len(tally.failures)} failed."


def _blocks(tally: Tally) -> Iterator[str]:
    failed = len(tally.failures)
    yield "## Overall"
    yield _table(
        ("Outcome", "Runs:", "Rate:"),
        [
            ("Success", tally.successes, _share(tally.successes, tally.runs)),
            ("Failure", failed, _share(failed, tally.runs)),
            ("Total", tally.runs, _share(1, 1)),
        ],
    )
    yield "## By tool"
    yield "A run counts under its last step's tool."
    yield _rates("Tool", grouped(tally.results, lambda result: result.tool or "(no tool)"))
    areas = grouped(tally.results, lambda result: str(result.state.get("area") or "(none)"))
    if len(areas) > 1:
        yield "## By area"
        yield _rates("Area", areas)
    yield from _failures(tally)
    yield "## Retries and questions"
    yield _table(
        ("Event", "Total:", "Runs with any:", "Most in a run:", "Of those runs, succeeded:"),
        [_counted(tally, name, count) for name, count in _COUNTED.items()],
    )
    yield from _latency(tally)


def _rates(title: str, groups: dict[str, Tally]) -> str:
    header = (
        *(title, "Runs:", "Success:", "Failure:", "Success rate:", "Failure rate:"),
        *("Retries:", "p50 (s):", "p95 (s):", "Chart of success"),
    )
    rows = (
        (
            *(_text(name), group.runs, group.successes, len(group.failures)),
            *(_share(part, group.runs) for part in (group.successes, len(group.failures))),
            round(group.total(_COUNTED["Retries"])),
            *(f"{group.percentile(percent):.3f}" for percent in (50, 95)),
            _bar(group.successes, group.runs, _BAR // 2).ljust(_BAR // 2, "░"),
        )
        for name, group in groups.items()
    )
    return _table(header, rows)


def _failures(tally: Tally) -> Iterator[str]:
    yield "## Failure reasons"
    if not (failures := tally.failures):
        yield "No run failed."
        return
    yield _table(
        ("Reason", "Runs:", "Of failures:"),
        (
            (_text(reason), group.runs, _share(group.runs, len(failures)))
            for reason, group in grouped(failures, reason_of).items()
        ),
    )
    if len(failures) > _MOST_LISTED:
        yield f"These are the last {_MOST_LISTED} of the {len(failures)} failures."
    yield _table(
        ("Test:", "Query", "Error"),
        ((r.test_id, _text(r.query), _text(r.error)) for r in failures[-_MOST_LISTED:]),
    )


def _counted(tally: Tally, name: str, count: Callable[[QueryResult], int]) -> tuple[object, ...]:
    some = Tally([result for result in tally.results if count(result)])
    most = max(map(count, tally.results))
    return name, round(tally.total(count)), some.runs, most, some.successes


def _latency(tally: Tally) -> Iterator[str]:
    yield "## Latency"
    yield "In seconds. Percentiles are by nearest rank."
    mean = tally.total(lambda result: result.seconds) / tally.runs
    times = (mean, *map(tally.percentile, (0, 50, 90, 95, 99, 100)))
    header = ("Mean:", "Min:", "p50:", "p90:", "p95:", "p99:", "Max:")
    yield _table(header, [[f"{time:.3f}" for time in times]])
    labels = [f"{low:g} to {high:g} s" for low, high in pairwise((0, *BANDS))]
    labels.append(f"{BANDS[-1]} s or more")
    counts = tally.in_bands()
    used = [place for place, count in enumerate(counts) if count]
    lines = (
        f"{labels[place]:>14} | {_bar(counts[place], max(counts), 2 * _BAR)} {counts[place]}"
        for place in range(used[0], used[-1] + 1)
    )
    yield "\n".join(["```text", *lines, "```"])


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}"


def _bar(part: int, whole: int, width: int) -> str:
    """Only nothing is empty, and only everything is full."""
    filled = width if part == whole else min(max(round(width * part / whole), 1), width - 1)
    return "█" * filled if part else ""


def _text(words: str) -> str:
    """Someone's text, as one table cell that shows just what they typed."""
    line = " ".join("".join(c if c.isprintable() else " " for c in words).split())
    if len(line) > _CELL_CHARACTERS:
        line = f"{line[:_CELL_CHARACTERS]}..."
    return html.escape(_MARKUP.sub(r"\\\g<0>", line), quote=False)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A title that ends in a colon is of a column of figures, which is set to the right."""
    titles = [title.removesuffix(":") for title in header]
    rule = ["---:" if title.endswith(":") else "---" for title in header]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (titles, rule, *rows))
