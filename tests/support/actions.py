"""Acting on plans and answering runs through the API."""

from tests.support.people import meals, ok

DINNER = "2055-01-05-dinner"


def act(api, plan, kind, meal=None, text=None, *, version=None, headers=None, **context):
    body = {
        "actionContext": {"type": kind, "planMealId": meal, **context},
        "reasonText": text,
        "expectedVersion": version,
    }
    return api.post(f"/api/v1/plans/{plan['id']}/actions", json=body, headers=headers)


def answer(api, outcome, **body):
    return api.post(f"/api/v1/runs/{outcome['run']['id']}/answer", json=body)


def read(api, plan):
    return ok(api.get(f"/api/v1/plans/{plan['id']}"))


def by_id(plan):
    return {meal["id"]: meal for meal in meals(plan)}


def shopping(api, plan):
    return ok(api.get(f"/api/v1/plans/{plan['id']}/shopping-list"))


def tick(api, plan, item_id, **more):
    path = f"/api/v1/plans/{plan['id']}/shopping-list/{item_id}"
    return ok(api.patch(path, json={"checked": True, **more}))


def checkout(api, plan):
    return shopping(api, plan)["checkoutCost"]


def food_ids(api, plan):
    return {item["foodId"] for item in shopping(api, plan)["items"]}


def dishes():
    from platewise.data import packaged_catalogue

    return packaged_catalogue().dishes


def allergens_in(plan):
    return {allergen for meal in meals(plan) for allergen in dishes()[meal["recipeId"]].allergens}


def dinner_with(allergen):
    return next(
        dish.id
        for dish in dishes().values()
        if allergen in dish.allergens and "dinner" in dish.recipe.slots
    )
