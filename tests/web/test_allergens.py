"""Warnings where people look, and allergies that Settings must not lose."""

import pytest
from playwright.sync_api import expect

from tests.support.people import ok, sign_up
from tests.support.recipes import add

pytestmark = pytest.mark.xdist_group("web")


def test_a_flag_shows_on_the_tile_and_atop_the_page_until_it_is_cleared(visit):
    me = visit()
    sign_up(me.api, allergens=["milk"])
    add(me.api, recipeInstructions=["Roast it, and serve with raita."])
    me.sign_in("import")
    expect(me.page.locator(".tile")).to_contain_text("Not safe for you")
    me.page.locator(".tile").click()
    expect(me.page.locator("main > :first-child")).to_contain_text(
        "Not safe for you. It has “raita”"
    )
    me.audit()
    me.press("Not in it: raita")
    expect(me.page.get_by_text("Not safe for you")).to_have_count(0)


def test_saving_one_section_keeps_a_tick_in_another_and_an_allergy_from_another_device(visit):
    me = visit()
    sign_up(me.api)
    me.sign_in("settings")
    sections = me.page.locator("details.section")
    food = sections.filter(has=me.page.locator("[data-field=allergens]"))
    food.locator("summary").click()
    food.get_by_text("Sesame", exact=True).click()
    ok(me.api.patch("/api/v1/profile", json={"allergens": ["egg"]}))
    other = sections.filter(has=me.page.locator("[data-field=mealSlots]"))
    other.locator("summary").click()
    other.get_by_role("button", name="Save").click()
    me.sees("Saved.")
    assert set(me.read("/profile")["allergens"]) == {"sesame", "egg"}
    food.locator("summary").click()
    food.get_by_text("Mustard", exact=True).click()
    me.open("today")
    with me.page.expect_response(lambda got: got.request.method == "PATCH"):
        me.dialog.get_by_role("button", name="Save").click()
    assert "mustard" in me.read("/profile")["allergens"]
