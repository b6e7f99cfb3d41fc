"""What was typed is never dropped in silence."""

import pytest
from playwright.sync_api import expect

from tests.support.people import sign_up

pytestmark = pytest.mark.xdist_group("web")


def test_a_sheet_with_an_edit_asks_before_it_closes(visit):
    me = visit()
    sign_up(me.api)
    me.sign_in("progress").open("today")
    me.press("Weigh in")
    me.page.get_by_label("Weight (kg)").fill("71")
    for leave in (lambda: me.page.keyboard.press("Escape"), me.page.go_back):
        leave()
        me.press("Cancel")
        expect(me.page.get_by_label("Weight (kg)")).to_have_value("71")
    me.press("Close")
    me.press("Discard")
    expect(me.page.get_by_role("dialog")).to_have_count(0)


def test_a_pasted_recipe_outlasts_a_look_at_another_page(visit):
    me = visit()
    sign_up(me.api)
    box = me.sign_in("import").page.get_by_label("Its name, ingredients and steps")
    box.fill("Gran's soup")
    me.open("today")
    me.open("import")
    expect(box).to_have_value("Gran's soup")
