"""What has happened stays as it was, and a week can begin on any day."""

import datetime as dt

from platewise.data import packaged_catalogue
from tests.support.actions import act, allergens_in, by_id, dishes, food_ids, read
from tests.support.chatting import agreeing, menu, say
from tests.support.clock import THIS_WEEK, TODAY
from tests.support.people import make_plan, meals, ok, sign_up

LUNCH, DINNER = f"{TODAY}-lunch", f"{TODAY}-dinner"


def served(plan, *, before="9999"):
    found = (meal for meal in meals(plan) if meal["id"] < str(before))
    return {meal["id"]: (meal["recipeId"], meal["servings"], meal["totals"]) for meal in found}


def eat(api, meal_id):
    body = {"kind": "food", "date": meal_id[:10], "mealId": meal_id}
    return ok(api.post("/api/v1/log", json=body), 201)


def day(api, date=TODAY):
    return ok(api.get("/api/v1/today", params={"at": str(date)}))


def test_a_redone_week_keeps_its_past_and_what_is_logged(api, today):
    sign_up(api)
    plan, breakfast = make_plan(api, THIS_WEEK), f"{today}-breakfast"
    eat(api, breakfast)

    after = ok(act(api, plan, "swap_week"))["plan"]

    assert served(after, before=today) == served(plan, before=today)
    assert served(after)[breakfast] == served(plan)[breakfast]
    assert served(after) != served(plan)
    for meal in meals(after):
        if (pot := meal["leftoverOf"]) and pot < str(today):
            assert by_id(plan)[meal["id"]]["leftoverOf"] == pot, "left over from nothing cooked"


def test_a_week_from_today_leaves_the_earlier_days_empty(api, today):
    sign_up(api)
    plan = ok(api.post("/api/v1/plans", json={"from": "today"}), 201)["plan"]

    assert plan["weekStartDate"] == THIS_WEEK
    assert [len(one["meals"]) for one in plan["days"]] == [0] * today.weekday() + [4] * (
        7 - today.weekday()
    )
    assert not {"slot_empty", "calories_missed"} & {note["code"] for note in plan["notes"]}
    assert served(ok(act(api, plan, "swap_week"))["plan"], before=today) == {}


def test_chat_plans_from_today_and_offers_next_week_when_few_days_remain(api, today):
    sign_up(api)
    reply = agreeing(api, "make me a meal plan")

    assert min(menu(api)) == f"{today}-breakfast"
    assert ("next week" in str(reply).lower()) == (today.weekday() >= 4)


def test_a_past_meal_changes_when_it_is_named(api, plan):
    monday = f"{THIS_WEEK}-breakfast"
    after = ok(act(api, plan, "swap_meal", monday))["plan"]
    assert by_id(after)[monday]["recipeId"] != by_id(plan)[monday]["recipeId"]


def test_today_shows_a_meal_as_it_was_logged(api, plan):
    eat(api, LUNCH)
    done = ok(act(api, plan, "swap_meal", LUNCH, recipeId="red_lentil_dal"))

    assert served(done["plan"])[DINNER] == served(plan)[DINNER]
    assert "Your log still has" in done["run"]["message"]
    (lunch,) = (meal for meal in day(api)["meals"] if meal["id"] == LUNCH)
    assert (lunch["name"], lunch["logged"]) == (by_id(plan)[LUNCH]["name"], True)


def test_a_new_allergy_takes_only_the_meals_that_are_not_eaten(api, plan):
    eaten = served(plan, before=TODAY)
    allergen = min(dishes()[by_id(plan)[f"{THIS_WEEK}-breakfast"]["recipeId"]].allergens)
    ok(api.patch("/api/v1/profile", json={"allergens": [allergen]}))
    menu(api)

    after = read(api, plan)
    assert served(after, before=TODAY) == eaten
    assert allergen not in allergens_in({"days": after["days"][2:]})
    assert not food_ids(api, plan) & packaged_catalogue().terms.allergenic(allergen)


def test_one_plan_covers_a_date_after_the_week_starts_on_another_day(api, plan):
    ok(api.patch("/api/v1/profile", json={"weekStartsOn": "wednesday"}))
    other = ok(api.post("/api/v1/plans", json={}), 201)["plan"]
    assert (other["status"], day(api)["planId"]) == ("draft", plan["id"])

    ok(api.post(f"/api/v1/plans/{other['id']}/activate"))

    assert (day(api)["planId"], read(api, plan)["status"]) == (other["id"], "archived")


def test_a_new_target_offers_to_refit_the_days_to_come(api, plan):
    target = ok(api.patch("/api/v1/profile", json={"goal": "gain"}))["targets"]["kcal"]
    assert day(api)["refitOffer"]

    after = ok(act(api, plan, "refit"))["plan"]

    assert served(after, before=TODAY) == served(plan, before=TODAY)
    aims = [one["targets"]["kcal"] for one in after["days"]]
    assert aims == [plan["targets"]["kcal"]] * 2 + [target] * 5
    assert all(abs(one["totals"]["kcal"] / target - 1) < 0.05 for one in after["days"][3:])
    assert day(api)["refitOffer"] is None


def test_a_larger_household_is_refitted_from_chat(api, plan):
    ok(api.patch("/api/v1/profile", json={"extraServings": {"dinner": 2}}))
    agreeing(api, "refit the rest of the week")

    dinners = [meal for meal in meals(read(api, plan)) if meal["mealSlot"] == "dinner"]
    assert [meal["servings"] - meal["portionMultiplier"] for meal in dinners] == [0] * 2 + [2] * 5


def test_a_goal_that_contradicts_the_goal_weight_is_queried(api, clock):
    assert sign_up(api, goalWeightKg=70)["queries"] == []
    (query,) = ok(api.patch("/api/v1/profile", json={"goal": "gain"}))["queries"]
    assert "goal weight of 70 kg is below" in query


def test_a_future_weigh_in_counts_from_its_day(api, clock):
    sign_up(api)
    later = dt.date.fromisoformat(TODAY) + dt.timedelta(3)
    ok(api.post("/api/v1/log", json={"kind": "weight", "date": str(later), "weightKg": 76}), 201)

    def trend():
        return ok(api.get("/api/v1/progress"))["trendWeightKg"]

    assert (trend(), ok(api.get("/api/v1/profile"))["weightKg"]) == (None, 78)
    assert "76" not in say(api, "how is my weight going?")["response"]
    clock.set(later)
    assert trend() == 76
