"""Recipes and foods."""

from typing import Annotated

from fastapi import Query

from platewise.domain.food.cards import FoodCard, RecipeCard
from platewise.domain.food.own_cards import OwnRecipeCard
from platewise.services.recipes import browsing
from platewise.services.recipes.browsing import FoodFilter, RecipeFilter
from platewise.services.records import Listing
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ
router = api_router("Catalogue")


@router.get("/recipes")
def list_recipes(
    ctx: Ctx, user_id: UserId, wanted: Annotated[RecipeFilter, Query()]
) -> Listing[RecipeCard | OwnRecipeCard]:
    return browsing.list_recipes(ctx, user_id, wanted)


@router.get("/recipes/{recipe_id}")
def get_recipe(
    ctx: Ctx,
    user_id: UserId,
    recipe_id: str,
    servings: Annotated[float | None, Query(ge=0.25, le=100)] = None,
) -> RecipeCard | OwnRecipeCard:
    return browsing.get_recipe(ctx, user_id, recipe_id, servings)


@router.get("/foods")
def list_foods(
    ctx: Ctx, user_id: UserId, wanted: Annotated[FoodFilter, Query()]
) -> Listing[FoodCard]:
    return browsing.list_foods(ctx, user_id, wanted)


@router.get("/foods/{food_id}")
def get_food(ctx: Ctx, user_id: UserId, food_id: str) -> FoodCard:
    return browsing.get_food(ctx, user_id, food_id)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
