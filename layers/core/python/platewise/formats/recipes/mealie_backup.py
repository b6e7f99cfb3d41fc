"""Mealie's full backup, which is its database's tables as JSON."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from platewise.formats.recipes.apps import Node, read_mealie
from platewise.formats.recipes.fields import Found, each


def is_backup(node: Node) -> bool:
    return "recipes" in node and "recipes_ingredients" in node


def _rows(node: Node, table: str) -> list[Node]:
    return [row for row in each(node.get(table)) if isinstance(row, dict)]


def _by_recipe(node: Node, table: str) -> dict[str, list[Node]]:
    def place(row: Node) -> float:
        return row["position"] if isinstance(row.get("position"), int | float) else 0

    found = defaultdict[str, list[Node]](list)
    for row in sorted(_rows(node, table), key=place):
        found[str(row.get("recipe_id"))].append(row)
    return found


def read_backup(node: Node) -> Iterator[Found]:
    foods, units, recipes = (
        {str(row.get("id")): row for row in _rows(node, table)}
        for table in ("ingredient_foods", "ingredient_units", "recipes")
    )
    lines, steps, notes, facts = (
        _by_recipe(node, table)
        for table in ("recipes_ingredients", "recipe_instructions", "notes", "recipe_nutrition")
    )
    for key, recipe in recipes.items():
        ingredients: list[Any] = [
            row
            | {
                "food": foods.get(str(row.get("food_id"))),
                "unit": units.get(str(row.get("unit_id"))),
                "referenced_recipe": recipes.get(str(row.get("referenced_recipe_id"))),
            }
            for row in lines[key]
        ]
        parts = {"recipe_instructions": steps[key], "notes": notes[key], "nutrition": facts[key]}
        yield read_mealie(recipe | parts | {"recipe_ingredient": ingredients})
