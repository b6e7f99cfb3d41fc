"""Changes to a week that exists."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from platewise.data import packaged_catalogue
from platewise.domain.meals.assembly import Choice
from platewise.domain.meals.notes import on_calories, on_protein
from platewise.domain.meals.planner.request import Lean
from platewise.domain.meals.planner.search import plan_week
from platewise.domain.meals.verifier import violations
from tests.benchmarks.planner_profiles import adult, plan_of, request_for

CATALOGUE = packaged_catalogue()
NEW = request_for(adult(), CATALOGUE, seed=3)


@pytest.fixture(scope="module")
def week():
    return {choice.place: choice for choice in plan_week(NEW)}


def edited(week, base=NEW, **fields):
    request = replace(base, current=list(week.values()), **fields)
    choices = plan_week(request)
    plan = plan_of(request, choices)
    assert violations(plan, request.profile, CATALOGUE) == []
    return {choice.place: choice for choice in choices}, plan


def day_of(day):
    return {(day, slot) for slot in NEW.candidates}


def swapped(week, place, **fields):
    others = [dish for dish in NEW.candidates[place[1]] if dish.id != week[place].dish.id]
    return edited(week, free={place}, resizable=day_of(place[0]), offered={place: others}, **fields)


def a_leftover(week):
    return next(c for c in week.values() if c.cooked_at and c.cooked_at[1] == "dinner")


def test_with_nothing_free_nothing_changes(week):
    assert edited(week, free=set())[0] == week


def test_a_swap_stays_on_target_and_inside_its_day(week):
    place = a_leftover(week).place
    after, plan = swapped(week, place)

    assert {p for p in week if after[p].dish.id != week[p].dish.id} == {place}
    assert {p for p in week if after[p] != week[p]} <= day_of(place[0])
    assert on_calories(plan.days[place[0]].totals, NEW.targets.kcal)
    assert on_protein(plan.days[place[0]].totals, NEW.targets.protein)


def test_a_leftover_is_cooked_afresh_when_its_source_is_swapped(week):
    leftover = a_leftover(week)
    after, _ = swapped(week, leftover.cooked_at)

    assert after[leftover.place] == replace(leftover, cooked_at=None)


def test_a_locked_meal_survives_a_new_week(week):
    locked = replace(week[0, "dinner"], locked=True, portion=0.75)
    after, _ = edited({**week, locked.place: locked}, seed=9)

    assert after[locked.place] == locked
    assert sum(after[place].dish.id != week[place].dish.id for place in week) > 14


def test_a_dish_that_is_no_candidate_stays_outside_the_scope(week):
    own = week[0, "dinner"]
    variant = replace(own, dish=replace(own.dish, variant="mine"))
    after, _ = swapped({**week, own.place: variant}, (0, "breakfast"))

    assert after[own.place].dish is variant.dish


def test_a_skipped_snack_moves_no_portion(week):
    after, _ = edited(week, free=set(), gaps={(6, "snack")}, resizable=day_of(6))

    assert after == {place: choice for place, choice in week.items() if place != (6, "snack")}


def test_skipped_meals_raise_the_others_just_to_the_floor(week):
    gaps = {(6, "breakfast"), (6, "dinner")}
    _, plan = edited(week, free=set(), gaps=gaps, resizable=day_of(6))

    assert 1_200 <= plan.days[6].totals.kcal < 1_400


@pytest.mark.parametrize(
    ("lean", "figure"),
    [
        (Lean(cost=1), lambda meal: meal.totals.cost),
        (Lean(protein=1), lambda meal: -meal.totals.protein),
        (Lean(carbs=1), lambda meal: meal.totals.carbs),
        (Lean(minutes=1), lambda meal: 0 if meal.leftover_of else meal.minutes),
    ],
    ids=["cheaper", "more protein", "fewer carbs", "quicker"],
)
def test_a_lean_moves_its_figure_and_not_the_calories(week, lean, figure):
    weekend = day_of(5) | day_of(6)
    plain, leaning = (edited(week, free=weekend, lean=one)[1] for one in (Lean(), lean))

    assert sum(figure(m) for _, m in leaning.meals()) < sum(figure(m) for _, m in plain.meals())
    assert all(on_calories(day.totals, NEW.targets.kcal) for day in leaning.days)


def test_a_bonus_brings_its_dish_in(week):
    after, _ = swapped(week, (5, "dinner"), lean=Lean(bonus={"lomo_saltado": 5}))

    assert after[5, "dinner"].dish.id == "lomo_saltado"


@pytest.mark.parametrize(("asked", "given"), [(2_500, 2_500), (1_600, 1_600), (500, 1_200)])
def test_a_day_may_have_its_own_calories_down_to_the_floor(week, asked, given):
    _, plan = edited(week, free=day_of(2), day_kcal={2: asked})

    assert on_calories(plan.days[2].totals, given)


def test_a_good_week_is_kept_whole(week):
    after, _ = edited(week, keep=True, seed=8)

    assert all(after[place].dish.id == week[place].dish.id for place in week)


def test_picks_that_break_the_rules_are_repaired_and_the_rest_survive():
    base = request_for(adult(diet_type="kosher", allergens=["peanut"]), CATALOGUE)
    rng = random.Random(1)
    picks = {
        (day, slot): Choice(day, slot, rng.choice(dishes), 1.0)
        for day in range(7)
        for slot, dishes in base.candidates.items()
    }
    for day in range(4):
        picks[day, "dinner"] = Choice(day, "dinner", CATALOGUE.dishes["red_lentil_dal"], 1.0)
    picks[5, "snack"] = Choice(5, "snack", CATALOGUE.dishes["peanut_raisin_mix"], 1.0)
    after, plan = edited(picks, base, keep=True)

    assert max(Counter(choice.dish.id for choice in after.values()).values()) <= 2
    assert all(on_calories(day.totals, base.targets.kcal) for day in plan.days)
    assert all(on_protein(day.totals, base.targets.protein) for day in plan.days)
    assert sum(after[place].dish.id == picks[place].dish.id for place in picks) >= 18
