"""A person's own recipes: importing, correcting and exporting them."""

from typing import Annotated, Any

from fastapi import Depends, Query

from platewise.domain.food.cards import FoodCard
from platewise.domain.food.own_cards import OwnRecipeCard
from platewise.domain.food.own_foods import Label
from platewise.domain.food.written import Resolution
from platewise.domain.limits import IMPORT_BODY_BYTES
from platewise.services.recipes import own_recipes, recipe_import
from platewise.services.recipes.own_recipes import RecipeEdit, Suggestions
from platewise.services.recipes.recipe_import import Imported
from platewise_functions.http.app import PREFIX, Ctx, UserId, api_router, http_handler
from platewise_functions.http.files import FILE_BODY, body_of
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.START_WORKFLOW | Need.MODEL
router = api_router("Own recipes")


@router.post("/recipes/import", openapi_extra=FILE_BODY)
def import_recipes(ctx: Ctx, user_id: UserId, data: Annotated[bytes, Depends(body_of)]) -> Imported:
    """The body is a file of up to 4 MB. Its format is told by its content."""
    return recipe_import.import_recipes(ctx, user_id, data)


@router.get("/recipes/export")
def export_recipes(
    ctx: Ctx, user_id: UserId, cursor: Annotated[str | None, Query(max_length=200)] = None
) -> dict[str, Any]:
    """schema.org JSON. Over 3.5 MB comes in parts: pass `nextCursor` for the next."""
    return own_recipes.export_recipes(ctx, user_id, cursor)


@router.get("/recipes/{recipe_id}/export")
def export_recipe(ctx: Ctx, user_id: UserId, recipe_id: str) -> dict[str, Any]:
    return own_recipes.export_recipe(ctx, user_id, recipe_id)


@router.patch("/recipes/{recipe_id}")
def edit_recipe(ctx: Ctx, user_id: UserId, recipe_id: str, edit: RecipeEdit) -> OwnRecipeCard:
    return own_recipes.edit_recipe(ctx, user_id, recipe_id, edit)


@router.put("/recipes/{recipe_id}/lines/{index}")
def resolve_line(
    ctx: Ctx, user_id: UserId, recipe_id: str, index: int, resolution: Resolution
) -> OwnRecipeCard:
    """Says what the line at `index` (from 0) is: `foodId`, or a new `food` from its label."""
    return own_recipes.resolve_line(ctx, user_id, recipe_id, index, resolution)


@router.post("/recipes/{recipe_id}/suggestions")
def suggest_foods(ctx: Ctx, user_id: UserId, recipe_id: str) -> Suggestions:
    """Foods that the unmatched lines may be. Nothing changes until a line is resolved."""
    return own_recipes.suggestions_for(ctx, user_id, recipe_id)


@router.delete("/recipes/{recipe_id}", status_code=204)
def delete_recipe(ctx: Ctx, user_id: UserId, recipe_id: str) -> None:
    own_recipes.delete_recipe(ctx, user_id, recipe_id)


@router.post("/foods", status_code=201)
def add_food(ctx: Ctx, user_id: UserId, label: Label) -> FoodCard:
    """A food of your own, from its label."""
    return own_recipes.add_food(ctx, user_id, label)


@router.delete("/foods/{food_id}", status_code=204)
def delete_food(ctx: Ctx, user_id: UserId, food_id: str) -> None:
    """One of your own foods that no recipe uses."""
    own_recipes.delete_food(ctx, user_id, food_id)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings, {f"{PREFIX}/recipes/import": IMPORT_BODY_BYTES})


handler = entry_point(build)
