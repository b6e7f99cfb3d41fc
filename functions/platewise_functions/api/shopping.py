"""Shopping lists and the pantry."""

from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import Field

from platewise.domain.meals.shopping import ShoppingItem, ShoppingList
from platewise.domain.model import Model
from platewise.formats.shopping import shopping_csv, shopping_text
from platewise.services.food import pantry
from platewise.services.food.pantry import PantryItem
from platewise.services.records import Listing, Paging
from platewise.services.shopping import lists as shopping
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE
router = api_router("Shopping")


class Tick(Model):
    checked: bool


class Stock(Model):
    grams: float = Field(ge=0, le=1_000_000)


@router.get(
    "/plans/{plan_id}/shopping-list",
    response_model=ShoppingList,
    responses={200: {"content": {"text/csv": {}, "text/plain": {}}}},
)
def get_shopping_list(
    ctx: Ctx, user_id: UserId, plan_id: str, format: Literal["json", "csv", "text"] = "json"
) -> ShoppingList | Response:
    found = shopping.get_shopping_list(ctx, user_id, plan_id)
    if format == "csv":
        return Response(shopping_csv(found), media_type="text/csv")
    return Response(shopping_text(found), media_type="text/plain") if format == "text" else found


@router.patch("/plans/{plan_id}/shopping-list/{item_id}")
def tick_item(ctx: Ctx, user_id: UserId, plan_id: str, item_id: str, tick: Tick) -> ShoppingItem:
    return shopping.tick_item(ctx, user_id, plan_id, item_id, tick.checked)


@router.get("/pantry")
def list_pantry(
    ctx: Ctx, user_id: UserId, paging: Annotated[Paging, Query()]
) -> Listing[PantryItem]:
    return pantry.list_pantry(ctx, user_id, paging)


@router.put("/pantry/{food_id}")
def set_pantry(ctx: Ctx, user_id: UserId, food_id: str, stock: Stock) -> PantryItem:
    """Zero grams takes the food out."""
    return pantry.set_pantry(ctx, user_id, food_id, stock.grams)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
