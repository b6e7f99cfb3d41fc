"""`platewise runs`."""

from pathlib import Path
from typing import Annotated

import typer

from platewise_infra.cli.options import DEFAULT_USER, DataDir, Token, Url, User

app = typer.Typer(help="Work with the record of a user's runs.", no_args_is_help=True)


@app.command()
def export(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the files go.")] = Path(),
    user: User = DEFAULT_USER,
    data_dir: DataDir = None,
    url: Url = None,
    token: Token = None,
) -> None:
    """Write tool_performance.csv and query_text.csv from stored runs, or add to them."""
    from platewise_infra.cli.connection import connect
    from platewise_infra.simulator.export import merged, stored_runs
    from platewise_infra.simulator.folder import ResultsFolder

    with connect(user, data_dir, url, token) as api:
        runs = stored_runs(api)
    folder = ResultsFolder(out)
    before = len(folder.results)
    folder.open()
    folder.rewrite(merged(folder.results, runs))
    if not runs:
        print("This user has no stored runs.")
    print(f"Wrote {folder.performance} and {folder.queries}.")
    print(f"Rows: {len(folder.results)}, of which {len(folder.results) - before} are new.")
