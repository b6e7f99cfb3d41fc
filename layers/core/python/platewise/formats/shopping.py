"""The shopping list as CSV and as plain text."""

from itertools import groupby

from platewise.domain.food.units import money
from platewise.domain.meals.shopping import ShoppingItem, ShoppingList
from platewise.formats.spreadsheet import to_csv

_COLUMNS = ("aisle", "name", "display", "grams", "buy_grams", "pack_cost", "staple", "checked")


def shopping_csv(shopping: ShoppingList) -> str:
    header = [ShoppingItem.model_fields[column].alias or column for column in _COLUMNS]
    return to_csv(header, ([getattr(item, c) for c in _COLUMNS] for item in shopping.items))


def shopping_text(shopping: ShoppingList) -> str:
    start = shopping.week_start_date
    lines = [f"Shopping for the week from {start:%A} {start.day} {start:%B %Y}"]
    for heading, items in groupby(shopping.items, _heading):
        lines += ["", heading, *map(_line, items)]
    return "\n".join([*lines, "", f"About {costs_text(shopping)} {shopping.price_note}", ""])


def costs_text(shopping: ShoppingList) -> str:
    checkout, left, staples, total = (
        money(getattr(shopping, name), shopping.currency)
        for name in ("checkout_cost", "left_to_pay", "staples_cost", "total_cost")
    )
    parts = [f"{checkout}, staples aside."]
    parts += [f"{left} of that is left to pay."] * (left != checkout)
    parts += [f"Staples that you may lack add {staples}, making {total}."] * bool(
        shopping.staples_cost
    )
    return " ".join(parts)


def _heading(item: ShoppingItem) -> str:
    return "Staples (check that you have them)" if item.staple else item.aisle.capitalize()


def _line(item: ShoppingItem) -> str:
    amount = f": {item.display}" if item.display and not item.staple else ""
    more = item.still_to_buy and f"still to buy: {item.still_to_buy}"
    partly = item.packs and item.at_home and f"{item.at_home} at home"
    remarks = "".join(f"; {remark}" for remark in (more, partly, item.advice) if remark)
    return f"[{'x' if item.checked else ' '}] {item.name}{amount}{remarks}"
