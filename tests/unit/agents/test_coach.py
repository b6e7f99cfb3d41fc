"""The Coach agent: the model's picks survive, and so do the figures."""

import json
from dataclasses import replace

import pytest

from platewise.agents.coach import coach_week
from platewise.agents.prompts import CONTEXT_TOKENS, tokens_needed
from platewise.data import packaged_catalogue
from platewise.domain.people.schedule import SLOTS
from platewise.ports.model import ModelError
from tests.benchmarks.planner_figures import measure
from tests.benchmarks.planner_profiles import adult, plan_of, request_for
from tests.support.scripted_models import Scripted, at_random, offered, soon


def request(**fields):
    return request_for(adult(**fields), packaged_catalogue())


def figures(asked, coached):
    return measure(plan_of(asked, coached.choices), asked.profile, packaged_catalogue())


def dishes(choices):
    return {choice.place: choice.dish.name for choice in choices}


@pytest.fixture(scope="module")
def own():
    return coach_week(request(), None, soon())


@pytest.fixture
def swap(own):
    """Wednesday's dinner, with five other dishes on offer."""
    asked, place = request(), (2, "dinner")
    in_use = {choice.dish for choice in own.choices}
    others = [dish for dish in asked.candidates["dinner"] if dish not in in_use]
    others.sort(key=lambda dish: -dish.nutrients.protein / dish.nutrients.kcal)
    day = {choice.place for choice in own.choices if choice.day == 2}
    return replace(
        asked, current=own.choices, free={place}, resizable=day, offered={place: others[20:25]}
    )


@pytest.mark.parametrize(
    "fields",
    [{}, {"diet_type": "vegan", "allergens": ["peanut"]}, {"diet_type": "kosher"}],
    ids=["omnivore", "vegan", "kosher"],
)
def test_random_picks_mostly_survive_in_a_week_on_target(fields):
    asked = request(**fields)
    coached = coach_week(asked, Scripted(at_random()), soon())
    week = figures(asked, coached)
    assert (coached.planned_by, coached.fallback) == ("scripted-model", None)
    assert coached.kept >= 0.6 * len(coached.picked) > 0
    assert (week.violations, week.on_target, week.over_repeats) == (0, 7, False)


def test_a_different_taste_gives_a_different_week(own):
    week = dishes(coach_week(request(), Scripted(at_random()), soon()).choices)
    assert len(week.items() - dishes(own.choices).items()) >= 7


def test_picks_do_not_break_a_budget_that_can_be_kept():
    asked = request(weekly_budget=70)
    assert figures(asked, coach_week(asked, Scripted(at_random()), soon())).checkout <= 70


def test_six_slots_with_no_repeats_fit_the_context():
    model = Scripted({"picks": []})
    coach_week(request(meal_slots=SLOTS, max_repeats=1, calorie_target=3000), model, soon())
    (asked,) = model.prompts
    lists = offered(json.loads(asked.data))
    assert tokens_needed(asked) <= CONTEXT_TOKENS
    assert len(lists) >= 14
    assert all(len(candidates) >= 2 for candidates in lists)


@pytest.mark.parametrize(
    "answer",
    [
        {"picks": []},
        {"picks": [{"id": number, "portion": 1} for number in (0, -1, 10**30)]},
        ModelError("timeout", "Too slow."),
    ],
    ids=["nothing", "invented", "error"],
)
def test_with_no_usable_pick_the_planners_week_stands(own, answer):
    coached = coach_week(request(), Scripted(answer), soon())
    assert (coached.choices, coached.planned_by) == (own.choices, "builtin")
    assert "built-in engine" in coached.fallback


def test_an_update_offers_and_changes_only_the_free_place(own, swap):
    def pick_everything(data):
        return {"picks": [{"id": number, "portion": 1e9} for number in range(50)]}

    model = Scripted(pick_everything)
    coached = coach_week(swap, model, soon())
    data = json.loads(model.prompts[0].data)
    (candidates,) = offered(data)
    assert data["mode"] == "update"
    assert {name for _, name in candidates} == {dish.name for dish in swap.offered[2, "dinner"]}
    assert dishes(coached.choices) == dishes(own.choices) | {(2, "dinner"): candidates[0][1]}
    assert [c.portion for c in coached.choices if c.day != 2] == [
        c.portion for c in own.choices if c.day != 2
    ]
    assert (coached.refused, figures(swap, coached).violations) == (49, 0)


def test_with_nothing_to_choose_the_model_is_not_asked(swap):
    model = Scripted(at_random())
    only = {place: options[:1] for place, options in swap.offered.items()}
    assert coach_week(replace(swap, offered=only), model, soon()).fallback is None
    assert model.prompts == []


def test_a_locked_meal_is_not_the_models_to_pick(own):
    locked = replace(own.choices[2], locked=True, cooked_at=None)
    coached = coach_week(replace(request(), current=[locked]), Scripted(at_random()), soon())
    assert locked in coached.choices
    assert locked.place not in coached.picked
