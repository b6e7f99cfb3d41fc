"""What must hold of any stored plan, whoever made it."""

from platewise.domain.meals.notes import on_calories
from platewise.domain.meals.verifier import violations
from platewise.services.food.catalogue import catalogue_of
from platewise.services.meals.stored_plans import PLANS
from platewise.services.people.profiles import person_of
from tests.support.people import ok


def assert_sound(ctx, api, shown):
    """It passes the verifier, is on its calories, and has a shopping list of its own version."""
    plan = ctx.store.get(api.user_id, PLANS, shown["id"]).value
    profile = person_of(ctx, api.user_id).value.profile
    assert violations(plan, profile, catalogue_of(ctx, api.user_id, profile)) == []
    assert all(on_calories(day.totals, plan.targets.kcal) for day in plan.days)
    shopping = ok(api.get(f"/api/v1/plans/{plan.id}/shopping-list"))
    assert shopping["planVersion"] == plan.version == shown["version"]
