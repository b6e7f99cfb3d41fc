import pytest

from platewise.data import packaged_catalogue
from platewise.domain.meals.assembly import Choice
from platewise.domain.meals.verifier import violations
from tests.support.people import profile
from tests.support.weeks import dish, week

# About 750 kcal, and fit for every diet.
PLAIN = dish("plain", avocado=200, olive_oil=48)


def broken(plan, **fields):
    return {fault.rule for fault in violations(plan, profile(**fields), packaged_catalogue())}


def with_lunch(portion=1, **grams):
    return week([Choice(0, "lunch", dish(olive_oil=110, **grams), portion)], filler=PLAIN)


@pytest.mark.parametrize(
    ("grams", "fields", "rule"),
    [
        ({"tahini": 5}, {"allergens": ["sesame"]}, "allergen"),
        ({"kiwi": 5}, {"allergens": ["kiwi"]}, "allergen"),
        ({"ketchup": 5}, {"allergens": ["tomato"]}, "allergen"),
        ({"chicken_stock": 50}, {"dietType": "vegetarian"}, "diet"),
        ({"ground_beef": 50, "cheddar": 10}, {"dietType": "kosher"}, "diet"),
        ({"white_rice": 65}, {"dietType": "keto"}, "diet"),
        ({"smoked_salmon": 50}, {"health": ["pregnant"]}, "health"),
        ({"milk": 200}, {"health": ["lactose_intolerance"]}, "health"),
    ],
)
def test_a_food_is_refused_only_to_those_who_may_not_have_it(grams, fields, rule):
    assert broken(with_lunch(**grams)) == set()
    assert broken(with_lunch(**grams), **fields) == {rule}


def test_a_name_is_not_an_allergen():
    plan = with_lunch(eggplant=100, buckwheat=50, nutmeg=1, coconut_milk=50)
    assert broken(plan, allergens=["egg", "wheat", "tree_nut", "milk"]) == set()


def test_lactose_intolerance_keeps_hard_cheese():
    assert broken(with_lunch(cheddar=30), health=["lactose_intolerance"]) == set()


def test_kosher_waits_from_meat_to_dairy():
    meals = [Choice(0, "lunch", dish("meat", ground_beef=400), 1)]
    plan = week([*meals, Choice(0, "dinner", dish("dairy", cheddar=200), 1)], filler=PLAIN)
    assert broken(plan, dietType="kosher") == set()
    assert broken(plan, dietType="kosher", mealTimes={"dinner": "17:30"}) == {"diet"}


def test_the_floor_holds_after_a_skip_but_not_against_an_allergy():
    assert broken(week([], filler=PLAIN, gaps={(0, "lunch"): "skipped"})) == {"floor"}
    assert broken(week([], filler=PLAIN, gaps={(0, "lunch"): "nothing_fits"})) == set()


@pytest.mark.parametrize("portion", [1.1, 2.75])
def test_portions_are_quarters_within_bounds(portion):
    assert broken(with_lunch(portion)) == {"portion"}


def test_each_slot_has_one_meal_of_its_kind():
    porridge = dish(slots=["breakfast"], oats=200)
    assert broken(week([Choice(0, "dinner", porridge, 1)], filler=PLAIN)) == {"slot"}
    assert broken(week([Choice(0, "snack", PLAIN, 1)], filler=PLAIN)) == {"slot"}


@pytest.mark.parametrize(("day", "rules"), [(2, set()), (3, {"leftover"}), (0, {"leftover"})])
def test_a_leftover_comes_after_its_cooking_and_within_its_keeping_time(day, rules):
    rice = dish("rice", keeps_days=1, white_rice=200)
    meals = [Choice(1, "dinner", rice, 1), Choice(day, "lunch", rice, 1, cooked_at=(1, "dinner"))]
    assert broken(week(meals, filler=PLAIN)) == rules


def test_no_figure_on_the_plan_is_trusted():
    plan = week([], filler=PLAIN)
    first = plan.days[0]
    meal = first.meals[0].but(totals=first.meals[0].totals.but(kcal=900))
    assert broken(plan.but(days=(first.but(meals=(meal, first.meals[1])), *plan.days[1:]))) == {
        "figures"
    }


def test_an_allergen_known_only_since_the_plan_was_made_counts():
    plan = with_lunch(tahini=5)
    stale = plan.but(foods=plan.foods | {"tahini": plan.foods["tahini"].but(allergens=())})
    assert broken(stale, allergens=["sesame"]) == {"allergen"}
