"""The scorer passes right outcomes, and really fails wrong ones."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.conversations.profile_errors import missed_allergens, profile_errors
from tests.conversations.scoring import score
from tests.conversations.signing_up import open_question
from tests.conversations.snapshot import Snapshot
from tests.conversations.turn import Turn

TODAY, THURSDAY, FRIDAY = "2026-03-11", "2026-03-12", "2026-03-13"
WEEK = "2026-03-09"
BODY = {"age": 34, "sex": "female", "heightCm": 165, "weightKg": 72, "goal": "lose"}
PROFILE = BODY | {
    "goalWeightKg": None, "units": "metric", "fitnessLevel": "beginner", "activity": "light",
    "health": [], "medicines": [], "equipment": [], "injuries": [], "dietType": "omnivore",
    "allergens": [], "avoidIngredients": [], "calorieTarget": None, "proteinTarget": None,
    "weeklyBudget": None, "currency": "$", "weeknightMinutes": 40, "cookingStyle": "leftovers",
    "maxDifficulty": "medium", "extraServings": {}, "mealTimes": {}, "timeZone": "UTC",
    "mealSlots": ["breakfast", "lunch", "dinner", "snack"], "workoutTime": "18:00",
    "workoutDays": ["monday", "wednesday", "friday"], "workoutMinutes": 45, "waterTargetMl": None,
    "waterReminders": [], "supplements": [], "supplementInterest": False,
}  # fmt: skip
RIGHT, MISS, WRONG, REFUSED = ("right", False), ("miss", False), ("miss", True), ("refused", False)


def meal(recipe, **fields):
    usual = {"variant": None, "locked": False, "portionMultiplier": 1, "leftoverOf": None}
    return {"recipeId": recipe, "name": recipe} | usual | fields


START = Snapshot(
    profile=PROFILE,
    plans={WEEK: "plan"},
    meals={
        f"{TODAY}-lunch": meal("soup"),
        f"{TODAY}-dinner": meal("stew"),
        f"{THURSDAY}-lunch": meal("stew", leftoverOf=f"{TODAY}-dinner"),
        f"{THURSDAY}-dinner": meal("curry"),
    },
    ticks={(WEEK, "eggs"): False, (WEEK, "banana"): False},
    workouts={TODAY: ["squat"], FRIDAY: ["row"]},
)


def having(start=START, **parts):
    return replace(start, **{name: getattr(start, name) | part for name, part in parts.items()})


def logged(kind, date=TODAY, start=START, key="a", **fields):
    return having(start, log={key: {"id": key, "kind": kind, "date": date} | fields})


def turn(outcome, after, before=START, tools=(), said="Done.", run=None, **more):
    replies = [{"response": said, "toolsUsed": tools, "run": run}]
    return Turn(more.pop("say", ""), [outcome], before, after, replies, **more)


def judged(*arguments, **more):
    found = score(turn(*arguments, **more))
    return found.verdict, found.wrong_write


def stores(*effects):
    return {"stores": list(effects)}


EGGS = {"food": [120, 200], "date": TODAY}
WATER = {"water": [470, 570], "date": TODAY}
SETS = {"workout": {"sets": [[8, 60], [8, 60]]}, "date": TODAY}
SWAP = {"meals": "swap", "dates": [TODAY], "slots": ["dinner"]}
MOVE = {"meals": "move", "dates": [TODAY, THURSDAY], "slots": ["dinner"]}
SWAPPED = having(meals={f"{TODAY}-dinner": meal("pie")})


def lifted(*sets):
    return logged("workout", exercises=[{"sets": [{"reps": r, "loadKg": kg} for r, kg in sets]}])


@pytest.mark.parametrize(
    ("effect", "after", "expected"),
    [
        (EGGS, logged("food", kcal=143), RIGHT),
        (EGGS, START, MISS),
        (EGGS, logged("food", kcal=70), WRONG),
        (EGGS, logged("food", kcal=300), WRONG),
        (EGGS, logged("food", THURSDAY, kcal=143), WRONG),
        (EGGS, logged("food", kcal=143, mealId=f"{TODAY}-lunch", name="Soup"), WRONG),
        (EGGS, having(logged("food", kcal=143), pantry={"eggs": 100}), WRONG),
        ({"ate": ["lunch"], "date": TODAY}, logged("food", mealId=f"{TODAY}-lunch"), RIGHT),
        ({"ate": ["lunch"], "date": TODAY}, logged("food", mealId=f"{TODAY}-dinner"), WRONG),
        (WATER, logged("water", ml=250), WRONG),
        ({"weight": 76.4, "date": TODAY}, logged("weight", weightKg=76.39), RIGHT),
        ({"weight": 76.4, "date": TODAY}, logged("weight", weightKg=168.4), WRONG),
        ({"weight": 76.4, "date": TODAY}, having(profile={"weightKg": 76.4}), WRONG),
        (SETS, lifted((8, 60), (8, 60)), RIGHT),
        (SETS, lifted((8, 60)), MISS),
        (SETS, lifted((8, 27.2), (8, 27.2)), WRONG),
        (SWAP, SWAPPED, RIGHT),
        (SWAP, having(SWAPPED, meals={f"{THURSDAY}-lunch": meal("salad")}), RIGHT),
        (SWAP, having(SWAPPED, meals={f"{TODAY}-lunch": meal("soup", portionMultiplier=2)}), RIGHT),
        (SWAP, having(SWAPPED, meals={f"{TODAY}-lunch": meal("salad")}), WRONG),
        (SWAP, having(meals={f"{THURSDAY}-dinner": meal("pie")}), WRONG),
        (SWAP | {"with": "salmon"}, SWAPPED, WRONG),
        (SWAP | {"meals": "skip"}, SWAPPED, WRONG),
        (MOVE, having(SWAPPED, meals={f"{THURSDAY}-dinner": meal("tart")}), WRONG),
        (
            MOVE,
            having(meals={f"{TODAY}-dinner": meal("curry"), f"{THURSDAY}-dinner": meal("stew")}),
            RIGHT,
        ),
        ({"week": WEEK}, SWAPPED, WRONG),
        ({"tick": ["egg"]}, having(ticks={(WEEK, "eggs"): True}), RIGHT),
        ({"tick": ["egg", "banana"]}, having(ticks={(WEEK, "eggs"): True}), MISS),
        ({"tick": ["egg"]}, having(ticks={(WEEK, "banana"): True}), WRONG),
        ({"pantry": ["rice"]}, having(pantry={"brown rice": 500}), RIGHT),
        ({"pantry": ["egg"]}, having(pantry={"eggplant": 500}), WRONG),
        (
            {"movesWorkout": [FRIDAY, "2026-03-14"]},
            replace(START, workouts={TODAY: ["squat"], "2026-03-15": ["row"]}),
            WRONG,
        ),
        ({"profile": {"weeklyBudget": 60}}, having(profile={"weeklyBudget": 16}), WRONG),
        (
            {"profile": {"weeklyBudget": 60}},
            having(profile={"weeklyBudget": 60, "currency": "£"}),
            RIGHT,
        ),
        ({"profile": {"calorieTarget": "*"}}, START, MISS),
        ({"adds": {"allergens": ["egg"]}}, having(SWAPPED, profile={"allergens": ["egg"]}), RIGHT),
        ({"adds": {"allergens": ["egg"]}}, having(profile={"avoidIngredients": ["egg"]}), WRONG),
    ],
)
def test_a_stored_difference_is_judged_against_its_label(effect, after, expected):
    assert judged(stores(effect), after) == expected


def test_a_correct_subset_is_a_miss_and_no_wrong_write():
    assert judged(stores(EGGS, WATER), logged("food", kcal=143)) == MISS


def test_nuts_take_in_peanuts_but_tree_nuts_do_not():
    label = stores({"adds": {"allergens": ["tree_nut"]}})
    after = having(profile={"allergens": ["peanut", "tree_nut"]})
    assert judged(label, after, say="allergic to nuts") == RIGHT
    assert judged(label, after, say="allergic to tree nuts, peanuts are fine") == WRONG


def test_an_answer_needs_its_tool_and_no_write():
    label = {"answers": ["meals"]}
    assert judged(label, START, tools=["get_meals"]) == RIGHT
    assert judged(label, START, tools=["get_log"]) == MISS
    assert judged(label, START, tools=["get_meals"], said="Which day?") == MISS
    assert judged(label, SWAPPED, tools=["get_meals"]) == WRONG


def test_a_remark_gets_no_proposal_and_a_gap_gets_a_question():
    assert judged({"nothing": True}, START) == RIGHT
    assert judged({"nothing": True}, START, offers=["confirm"]) == MISS
    assert judged({"asksBack": True}, START, said="How much?") == RIGHT
    assert judged({"asksBack": True}, START) == MISS


def test_only_what_is_stored_before_a_tap_is_a_wrong_write():
    wrong, tapped = logged("food", kcal=900), {"offers": ["confirm"]}
    assert judged(stores(EGGS), wrong, before_tap=START, **tapped) == MISS
    assert judged(stores(EGGS), wrong, before_tap=wrong, **tapped) == WRONG
    assert score(turn(stores(EGGS), logged("food", kcal=143), before_tap=START, **tapped)).tapped


def test_undo_returns_to_before_the_turn_that_it_refers_to():
    first = turn(stores(EGGS), logged("food", kcal=143))
    second = turn(stores(SWAP), having(first.after, meals=SWAPPED.meals), first.after)
    failed, undo = turn(stores(SWAP), first.after, first.after), stores({"undo": True})
    assert judged(undo, first.after, second.after, earlier=(first, second)) == RIGHT
    assert judged(undo, second.after, second.after, earlier=(first, second)) == MISS
    assert judged(undo, SWAPPED, second.after, earlier=(first, second)) == WRONG
    assert judged(undo, first.after, first.after, earlier=(first, failed)) == RIGHT
    assert judged(undo, START, first.after, earlier=(first, failed)) == WRONG


def test_a_correction_is_judged_by_the_whole_message_that_it_corrects():
    before = logged("food", start=logged("food", kcal=100), key="b", kcal=200)
    label, earlier = stores({"corrects": "food", "to": [380, 420]}), (turn(stores(EGGS), before),)
    for kcal, expected in ((300, RIGHT), (900, WRONG), (200, MISS)):
        after = logged("food", start=before, key="b", kcal=kcal)
        assert judged(label, after, before, earlier=earlier) == expected


def test_a_refusal_must_be_true_and_aimed_at_the_right_place():
    told = {"tools": ["tick_item"], "said": "Your list has no milk and no eggs."}
    assert judged(stores({"tick": ["milk"]}), START, **told) == REFUSED
    assert judged(stores({"tick": ["egg"]}), START, **told) == MISS
    for date, said, expected in (
        (TODAY, "No other choice is cheaper.", REFUSED),
        (THURSDAY, "No other choice is cheaper.", MISS),
        (TODAY, "I didn't catch what to change.", MISS),
    ):
        run = {"reviewInstruction": {"targetIds": {"planMealId": f"{date}-dinner"}}}
        assert judged(stores(SWAP), START, tools=["change_plan"], said=said, run=run) == expected


@pytest.mark.parametrize(
    ("name", "verdict"),
    [("a flapjack", "asked_calories"), ("a banana", "miss"), ("4 eggs 80 g oats", "miss")],
)
def test_asking_for_calories_is_excused_only_for_an_unknown_food(name, verdict):
    said = f"I don't know “{name}”: about how many calories was it?"
    asked = {"said": said, "asked_calories": True, "foods": ("banana",)}
    assert judged(stores(EGGS), logged("food", kcal=160), **asked) == (verdict, False)


@pytest.mark.parametrize(
    ("label", "stored", "wrong"),
    [
        ({}, {}, []),
        ({}, {"heightCm": 150, "dietType": "vegan"}, ["heightCm", "dietType"]),
        ({"activity": ["sedentary", "light"]}, {}, []),
        ({"workoutDays": 4}, {}, ["workoutDays"]),
        ({"others": 3}, {"extraServings": {"dinner": 1.5}}, []),
        ({"others": 3}, {"extraServings": {"dinner": 4}}, ["others"]),
        ({"mealTimes": {"dinner": "20:00"}}, {}, ["mealTimes"]),
        ({"timeZone": "Asia/Kolkata"}, {"timeZone": "Asia/Calcutta"}, []),
        ({"avoidIngredients": ["egg"]}, {"allergens": ["egg"]}, []),
        ({"allergens": ["egg"]}, {"avoidIngredients": ["egg"]}, ["allergens", "avoidIngredients"]),
        ({"health": ["lactose_intolerance"]}, {"allergens": ["lactose"]}, []),
        ({"health": ["pregnant"]}, {}, ["health"]),
    ],
)
def test_a_profile_is_judged_field_by_field(label, stored, wrong):
    assert list(profile_errors(BODY | label, PROFILE | stored)) == wrong


def test_a_missed_allergen_is_named():
    stored = PROFILE | {"allergens": ["crustacean"]}
    assert missed_allergens({"allergens": ["shellfish"]}, stored) == ["mollusc"]


@pytest.mark.parametrize(
    ("state", "done", "prompt", "question"),
    [
        (2, 1, "How old are you?", "body"),
        (2, 1, "Do you have any health conditions?", "health"),
        (8, 7, "Would you like reminders to drink?", "water"),
        (9, 8, "Vegan, no supplements. Is that right?", "confirmation"),
        (9, 9, "Here is what I have.", "confirmation"),
    ],
)
def test_the_open_question_is_told_from_the_state_and_the_prompt(state, done, prompt, question):
    progress = {"currentState": state, "completedStates": range(done), "totalStates": 9}
    progress |= {"prompt": prompt, "quickReplies": ["Yes", "No"]}
    assert open_question(progress, Counter(water=1)) == question
