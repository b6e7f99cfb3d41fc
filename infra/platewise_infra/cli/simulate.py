"""`platewise simulate`."""

import os
import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.options import DEFAULT_USER, Url
from platewise_infra.cli.terminal import console, printable

if TYPE_CHECKING:
    from platewise_infra.simulator.results.performance import QueryResult

_INTERRUPTED = 130


def simulate(
    queries: Annotated[
        str | None,
        typer.Argument(
            metavar="QUERIES",
            help="One query a line, query_text.csv, or YAML with expected outcomes; - for "
            "standard input. Without it, the shipped set.",
        ),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="How many to run. Past the last, they start again."),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where results go.")] = Path(),
    # Queries change data, so only the command line, not the environment, names whose.
    user: Annotated[
        str | None, typer.Option(metavar="NAME", help="Send plain queries as this stored user.")
    ] = None,
    data_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the users' data in this folder.")
    ] = None,
    url: Url = None,
    token: Annotated[
        str | None, typer.Option("--token", metavar="TOKEN", help="An access token for --url.")
    ] = None,
) -> None:
    """Run queries through the API as seeded users, and write two CSV files and statistics."""
    from platewise.adapters.clock import SystemClock
    from platewise_infra.cli.connection import connect, throwaway
    from platewise_infra.cli.user_settings import user_settings
    from platewise_infra.simulator.batch import Batch, Users
    from platewise_infra.simulator.folder import ResultsFolder
    from platewise_infra.simulator.pace import Pace
    from platewise_infra.simulator.results.report import headline
    from platewise_infra.simulator.sources import load

    pace, folder = Pace.of(user_settings()), ResultsFolder(out)
    users = Users(one_for_each=user is None and url is None, keep=data_dir is not None)
    batch = Batch(load(queries, seeded=users.one_for_each), count, folder)
    if not users.one_for_each and not all(query.is_plain for query in batch.queries):
        raise CommandError(
            "These queries each need a seeded user, and would change a real one's profile. "
            "With --user or --url, give a file of plain queries."
        )
    if url:
        token = token or os.environ.get("PLATEWISE_TOKEN")
    if user and not data_dir and (usual := os.environ.get("PLATEWISE_DATA_DIR")):
        data_dir = Path(usual)
    stored = any(option is not None for option in (user, data_dir, url, token))
    progress = console(stderr=True)
    if batch.done:
        progress.print(f"Resuming after {len(batch.done)} of {batch.count}.")
    usual_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with connect(user or DEFAULT_USER, data_dir, url, token) if stored else throwaway() as api:
            for result in batch.run(api, users, pace, SystemClock()):
                style = None if result.succeeded else "red"
                progress.print(_line(result, batch.count), style=style, soft_wrap=True)
    except KeyboardInterrupt:
        progress.print("Stopped. Run the same command to go on.")
        raise typer.Exit(_INTERRUPTED) from None
    finally:
        signal.signal(signal.SIGTERM, usual_handler)
        if batch.done:
            folder.write_stats()
    print(headline(batch.done))
    print(f"Wrote {folder.performance}, {folder.queries} and {folder.stats}.")


def _line(result: "QueryResult", count: int) -> str:
    place = f"{result.state['position']:>{len(str(count))}}/{count}"
    verdict = "ok    " if result.succeeded else "FAILED"
    line = f"{place} {verdict} {result.seconds:5.2f} s  {printable(result.query)[:80]}"
    return f"{line}\n    {printable(result.error)[:300]}" if result.error else line
