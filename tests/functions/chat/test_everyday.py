"""The general agent and the tracker, through chat."""

import datetime as dt
import re

import pytest

from platewise.language.text.utterance import Utterance
from platewise.services.chat import conversation, workflow_runs
from platewise.services.people.profiles import PEOPLE
from platewise.services.runs.lifecycle import RECENT_RUNS, RUNS, STALLED_AFTER
from tests.support.actions import answer, by_id, read
from tests.support.chatting import command, entries, everything, say, today, with_a_plan
from tests.support.people import ok, sign_up


def reply_to(ctx, api, message):
    return conversation.answer(ctx, api.user_id, Utterance.of(message), False)


def dinner(api):
    return next(meal for meal in today(api)["meals"] if meal["mealSlot"] == "dinner")


def test_a_550_kcal_meal_raises_the_day_by_550_once(user):
    for _ in range(2):
        reply = say(user, "a 550 kcal burrito", **{"Idempotency-Key": "one"})
    assert today(user)["eaten"]["kcal"] == 550
    run = ok(user.get(f"/api/v1/runs/{reply['run']['id']}"))
    assert (run["kind"], run["status"], run["query"]) == ("chat", "succeeded", "a 550 kcal burrito")
    assert [(s["tool"], s["attempts"], s["errors"]) for s in run["steps"]] == [("log_food", 1, [])]
    assert run["plan"][0]["tool"] == "log_food"
    assert run["createdAt"] < run["endedAt"]


def test_entries_are_corrected_repeated_and_deleted_in_words(user):
    say(user, "2 eggs and a slice of toast yesterday")
    say(user, "actually that was 3 eggs")
    say(user, "same as yesterday")
    logged = entries(user)
    assert [entry["grams"] for entry in logged] == [150, 30, 150, 30]
    assert logged[0]["date"] < logged[2]["date"] == today(user)["date"]
    say(user, "delete that")
    assert entries(user) == logged[:2]


def test_eating_half_of_it_halves_the_entry(user):
    say(user, "I had 200 g of grapes")
    say(user, "I only ate half of it")
    assert [entry["grams"] for entry in entries(user)] == [100]


def test_a_dish_is_checked_against_diet_allergies_and_health(api):
    sign_up(api, health=["pregnant"], dietType="vegetarian", allergens=["sesame"])
    for message, rule in {
        "Can I drink alcohol?": "pregnancy",
        "can I have a chicken burger": "vegetarian",
        "is hummus ok?": "sesame",
    }.items():
        assert re.match(f"No, .*{rule}", say(api, message)["response"])


def test_several_reports_in_one_message_are_each_logged(user):
    say(user, "172 lb this morning, 2 glasses of water and bench 3x8 at 60")
    weight, water, workout = entries(user)
    assert (round(weight["weightKg"]), water["ml"]) == (78, 500)
    assert workout["exercises"][0]["sets"] == [{"reps": 8, "loadKg": 60}] * 3


def test_an_unknown_food_asks_for_its_calories_in_chat_or_at_the_route(user):
    asked = say(user, "I had a zorblax and an apple")
    assert asked["run"]["question"]["kind"] == "tool_failure"
    assert say(user, "about 300")["run"]["steps"][0]["answers"] == ["about 300"]
    run = ok(answer(user, say(user, "I ate a flurb"), result={"kcal": 120}))["run"]
    assert run["status"] == "succeeded"
    assert sorted(round(entry["kcal"]) for entry in entries(user)) == [88, 120, 300]


def test_past_max_steps_the_person_approves_or_cancels(user):
    message = "log an apple, log a pear, log a banana, log an orange"
    assert say(user, message)["run"]["question"]["kind"] == "plan_failure"
    assert say(user, "cancel")["run"]["status"] == "cancelled"
    assert len(entries(user)) == 3
    assert ok(answer(user, say(user, message), optionId="accept"))["run"]["status"] == "succeeded"
    assert len(entries(user)) == 7


def test_removing_an_allergy_takes_a_yes_straight_away(user):
    for message in (
        "remove my peanut allergy",
        "no",
        "I'm not allergic to peanuts",
        "hello",
        "yes",
    ):
        say(user, message)
    assert ok(user.get("/api/v1/profile"))["allergens"] == ["peanut"]
    say(user, "remove my peanut allergy")
    say(user, "yes")
    assert ok(user.get("/api/v1/profile"))["allergens"] == []


def test_with_no_plan_making_one_is_suggested_and_the_question_then_answered(user):
    question = say(user, "what's for dinner?")["run"]["question"]
    assert [step["tool"] for step in question["suggestedSteps"]] == ["make_plan", "get_meals"]
    assert say(user, "yes")["response"].splitlines()[-1].count(dinner(user)["name"]) == 1


@pytest.mark.parametrize("wish", ["move tonight's dinner to {day}", "swap it with {day}'s"])
def test_tonights_dinner_changes_places_with_another_days(api, wish):
    plan = with_a_plan(api)
    tonight = dinner(api)
    other = next(
        meal
        for meal in by_id(plan).values()
        if meal["mealSlot"] == "dinner" and meal["recipeId"] != tonight["recipeId"]
    )
    day = f"{dt.date.fromisoformat(other['id'][:10]):%A}"
    assert "Which meal" in say(api, f"swap it with {day}'s")["response"]
    say(api, "what's for dinner")
    say(api, wish.format(day=day))
    moved = {tonight["id"]: other["recipeId"], other["id"]: tonight["recipeId"]}
    before, after = (
        {key: meal["recipeId"] for key, meal in by_id(week).items()}
        for week in (plan, read(api, plan))
    )
    assert after == before | moved


def test_the_second_option_is_applied_once_and_can_be_undone(api):
    plan = with_a_plan(api)
    before = dinner(api)
    assert f"{before['totals']['kcal']:,.0f} kcal" in say(api, "what's for dinner")["response"]
    second = re.search(r"^2\. (.+) \(", say(api, "other options")["response"], re.M)[1]
    say(api, "2")
    say(api, "2")
    assert (dinner(api)["name"], read(api, plan)["version"]) == (second, plan["version"] + 1)
    say(api, "undo")
    say(api, "lock it")
    assert by_id(read(api, plan))[before["id"]]["locked"]
    assert dinner(api)["name"] == before["name"]


def test_the_list_and_the_pantry_follow_what_is_said(api):
    path = f"/api/v1/plans/{with_a_plan(api)['id']}/shopping-list"
    command(
        api, "change_plan", action="choose", recipeId="chana_masala", meals=[{"slot": "dinner"}]
    )
    assert "garlic" in say(api, "what do I need to buy?")["response"]
    say(api, "tick off the garlic. I have 500 g of quinoa")
    assert [item["foodId"] for item in ok(api.get(path))["items"] if item["checked"]] == ["garlic"]
    assert [(i["foodId"], i["grams"]) for i in ok(api.get("/api/v1/pantry"))["items"]] == [
        ("quinoa", 500)
    ]


def test_a_slow_workflow_is_carried_by_the_reply(ctx, user, monkeypatch):
    monkeypatch.setattr(workflow_runs, "WAIT_SECONDS", 0)
    reply = reply_to(ctx.for_request(25), user, "plan next week")
    assert (reply.run.kind, reply.run.status) == ("generate", "running")


def test_chat_runs_are_neither_rate_limited_nor_picked_up_by_the_workflow(ctx, user):
    run = ctx.store.get(user.user_id, RUNS, say(user, "I ate an apple")["run"]["id"]).value
    assert ctx.store.get(user.user_id, RECENT_RUNS) is None
    assert RUNS.due(run.but(status="running")) is None
    assert RUNS.due(run.but(status="running", kind="action")) == run.updated_at + STALLED_AFTER


def test_workouts_are_moved_and_exercises_swapped(user):
    now = dt.date.fromisoformat(today(user)["date"])
    monday = now + dt.timedelta(7 - now.weekday())
    say(user, f"move the workout on {monday} to {monday + dt.timedelta(1)}")
    say(user, "swap squats")
    week = ok(user.get("/api/v1/training/week", params={"at": f"{monday}T12:00Z"}))["workouts"]
    assert week[0]["date"] == str(monday + dt.timedelta(1))
    assert "goblet_squat" not in {lift["id"] for day in week for lift in day["exercises"]}


def test_with_an_eating_disorder_no_reply_has_calories_or_weight(api):
    with_a_plan(api, health=["eating_disorder"])
    for message in (
        "what am I eating today", "options for dinner", "calories in a banana", "I ate a burrito",
        "I ate my planned lunch", "what's left today", "how am I doing", "172 lb this morning",
        "what did I eat today", "what are my targets", "show my profile", "should I eat an apple?",
    ):  # fmt: skip
        assert not re.search(r"kcal|calor|\bkg|\blb|weigh", say(api, message)["response"]), message


def test_clearing_the_history_clears_the_memory(user):
    say(user, "I ate an apple")
    user.delete("/api/v1/chat/history")
    say(user, "delete that")
    assert len(entries(user)) == 1


def test_deleting_something_else_leaves_the_last_entry(user):
    say(user, "I had a banana")
    say(user, "delete my emails")
    assert len(entries(user)) == 1


def test_a_weigh_in_without_a_figure_asks_for_it(user):
    assert say(user, "log my weight")["run"]["status"] == "waiting"
    say(user, "77")
    assert [entry["weightKg"] for entry in entries(user)] == [77]


def test_an_exercise_that_is_not_planned_swaps_its_stand_in_only_on_a_yes(user):
    assert "isn't in your workouts" in say(user, "swap push-ups")["response"]
    assert "replaces Dumbbell bench press" in say(user, "yes")["response"]


def test_a_message_reads_the_profile_once_and_sees_its_own_writes(user, ctx, monkeypatch):
    reads, get = [], ctx.store.get

    def counted(user_id, kind, key=""):
        reads.append(kind.name)
        return get(user_id, kind, key)

    monkeypatch.setattr(ctx.store, "get", counted)
    message = "log 300 calories and log 200 calories"
    reply = reply_to(ctx.for_request(20), user, message)
    assert "comes to 500 of" in reply.response
    assert reads.count(PEOPLE.name) == 1


def test_reps_alone_ask_for_the_exercise_and_the_last_set_can_be_corrected(user):
    assert "Which exercise" in say(user, "I did 3 sets of 12 reps")["response"]
    say(user, "push-ups")
    say(user, "the last set was only 8 reps")
    (entry,) = entries(user)
    assert [one["reps"] for one in entry["exercises"][0]["sets"]] == [12, 12, 8]


def test_another_amount_is_of_the_food_just_asked_about(user):
    say(user, "protein in 150 g of cod")
    assert say(user, "and in 200 g?")["response"].startswith("Cod fillet, raw (200 g)")


def test_a_missed_day_moves_a_workout_only_if_it_has_one(api):
    sign_up(api, workoutDays=["thursday"])
    before = everything(api)
    assert say(api, "can't make it Friday, can we do Saturday")["changeId"] is None
    assert everything(api) == before
    say(api, "can't make it Thursday, can we do Saturday")
    assert [workout["date"] for workout in everything(api)["training"]] == ["2055-01-02"]
