"""Meals out, fixed meals, days' own targets, cook days, limits and the UK."""

import datetime as dt

import pytest

from tests.support.actions import DINNER, act, answer, by_id, dishes, read, shopping
from tests.support.households import DIABETIC, LIFTER, NURSE, STUDENT
from tests.support.people import BODY, MONDAY, make_plan, meals, ok, sign_up

FRIDAY_OUT = {"days": ["friday"], "slot": "dinner", "kind": "out"}
SHAKE = {"slot": "snack", "kind": "fixed", "recipeId": "whey_shake_with_water"}
SUNDAY = "2055-01-03"


def patch(api, **fields):
    return api.patch("/api/v1/profile", json=fields)


def whole_day(day):
    return day["totals"]["kcal"] + sum(gap["kcal"] or 0 for gap in day["emptySlots"])


def is_on_target(day):
    return whole_day(day) == pytest.approx(day["targets"]["kcal"], rel=0.03)


def test_a_weekly_meal_out_reserves_its_calories_and_outlives_a_redo(api):
    sign_up(api, routine=[FRIDAY_OUT | {"kcal": 800}, {"days": "sat", "kind": "out"}])
    plan = make_plan(api)
    for week in (plan, ok(act(api, plan, "swap_week"))["plan"]):
        friday, saturday = week["days"][4:6]
        assert [(gap["reason"], gap["kcal"]) for gap in friday["emptySlots"]] == [("out", 800)]
        assert (saturday["meals"], saturday["totals"]["cost"]) == ([], 0)
        assert all(map(is_on_target, week["days"]))
        assert "calories_missed" not in [note["code"] for note in week["notes"]]


def test_a_skipped_meal_is_made_up_by_the_others(api):
    sign_up(api, routine=[{"days": "weekdays", "slot": "breakfast", "kind": "skip"}])
    plan = make_plan(api)
    assert [len(day["meals"]) for day in plan["days"]] == [3] * 5 + [4] * 2
    assert all(map(is_on_target, plan["days"]))


def test_eating_out_once_moves_nothing_else_unless_a_figure_is_given(api):
    sign_up(api)
    plan = make_plan(api)
    day = ok(act(api, plan, "eat_out", DINNER))["plan"]["days"][1]
    sizes = {meal["id"]: meal["portionMultiplier"] for meal in day["meals"]}
    assert sizes == {key: by_id(plan)[key]["portionMultiplier"] for key in sizes}
    assert is_on_target(day)
    outcome = ok(act(api, plan, "eat_out", DINNER, kcal=800))
    assert is_on_target(outcome["plan"]["days"][1])
    assert [c["kind"] for c in outcome["run"]["changes"] if c["mealId"] == DINNER] == ["out"]
    assert make_plan(api)["days"][1]["emptySlots"][0]["kcal"] == 800
    back = ok(act(api, plan, "swap_meal", DINNER))["plan"]["days"][1]
    assert (back["emptySlots"], is_on_target(back)) == ([], True)


def test_no_day_away_goes_under_the_floor(api):
    sign_up(api, routine=[{"days": "sun", "kind": "out", "kcal": 500}])
    plan = make_plan(api)
    assert whole_day(plan["days"][6]) >= 1200
    assert (
        ok(act(api, plan, "eat_out", planDayId=MONDAY, kcal=500), 422)["code"] == "floor_violation"
    )
    assert ok(act(api, plan, "eat_out", planDayId=MONDAY))["plan"]["days"][0]["meals"] == []


def test_a_fixed_meal_stays_through_a_redo_and_is_outside_the_repeat_limit(api):
    sign_up(api, routine=[SHAKE])
    plan = ok(act(api, make_plan(api), "swap_week"))["plan"]
    snacks = {
        (m["recipeId"], m["portionMultiplier"]) for m in meals(plan) if m["mealSlot"] == "snack"
    }
    assert snacks == {(SHAKE["recipeId"], 1)}
    assert "repeats_exceeded" not in [note["code"] for note in plan["notes"]]
    swapped = ok(act(api, plan, "swap_meal", "2055-01-05-snack"))["plan"]
    assert by_id(swapped)["2055-01-05-snack"]["recipeId"] != SHAKE["recipeId"]


def test_an_allergy_comes_before_a_fixed_meal(api):
    sign_up(api, routine=[SHAKE])
    plan = make_plan(api)
    ok(patch(api, allergens=["milk"]))
    for week in (read(api, plan), make_plan(api, "2055-01-11")):
        assert SHAKE["recipeId"] not in [meal["recipeId"] for meal in meals(week)]
        assert "routine_not_kept" in [note["code"] for note in week["notes"]]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"routine": [SHAKE], "allergens": ["milk"]}, "milk allergy"),
        ({"routine": [SHAKE | {"recipeId": "nothing"}]}, "not a known id"),
        ({"routine": [{"slot": "snack", "kind": "fixed"}]}, "needs recipeId"),
        ({"routine": [{"slot": "lunch", "kind": "skip"}], "mealSlots": ["lunch"]}, "every meal"),
        ({"dayTargets": [{"days": "training"}]}, "kcal or carbs"),
        ({"cookDays": []}, "cookDays"),
    ],
)
def test_a_routine_that_cannot_work_is_refused_with_its_cause(api, fields, cause):
    assert cause in ok(api.put("/api/v1/profile", json=BODY | fields), 422)["detail"]


def test_a_new_routine_mid_week_refits_only_what_is_to_come(api, clock):
    sign_up(api)
    plan = make_plan(api)
    ok(act(api, plan, "eat_out", "2055-01-09-lunch"))
    clock.set(dt.date(2055, 1, 6))
    before = read(api, plan)
    ok(patch(api, routine=[SHAKE, FRIDAY_OUT], dayTargets=[{"days": ["sunday"], "kcal": 2000}]))
    assert "another routine" in read(api, plan)["notes"][0]["text"]
    days = ok(act(api, plan, "refit"))["plan"]["days"]
    assert [day["meals"] for day in days[:2]] == [day["meals"] for day in before["days"][:2]]
    assert [[gap["mealSlot"] for gap in day["emptySlots"]] for day in days[4:6]] == [
        ["dinner"],
        ["lunch"],
    ]
    assert all(SHAKE["recipeId"] in [m["recipeId"] for m in day["meals"]] for day in days[2:])
    assert days[6]["targets"]["kcal"] == 2000
    assert all(map(is_on_target, days))
    assert "refit_offered" not in [note["code"] for note in read(api, plan)["notes"]]


def test_a_days_own_target_passes_the_same_guards(api):
    sign_up(api, dayTargets=[{"days": ["monday"], "kcal": 700}])
    plan = make_plan(api)
    assert plan["days"][0]["targets"]["kcal"] == 1200
    assert ok(api.get("/api/v1/today", params={"at": MONDAY}))["targets"]["kcal"] == 1200
    needed = ok(patch(api, health=["pregnant"]))["targets"]["kcal"]
    assert read(api, plan)["days"][0]["targets"]["kcal"] == needed


def test_a_lifter_cooks_on_sunday_and_eats_more_carbohydrate_when_training(api):
    sign_up(
        api,
        **LIFTER
        | {"dayTargets": [{"days": "training", "carbs": 300}, {"days": "rest", "carbs": 180}]},
    )
    plan = ok(api.post("/api/v1/plans", json={"from": SUNDAY}), 201)["plan"]
    assert plan["weekStartDate"] == SUNDAY
    for day in plan["days"]:
        assert day["targets"]["carbs"] == (300 if day["dayIndex"] in (1, 3, 5) else 180)
        assert day["totals"]["carbs"] == pytest.approx(day["targets"]["carbs"], rel=0.1)
    mains = [meal for meal in meals(plan) if meal["mealSlot"] in ("lunch", "dinner")]
    assert all(m["leftoverOf"] or m["noCook"] or m["id"].startswith(SUNDAY) for m in mains)
    assert len({meal["recipeId"] for meal in mains if meal["mealSlot"] == "lunch"}) == 1
    frozen = {meal["id"] for meal in mains if meal["frozen"]}
    days = ok(api.get(f"/api/v1/plans/{plan['id']}/prep"))["days"]
    boxes = [one for pot in days[0]["cook"] for one in pot["portions"]]
    assert frozen
    assert {one["mealId"] for one in boxes if one["keep"] == "freeze"} == frozen
    assert {one["mealId"] for day in days for one in day["thaw"]} == frozen


def test_swapping_a_pot_leaves_no_cooking_on_another_day(api):
    sign_up(api, cookDays=["sunday", "wednesday"])
    plan = make_plan(api, SUNDAY)
    for meal_id in (f"{SUNDAY}-dinner", DINNER):
        after = ok(act(api, plan, "swap_meal", meal_id))["plan"]
        assert by_id(after)[meal_id]["recipeId"] != by_id(plan)[meal_id]["recipeId"]
        assert "cooked_off_day" not in [note["code"] for note in after["notes"]]


def keeps_the_limits(plan):
    sodium = max(day["totals"]["sodium"] for day in plan["days"])
    return sodium <= 1500 and max(meal["totals"]["carbs"] for meal in meals(plan)) <= 45


def test_limits_hold_through_every_change(api):
    assert "1.2 g" in sign_up(api, **DIABETIC)["reasons"]["protein"]
    plan = make_plan(api)
    assert keeps_the_limits(plan)
    assert keeps_the_limits(ok(act(api, plan, "swap_day", planDayId=MONDAY))["plan"])
    pasta = next(d.id for d in dishes().values() if "pasta" in d.groups and d.nutrients.carbs > 60)
    refused = act(api, plan, "swap_meal", DINNER, recipeId=pasta, portionMultiplier=1)
    assert ok(refused, 422)["code"] == "limit_violation"


def test_a_new_limit_reaches_the_week_that_is_planned(api):
    sign_up(api, **DIABETIC | {"limits": {}})
    plan = make_plan(api)
    assert not keeps_the_limits(plan)
    ok(patch(api, limits=DIABETIC["limits"]))
    assert keeps_the_limits(read(api, plan))
    assert len(meals(read(api, plan))) == 35


def test_limits_that_cannot_be_met_are_named(api):
    sign_up(api, goal="gain", mealSlots=["lunch", "dinner"], limits={"kcalPerMeal": 650})
    outcome = ok(api.post("/api/v1/plans", json={"weekStartDate": MONDAY}), 202)
    plan = ok(answer(api, outcome, optionId="accept"), 201)["plan"]
    assert max(meal["totals"]["kcal"] for meal in meals(plan)) <= 650
    assert "650 kcal a meal" in outcome["run"]["question"]["text"]


def test_a_nurse_eats_at_other_times_on_shift_days(api):
    sign_up(api, **NURSE)
    make_plan(api)
    monday, friday = (
        ok(api.get("/api/v1/today", params={"at": d})) for d in (MONDAY, "2055-01-08")
    )
    assert [(m["mealSlot"], m["time"]) for m in monday["meals"]] == [
        ("breakfast", "15:00"), ("snack", "16:00"), ("dinner", "19:00"), ("lunch", "00:30"),
    ]  # fmt: skip
    assert monday["schedule"][-1]["start"].startswith("2055-01-05T00:30")
    assert friday["meals"][0]["time"] == "07:30"


def test_the_uk_has_its_own_packs_prices_and_names(api):
    sign_up(api, region="us")
    plan = make_plan(api)
    dollars = shopping(api, plan)
    assert ok(patch(api, region="uk"))["currency"] == "£"
    pounds = shopping(api, plan)
    assert (pounds["currency"], "National Statistics" in pounds["priceNote"]) == ("£", True)
    assert pounds["checkoutCost"] < 0.9 * dollars["checkoutCost"]
    food = ok(api.get("/api/v1/foods/zucchini"))
    assert food["name"].startswith("courgette")
    assert food["priceBasis"].startswith("ons:")


def test_a_tight_budget_offers_ordinary_protein(api):
    usual = sign_up(api, **STUDENT | {"weeklyBudget": 12})["targets"]["protein"]
    outcome = ok(api.post("/api/v1/plans", json={"weekStartDate": MONDAY}), 202)
    outcome = answer(api, outcome, optionId="ordinary_protein").json()
    plan = outcome["plan"] or ok(answer(api, outcome, optionId="accept"), 201)["plan"]
    assert plan["targets"]["protein"] == 48 < usual
    assert "refit_offered" not in [note["code"] for note in read(api, plan)["notes"]]
