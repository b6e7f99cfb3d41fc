"""What a visit and a tap ask of the server, and whom they act for."""

import pytest
from playwright.sync_api import expect

from tests.support.people import sign_up

pytestmark = pytest.mark.xdist_group("web")


def requests_of(me):
    asked = []
    me.page.on("request", lambda one: asked.append(f"{one.method} {one.url.removeprefix(me.url)}"))
    return asked


def test_a_first_visit_takes_a_few_files(visit):
    me = visit().with_week()
    asked = requests_of(me)
    me.sign_in("week").open("settings")
    assert len({one for one in asked if "/app/" in one}) <= 4


def test_a_lock_shows_before_the_answer_and_fetches_nothing_again(visit):
    me = visit().with_week().sign_in("week")
    held = []
    me.page.route("**/actions", lambda route: held.append(route))
    me.page.locator(".meal .icon-button").filter(visible=True).last.click()
    expect(me.dialog.locator(".options .option").first).to_be_visible()
    asked = requests_of(me)
    me.press("Lock")
    expect(me.page.locator(".meal .locked")).to_have_count(1)
    held[0].continue_()
    expect(me.page.locator(".toast")).to_be_visible()
    assert [one.split()[0] for one in asked] == ["POST"]


def test_a_tick_shows_at_once_and_is_taken_back_if_it_fails(visit):
    me = visit().with_week().sign_in("today")
    held = []
    me.expected.append("503")
    me.page.route("**/api/v1/log", lambda route: held.append(route))
    me.press("Log dinner")
    expect(me.button("Log dinner")).to_have_attribute("aria-pressed", "true")
    while not held:
        me.page.wait_for_timeout(20)
    held[0].fulfill(status=503, json={"detail": "Busy."})
    expect(me.button("Log dinner")).to_have_attribute("aria-pressed", "false")


def test_a_tab_acts_only_for_the_person_that_it_shows(visit, stack):
    me = visit().with_week().sign_in("settings")
    other = stack.client(f"{me.name}-other")
    sign_up(other)
    me.press("Delete my data")
    expect(me.dialog).to_contain_text(me.name)
    # As a tab that was frozen would find it: no event says that another has signed in.
    script = """([owner, accessToken]) => {
        localStorage["platewise.owner"] = JSON.stringify(owner);
        const session = { accessToken, name: "Other", expiresAt: 9e15 };
        localStorage["platewise.session"] = JSON.stringify(session);
    }"""
    me.page.evaluate(script, [other.user_id, other.headers["authorization"].split()[1]])
    me.press("Delete everything")
    me.sees("Signed in as Other")
    me.sees("Another tab has changed who is signed in.")
    assert other.get("/api/v1/profile").is_success
    assert me.read("/profile")


def test_back_returns_to_the_same_place_in_a_list(visit):
    me = visit().with_week().sign_in("recipes")
    tile = me.page.locator("main a[href^='#/recipe/']").nth(15)
    tile.scroll_into_view_if_needed()
    place = me.page.evaluate("scrollY")
    tile.click()
    me.sees("Ingredients")
    me.page.go_back()
    expect(tile).to_be_in_viewport()
    assert place > 500
