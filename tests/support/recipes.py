"""Recipes of one's own, for tests and benchmarks."""

import json

from tests.support.people import ok

LINES = ["500 g chicken breast", "400 g potatoes", "300 g broccoli", "30 g olive oil"]
UNKNOWN = "2 scoops zorblat"
LABEL = {
    "name": "zorblat",
    "per100g": {"kcal": 400, "protein": 20, "carbs": 35, "fat": 20},
    "allergens": ["sesame"],
}


def recipe(name="Gran's tray bake", lines=LINES, **more):
    return {
        "@type": "Recipe",
        "name": name,
        "recipeYield": "4",
        "totalTime": "PT25M",
        "recipeIngredient": list(lines),
        "recipeInstructions": ["Roast it all until cooked through."],
    } | more


def send(api, document, **arguments):
    return api.post("/api/v1/recipes/import", content=json.dumps(document), **arguments)


def add(api, *arguments, **more):
    (added,) = ok(send(api, recipe(*arguments, **more)))["recipes"]
    return added


def own(api):
    return ok(api.get("/api/v1/recipes", params={"own": True, "limit": 200}))["items"]
