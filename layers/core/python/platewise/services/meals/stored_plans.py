"""Plans as they are stored, unchecked. Only what writes a plan may import this: see `gate`."""

from platewise.domain.errors import NotFoundError
from platewise.domain.meals.plan import Plan
from platewise.ports.store import Kind, Stored
from platewise.services.context import Context

PLANS = Kind("PLAN", Plan, labels=lambda p: {"version": str(p.version), "status": p.status})


def stored_plan(ctx: Context, user_id: str, plan_id: str) -> Stored[Plan]:
    if stored := ctx.store.get(user_id, PLANS, plan_id):
        return stored
    raise NotFoundError("plan_not_found", "You have no plan with that id.")
