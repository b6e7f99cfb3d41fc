"""`platewise`. Commands import what is heavy only when they run, so that --help is instant."""

import os
import sys
import warnings
from typing import Any

import typer
from typer.core import TyperGroup

from platewise_infra.cli import (
    catalogue,
    chat,
    import_log,
    import_recipes,
    interpret,
    login,
    mcp,
    plan,
    runs,
    serve,
    simulate,
    stats,
)
from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.terminal import printable, spell_out_missing_characters
from platewise_infra.local.errors import LocalError


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (CommandError, LocalError) as error:
            _report(str(error))
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=_Commands,
    help="Platewise plans a week of meals that fit your body, diet and budget.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(plan.plan)
app.command()(serve.serve)
app.command()(chat.chat)
app.command()(mcp.mcp)
app.command()(login.login)
app.command()(interpret.interpret)
app.command("import")(import_recipes.import_recipes)
app.command("import-log")(import_log.import_log)
app.command()(simulate.simulate)
app.command()(stats.stats)
app.add_typer(runs.app, name="runs")
app.add_typer(catalogue.app, name="catalogue")


def _report(message: str) -> None:
    print("Error:", "\n".join(map(printable, message.splitlines())), file=sys.stderr)


def main() -> None:
    debugging = bool(os.environ.get("PLATEWISE_DEBUG"))
    if not debugging:
        warnings.simplefilter("ignore")  # libraries' warnings are for developers
    spell_out_missing_characters()
    try:
        app(prog_name="platewise")
    except Exception as error:
        if debugging:
            raise
        _report(
            f"Platewise failed unexpectedly ({type(error).__name__}: {error}). "
            "Set PLATEWISE_DEBUG=1 to see where."
        )
        sys.exit(1)
