"""The catalogue as it is sold and spoken of in the UK."""

import tomllib
from functools import cache
from pathlib import Path

from platewise.data import packaged_catalogue
from platewise.domain.food.british import BritishPack, in_british_words
from platewise.domain.food.catalogue import Catalogue


def read_packs() -> dict[str, BritishPack]:
    paths = sorted(Path(__file__).parent.glob("*.toml"))
    tables = (tomllib.loads(path.read_text(encoding="utf-8")) for path in paths)
    return {key: BritishPack(**row) for table in tables for key, row in table.items()}


@cache
def british_catalogue() -> Catalogue:
    table, packs = packaged_catalogue(), read_packs()
    foods = (packs[key].selling(food) for key, food in table.foods.items())
    return Catalogue.of(foods, (in_british_words(dish.recipe) for dish in table.dishes.values()))
