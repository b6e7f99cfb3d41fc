"""An answer that is given again for its Idempotency-Key passes the gate, as a fresh one does."""

import json

from platewise.domain.meals.plan import WeeklyPlan
from platewise.services.context import Context
from platewise.services.meals.gate import Gate
from platewise.services.meals.plans import get_plan
from platewise_functions.runtime import Event


def with_a_safe_plan(ctx: Context, user_id: str, response: Event) -> Event:
    """Where its plan has a meal that is now unsafe, it has the plan as it stands."""
    body = json.loads(response["body"])
    plan = body.get("plan", body) if isinstance(body, dict) else None
    if not (isinstance(plan, dict) and "days" in plan and "weekStartDate" in plan):
        return response
    if Gate.of(ctx, user_id).may_show(WeeklyPlan.model_validate(plan)):
        return response
    plan.update(get_plan(ctx, user_id, plan["id"]).model_dump(mode="json"))
    headers = {k: v for k, v in response.get("headers", {}).items() if k != "content-length"}
    return response | {"body": json.dumps(body), "headers": headers}
