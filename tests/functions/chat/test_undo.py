"""Every kind of write can be taken back, unless the same thing was changed again."""

import pytest

from tests.support.actions import act, answer, by_id, read, shopping
from tests.support.chatting import (
    asks,
    command,
    differing,
    entries,
    everything,
    menu,
    say,
    send,
    stored_profile,
)
from tests.support.clock import THIS_WEEK, TODAY
from tests.support.people import MONDAY, ok

THURSDAY, FRIDAY, SATURDAY, SUNDAY = "2054-12-31", "2055-01-01", "2055-01-02", "2055-01-03"
EGGS = {"items": [{"name": "2 eggs"}]}
RICE = {"items": [{"food": "quinoa", "grams": 500}]}


def dinners(*dates):
    return [{"date": date, "slot": "dinner"} for date in dates]


def undo(api, reply):
    return command(api, "undo", changeId=reply["changeId"])


def assert_refused(api, reply):
    before, refused = everything(api), undo(api, reply)
    assert (refused["run"]["error"] or {}).get("code") == "changed_since", refused["response"]
    assert everything(api) == before


def assert_undone(api, name, arguments):
    before = everything(api)
    reply = command(api, name, **arguments)
    reply = say(api, "yes") if asks(reply) == "confirm" else reply
    assert everything(api) != before, reply["response"]
    assert "Undo" in reply["quickReplies"]
    undone = undo(api, reply)
    assert undone["response"].startswith("Undone: “")
    assert everything(api) == before


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("log_food", {"items": [{"name": "an apple"}, {"name": "a burrito", "kcal": 550}]}),
        ("log_water", {"ml": 250}),
        ("log_weight", {"weightKg": 77}),
        ("log_workout", {"lifts": [{"exercise": "goblet_squat", "sets": [{"reps": 9}]}]}),
        ("repeat_log", {"sourceDate": "2054-12-29"}),
        ("correct_entry", {"entry": "eggs", "to": {"figure": 3}}),
        ("correct_entry", {"entry": "eggs", "date": TODAY}),
        ("delete_entry", {"entries": ["eggs"]}),
        ("update_profile", {"weeklyBudget": 60, "mealTimes": {"dinner": "20:00"}}),
        ("update_profile", {"weightKg": 76}),
        ("update_profile", {"workoutDays": ["friday"]}),
        ("set_pantry", RICE),
        ("move_workout", {"date": THURSDAY, "to": FRIDAY}),
        ("make_plan", {"weekStartDate": MONDAY}),
    ],
)
def test_a_write_is_taken_back(user, name, arguments):
    command(user, "log_food", date="2054-12-29", **EGGS)
    assert_undone(user, name, arguments)


def test_a_swapped_exercise_comes_back(user, clock):
    clock.set(THIS_WEEK)
    assert_undone(user, "swap_exercise", {"exercise": "goblet_squat"})


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("change_plan", {"meals": dinners(FRIDAY)}),
        ("change_plan", {"meals": dinners(THURSDAY, SATURDAY)}),
        ("change_plan", {"action": "skip", "meals": dinners(THURSDAY, FRIDAY)}),
        ("change_plan", {"action": "choose", "dish": "shakshuka", "meals": dinners(TODAY, FRIDAY)}),
        ("change_plan", {"action": "move", "meals": dinners(TODAY), "to": dinners(SUNDAY)[0]}),
        ("change_plan", {"meals": dinners(FRIDAY), "lasting": ["mushroom"]}),
        ("make_plan", {"again": True}),
        ("log_food", {"planned": ["lunch"]}),
    ],
)
def test_a_write_to_the_week_is_taken_back(user, plan, name, arguments):
    assert_undone(user, name, arguments)


def test_a_lock_is_taken_back(user, plan):
    undo(user, command(user, "change_plan", action="lock", meals=dinners(FRIDAY)))
    assert by_id(read(user, plan)) == by_id(plan)


def ticked(api, plan):
    items = ok(api.get(f"/api/v1/plans/{plan['id']}/shopping-list"))["items"]
    return {item["foodId"] for item in items if item["checked"]}


def test_ticks_are_taken_back_and_earlier_ones_stay(user, plan):
    first = shopping(user, plan)["items"][0]
    command(user, "tick_item", items=[first["name"]])
    reply = command(user, "tick_item", everything=True)
    assert len(ticked(user, plan)) > 5
    undo(user, reply)
    assert ticked(user, plan) == {first["id"]}


def test_undoing_an_allergy_asks_first(user):
    reply = say(user, "I'm allergic to sesame")
    asked = undo(user, reply)
    assert (asks(asked), "sesame allergy" in asked["response"]) == ("confirm", True)
    say(user, "no")
    assert set(stored_profile(user)["allergens"]) == {"peanut", "sesame"}
    ok(answer(user, undo(user, reply), optionId="yes"))
    assert stored_profile(user)["allergens"] == ["peanut"]


def test_undoing_a_diet_brings_back_the_meals_that_it_displaced(user, plan):
    before = everything(user)
    reply = command(user, "update_profile", dietType="vegan")
    assert differing(before["menu"], menu(user))
    assert asks(undo(user, reply)) == "confirm"
    say(user, "yes")
    assert everything(user) == before


def test_all_the_writes_of_one_message_are_one_change(user):
    say(user, "I drank 500 ml of water and I weighed 77 kg")
    assert len(entries(user)) == 2
    say(user, "undo")
    assert entries(user) == []


def test_undo_in_words_goes_back_one_change_at_a_time_and_names_each(user):
    for ml in (100, 200):
        command(user, "log_water", ml=ml)
    assert "200 ml" in say(user, "undo")["response"]
    assert "100 ml" in say(user, "undo")["response"]
    assert (say(user, "undo")["response"], entries(user)) == ("There is nothing to undo.", [])


def test_undo_in_words_asks_where_it_may_mean_something_else(user, clock):
    command(user, "log_water", ml=100)
    clock.advance(hours=2)
    assert (asks(say(user, "undo")), len(entries(user))) == ("confirm", 1)


def test_a_change_is_undone_once(user):
    reply = command(user, "set_pantry", **RICE)
    undo(user, reply)
    command(user, "set_pantry", **RICE)
    assert "nothing left to undo" in undo(user, reply)["response"]
    assert everything(user)["pantry"]


def test_a_change_is_kept_for_30_days(user, clock):
    reply = command(user, "log_water", ml=100)
    clock.advance(days=31)
    assert ok(send(user, "undo", changeId=reply["changeId"]), 404)["code"] == "change_not_found"


def test_the_history_says_what_was_undone(user):
    first, second = (command(user, "log_water", ml=ml) for ml in (100, 200))
    undo(user, first)
    history = ok(user.get("/api/v1/chat/history"))["items"]
    undone = {one["changeId"]: one["undone"] for one in history}
    assert undone == {first["changeId"]: True, second["changeId"]: False, None: False}
    assert [entry["ml"] for entry in entries(user)] == [200]


@pytest.mark.parametrize(
    ("name", "first", "later_name", "later"),
    [
        ("log_food", EGGS, "correct_entry", {"entry": "eggs", "to": {"figure": 3}}),
        ("update_profile", {"weeklyBudget": 60}, "update_profile", {"weeklyBudget": 70}),
        ("set_pantry", RICE, "set_pantry", RICE | {"add": True}),
        ("change_plan", {"meals": dinners(FRIDAY)}, "change_plan", {"meals": dinners(FRIDAY)}),
        ("move_workout", {"date": THURSDAY, "to": FRIDAY},
         "move_workout", {"date": FRIDAY, "to": SATURDAY}),
        ("make_plan", {"weekStartDate": MONDAY}, "change_plan", {"meals": dinners(MONDAY)}),
    ],
)  # fmt: skip
def test_a_later_change_from_chat_must_be_undone_first(user, plan, name, first, later_name, later):
    before = everything(user)
    earlier, latest = command(user, name, **first), command(user, later_name, **later)
    assert_refused(user, earlier)
    undo(user, latest)
    undo(user, earlier)
    assert everything(user) == before


def test_a_later_change_from_another_device_is_not_overwritten(user, plan):
    budget = command(user, "update_profile", weeklyBudget=160)
    ok(user.patch("/api/v1/profile", json={"weeklyBudget": 170}))
    assert_refused(user, budget)
    pantry = command(user, "set_pantry", **RICE)
    ok(user.put("/api/v1/pantry/quinoa", json={"grams": 50}))
    assert_refused(user, pantry)
    swap = command(user, "change_plan", meals=dinners(FRIDAY))
    ok(act(user, plan, "swap_meal", f"{FRIDAY}-dinner"))
    assert_refused(user, swap)


def test_a_swap_that_was_undone_on_the_week_page_does_not_take_a_later_one_with_it(user, plan):
    swap = command(user, "change_plan", meals=dinners(FRIDAY))
    ok(act(user, plan, "undo"))
    ok(act(user, plan, "swap_meal", f"{SATURDAY}-lunch"))
    before = menu(user)
    undo(user, swap)
    assert menu(user) == before


def test_a_later_change_to_something_else_is_no_obstacle_and_stays(user):
    reply = command(user, "update_profile", weeklyBudget=60)
    ok(user.patch("/api/v1/profile", json={"maxRepeats": 3}))
    undo(user, reply)
    assert [stored_profile(user)[name] for name in ("weeklyBudget", "maxRepeats")] == [None, 3]


def test_an_entry_that_was_deleted_elsewhere_leaves_nothing_to_undo(user):
    reply = command(user, "log_water", ml=100)
    user.delete(f"/api/v1/log/{entries(user)[0]['id']}").raise_for_status()
    assert "nothing left to undo" in undo(user, reply)["response"]


def test_a_meal_with_a_newer_allergen_does_not_come_back(user, plan):
    friday = f"{FRIDAY}-dinner"
    ok(act(user, plan, "swap_meal", friday, recipeId="lentil_shakshuka"))
    swap = command(user, "change_plan", meals=dinners(FRIDAY))
    ok(user.patch("/api/v1/profile", json={"allergens": ["peanut", "egg"]}))
    menu(user)
    undo(user, swap)
    assert menu(user).get(friday) != "lentil_shakshuka"
