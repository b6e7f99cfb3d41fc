"""The pages on a Friday, across midnight, and with no signal."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.actions import by_id, shopping
from tests.support.people import meals, ok, sign_up

pytestmark = pytest.mark.xdist_group("web")

FRIDAY, SATURDAY = "2055-01-01", "2055-01-02"


@pytest.fixture
def me(visit, clock):
    clock.set(FRIDAY)
    return visit()


def stored(me):
    return me.read(f"/plans/{me.read('/today')['planId']}")


def test_a_week_starts_today_and_keeps_a_wish_until_it_is_lifted(me):
    sign_up(me.api)
    me.sign_in("week").press("Plan this week")
    expect(me.page.locator(".meal:not(.gap)")).to_have_count(12)
    expect(me.button("Plan next week")).to_be_visible()
    expect(me.button("Undo")).to_be_disabled()

    me.type("Change the week in plain words", "no chicken this week")
    expect(me.button("Lift: No chicken")).to_be_attached()
    me.page.reload()
    me.press("Lift: No chicken")
    expect(me.button("Lift: No chicken")).to_have_count(0)
    assert stored(me)["wishes"]["avoidIngredients"] == []


def test_a_changed_goal_is_refitted_from_today(me):
    me.with_week()
    target = ok(me.api.patch("/api/v1/profile", json={"goal": "gain"}))["targets"]["kcal"]
    me.sign_in().press("Refit the days to come")
    expect(me.button("Refit the days to come")).to_have_count(0)
    assert stored(me)["days"][-1]["targets"]["kcal"] == target


def test_a_page_left_open_overnight_logs_to_the_new_day(me, clock):
    me.with_week().sign_in()
    water = me.button("Add 250 ml")
    expect(water).to_be_visible()
    clock.set(SATURDAY)
    me.page.context.clock.set_system_time(clock.now())
    water.click()
    me.sees("Saturday")
    assert [entry["date"] for entry in me.read("/log")["items"]] == [SATURDAY]


def test_a_recipe_is_added_from_its_page_and_skipped_from_the_meals(me):
    me.with_week().sign_in("recipe/red_lentil_dal").press("Add to plan")
    me.page.get_by_label("Day").select_option(SATURDAY)
    me.press("Add")
    expect(me.dialog).to_have_accessible_name("What changed")
    dinner = f"{SATURDAY}-dinner"
    assert by_id(stored(me))[dinner]["recipeId"] == "red_lentil_dal"

    me.page.reload()
    me.open(f"meal/{me.plan['id']}/{dinner}")
    me.press(re.compile("^Change"))
    me.press("Skip")
    expect(me.page.locator("main[data-page=week] .meal").first).to_be_attached()
    assert len(meals(stored(me))) == 27


def test_a_reason_that_could_not_be_sent_comes_back(me):
    me.with_week().sign_in("week").press("Redo the week")
    me.expected.append("ERR_INTERNET_DISCONNECTED")
    me.page.context.set_offline(True)
    box = me.dialog.locator("input[name=text]")
    box.fill("less rice please")
    box.press("Enter")
    me.sees(re.compile("connection|signal|reach", re.IGNORECASE))
    expect(box).to_have_value("less rice please")


def test_the_pantry_page_covers_part_of_a_line(me):
    me.with_week().sign_in("pantry")
    item = max(shopping(me.api, me.plan)["items"], key=lambda one: one["grams"])
    me.page.get_by_label("Add a food that you have").fill(item["name"])
    me.page.locator("button.option").first.click()
    me.page.get_by_label("Unit").select_option("g")
    me.type("How much is there now?", str(round(item["grams"] / 2)))
    expect(me.page.locator(".shelved")).to_have_count(1)
    me.audit()
    me.open("shopping")
    me.sees(" at home")


def test_settings_says_which_meals_a_new_diet_has_replaced(me):
    me.with_week().sign_in("settings/food")
    me.page.locator("[data-field=dietType] select").select_option("vegan")
    me.button("Save").filter(visible=True).click()
    expect(me.dialog).to_contain_text("They did not fit what you saved.")
