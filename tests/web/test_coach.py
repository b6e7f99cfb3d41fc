"""Undo and Yes or No in chat, across reloads and devices."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.people import ok, sign_up

pytestmark = pytest.mark.xdist_group("web")

UNDO = re.compile("^Undo: ")
TOO_LIGHT, TOO_MUCH = "I weigh 60 kg", "log 9 litres of water"


def at_the_coach(me):
    me.press("Coach")
    expect(me.page.locator("div.message.assistant").first).to_be_visible()
    return me


def reloaded(me):
    me.page.reload()
    return at_the_coach(me)


def signed_up(visit, **options):
    me = visit(**options)
    sign_up(me.api)
    return at_the_coach(me.sign_in())


def card(me, text):
    return me.page.locator(".message.change").filter(has_text=text)


def choice(me, about, label):
    asked = me.page.get_by_role("group", name=re.compile(about))
    return asked.get_by_role("button", name=label, exact=True)


def logged(me):
    return sorted(entry["kind"] for entry in me.read("/log")["items"])


def test_undo_takes_back_its_own_write_and_every_device_shows_that(visit):
    me = signed_up(visit)
    me.say("I drank 300 ml of water")
    expect(me.page.locator("main")).to_contain_text("300 ml of")
    me.say("I weigh 77 kg")
    expect(me.button(UNDO)).to_have_count(2)
    expect(me.button("Undo")).to_have_count(0)
    me.audit()

    other = at_the_coach(visit(name=me.name, color_scheme="dark").sign_in())
    card(other, "300 ml").get_by_role("button", name=UNDO).press("Enter")
    expect(card(other, "300 ml")).to_contain_text("Undone")
    expect(other.page.get_by_role("log")).to_be_focused()
    expect(other.page.locator("main")).not_to_contain_text("300 ml of")
    assert logged(me) == ["weight"]
    other.audit()

    me.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(card(me, "300 ml")).to_contain_text("Undone")
    expect(card(reloaded(me), "300 ml")).to_contain_text("Undone")
    expect(me.button(UNDO)).to_have_count(1)


def test_a_typed_undo_marks_the_card_too(visit):
    me = signed_up(visit)
    me.say("I weigh 77 kg")
    me.say("I drank 300 ml of water")
    expect(me.say("undo")).to_contain_text("Undone")
    expect(card(me, "300 ml")).to_contain_text("Undone")
    expect(card(reloaded(me), "300 ml")).to_contain_text("Undone")
    expect(card(me, "77 kg").get_by_role("button", name=UNDO)).to_be_visible()


def test_undoing_an_allergy_asks_first(visit):
    me = signed_up(visit)
    me.say("I'm allergic to sesame")
    for label, left in (("No", ["sesame"]), ("Yes", [])):
        me.press(UNDO)
        choice(me, "sesame", label).click()
        expect(me.page.locator("div.message.assistant").last).to_contain_text(
            "left that" if left else "Undone"
        )
        assert me.read("/profile")["allergens"] == left
    expect(card(me, "sesame")).to_contain_text("Undone")


def test_an_undo_that_is_refused_says_why_and_stays_on_offer(visit):
    me = visit().with_week()
    at_the_coach(me.sign_in("week")).say("swap tonight's dinner")
    expect(me.page.get_by_text("Before and after")).to_be_visible()
    swap = {"actionContext": {"type": "swap_week"}}
    ok(me.api.post(f"/api/v1/plans/{me.plan['id']}/actions", json=swap))
    me.press(UNDO)
    me.sees("has changed since")
    expect(me.button(UNDO)).to_have_count(1)


def test_yes_answers_its_own_question_after_other_messages_and_a_reload(visit):
    me = signed_up(visit)
    me.say(TOO_LIGHT)
    me.say(TOO_MUCH)
    expect(me.button("Yes")).to_have_count(2)
    me.audit()
    choice(reloaded(me), "60 kg", "Yes").click()
    expect(card(me, "60 kg")).to_be_visible()
    assert logged(me) == ["weight"]

    expect(card(reloaded(me), "60 kg").get_by_role("button", name=UNDO)).to_be_visible()
    expect(me.page.locator(".message.user").last).to_contain_text("Yes")
    expect(me.button("Yes")).to_have_count(1)
    me.say("No")
    expect(me.button("Yes")).to_have_count(0)
    assert logged(me) == ["weight"]


def test_a_question_that_was_answered_elsewhere_takes_no_second_answer(visit):
    me = signed_up(visit)
    me.say(TOO_LIGHT)
    me.say(TOO_MUCH)
    for run in me.read("/runs")["items"]:
        ok(me.api.post(f"/api/v1/runs/{run['id']}/answer", json={"optionId": "no"}))
    choice(me, "60 kg", "Yes").click()
    me.sees("already been answered")
    me.sees("no longer open")
    expect(me.button("Yes")).to_have_count(0)
    expect(me.page.locator(".message.user").last).to_contain_text(TOO_MUCH)
    assert logged(me) == []


def test_a_question_from_elsewhere_is_shown_before_a_yes_can_answer_it(visit):
    me = signed_up(visit)
    ok(me.api.post("/api/v1/chat", json={"message": TOO_LIGHT}))
    expect(me.say("yes")).to_contain_text("60 kg")
    assert logged(me) == []


def test_a_typed_yes_answers_the_question_that_this_device_shows(visit):
    me = signed_up(visit)
    me.say(TOO_LIGHT)
    ok(me.api.post("/api/v1/chat", json={"message": TOO_MUCH}))
    me.say("yes")
    assert logged(me) == ["weight"]
