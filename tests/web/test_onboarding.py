"""Onboarding's allergy chips, and the summary that it ends on."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.people import BODY, meals, ok

pytestmark = pytest.mark.xdist_group("web")


def before_step(me, last, **answers):
    """Fills in the earlier steps by form."""
    ok(me.api.post("/api/v1/onboarding"))
    forms = {2: BODY | {"health": []}, 4: {"allergens": []} | answers}
    for step in range(1, last):
        ok(me.api.post("/api/v1/onboarding/step", json={"step": step, "data": forms.get(step, {})}))
    return me.sign_in()


def at_the_summary(me, **answers):
    before_step(me, 9, **answers).type("Message", "No supplements")
    expect(me.page.get_by_role("heading", level=1)).to_be_focused()
    return me


def edit(me, about):
    me.button(re.compile(f"^Edit: .*{about}", re.IGNORECASE)).first.click()


def test_allergies_are_read_back_as_chips_that_untick_and_tick_again(visit):
    me = before_step(visit(), 4)
    me.say("I eat everything but I'm allergic to peanuts and sesame")
    peanut, sesame = (me.page.get_by_role("checkbox", name=name) for name in ("Peanut", "Sesame"))
    expect(peanut).to_be_checked()
    me.audit()

    sesame.press("Space")
    me.sees("Sesame is off your list")
    expect(sesame).to_be_focused()
    expect(sesame).not_to_be_checked()
    assert me.read("/onboarding")["answers"]["allergens"] == ["peanut"]
    sesame.check()
    me.sees("Sesame is on your list")
    me.page.reload()
    expect(sesame).to_be_checked()
    expect(peanut).to_be_checked()


def test_a_chip_that_could_not_be_saved_is_ticked_again(visit):
    me = before_step(visit(), 5, allergens=["sesame"])
    me.expected.append("ERR_FAILED")
    me.page.route("**/onboarding/step", lambda route: route.abort())
    me.page.get_by_role("checkbox", name="Sesame").click()
    me.sees("cannot be reached")
    expect(me.page.get_by_role("checkbox", name="Sesame")).to_be_checked()


def test_every_line_of_the_summary_opens_its_editor(visit):
    me = at_the_summary(visit(color_scheme="dark"), allergens=["sesame"])
    me.audit()
    lines = me.button(re.compile("^Edit: ")).all()
    assert lines
    for line in lines:
        line.click()
        expect(me.dialog.locator("[data-field]").first).to_be_visible()
        me.page.keyboard.press("Escape")
        expect(line).to_be_focused()


def test_a_corrected_line_is_stored_and_the_week_is_planned_from_it(visit):
    me = at_the_summary(visit())
    edit(me, "diet")
    me.dialog.get_by_role("combobox", name="Diet").select_option("vegan")
    me.press("Save")
    me.sees("Saved.")
    expect(me.page.locator(".summary")).to_contain_text("Vegan")
    edit(me, "meal")
    me.dialog.get_by_role("checkbox", name="Snack", exact=True).uncheck()
    with me.page.expect_response(re.compile("/activate$")):
        me.press("Save")
    me.press("See my week")
    expect(me.page.locator(".meal")).to_have_count(21)
    assert me.read("/profile")["dietType"] == "vegan"


def test_the_first_plans_question_is_answered_on_the_summary(visit):
    me = at_the_summary(visit(), weeklyBudget=10)
    (run,) = me.read("/runs")["items"]
    me.sees(run["question"]["text"])
    me.audit()
    me.press(run["question"]["options"][0]["label"])
    me.sees("Your week is ready.")
    me.press("See my week")
    expect(me.page.locator(".meal")).to_have_count(len(meals(me.read(f"/plans/{run['id']}"))))
