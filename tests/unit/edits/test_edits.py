"""Edits on whole plans, with the real planner and no stack."""

from dataclasses import replace
from itertools import combinations

import pytest

from platewise.data import packaged_catalogue
from platewise.domain.errors import InvalidError
from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.meals.edits.changes import changes_between, rebased
from platewise.domain.meals.edits.clearing import cleared
from platewise.domain.meals.edits.draft import UnmetWishError
from platewise.domain.meals.edits.exchange import exchanged
from platewise.domain.meals.edits.following import refilled
from platewise.domain.meals.edits.score import health_score
from platewise.domain.meals.edits.swaps import Planner
from platewise.domain.meals.planner.search import plan_week
from platewise.domain.people.targets import assess
from tests.support.editing import DINNER, PLANNER, choose, edit, week
from tests.support.people import profile


def totals(draft, level):
    meal = draft.plan.find(draft.id_of(DINNER))[1]
    return {"meal": meal, "day": draft.plan.days[1], "week": draft.plan}[level].totals


def cooked_for_leftovers(draft):
    return next(c for c in draft.choices.values() if c.cooked_at and c.slot == "lunch")


@pytest.mark.parametrize("diet", ["omnivore", "vegan", "kosher", "keto"])
def test_a_swap_changes_its_recipe_and_beyond_it_only_leftovers_and_that_days_portions(diet):
    before = week(dietType=diet)
    for place in before.places[::3]:
        after = edit(before, place=place).draft
        assert after.violations() == []
        changes = changes_between(before.plan, after.plan)
        assert [c.meal_id for c in changes if c.kind == "swapped"] == [before.id_of(place)]
        for change in changes:
            if change.date != before.plan.days[place[0]].date:
                assert (change.kind, change.before.leftover_of) == ("relinked", before.id_of(place))


@pytest.mark.parametrize(("level", "count"), [("day", 4), ("week", 28)])
def test_a_day_or_week_swap_brings_back_none_of_its_recipes(level, count):
    changes = changes_between(week().plan, edit(week(), level).draft.plan)
    swapped = [change for change in changes if change.kind == "swapped"]
    assert len(swapped) == count
    assert not {c.before.recipe_id for c in swapped} & {c.after.recipe_id for c in swapped}


@pytest.mark.parametrize("level", ["meal", "day", "week"])
@pytest.mark.parametrize(
    ("wish", "figure", "sign"),
    [
        ("prefer_higher_protein", "protein", 1),
        ("prefer_lower_carb", "carbs", -1),
    ],
)
def test_a_wish_moves_its_figure_and_keeps_the_calories(level, wish, figure, sign):
    old, new = totals(week(), level), totals(edit(week(), level, **{wish: True}).draft, level)
    assert sign * (getattr(new, figure) - getattr(old, figure)) > 0
    assert new.kcal == pytest.approx(old.kcal, rel=0.15 if level == "meal" else 0.06)


def test_healthier_raises_the_score_and_lighter_stops_at_the_floor():
    after = edit(week(), make_healthier=True).draft
    assert health_score(after.choices[DINNER].dish) > health_score(week().choices[DINNER].dish)
    lighter = edit(week(calorieTarget=1300), "day", calorie_direction="lower").draft
    assert 1200 <= totals(lighter, "day").kcal < totals(week(calorieTarget=1300), "day").kcal


def test_a_wish_that_cannot_be_kept_is_answered():
    with pytest.raises(UnmetWishError, match="is made with salmon and fits your profile"):
        edit(week(dietType="vegan"), include_ingredients=("salmon",))


def test_a_planner_that_ignores_the_wish_or_the_scope_is_not_believed():
    def wayward(request):
        return plan_week(replace(request, free=None, offered={}, current=()))

    changes = changes_between(week().plan, edit(week(), planner=Planner(wayward, 3, 5)).draft.plan)
    assert [change.meal_id for change in changes if change.kind == "swapped"] == [
        "2027-01-05-dinner"
    ]
    with pytest.raises(UnmetWishError):
        edit(
            week(),
            planner=Planner(lambda request: request.current, 3, 1),
            prefer_higher_protein=True,
        )


def test_someone_whose_numbers_are_hidden_sees_none_and_is_not_cut_back():
    draft = week(health=("eating_disorder",))
    assert not any(map(str.isdigit, edit(draft, prefer_higher_protein=True).message))
    with pytest.raises(UnmetWishError, match="well fed"):
        edit(draft, calorie_direction="lower")


def test_a_substitution_is_derived_again_and_an_allergen_is_refused():
    draft = week(allergens=("crustacean",))
    place = next(
        p
        for p, c in draft.choices.items()
        if c.dish.main_protein == "chicken" and not c.dish.no_cook
    )
    swap = {"action": "modify_meal", "place": place}
    dish = (
        edit(draft, **swap, substitutions=[{"from": "chicken", "to": "tofu"}])
        .draft.choices[place]
        .dish
    )
    assert "soy" in dish.allergens
    assert "poultry" not in dish.groups
    assert dish.nutrients.protein < draft.choices[place].dish.nutrients.protein
    with pytest.raises(InvalidError, match="crustacean allergy"):
        edit(draft, **swap, substitutions=[{"from": "chicken", "to": "shrimp"}])


def test_an_ingredient_left_out_leaves_the_meal_and_its_leftovers():
    leftover = cooked_for_leftovers(week())
    food, _ = min(leftover.dish.amounts, key=lambda amount: amount[1])
    after = edit(
        week(), place=leftover.cooked_at, action="modify_meal", avoid_ingredients=(food.name,)
    ).draft
    assert after.choices[leftover.place].cooked_at == leftover.cooked_at
    assert food not in after.choices[leftover.place].dish.foods


def test_a_skip_keeps_its_leftovers_valid_and_the_day_just_above_the_floor():
    draft = week(calorieTarget=1300)
    leftover = cooked_for_leftovers(draft)
    after = choose(draft, "skip_meal", leftover.cooked_at)
    assert after.choices[leftover.place] == replace(
        leftover, dish=after.choices[leftover.place].dish, cooked_at=None
    )
    assert 1200 <= after.plan.days[leftover.cooked_at[0]].totals.kcal < 1300


def test_a_skip_that_the_day_cannot_make_up_is_refused():
    draft = week(calorieTarget=1300)
    for slot in ("breakfast", "lunch", "snack"):
        draft = choose(draft, "lock_meal", (1, slot))
    with pytest.raises(InvalidError, match="never plans under 1,200"):
        choose(draft, "skip_meal")


@pytest.mark.parametrize("diet", ["vegan", "keto", "kosher"])
def test_a_new_diet_is_cleared_and_refilled(diet):
    emptied = cleared(replace(week(), profile=profile(dietType=diet)))
    assert (emptied.violations(), len(emptied.choices) < 28) == ([], True)
    filled = refilled(emptied, PLANNER, assess(emptied.profile).targets)
    assert (filled.violations(), len(filled.choices)) == ([], 28)


def test_changes_carry_over_to_a_newer_plan_unless_they_touch_the_same_meal_or_day():
    mine = choose(week(), "skip_meal")
    changes = changes_between(week().plan, mine.plan)
    merged = rebased(changes, mine.plan, choose(week(), "lock_meal", (6, "snack")).plan, 2)
    assert merged.days[6].meals[2].locked
    assert merged.days[1] == mine.plan.days[1]
    for other in (choose(week(), "lock_meal"), choose(week(), "skip_meal", (1, "snack"))):
        assert rebased(changes, mine.plan, other.plan, 2) is None


def test_a_substitution_for_the_week_reaches_every_meal_with_that_food():
    chicken = packaged_catalogue().terms.disliked("chicken breast")
    assert chicken & week().plan.foods.keys()
    after = edit(week(), "week", substitutions=[{"from": "chicken breast", "to": "tofu"}]).draft
    assert not chicken & after.plan.foods.keys()
    assert [c.dish.id for c in after.choices.values()] == [
        c.dish.id for c in week().choices.values()
    ]


@pytest.mark.parametrize("days", list(combinations(range(7), 2)))
def test_exchanged_days_keep_their_food_and_the_batches_that_still_keep(days):
    draft = week()
    one, other = (draft.plan.days[day] for day in days)
    after = exchanged(draft, ActionContext(type="exchange", plan_day_id=one.id, with_id=other.id))
    moved = dict(zip(days, days[::-1], strict=True))
    for (day, slot), meal in after.choices.items():
        assert meal.dish.key == draft.choices[moved.get(day, day), slot].dish.key
    leftovers = [sum(bool(c.cooked_at) for c in d.choices.values()) for d in (draft, after)]
    assert 0 < leftovers[1] <= leftovers[0]


def test_a_dinner_can_change_places_with_a_snack():
    draft = week()
    ids = {"plan_meal_id": draft.id_of(DINNER), "with_id": draft.id_of((1, "snack"))}
    after = exchanged(draft, ActionContext(type="exchange", **ids))
    assert after.choices[1, "snack"].dish.id == draft.choices[DINNER].dish.id
    assert after.violations() == []
