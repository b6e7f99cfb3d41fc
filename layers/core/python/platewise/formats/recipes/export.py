"""Recipes as schema.org JSON. What only Platewise knows goes under one key of its own."""

from typing import Any

from platewise.domain.food.written import WrittenRecipe

CONTEXT = "https://schema.org"
OUR_KEY = "platewise"
OUR_FIELDS = ("origin", "slots", "difficulty", "resolutions")
_BASES = {"100g": "100 g", "recipe": "whole recipe"}


def as_schema_org(written: WrittenRecipe) -> dict[str, Any]:
    ours = written.but(origin=written.origin or written.fingerprint)
    node = {
        "@context": CONTEXT,
        "@type": "Recipe",
        "name": written.name,
        "description": "\n".join(written.notes),
        "url": written.source_url,
        "recipeYield": written.servings and str(written.servings),
        "totalTime": written.minutes and f"PT{written.minutes}M",
        "recipeCategory": list(written.categories),
        "recipeCuisine": written.cuisine,
        "recipeIngredient": list(written.lines),
        "recipeInstructions": [{"@type": "HowToStep", "text": step} for step in written.steps],
        "nutrition": _nutrition(written),
        OUR_KEY: ours.model_dump(mode="json", include=set(OUR_FIELDS), exclude_none=True),
    }
    return {key: value for key, value in node.items() if value}


def _nutrition(written: WrittenRecipe) -> dict[str, str] | None:
    """The publisher's figures. Ours follow from the lines, wherever they are read again."""
    if (stated := written.stated) is None:
        return None
    figures = (
        ("calories", stated.kcal, "kcal"),
        ("proteinContent", stated.protein, "g"),
        ("carbohydrateContent", stated.carbs, "g"),
        ("fatContent", stated.fat, "g"),
    )
    given = {key: f"{value:g} {unit}" for key, value, unit in figures if value is not None}
    basis = {"servingSize": _BASES[stated.basis]} if stated.basis else {}
    return {"@type": "NutritionInformation"} | given | basis
