"""schema.org Recipe, as web pages and Nextcloud Cookbook write it."""

from collections.abc import Iterator
from typing import Any

from platewise.formats.recipes import fields
from platewise.formats.recipes.fields import Found, each, names_of


def is_recipe(node: dict[str, Any]) -> bool:
    types = (str(name).rsplit("/")[-1].rsplit(":")[-1].lower() for name in each(node.get("@type")))
    return "recipe" in types or "recipeIngredient" in node


def read(node: dict[str, Any]) -> Found:
    get = node.get
    return fields.recipe(
        next(iter(each(get("name") or get("headline"))), None),
        fields.lines_of(_texts(get("recipeIngredient") or get("ingredients"))),
        steps=fields.steps_of(_texts(get("recipeInstructions") or get("instructions"))),
        servings=fields.servings_of(get("recipeYield") or get("yield") or get("servings")),
        minutes=fields.total_minutes(get("totalTime"), get("prepTime"), get("cookTime")),
        categories=names_of(get("recipeCategory")),
        cuisine=next(iter(names_of(get("recipeCuisine"))), ""),
        url=get("url") or get("mainEntityOfPage"),
        stated=nutrition(get("nutrition")),
    )


def nutrition(value: Any) -> Any:
    facts = next((item for item in each(value) if isinstance(item, dict)), {})
    return fields.stated(
        facts.get("calories"),
        *(
            facts.get(f"{name}Content") or facts.get(f"{name}_content")
            for name in ("protein", "carbohydrate", "fat")
        ),
    )


def _texts(value: Any) -> Iterator[Any]:
    """The texts in any nest of lists, sections and steps, each section under its heading."""
    for item in each(value):
        if isinstance(item, list):
            yield from _texts(item)
        elif not isinstance(item, dict):
            yield item
        elif inner := item.get("itemListElement") or item.get("item"):
            if "section" in str(item.get("@type")).lower():
                yield from fields.heading(item.get("name"))
            yield from _texts(inner)
        elif "value" in item:  # a PropertyValue
            parts = (item["value"], item.get("unitText") or item.get("unitCode"), item.get("name"))
            yield " ".join(filter(None, map(fields.one_line, parts)))
        else:
            text = item.get("text") or item.get("name") or item.get("@value")
            # An ingredient in a shape that we do not know must show as unmatched, not vanish.
            yield from each(text or str(item))
