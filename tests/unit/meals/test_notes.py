import re
from dataclasses import replace

import pytest

from platewise.data import packaged_catalogue
from platewise.domain.meals.notes import notes_for
from platewise.domain.meals.planner.search import plan_week
from platewise.domain.meals.shopping import shopping_list
from tests.benchmarks.planner_profiles import adult, plan_of, request_for

CATALOGUE = packaged_catalogue()
REQUEST = request_for(adult(), CATALOGUE)


@pytest.fixture(scope="module")
def week():
    return plan_week(REQUEST)


def notes(choices, request=REQUEST, pantry=None, **profile):
    found = notes_for(plan_of(request, choices), adult(**profile), CATALOGUE, pantry)
    return {note.code: note.text for note in found}


def serving(week, recipe_id, places):
    dish = CATALOGUE.dishes[recipe_id]
    return [replace(c, dish=dish, cooked_at=None) if c.place in places else c for c in week]


def halved_on_tuesday(week):
    return [replace(choice, portion=0.5) if choice.day == 1 else choice for choice in week]


def test_a_week_on_target_needs_no_note(week):
    assert notes(week) == {}


def test_a_missed_day_is_named_with_its_figures(week):
    found = notes(halved_on_tuesday(week))

    assert re.search(r"your 2,000 kcal on Tuesday \([\d,]+\)\.$", found["calories_missed"])
    assert re.search(r"your 106 g on Tuesday \(\d+ g\)\.$", found["protein_missed"])


def test_a_person_whose_numbers_are_hidden_sees_none(week):
    found = notes(halved_on_tuesday(week), health=["eating_disorder"])

    assert "Tuesday" in found["calories_missed"]
    assert not re.search(r"\d|kcal|alorie", " ".join(found.values()))


def test_protein_over_a_medical_limit_is_noted(week):
    kidney = {"health": ["kidney_disease"], "protein_target": 50}
    found = notes(week, request_for(adult(**kidney), CATALOGUE), **kidney)

    assert "clinician" in found["protein_over_limit"]


def test_a_day_outside_the_ranges_is_named(week):
    fatty = serving(week, "bacon_eggs_avocado", {(2, "breakfast"), (2, "lunch"), (2, "dinner")})

    assert notes(fatty)["ranges_missed"].endswith("on Wednesday.")


def test_low_fibre_and_high_sodium_are_noted(week):
    ham = serving(week, "ham_swiss_rollups", {choice.place for choice in week})
    found = notes([replace(choice, portion=2.5) for choice in ham])

    assert {"fiber_low", "sodium_high"} <= found.keys()


def test_repeats_over_the_limit_name_the_dish(week):
    repeated = serving(week, "lomo_saltado", {(day, "dinner") for day in range(7)})

    assert (
        f"{CATALOGUE.dishes['lomo_saltado'].name} (7 times)" in notes(repeated)["repeats_exceeded"]
    )


def test_the_budget_is_for_the_checkout_after_the_pantry(week):
    plan = plan_of(REQUEST, week)
    cost = shopping_list(plan).checkout_cost

    assert f"£{cost:.2f}" in notes(week, weekly_budget=20, currency="£")["over_budget"]
    assert "over_budget" not in notes(week, weekly_budget=cost)
    assert "over_budget" not in notes(week, pantry=dict.fromkeys(plan.foods, 9e3), weekly_budget=20)


def test_a_slow_dinner_is_noted_on_a_weeknight_only(week):
    slow = serving(week, "pork_carnitas_slaw", {(3, "dinner"), (5, "dinner")})

    assert re.search(r"40 minutes on Thursday \(\d+\)\.$", notes(slow)["weeknight_exceeded"])


def test_a_skipped_meal_is_noted(week):
    request = replace(REQUEST, gaps={(0, "snack")})
    eaten = [choice for choice in week if choice.place != (0, "snack")]

    assert notes(eaten, request)["meal_skipped"] == "You are skipping Monday's snack."


def test_a_high_target_is_offered_another_snack(week):
    request = request_for(adult(calorie_target=3_200), CATALOGUE)

    assert "Add a second snack" in notes(week, request)["more_slots_suggested"]


def test_warfarin_gets_its_advice_and_a_warning_of_uneven_vitamin_k(week):
    greens = serving(week, "saag_tofu", {(0, "lunch"), (0, "dinner")})
    found = notes(greens, health=["warfarin"])

    assert "vitamin_k_varies" in found
    assert "clinic" in found["advice"]


@pytest.mark.parametrize("diet", ["halal", "kosher"])
def test_certification_is_never_claimed(week, diet):
    assert "cannot certify" in notes(week, diet_type=diet)["certification"]


def test_lupin_is_pointed_out_to_someone_allergic_to_peanut(week):
    lupin = next(dish for dish in CATALOGUE.dishes.values() if "lupin" in dish.allergens)
    meals = serving(week, lupin.id, {(0, "snack")})
    assert lupin.name in notes(meals, allergens=["peanut"])["cross_reaction"]
    assert "cross_reaction" not in notes(meals)


def test_a_currency_that_is_a_word_follows_its_amount(week):
    assert "budget of 10.00 kr." in notes(week, weeklyBudget=10, currency="kr")["over_budget"]
