"""Shopping lists and the pantry."""

from typing import Annotated, Literal

from fastapi import Query, Response

from platewise.domain.meals.shopping import ShoppingItem, ShoppingList
from platewise.formats.shopping import shopping_csv, shopping_text
from platewise.services.records import Listing, Paging
from platewise.services.shopping import lists as shopping
from platewise.services.shopping import pantry
from platewise.services.shopping.lists import NewLine, Tick
from platewise.services.shopping.pantry import Amount, PantryItem, Shelved
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE
router = api_router("Shopping")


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
    return shopping.tick_item(ctx, user_id, plan_id, item_id, tick)


@router.post("/plans/{plan_id}/shopping-list", status_code=201)
def add_line(ctx: Ctx, user_id: UserId, plan_id: str, line: NewLine) -> ShoppingItem:
    """A line of your own, which stays through every change to the plan."""
    return shopping.add_line(ctx, user_id, plan_id, line)


@router.delete("/plans/{plan_id}/shopping-list/{item_id}", status_code=204)
def remove_line(ctx: Ctx, user_id: UserId, plan_id: str, item_id: str) -> None:
    shopping.remove_line(ctx, user_id, plan_id, item_id)


@router.get("/pantry")
def list_pantry(
    ctx: Ctx, user_id: UserId, paging: Annotated[Paging, Query()]
) -> Listing[PantryItem]:
    """The amounts as they were set."""
    return pantry.list_pantry(ctx, user_id, paging)


@router.get("/stock")
def list_stock(ctx: Ctx, user_id: UserId) -> Listing[Shelved]:
    """The pantry less what earlier weeks used, with what is left of the packs that they bought."""
    return pantry.list_stock(ctx, user_id)


@router.put("/pantry/{food_id}")
def set_pantry(ctx: Ctx, user_id: UserId, food_id: str, stock: Amount) -> PantryItem:
    """Zero grams takes the food out."""
    return pantry.set_pantry(ctx, user_id, food_id, stock)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
