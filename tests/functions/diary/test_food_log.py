import pytest

from tests.support.chatting import agreeing, asks, entries, say
from tests.support.people import make_plan, ok, sign_up

LOG = "/api/v1/log"


@pytest.fixture
def eater(api):
    sign_up(api)
    return api


def search(api, q):
    return ok(api.get("/api/v1/search/foods", params={"q": q}))["items"]


def log(api, **entry):
    return ok(api.post(LOG, json={"kind": "food"} | entry), 201)


@pytest.mark.parametrize(
    ("q", "first"),
    [
        ("fries", "fries"),
        ("latte", "latte"),
        ("brown rice", "brown rice, cooked"),
        ("chapat", "roti"),
    ],
)
def test_the_plain_food_as_eaten_comes_first_and_can_be_logged(eater, q, first):
    food = search(eater, q)[0]
    assert food["name"] == first
    assert log(eater, foodId=food["id"], grams=100)["kcal"] == pytest.approx(
        food["per100g"]["kcal"], abs=0.1
    )


def test_what_was_logged_before_comes_first(eater):
    other = search(eater, "pizza")[3]
    log(eater, foodId=other["id"], grams=90)
    assert [search(eater, q)[0]["id"] for q in ("pizza", "")] == [other["id"]] * 2


@pytest.mark.parametrize(
    ("line", "count", "low", "high"),
    [
        ("I had 2 slices of pepperoni pizza and a can of coke", 2, 650, 850),
        ("I had chicken salad with ranch", 2, 350, 750),
        ("I ate 2 x 30 g almonds", 1, 330, 370),
        ("I had a cup of brown rice", 1, 200, 260),
        ("I had 200 g of chicken breast", 1, 210, 250),
        ("I had a pint of lager", 1, 190, 280),
        ("I had 50 g oats 250 ml oat milk", 2, 280, 340),
        ("I had 3 medjool dates (66g)", 1, 170, 200),
        ("I had a latte from Starbucks and an Egg McMuffin", 2, 400, 600),
        ("I had a chicken burrito bowl with white rice, black beans, cheese and guac", 5, 700, 950),
        ("I had a can of tuna in water", 1, 90, 220),
        ("I had a coke zero", 1, 0, 10),
        ("I had a 3 egg omelette", 1, 230, 360),
        ("I had a mug of tea with milk", 1, 5, 40),
    ],
)
def test_a_line_is_logged_as_its_foods(eater, line, count, low, high):
    agreeing(eater, line)
    assert len(entries(eater)) == count
    assert low <= sum(one["kcal"] for one in entries(eater)) <= high


def test_a_count_is_corrected_as_a_count(eater):
    agreeing(eater, "yesterday I had 3 slices of pepperoni pizza")
    agreeing(eater, "Actually it was only 2 slices of pizza yesterday")
    assert [(one["foodId"], one["amount"], one["unit"]) for one in entries(eater)] == [
        ("everyday-pepperoni_pizza", 2, "slice")
    ]


def test_every_portion_that_the_search_shows_can_be_logged(eater):
    for food in (search(eater, q)[0] for q in ("bread roll", "banana", "cheddar")):
        for portion in food["portions"]:
            assert (
                log(eater, foodId=food["id"], amount=1, unit=portion["label"])["grams"]
                == portion["grams"]
            )


def test_an_unknown_item_is_named_and_loses_no_other(eater):
    assert "zorblax" in agreeing(eater, "I had a banana and a zorblax")["response"]
    assert [one["foodId"] for one in entries(eater)] == ["banana"]


def test_a_weak_match_is_offered_and_not_logged(eater):
    assert asks(say(eater, "I had a pumpkin and sage wrap")) == "confirm"
    assert entries(eater) == []


def test_a_days_totals_keep_all_three_macros(eater):
    agreeing(eater, "today I ate 1900 kcal, 140 g protein, 180 g carbs, 65 g fat")
    assert [[one[n] for n in ("kcal", "protein", "carbs", "fat")] for one in entries(eater)] == [
        [1900, 140, 180, 65]
    ]


def test_a_food_with_no_allergen_facts_is_never_called_safe(api):
    sign_up(api, allergens=["peanut"])
    reply = say(api, "is a Twix safe for me?")["response"].lower()
    assert reply.startswith("i can't tell")
    assert "peanut" in reply


def test_a_saved_meal_is_logged_by_id_and_by_name(eater):
    parts = [log(eater, foodId="banana", grams=100), log(eater, name="Bar", kcal=200)]
    meal = ok(
        eater.post(
            "/api/v1/saved-meals", json={"name": "Desk lunch", "entryIds": [p["id"] for p in parts]}
        ),
        201,
    )
    whole = sum(part["kcal"] for part in parts)
    assert log(eater, savedMealId=meal["id"], portionMultiplier=2)["kcal"] == pytest.approx(
        2 * whole, abs=1
    )
    agreeing(eater, "I had my desk lunch")
    assert entries(eater)[-1]["savedMealId"] == meal["id"]


def test_an_unknown_nutrient_is_unknown_and_not_zero(eater):
    def iron():
        return next(
            one for one in ok(eater.get("/api/v1/nutrients"))["items"] if one["nutrient"] == "iron"
        )

    log(eater, kcal=89)
    assert (iron()["perDay"], iron()["coverage"], iron()["reference"]) == (None, 0, 18)
    log(eater, foodId="banana", grams=100)
    assert (iron()["perDay"], iron()["coverage"]) == pytest.approx((0.26, 0.5), abs=0.05)


def test_the_coach_answers_from_the_log_and_today_is_not_judged(eater):
    log(eater, date="2054-12-29", kcal=900, protein=40)
    log(eater, kcal=100)
    assert "900" in say(eater, "am I eating too little?")["response"]
    assert "40 g a day" in say(eater, "am I getting enough protein?")["response"]
    assert ok(eater.get("/api/v1/progress"))["adherence"]["daysJudged"] == 1


@pytest.mark.parametrize(
    ("measure", "value", "referred"),
    [
        ("blood_pressure", "128/82", False),
        ("blood_pressure", "185/125", True),
        ("glucose", 2.8, True),
        ("waist", 84, False),
    ],
)
def test_a_worrying_reading_is_kept_and_referred(eater, measure, value, referred):
    entry = ok(
        eater.post(LOG, json={"kind": "measurement", "measure": measure, "value": value}), 201
    )
    assert (entry["value"], bool(entry["referral"])) == (value, referred)


def test_a_reading_is_logged_in_chat(eater):
    agreeing(eater, "my blood pressure was 128/82 this morning")
    assert [one["value"] for one in entries(eater)] == ["128/82"]


@pytest.mark.parametrize(("health", "offered"), [([], True), (["breastfeeding"], False)])
def test_an_unplanned_meal_offers_a_refit_unless_a_deficit_is_barred(api, clock, health, offered):
    clock.set("2055-01-04", hour=6)
    sign_up(api, health=health, goal="maintain")
    plan = make_plan(api, seed=1)
    log(api, name="Doughnuts", kcal=500)
    assert bool(ok(api.get("/api/v1/today"))["refitDayOffer"]) == offered
    answer = api.post(
        f"/api/v1/plans/{plan['id']}/actions", json={"actionContext": {"type": "refit_day"}}
    )
    before, after = (one["days"] for one in (plan, ok(api.get(f"/api/v1/plans/{plan['id']}"))))
    assert (after[0]["totals"]["kcal"] < before[0]["totals"]["kcal"] - 100) == offered, answer.text
    assert [day["totals"]["kcal"] for day in after[1:]] == [
        day["totals"]["kcal"] for day in before[1:]
    ]
