"""The records that work on a plan reads, so that they can come in one round trip."""

from platewise.ports.store import Place
from platewise.services.food.catalogue import SHELF
from platewise.services.food.pantry import PANTRY
from platewise.services.meals.stock import TICKS
from platewise.services.meals.stored_plans import PLANS
from platewise.services.meals.versions import HISTORIES
from platewise.services.people.profiles import PEOPLE


def to_show(plan_id: str) -> list[Place]:
    return [(PEOPLE, ""), (SHELF, ""), (PLANS, plan_id)]


def to_change(plan_id: str) -> list[Place]:
    return [*to_show(plan_id), (PANTRY, ""), (TICKS, plan_id), (HISTORIES, plan_id)]
