"""schema.org Recipe, as web pages and Nextcloud Cookbook write it."""

from collections.abc import Iterator
from typing import Any

from platewise.formats.recipes import fields
from platewise.formats.recipes.export import OUR_FIELDS, OUR_KEY
from platewise.formats.recipes.fields import Found, each, names_of


def is_recipe(node: dict[str, Any]) -> bool:
    types = (str(name).rsplit("/")[-1].rsplit(":")[-1].lower() for name in each(node.get("@type")))
    return "recipe" in types or "recipeIngredient" in node


def read(node: dict[str, Any]) -> Found:
    get = node.get
    ours = get(OUR_KEY)
    return fields.recipe(
        next(iter(each(get("name") or get("headline"))), None),
        fields.lines_of(fields.listed_in(get("recipeIngredient") or get("ingredients"))),
        steps=fields.steps_of(step_texts(get("recipeInstructions") or get("instructions"))),
        # The comments on a page are its readers', and speak of other dishes.
        notes=fields.prose_of({key: value for key, value in node.items() if key != "comment"}),
        servings=fields.servings_of(get("recipeYield") or get("yield") or get("servings")),
        minutes=fields.total_minutes(get("totalTime"), get("prepTime"), get("cookTime")),
        categories=names_of(get("recipeCategory")),
        cuisine=next(iter(names_of(get("recipeCuisine"))), ""),
        url=get("url") or get("mainEntityOfPage"),
        stated=nutrition(get("nutrition")),
        **{key: ours[key] for key in OUR_FIELDS if isinstance(ours, dict) and key in ours},
    )


def nutrition(value: Any) -> Any:
    facts = next((item for item in each(value) if isinstance(item, dict)), {})
    return fields.stated(
        facts.get("calories"),
        *(
            facts.get(f"{name}Content") or facts.get(f"{name}_content")
            for name in ("protein", "carbohydrate", "fat")
        ),
        of=facts.get("servingSize"),
    )


def step_texts(value: Any) -> Iterator[Any]:
    """The texts in any nest of lists, sections and steps, each section under its heading."""
    for item in each(value):
        if isinstance(item, list):
            yield from step_texts(item)
        elif not isinstance(item, dict):
            yield item
        elif inner := item.get("itemListElement") or item.get("item"):
            if "section" in str(item.get("@type")).lower():
                yield from fields.heading(item.get("name"))
            yield from step_texts(inner)
        else:
            yield from each(item.get("text") or item.get("name") or item.get("@value"))
