"""What people do, in a browser, against the real local stack."""

import json
import re

import pytest
from playwright.sync_api import expect

from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import WEEKDAYS
from tests.support.people import meals, ok, sign_up

pytestmark = pytest.mark.xdist_group("web")

MARKUP = '<img src=x onerror="window.broken=1"><b id=bold>hi</b>'
ANSWERS = [
    "I'm a 38 year old woman, 165 cm and 78 kg, and I want to lose weight",
    "No conditions or medicines",
    "Dumbbells, no injuries",
    "I eat everything but I'm allergic to peanuts",
    "Looks good",
    "The usual",
    "3 days a week",
    "Yes, no reminders",
    "No supplements",
]
# Stand-ins for the browser's speech, which needs a microphone and its maker's servers.
SPEECH = """
window.SpeechRecognition = class {
    start() { this.onresult({ results: [[{ transcript: "What's for dinner?" }]] }); }
    abort() {}
};
speechSynthesis.speak = ({ text }) => { window.spoken = text; };
"""


def test_a_new_user_goes_from_signing_in_to_a_week_that_outlasts_a_reload(visit):
    me = visit(timezone_id="Asia/Tokyo").sign_in()
    page = me.page
    me.sees("Step 1 of 9")
    me.press("Beginner, lightly active")
    me.sees("Step 2 of 9")
    me.audit()
    expect(me.say(ANSWERS[0])).to_contain_text("165 cm")
    page.reload()
    for answer in ANSWERS[1:-1]:
        me.say(answer)
    me.type("Message", ANSWERS[-1])
    me.press("See my week")
    expect(page.locator(".meal")).to_have_count(28)
    profile = me.read("/profile")
    assert (profile["allergens"], profile["timeZone"]) == (["peanut"], "Asia/Tokyo")

    dinner = page.locator(".day.chosen .meal").last.get_by_role("link")
    before = dinner.inner_text()
    me.press(re.compile("Change .*'s dinner"))
    me.type("Your reason", "blorp the snargle")
    expect(me.dialog).to_have_accessible_name("One question")
    page.reload()
    me.sees("A question for you")
    me.type("Or answer in your own words", "something different")
    expect(me.dialog.locator(".side.before").first).to_contain_text(before)
    me.audit()
    me.press("Done")
    after = dinner.inner_text()
    assert after != before

    me.open("shopping")
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        page.get_by_role("checkbox").first.check()
    me.open("today")
    me.press("Log dinner")
    me.sees("1 of 4 logged")

    page.reload()
    expect(me.button("Log dinner")).to_have_attribute("aria-pressed", "true")
    today = me.read("/today")
    assert [entry["name"] for entry in today["entries"]] == [after]
    assert me.read(f"/plans/{today['planId']}/shopping-list")["items"][0]["checked"]


def test_meals_are_locked_picked_and_skipped_and_a_stale_page_changes_nothing(visit):
    me = visit().with_week().sign_in("week")
    path = f"/plans/{me.plan['id']}"
    me.press(re.compile("Change .*'s lunch"))
    me.press("Lock")
    expect(me.page.get_by_role("img", name="Locked")).to_be_visible()

    me.press(re.compile("Change .*'s dinner"))
    candidate = me.dialog.locator("button.option").first
    picked = candidate.locator("b").inner_text()
    candidate.click()
    expect(me.dialog.locator(".side.after").first).to_contain_text(picked)
    me.dialog.get_by_role("button", name="Undo").click()
    expect(me.page.locator(".toast")).to_contain_text("is undone")

    ok(me.api.post(f"/api/v1{path}/actions", json={"actionContext": {"type": "undo"}}))
    me.expected.append("409")
    for outcome in ("changed elsewhere", "What changed"):
        assert len(meals(me.read(path))) == 28
        me.press(re.compile("Change .*'s snack"))
        me.press("Skip")
        me.sees(outcome)
    assert len(meals(me.read(path))) == 27


def test_a_lost_answer_is_asked_for_again_and_logs_only_once(visit):
    me = visit()
    sign_up(me.api, units="us", workoutDays=WEEKDAYS[:6], equipment=["dumbbells"])
    date = me.read("/training/week")["workouts"][0]["date"]
    me.sign_in(f"today/{date}")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    me.expected.append("ERR_FAILED")
    me.page.route("**/api/v1/log", lose_the_answer, times=1)
    me.press("Add 8 fl oz")
    me.sees("8 fl oz of")
    me.press("Weigh in")
    me.type("Weight (lb)", "170")
    me.sees("170 lb")

    def is_the_second_set(response):
        sent = response.url.endswith("/training/sets") and response.request.post_data_json
        return bool(sent) and sent["number"] == 2

    with me.page.expect_response(is_the_second_set):
        for n in range(2):
            me.page.locator(".set-row button.set").nth(n).click()
    expect(me.page.locator(".set-row [aria-pressed=true]")).to_have_count(2)
    water, weight, workout = me.read(f"/today?at={date}")["entries"]
    assert (water["ml"], weight["weightKg"]) == (237, 77.11)
    assert [len(exercise["sets"]) for exercise in workout["exercises"]] == [2]

    me.press("Add 8 fl oz")  # which draws the page again, from what it has
    me.sees("16 fl oz of")
    expect(me.page.locator(".set-row [aria-pressed=true]")).to_have_count(2)


def test_the_list_opens_with_no_signal_and_its_ticks_are_sent_later(visit):
    me = visit(service_workers="allow").with_week().sign_in("shopping")
    page, path = me.page, f"/plans/{me.plan['id']}/shopping-list"
    me.button(re.compile("I have this")).first.click()
    me.sees("Already at home")
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    me.lose_the_signal()
    page.get_by_role("checkbox").first.check()
    me.sees("1 change saved here")
    page.reload()
    expect(page.get_by_role("checkbox").first).to_be_checked()
    page.get_by_role("checkbox").nth(1).check()
    me.type("Add to the list", "Foil")
    me.sees("3 changes saved here")
    assert [item["id"] for item in me.read(path)["items"] if item["checked"] or item["own"]] == []

    me.regain_the_signal()
    expect(page.get_by_text("No signal")).to_have_count(0)
    assert [item["checked"] for item in me.read(path)["items"][:4]] == [False, True, True, False]


def test_the_coach_hears_and_speaks_and_markup_stays_text(visit):
    me = visit().with_week()
    me.page.add_init_script(SPEECH)
    ok(me.api.post("/api/v1/log", json={"kind": "food", "name": MARKUP, "kcal": 100}), 201)
    me.sign_in().sees(MARKUP)
    me.press("Coach")
    me.press("Speak")
    dinner = me.read("/today")["meals"][-1]["name"]
    expect(me.page.locator("div.message.assistant").last).to_contain_text(dinner)
    assert dinner in me.page.evaluate("window.spoken")
    me.say(MARKUP)
    expect(me.page.locator(".message.user").last).to_contain_text(MARKUP)
    expect(me.page.locator("#bold, img[src=x]")).to_have_count(0)
    assert me.page.evaluate("window.broken") is None
    me.audit()


def test_settings_edit_every_field_and_export_and_delete_the_account(visit):
    me = visit()
    sign_up(me.api, allergens=["peanut", "kiwi"], units="us")
    page = me.sign_in("settings/food").page
    edited = page.locator("[data-field]").evaluate_all("all => all.map(e => e.dataset.field)")
    assert sorted(edited) == sorted(field.alias for field in Profile.model_fields.values())
    before = me.read("/profile")

    page.get_by_label("Peanut").uncheck()
    page.get_by_label("Sesame").check()
    me.press("Save")
    expect(me.dialog).to_contain_text("no longer allow for: Peanut.")
    me.press("Remove")
    me.sees("Saved.")
    after = me.read("/profile")
    assert sorted(after["allergens"]) == ["kiwi", "sesame"]
    assert after | {"allergens": None} == before | {"allergens": None}

    me.expected.append("422")
    me.type("Other allergies, with commas between", "kiwi, zorblax")
    expect(page.locator("details[open]").get_by_role("alert")).to_contain_text("zorblax")

    with page.expect_download() as download:
        me.press("Export everything")
    assert json.loads(download.value.path().read_text())["userId"] == me.api.user_id
    me.press("Delete my data")
    me.press("Delete everything")
    me.sees("Your name")
    assert me.api.get("/api/v1/profile").status_code == 404
    assert page.evaluate("localStorage.length") == 0


def test_a_pasted_recipe_is_plannable_once_its_gaps_are_filled(visit):
    me = visit()
    sign_up(me.api)
    page = me.sign_in("import").page
    lines = "250 g red lentils\n80 g zorblax\n60 g quux paste"
    text = f"Lentil soup\n\nIngredients\n{lines}\n\nMethod\nSimmer for 20 minutes."
    page.get_by_label("Its name, ingredients and steps").fill(text)
    me.press("Import")
    me.sees("Not all of its allergens are known")
    me.audit()
    me.press("Match: 80 g zorblax")
    page.get_by_label("Search foods").fill("olive oil")
    me.press("Olive oil")
    me.type("Grams in the recipe", "30")
    me.press("Match: 60 g quux paste")
    me.press("Add it from its label")
    label = {"name": "Quux", "grams": 20, "kcal": 170, "protein": 10, "carbs": 10, "fat": 10}
    for name, value in label.items():
        me.dialog.locator(f"[name={name}]").fill(str(value))
    me.press("Add this food")
    me.sees("Tick the label's allergens")
    page.get_by_label("Sesame").check()
    me.press("Add this food")
    me.sees("Contains sesame")
    (recipe,) = me.read("/recipes?own=true")["items"]
    assert (recipe["plannable"], recipe["allergens"]) == (True, ["sesame"])

    me.open("import")
    with page.expect_download() as download:
        me.press("Export")
    page.get_by_label("A file of up to 4 MB").set_input_files(download.value.path())
    me.sees("You already had 1 recipe")
    me.open(f"recipe/{recipe['id']}")
    me.press("Delete")
    me.dialog.get_by_role("button", name="Delete").click()
    me.sees("None yet")
