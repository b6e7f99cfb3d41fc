"""The Week page's box for a change in plain words."""

import pytest
from playwright.sync_api import expect

from tests.support.people import MONDAY, make_plan, meals, ok, sign_up

pytestmark = pytest.mark.xdist_group("web")

BOX = "Change the week in plain words"


@pytest.fixture
def me(visit):
    me = visit()
    sign_up(me.api)
    me.plan = make_plan(me.api, seed=1)
    return me.sign_in(f"week/{MONDAY}")


def stored(me):
    return me.read(f"/plans/{me.plan['id']}")


def test_several_meals_are_skipped_and_come_back_with_one_undo(me):
    me.type(BOX, "skip lunch and dinner on Sunday")
    expect(me.dialog.locator(".side.after", has_text="No meal")).to_have_count(2)
    me.dialog.get_by_role("button", name="Undo").click()
    expect(me.page.locator(".toast")).to_contain_text("is undone")
    assert len(meals(stored(me))) == 28


def test_a_dish_that_is_refused_says_why_and_leaves_the_words_to_mend(me):
    me.type(BOX, "put zorblax pie on Sunday dinner")
    expect(me.dialog).to_have_accessible_name("No meals changed")
    expect(me.dialog).to_contain_text("zorblax pie")
    me.press("Done")
    expect(me.page.get_by_label(BOX)).to_have_value("put zorblax pie on Sunday dinner")
    me.type(BOX, "put chana masala on Sunday dinner")
    expect(me.dialog.locator(".side.after").first).to_contain_text("Chana masala")
    me.press("Done")
    expect(me.page.get_by_label(BOX)).to_have_value("")


def test_words_that_are_no_change_are_asked_about_with_no_idle_retry(me):
    me.type(BOX, "what is the capital of France?")
    expect(me.dialog).to_contain_text("doesn't read as a change")
    expect(me.button("Try again")).to_have_count(0)
    me.audit()
    me.type("Your answer", "skip Sunday's lunch")
    expect(me.dialog).to_have_accessible_name("What changed")
    assert len(meals(stored(me))) == 27


def test_a_question_that_was_answered_elsewhere_says_so(me):
    me.type(BOX, "what is the capital of France?")
    expect(me.dialog).to_have_accessible_name("One question")
    run = me.read("/runs")["items"][0]
    ok(me.api.post(f"/api/v1/runs/{run['id']}/answer", json={"optionId": "cancel"}))
    me.type("Your answer", "skip Sunday's lunch")
    me.sees("no longer open")
    assert stored(me)["version"] == 1
