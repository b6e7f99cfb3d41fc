"""Options that several commands share. Pass their values to `connection.connect`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

DEFAULT_USER = "me"
LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Cognito returns only to an address that it knows exactly, port and all.
LOGIN_URL = "http://localhost:53127/"

User = Annotated[str, typer.Option(metavar="NAME", envvar="PLATEWISE_USER", help="Local user.")]
DataDir = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar="PLATEWISE_DATA_DIR",
        help="Where data is kept. By default, platewise in your own data folder.",
    ),
]
Url = Annotated[
    str | None, typer.Option("--url", metavar="URL", help="A deployed stack, not the local one.")
]
Token = Annotated[
    str | None,
    typer.Option(
        "--token", metavar="TOKEN", envvar="PLATEWISE_TOKEN", help="An access token for --url."
    ),
]


def default_data_dir() -> Path:
    """Where this system keeps a person's application data."""
    variable, usual = {
        "win32": ("LOCALAPPDATA", "AppData/Local"),
        "darwin": ("XDG_DATA_HOME", "Library/Application Support"),
    }.get(sys.platform, ("XDG_DATA_HOME", ".local/share"))
    return Path(os.environ.get(variable) or Path.home() / usual) / "platewise"
