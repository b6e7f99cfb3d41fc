"""`update_profile` and `get_profile`, by words and by arguments."""

import pytest

from tests.support.chatting import say
from tests.support.people import make_plan, ok, sign_up


def stored(api):
    return ok(api.get("/api/v1/profile"))


def command(api, **arguments):
    return ok(api.post("/api/v1/commands/update_profile", json=arguments))


def agreeing(api, message):
    reply = say(api, message)
    question = reply["run"] and reply["run"]["question"]
    return say(api, "yes") if question and question["kind"] == "confirm" else reply


def changes(before, after):
    derived = ("targets", "reasons", "advice", "queries")
    return {k: v for k, v in after.items() if v != before[k] and k not in derived}


@pytest.mark.parametrize(
    ("message", "changed"),
    [
        ("change my budget from 90 to 60", {"weeklyBudget": 60}),
        ("change my weight from 86 to 82 kg", {"weightKg": 82}),
        ("my budget of 90 is too much, make it 70", {"weeklyBudget": 70}),
        ("switch my diet to vegan for this week", {}),
        ("set my repeats to 3", {"maxRepeats": 3}),
        ("no more workouts on fridays", {"workoutDays": ["monday"]}),
        ("I train Tuesdays and Saturdays at 7am now",
         {"workoutDays": ["tuesday", "saturday"], "workoutTime": "07:00"}),
        ("make lunch 2pm every day", {"mealTimes": {"lunch": "14:00"}}),
        ("I bought a kettlebell", {"equipment": ["kettlebell"]}),
        ("use pounds not kilos", {"units": "us"}),
        ("I'm vegetarian, not vegan", {}),
        ("I'm going vegan for one day", {}),
    ],
)  # fmt: skip
def test_a_message_changes_what_it_names_and_no_more(api, message, changed):
    before = sign_up(
        api, weightKg=86, weeklyBudget=90, dietType="vegetarian", workoutDays=["monday", "friday"]
    )
    agreeing(api, message)
    assert changes(before, stored(api)) == changed


@pytest.mark.parametrize(
    ("message", "changed"),
    [
        ("bump my calories up by 300", {"calorieTarget": 2300}),
        ("drop my protein by 20g", {"proteinTarget": 100}),
        ("cut my budget by 10", {"weeklyBudget": 80}),
        ("make my workouts shorter", {"workoutMinutes": 30}),
        ("make my workouts 10 minutes longer", {"workoutMinutes": 55}),
        ("I have only dumbbells now", {"equipment": ["dumbbells"]}),
        ("our branch only has dumbbells and a bench", {"equipment": ["dumbbells", "bench"]}),
        ("I only just bought a kettlebell", {"equipment": ["barbell", "kettlebell"]}),
        ("im not trying to lose weight, i wanna put some back on", {"goal": "gain"}),
        ("I don't like karela", {"avoidIngredients": ["karela"]}),
        ("I hate curry", {"avoidIngredients": ["curry"]}),
        ("I have completely gone off red meat", {"avoidIngredients": ["red meat"]}),
        ("take off the mushrooms, I've gone right off them", {"avoidIngredients": ["mushroom"]}),
    ],
)
def test_a_change_starts_from_what_is_stored(api, message, changed):
    figures = {"calorieTarget": 2000, "proteinTarget": 120, "weeklyBudget": 90}
    before = sign_up(api, equipment=["barbell"], dietType="halal", **figures)
    agreeing(api, message)
    assert changes(before, stored(api)) == changed


def test_a_worked_out_target_moves_from_its_figure(api):
    before = sign_up(api)["targets"]["kcal"]
    command(api, move={"calorie_target": 200})
    assert stored(api)["calorieTarget"] == before + 200


def test_with_no_budget_to_move_the_amount_is_asked_for(api):
    sign_up(api)
    assert "no " in agreeing(api, "cut my budget by 10")["response"]
    say(api, "60")
    assert stored(api)["weeklyBudget"] == 60


def test_a_food_that_is_loved_is_not_left_out(api):
    sign_up(api)
    say(api, "I adore salmon, keep that in")
    assert stored(api)["avoidIngredients"] == []


@pytest.mark.parametrize("message", ["I'm not vegetarian", "I'm not vegetarian any more"])
def test_denying_one_diet_leaves_another(api, message):
    sign_up(api, dietType="halal")
    agreeing(api, message)
    assert stored(api)["dietType"] == "halal"


def test_arguments_set_a_field_and_a_null_resets_it(api):
    sign_up(api)
    assert "$60" in command(api, weeklyBudget=60)["response"]
    change_id = command(api, weeklyBudget=None)["changeId"]
    assert stored(api)["weeklyBudget"] is None
    ok(api.post("/api/v1/commands/undo", json={"changeId": change_id}))
    assert stored(api)["weeklyBudget"] == 60


def test_a_late_yes_removes_only_what_was_shown(api):
    sign_up(api, allergens=["sesame"])
    asked = command(api, remove={"allergens": ["sesame"]})
    assert asked["run"]["question"]["kind"] == "confirm"
    ok(api.patch("/api/v1/profile", json={"allergens": ["sesame", "egg"]}))
    ok(api.post(f"/api/v1/runs/{asked['run']['id']}/answer", json={"optionId": "yes"}))
    assert stored(api)["allergens"] == ["egg"]


def test_a_jump_is_asked_about_in_the_persons_units(api):
    sign_up(api, units="us", weightKg=80)
    text = command(api, weightKg=60)["run"]["question"]["text"]
    assert "132.3 lb" in text
    assert "kg" not in text


def test_a_missing_value_is_asked_for(api):
    sign_up(api)
    assert "How many grams" in say(api, "up my protein target")["response"]
    agreeing(api, "140")
    assert stored(api)["proteinTarget"] == 140


def test_hidden_numbers_stay_hidden(api):
    sign_up(api, health=["eating_disorder"])
    replies = [command(api, activity="active"), say(api, "what do you know about me")]
    assert not any(word in one["response"] for one in replies for word in ("kcal", "kg"))


def test_a_new_dislike_offers_to_change_the_meals_that_have_it(api):
    sign_up(api)
    make_plan(api)
    assert "Yes" in command(api, add={"avoidIngredients": ["onion"]})["quickReplies"]
    assert say(api, "yes")["toolsUsed"] == ["change_plan"]


def test_a_favourite_is_named(api):
    sign_up(api)
    name = make_plan(api)["days"][6]["meals"][0]["name"]
    assert name in command(api, favourite={"dish": name})["response"]
    command(api, favourite={"dish": name, "wanted": False})
    assert stored(api)["favourites"] == []
