"""`platewise catalogue`: tools for people who add foods and recipes."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from platewise.domain.food.catalogue import Catalogue

app = typer.Typer(help="Check and inspect the packaged foods and recipes.", no_args_is_help=True)


def _catalogue() -> "Catalogue":
    from platewise.data import packaged_catalogue
    from platewise.domain.errors import PlatewiseError

    try:
        return packaged_catalogue()
    except PlatewiseError as error:
        typer.echo(error.detail, err=True)
        raise typer.Exit(1) from error


@app.command()
def check() -> None:
    """List everything that breaks the catalogue's rules."""
    from platewise.domain.food.checks import problems

    catalogue = _catalogue()
    found = problems(catalogue)
    for line in found:
        typer.echo(line, err=True)
    sizes = f"{len(catalogue.foods)} foods, {len(catalogue.dishes)} recipes"
    typer.echo(f"{sizes}, {len(found)} problems")
    raise typer.Exit(1 if found else 0)


@app.command()
def show(names: Annotated[list[str], typer.Argument(help="Recipe ids or file names.")]) -> None:
    """Print what is derived for one serving of each recipe."""
    from platewise.data import ROOT, read_entries
    from platewise.domain.food.recipes import Recipe

    dishes = _catalogue().dishes
    for name in names:
        path = ROOT / "recipes" / f"{name.removesuffix('.toml')}.toml"
        for key in [r.id for r in read_entries(path, Recipe)] if path.exists() else [name]:
            if key not in dishes:
                raise typer.BadParameter(f"there is no recipe or file named '{key}'")
            dish, n = dishes[key], dishes[key].nutrients
            typer.echo(
                f"{key}: {n.kcal:.0f} kcal, protein {4 * n.protein / n.kcal:.0%}, "
                f"fat {9 * n.fat / n.kcal:.0%}, net carbs {n.net_carbs:.0f} g, "
                f"fibre {n.fiber:.0f} g, sodium {n.sodium:.0f} mg, ${dish.cost:.2f}; "
                f"{' '.join(dish.diets[1:])}; {' '.join(sorted(dish.allergens)) or 'no allergens'}"
            )


@app.command()
def coverage() -> None:
    """Count breakfasts, snacks and mains for each diet, and without its hardest allergens."""
    from platewise.domain.food import coverage as report
    from platewise.domain.food.diets import DIETS

    rows = list(report.coverage(_catalogue()))
    typer.echo(f"{'':32}{'breakfasts':>11}{'snacks':>8}{'mains':>7}")
    for diet in DIETS:
        whole, *others = (row for row in rows if row.diet == diet)
        others.sort(key=lambda row: row.breakfasts + row.snacks + row.mains)
        for row in (whole, *others[:2], *(row for row in others[2:] if not row.enough)):
            label = f"  without {row.without}" if row.without else diet
            verdict = "" if row.enough else "  too few"
            typer.echo(f"{label:32}{row.breakfasts:>11}{row.snacks:>8}{row.mains:>7}{verdict}")


if __name__ == "__main__":
    app()
