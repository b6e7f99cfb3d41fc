"""A new week."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from platewise.data import packaged_catalogue
from platewise.domain.food.diets import DIETS
from platewise.domain.food.foods import ALLERGENS
from platewise.domain.meals.candidates import NoCandidatesError
from platewise.domain.meals.notes import in_ranges, notes_for, on_calories, on_protein
from platewise.domain.meals.planner.objective import Objective
from platewise.domain.meals.planner.search import best_week, plan_week
from platewise.domain.meals.shopping import shopping_list
from platewise.domain.meals.verifier import violations
from platewise.domain.people.schedule import SLOTS
from platewise.domain.people.targets import ranges
from tests.benchmarks.planner_figures import measure
from tests.benchmarks.planner_milp import WeekModel
from tests.benchmarks.planner_profiles import adult, plan_of, request_for

CATALOGUE = packaged_catalogue()


def planned(profile, seed=0, **more):
    request = request_for(profile, CATALOGUE, seed, **more)
    return plan_of(request, plan_week(request))


def uses(plan, *slots):
    return Counter(m.recipe_id for _, m in plan.meals() if not slots or m.meal_slot in slots)


def on_target(plan):
    kcal, protein = plan.targets.kcal, plan.targets.protein
    return all(on_calories(d.totals, kcal) and on_protein(d.totals, protein) for d in plan.days)


@pytest.mark.parametrize("diet", DIETS)
def test_every_diet_gets_a_week_on_target_that_a_person_can_live_with(diet):
    profile = adult(diet_type=diet)
    plan = planned(profile)
    week = measure(plan, profile, CATALOGUE)

    assert violations(plan, profile, CATALOGUE) == []
    assert on_target(plan)
    assert all(in_ranges(day.totals, ranges(profile, plan.targets)) for day in plan.days)
    assert max(uses(plan).values()) <= 2
    assert week.cooks <= 8
    assert week.lines <= 40
    assert all(len({meal.recipe_id for meal in day.meals}) == 4 for day in plan.days)
    dinners = [meal.recipe_id for _, meal in plan.meals() if meal.meal_slot == "dinner"]
    assert all(today != tomorrow for today, tomorrow in pairwise(dinners))
    assert all(
        m.portion_multiplier % plan.dish(m).recipe.portion_step == 0 for _, m in plan.meals()
    )


@settings(max_examples=30)
@given(
    diet_type=st.sampled_from(DIETS),
    allergens=st.lists(st.sampled_from(ALLERGENS), max_size=3, unique=True),
    meal_slots=st.lists(st.sampled_from(SLOTS), max_size=4, unique=True),
    health=st.lists(st.sampled_from(["pregnant", "warfarin", "lactose_intolerance"]), max_size=1),
    calorie_target=st.integers(1_200, 3_600),
    max_repeats=st.integers(1, 7),
    cooking_style=st.sampled_from(["leftovers", "varied", "batch"]),
    seed=st.integers(-(2**70), 2**70),
)
def test_no_profile_gets_a_week_that_breaks_a_hard_rule(seed, meal_slots, **fields):
    profile = adult(meal_slots=list({*meal_slots, "lunch", "dinner"}), **fields)
    try:
        plan = planned(profile, seed)
    except NoCandidatesError:
        assume(False)

    assert violations(plan, profile, CATALOGUE) == []
    assert measure(plan, profile, CATALOGUE).unnoted == 0


def test_a_seed_always_gives_the_same_week_and_another_gives_another():
    first, again, other = (planned(adult(), seed) for seed in (1, 1, 2))

    assert first == again
    assert len(uses(first).keys() & uses(other).keys()) < len(uses(first)) / 2


def test_a_target_at_the_floor_is_never_undershot():
    plan = planned(adult(calorie_target=1_200))

    assert all(1_200 <= day.totals.kcal <= 1_236 for day in plan.days)


def test_the_floor_comes_before_the_repeat_limit():
    profile = adult(meal_slots=["dinner"], calorie_target=1_200, max_repeats=1)
    request = request_for(profile, CATALOGUE)
    mains = sorted(request.candidates["dinner"], key=lambda dish: dish.nutrients.kcal)
    request = replace(request, candidates={"dinner": [*mains[:10], mains[-1]]})

    assert violations(plan_of(request, plan_week(request)), profile, CATALOGUE) == []


def test_a_small_pool_shares_its_repeats_out():
    request = request_for(adult(), CATALOGUE)
    two = request.candidates["breakfast"][:2]
    request = replace(request, candidates={**request.candidates, "breakfast": two})
    plan = plan_of(request, plan_week(request))

    assert max(uses(plan, "breakfast").values()) <= 5
    assert max(uses(plan, "lunch", "dinner", "snack").values()) <= 2


def test_one_use_of_each_recipe_means_just_that():
    plan = planned(adult(max_repeats=1, meal_slots=SLOTS))

    assert set(uses(plan).values()) == {1}
    assert on_target(plan)


def test_varied_cooking_has_no_leftovers():
    assert not any(meal.leftover_of for _, meal in planned(adult(cooking_style="varied")).meals())


def test_batch_cooking_needs_at_most_five_cooks():
    profile = adult(cooking_style="batch", max_repeats=4)

    assert measure(planned(profile), profile, CATALOGUE).cooks <= 5


def test_weeknight_dinners_keep_to_the_limit():
    plan = planned(adult(weeknight_minutes=20))
    cooked = [m for d, m in plan.meals() if d.day_index < 5 and not m.leftover_of]

    assert max(meal.minutes for meal in cooked if meal.meal_slot == "dinner") <= 20


def test_sixty_dollars_feeds_one_adult():
    plan = planned(adult(weekly_budget=60))

    assert shopping_list(plan).checkout_cost <= 60
    assert on_target(plan)


def test_a_budget_out_of_reach_does_not_cost_the_targets():
    plan = planned(adult(weekly_budget=10))

    assert on_target(plan)
    assert "over_budget" in {n.code for n in notes_for(plan, adult(weekly_budget=10), CATALOGUE)}


def test_the_pantry_is_used_first():
    pantry = {"ground_lamb": 450, "shrimp": 450, "mushrooms": 450}

    assert pantry.keys() <= planned(adult(), pantry=pantry).foods.keys()


def test_a_household_scales_the_servings_and_not_the_targets():
    plan = planned(adult(extra_servings={"dinner": 2.5}))
    extras = {(m.meal_slot, m.servings - m.portion_multiplier) for _, m in plan.meals()}

    assert extras == {("breakfast", 0), ("lunch", 0), ("snack", 0), ("dinner", 2.5)}
    assert on_target(plan)


def test_a_favourite_comes_back():
    profile = adult(favourites=["lomo_saltado"])

    assert all("lomo_saltado" in uses(planned(profile, seed)) for seed in range(3))


def test_last_weeks_dinners_are_left_out():
    last = frozenset(uses(planned(adult()), "dinner"))

    assert not last & uses(planned(adult(), last_dinners=last), "dinner").keys()


def test_a_kidney_protein_target_is_a_ceiling_too():
    profile = adult(health=["kidney_disease"], protein_target=50)
    plan = planned(profile)

    assert max(day.totals.protein for day in plan.days) <= ranges(profile, plan.targets).max_protein
    assert on_target(plan)


def test_vitamin_k_is_steady_on_warfarin():
    profile = adult(health=["warfarin"])

    assert "vitamin_k_steady" in {n.code for n in notes_for(planned(profile), profile, CATALOGUE)}


def test_the_benchmarks_rival_has_the_planners_objective():
    profile = adult(diet_type="kosher", weekly_budget=40, extra_servings={"dinner": 1})
    request = request_for(profile, CATALOGUE)
    few = {slot: dishes[::12] for slot, dishes in request.candidates.items()}
    objective = Objective(replace(request, candidates=few))
    week = best_week(objective)

    assert WeekModel(objective).cost_of(week) == pytest.approx(objective.cost(week), rel=1e-3)


def test_a_request_and_the_notes_load_without_numpy():
    code = (
        "import sys, platewise.domain.meals.planner.request, platewise.domain.meals.notes;"
        "print('numpy' in sys.modules)"
    )

    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
