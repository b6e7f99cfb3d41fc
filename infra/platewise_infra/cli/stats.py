"""`platewise stats`."""

import sys
from pathlib import Path
from typing import Annotated

import typer


def stats(
    csv: Annotated[Path, typer.Argument(metavar="CSV", help="A tool_performance.csv.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where the report goes. By default, beside the CSV."),
    ] = None,
) -> None:
    """Write Result_Stats.md from a file of results, and print it."""
    from platewise_infra.simulator.files import naming, read_text, replace
    from platewise_infra.simulator.results import performance, report

    with naming(csv):
        text = report.report(performance.read_results(read_text(csv)))
    path = (out or csv.parent) / report.FILE_NAME
    replace(path, text)
    print(text, end="")
    print(f"Wrote {path}.", file=sys.stderr)
