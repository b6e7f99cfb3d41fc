"""The packaged foods and recipes, read once for each process."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from platewise.domain.errors import InvalidError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.common_meals import CommonMeal, homes_by_recipe
from platewise.domain.food.foods import Food
from platewise.domain.food.recipes import Recipe
from platewise.domain.model import Model

ROOT = Path(__file__).parent
# Only in the Lambda layer: all the files as one, which is several times quicker to read.
PREPARED = "catalogue.json"
Entry = TypeVar("Entry", Food, Recipe, CommonMeal)


class _Prepared(Model):
    foods: tuple[Food, ...]
    recipes: tuple[Recipe, ...]


def _fault(path: Path, text: str) -> InvalidError:
    return InvalidError("bad_catalogue", f"{path.parent.name}/{path.name}: {text}")


def read_entries(path: Path, model: type[Entry], **shared: Any) -> Iterator[Entry]:
    """The tables of one file, each with its key as its id."""
    import tomllib  # not loaded where the catalogue is prepared

    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except tomllib.TOMLDecodeError as error:
        raise _fault(path, str(error)) from error
    for key, table in tables.items():
        try:
            yield model.model_validate({"id": key, **shared, **table})
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"]))
            raise _fault(path, f"{key}: {field}: {first['msg']}") from error


def read_foods(root: Path = ROOT) -> dict[str, Food]:
    foods: dict[str, Food] = {}
    for path in sorted((root / "foods").glob("*.toml")):
        for food in read_entries(path, Food, aisle=path.stem):
            if foods.setdefault(food.id, food) is not food:
                raise _fault(path, f"the id {food.id} is taken")
    return foods


def read_common_meals(root: Path = ROOT) -> list[CommonMeal]:
    paths = sorted((root / "common_meals").glob("*.toml"))
    return [meal for path in paths for meal in read_entries(path, CommonMeal)]


def read_catalogue(root: Path = ROOT) -> Catalogue:
    foods = read_foods(root)
    recipes: dict[str, Recipe] = {}
    for path in sorted((root / "recipes").glob("*.toml")):
        for recipe in read_entries(path, Recipe):
            if recipes.setdefault(recipe.id, recipe) is not recipe:
                raise _fault(path, f"the id {recipe.id} is taken")
            if unknown := [i.food_id for i in recipe.ingredients if i.food_id not in foods]:
                raise _fault(path, f"{recipe.id}: there is no food '{unknown[0]}'")
    for key, homes in homes_by_recipe(read_common_meals(root)).items():
        if key not in recipes:
            raise InvalidError("bad_catalogue", f"common_meals: there is no recipe '{key}'")
        recipes[key] = recipes[key].but(familiar_in=homes)
    # By id, so that moving a recipe to another file changes no seeded plan.
    return Catalogue.of(foods.values(), (recipes[key] for key in sorted(recipes)))


def prepare_catalogue(root: Path) -> None:
    """Checks the files under `root`, and writes their prepared form beside them."""
    catalogue = read_catalogue(root)
    recipes = tuple(dish.recipe for dish in catalogue.dishes.values())
    prepared = _Prepared(foods=tuple(catalogue.foods.values()), recipes=recipes)
    (root / PREPARED).write_text(prepared.model_dump_json(exclude_unset=True), encoding="utf-8")


def read_prepared(root: Path) -> Catalogue:
    prepared = _Prepared.model_validate_json((root / PREPARED).read_bytes())
    return Catalogue.of(prepared.foods, prepared.recipes)


@cache
def packaged_catalogue() -> Catalogue:
    return read_prepared(ROOT) if (ROOT / PREPARED).exists() else read_catalogue()
