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
    total = money(shopping.checkout_cost, shopping.currency)
    return "\n".join([*lines, "", f"About {total}, staples aside. {shopping.price_note}", ""])


def _heading(item: ShoppingItem) -> str:
    return "Staples (check that you have them)" if item.staple else item.aisle.capitalize()


def _line(item: ShoppingItem) -> str:
    amount = "" if item.staple else f": {item.display}"
    remarks = "".join(f"; {remark}" for remark in (item.still_to_buy, item.advice) if remark)
    return f"[{'x' if item.checked else ' '}] {item.name}{amount}{remarks}"
