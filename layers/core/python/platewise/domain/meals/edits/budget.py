"""Bring the days to come within an amount for the week."""

from dataclasses import replace

from platewise.domain.food.units import money
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.edits.offers import Swap
from platewise.domain.meals.edits.pools import Doubt
from platewise.domain.meals.edits.swaps import FAR_OFF, Planner, request_for, worst_miss


def within_budget(swap: Swap, planner: Planner) -> tuple[Draft, Doubt | None]:
    """The first sound week that is within it; or else the cheapest, with a question."""
    best, budget = swap.draft, swap.draft.budget or 0
    offered = {place: dishes for place in swap.places if (dishes := swap.fitting[place[1]])}
    for attempt in range(planner.tries if offered else 0):
        if best.shopping.checkout_cost <= budget:
            break
        request = request_for(swap, offered, planner.seed + attempt)
        request = replace(request, lean=replace(request.lean, cost=attempt / 2))
        result = swap.draft.having(planner.plan(request))
        sound = not result.violations() and worst_miss(swap, result) <= FAR_OFF
        if sound and result.shopping.checkout_cost < best.shopping.checkout_cost:
            best = result
    return best, over_budget(best)


def over_budget(draft: Draft) -> Doubt | None:
    if not draft.budget or draft.shopping.checkout_cost <= draft.budget:
        return None
    sign = draft.profile.currency
    cost = money(draft.shopping.checkout_cost, sign)
    return Doubt(
        f"The cheapest week found that meets your needs costs {cost} at the checkout, "
        f"over your budget of {money(draft.budget, sign)}.",
        f"Spend {cost} this week",
    )
