"""One line of a recipe's ingredient list, as read."""

from typing import Literal

from platewise.domain.food.stand_ins import StandIn
from platewise.domain.model import Model


class Line(Model):
    """`quantity` and `unit` are as written; `grams` is the weight in the food's own state.

    `also_food_ids` are the line's other foods ("butter or margarine", "salt and pepper"), whose
    allergens and groups count too. An ingredient that is not `matched` has a `problem`; it still
    has a `food_id` when only the amount is missing. A garnish with no amount weighs 0 g.
    """

    text: str
    kind: Literal["ingredient", "heading", "blank"] = "ingredient"
    quantity: float | None = None
    quantity_max: float | None = None
    unit: str | None = None
    name: str = ""
    note: str = ""
    food_id: str | None = None
    grams: float | None = None
    also_food_ids: tuple[str, ...] = ()
    matched: bool = False
    problem: str | None = None
    suggestions: tuple[str, ...] = ()
    assumed: str | None = None  # what was taken for granted
    unvetted: bool = False  # it may hold more than its foods show
    stand_in: StandIn | None = None  # its food, where the table has none
    more: tuple["Line", ...] = ()  # other foods that it weighs
