"""People for tests, and the first things that they do."""

from platewise.domain.people.profile import Profile

BODY = {"age": 38, "sex": "female", "heightCm": 165, "weightKg": 78, "goal": "lose"}
# Far ahead, since a change of profile reaches only the weeks still to come.
MONDAY = "2055-01-04"


def profile(**fields):
    return Profile.model_validate(BODY | fields)


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def sign_up(api, **fields):
    return ok(api.put("/api/v1/profile", json=BODY | fields))


def make_plan(api, start=MONDAY, **request):
    return ok(api.post("/api/v1/plans", json={"weekStartDate": start, **request}), 201)["plan"]


def meals(plan):
    return [meal for day in plan["days"] for meal in day["meals"]]
