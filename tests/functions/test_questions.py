"""Runs that stop to ask the person."""

import copy
import datetime as dt
import io

import pytest

from platewise.services.runs.generation import PlanRequest, generation_run
from platewise.services.runs.lifecycle import EXPIRED, await_run, start_run, stored_run
from platewise.services.runs.sweeper import sweep
from platewise.services.runs.workflow import coach, steps
from platewise_functions.wiring import context
from platewise_infra.cli.api import Api
from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.questions import seen_through
from platewise_infra.local.description import packaged
from platewise_infra.local.stack import LocalStack
from tests.support.actions import DINNER, act, allergens_in, answer, by_id, dinner_with, read
from tests.support.people import MONDAY, make_plan, meals, ok, sign_up

PLANS = "/api/v1/plans"
NONSENSE = "blorp the snargle"


def ask_for_week(api, **profile):
    sign_up(api, **profile)
    return ok(api.post(PLANS, json={"weekStartDate": MONDAY}), 202)


@pytest.fixture
def puzzled(api):
    sign_up(api, allergens=["peanut"])
    plan = make_plan(api)
    return plan, ok(act(api, plan, "swap_meal", DINNER, NONSENSE), 202)


def test_text_that_is_not_understood_is_asked_about_and_the_answer_recorded(api, puzzled):
    plan, asked = puzzled
    assert (asked["plan"], asked["run"]["question"]["kind"]) == (None, "tool_failure")
    done = ok(answer(api, asked, text="more protein"))
    old, new = (by_id(week)[DINNER]["totals"]["protein"] for week in (plan, done["plan"]))
    assert new > old
    assert [given["text"] for given in done["run"]["answers"]] == ["more protein"]
    assert ok(answer(api, asked, optionId="cancel"), 409)["code"] == "no_question"


@pytest.mark.parametrize("body", [{"optionId": "retry"}, {"text": "Try again"}])
def test_words_that_would_be_read_the_same_offer_no_retry_but_accept_one(api, puzzled, body):
    question = puzzled[1]["run"]["question"]
    assert [option["id"] for option in question["options"]] == ["swap_anyway", "cancel"]
    again = ok(answer(api, puzzled[1], **body), 202)["run"]
    assert again["question"]["text"] == question["text"]
    assert [given["optionId"] for given in again["answers"]] == ["retry"]


def test_what_the_person_supplies_is_verified_and_a_refusal_leaves_the_question_open(api, puzzled):
    plan, asked = puzzled
    for body, code in (
        ({"result": {"recipeId": dinner_with("peanut")}}, "allergen_violation"),
        ({"result": {"preferCheeper": True}}, "unknown_field"),
        ({"result": {"targetIds": {"weeklyPlanId": "other"}}}, "invalid_field"),
        ({"optionId": "accept"}, "unknown_option"),
    ):
        assert ok(answer(api, asked, **body), 422)["code"] == code
    done = ok(answer(api, asked, result={"params": {"preferCheaper": True}}))
    assert by_id(done["plan"])[DINNER]["totals"]["cost"] < by_id(plan)[DINNER]["totals"]["cost"]


def test_an_emergency_in_an_answer_ends_the_run_with_a_referral(api, puzzled):
    plan, asked = puzzled
    run = ok(answer(api, asked, text="cheaper. my throat is swelling and I can't breathe"))["run"]
    assert (run["status"], run["referral"]["tier"]) == ("cancelled", "emergency")
    assert read(api, plan) == plan


def test_asking_again_is_bounded(api, puzzled):
    _, asked = puzzled
    assert [answer(api, asked, text=NONSENSE).status_code for _ in range(3)] == [202, 202, 422]


def test_a_budget_out_of_reach_suggests_the_week_that_is_stored_on_a_yes(api):
    asked = ask_for_week(api, weeklyBudget=10)
    question = asked["run"]["question"]
    assert (question["kind"], ok(api.get(PLANS))["items"]) == ("plan_failure", [])
    plan = ok(answer(api, asked, optionId=question["options"][0]["id"]), 201)["plan"]
    assert plan["days"] == question["suggestedPlan"]["days"]
    cost = ok(api.get(f"{PLANS}/{plan['id']}/shopping-list"))["checkoutCost"]
    assert question["options"][0]["label"] == f"Spend ${cost:.2f} this week"
    assert ok(api.get("/api/v1/profile"))["weeklyBudget"] == 10


def test_a_suggestion_can_be_changed_in_words(api):
    asked = ask_for_week(api, weeklyBudget=10)
    suggested = by_id(asked["run"]["question"]["suggestedPlan"])
    plan = ok(answer(api, asked, text="swap Tuesday's dinner"), 201)["plan"]
    assert [m["id"] for m in meals(plan) if m["recipeId"] != suggested[m["id"]]["recipeId"]] == [
        DINNER
    ]


def test_an_allergy_added_while_a_question_waits_is_never_shown_or_stored(api):
    asked = ask_for_week(api, weeklyBudget=10)
    allergen = min(allergens_in(asked["run"]["question"]["suggestedPlan"]))
    ok(api.patch("/api/v1/profile", json={"allergens": [allergen], "weeklyBudget": None}))
    shown = ok(api.get(f"/api/v1/runs/{asked['run']['id']}"))["question"]["suggestedPlan"]
    stored = ok(answer(api, asked, optionId="accept"), 201)["plan"]
    assert allergen not in allergens_in(shown) | allergens_in(stored)


def test_preferences_that_empty_a_slot_are_eased_least_and_allergens_never(api):
    avoided = ["vegetable", "fruit", "grain", "legume", "dairy", "meat", "fish", "shellfish"]
    asked = ask_for_week(api, avoidIngredients=avoided, allergens=["egg"])
    question = asked["run"]["question"]
    assert "recipe fits avoiding" in question["text"]
    assert question["options"][0]["label"].startswith("Allow ")
    assert "egg" not in allergens_in(question["suggestedPlan"])
    assert ok(answer(api, asked, text="no"))["run"]["status"] == "cancelled"
    assert ok(api.get(PLANS))["items"] == []


def test_days_far_off_target_suggest_more_meals_and_the_second_option_keeps_the_slots(api):
    asked = ask_for_week(api, mealSlots=["lunch", "snack"], calorieTarget=3800)
    assert len(asked["run"]["question"]["suggestedPlan"]["mealSlots"]) > 2
    assert ok(answer(api, asked, text="2"), 201)["plan"]["mealSlots"] == ["lunch", "snack"]


@pytest.mark.parametrize(
    ("keep", "status", "plans"), [(False, "cancelled", []), (True, "succeeded", ["draft"])]
)
def test_an_unanswered_question_expires_after_48_hours(api, ctx, keep, status, plans):
    sign_up(api, weeklyBudget=10)
    scheduled_at = ctx.clock.now() if keep else None
    run = generation_run(ctx, api.user_id, PlanRequest(), scheduled_at=scheduled_at)
    start_run(ctx, api.user_id, run)
    run_id = run.id
    await_run(ctx, api.user_id, run_id)
    for hours, expected in ((47, "waiting"), (48, status)):
        sweep(ctx, ctx.clock.now() + dt.timedelta(hours=hours))
        assert ok(api.get(f"/api/v1/runs/{run_id}"))["status"] == expected
    assert [plan["status"] for plan in ok(api.get(PLANS))["items"]] == plans


def test_the_workflows_own_timeout_ends_an_unanswered_run(monkeypatch):
    description = copy.deepcopy(packaged())
    description["stateMachine"]["States"]["AskUser"]["TimeoutSeconds"] = 1
    monkeypatch.setattr(steps, "QUESTION_LIFETIME", dt.timedelta(seconds=0.9))
    with LocalStack(description=description) as stack:
        api, ctx = stack.client("sam"), context(stack.settings())
        sign_up(api, weeklyBudget=10)
        run_id = ok(api.post(PLANS, headers={"prefer": "respond-async"}), 202)["run"]["id"]
        while not (run := stored_run(ctx, api.user_id, run_id).value).finished:
            assert ctx.deadline.remaining
            ctx.clock.sleep(0.2)
        assert (run.status, run.message) == ("cancelled", EXPIRED)


def test_a_failed_step_asks_and_its_question_survives_a_restart(tmp_path, monkeypatch):
    def broken(*_):
        raise RuntimeError

    with LocalStack(tmp_path, {"MAX_RETRIES": "1"}) as stack, monkeypatch.context() as patch:
        api = stack.client("sam")
        sign_up(api)
        plan = make_plan(api)
        patch.setattr(coach, "coach_week", broken)
        asked = ok(act(api, plan, "swap_meal", DINNER), 202)
        assert "could not choose the meals" in asked["run"]["question"]["text"]
        other = ok(act(api, plan, "swap_week"), 202)
        assert [answer(api, other, optionId="retry").status_code for _ in range(3)] == [
            202,
            202,
            503,
        ]
    with LocalStack(tmp_path) as stack:
        recipe = dinner_with("mustard")
        done = ok(answer(stack.client("sam"), asked, result={"recipeId": recipe}))
        assert by_id(done["plan"])[DINNER]["recipeId"] == recipe


def test_the_command_line_asks_at_a_terminal_and_fails_without_one(api, monkeypatch, capsys):
    run = ask_for_week(api, weeklyBudget=10)["run"]
    typed = io.StringIO("9\n1\n")
    monkeypatch.setattr("sys.stdin", typed)
    with pytest.raises(CommandError, match=r"over your budget(.|\n)*1\. Spend"):
        seen_through(Api(api), run)
    typed.isatty = lambda: True
    assert seen_through(Api(api), run)["status"] == "succeeded"
    assert "The options go from 1 to" in capsys.readouterr().err
