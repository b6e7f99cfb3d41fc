import pytest

from platewise.domain.meals.assembly import Choice
from platewise.domain.meals.shopping import shopping_list, with_ticks
from platewise.formats.shopping import shopping_csv, shopping_text
from tests.support.weeks import dish, week


def only_item(*choices, pantry=None):
    (item,) = shopping_list(week(choices), pantry).items
    return item


def one_a_day(*dishes):
    return [Choice(day, "dinner", d, 1) for day, d in enumerate(dishes)]


def test_a_food_is_one_line_across_meals():
    item = only_item(*one_a_day(dish("a", white_rice=250), dish("b", white_rice=350)))
    assert (item.grams, item.packs) == (600, 2)


def test_pieces_are_counted():
    assert only_item(*one_a_day(dish("a", lime=60), dish("b", lime=30))).display == "3 limes"
    assert only_item(*one_a_day(dish(egg=300))).display == "6 eggs (1 carton of 12)"


def test_portions_scale_the_amount_and_its_price():
    porridge = dish(oats=80)
    item = only_item(Choice(0, "lunch", porridge, 1), Choice(1, "lunch", porridge, 1.5))
    assert item.grams == 200
    assert item.cost == round(porridge.foods[0].cost_of(200), 2)


def test_leftovers_are_bought_for_once():
    dal = dish(red_lentils=100)
    leftovers = [Choice(day, "lunch", dal, 1, cooked_at=(0, "dinner")) for day in (1, 2)]
    assert only_item(Choice(0, "dinner", dal, 1), *leftovers).grams == 300


def test_drained_beans_are_one_can():
    assert only_item(*one_a_day(dish(chickpeas=240))).display.startswith("1 can")


def test_the_pantry_is_subtracted_once_for_the_whole_week():
    item = only_item(*one_a_day(*[dish(tofu=120)] * 3), pantry={"tofu": 200})
    assert (item.grams, item.buy_grams) == (360, 160)


def test_a_household_scales_the_list_and_not_the_users_figures():
    meal = dish(quinoa=100)
    plan = week([Choice(0, "dinner", meal, 1, extra_servings=2.5)])
    assert shopping_list(plan).items[0].grams == 350
    assert plan.totals.kcal == pytest.approx(meal.nutrients.kcal, abs=0.1)


def test_checkout_is_whole_packs_without_staples():
    meal = dish(quinoa=10, olive_oil=10, water=100)
    shopping = shopping_list(week(one_a_day(meal)))
    assert [(item.id, item.staple) for item in shopping.items] == [
        ("quinoa", False),
        ("olive_oil", True),
    ]
    assert shopping.checkout_cost == meal.foods[0].pack.price


def test_a_tick_stays_and_the_extra_is_still_to_buy():
    shopping = shopping_list(week(one_a_day(dish(white_rice=600))))
    ticked = with_ticks(shopping, {"white_rice": 250}, "metric")
    assert (ticked.items[0].checked, ticked.items[0].still_to_buy_grams) == (True, 350)
    assert "rice: 2 bags (454 g each); still to buy: 350 g more" in shopping_text(ticked)


def test_meat_for_late_in_the_week_is_to_be_frozen():
    saturday = Choice(5, "dinner", dish(ground_beef=200), 1)

    def advice(first_day):
        plan = week([Choice(first_day, "dinner", dish("first", water=100), 1), saturday])
        return shopping_list(plan).items[0].advice

    assert (advice(first_day=0), advice(first_day=4)) == ("freeze until Saturday", None)


def test_a_name_is_never_a_formula():
    shopping = shopping_list(week(one_a_day(dish(quinoa=10))))
    named = shopping.but(items=(shopping.items[0].but(name="=1+1"),))
    assert ",'=1+1," in shopping_csv(named)
