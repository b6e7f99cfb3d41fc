"""The food log and the gym, in a browser."""

import re

from playwright.sync_api import expect

from tests.support import exports
from tests.support.lifters import KITS
from tests.support.people import ok, sign_up

BENCH = "Barbell bench press"


def food(me):
    return [(one["name"], one["grams"]) for one in me.read("/log?kind=food")["items"]]


def test_a_food_is_found_edited_deleted_and_brought_back(visit):
    me = visit()
    sign_up(me.api)
    me.sign_in("today").press("Log food")
    me.page.get_by_label("Search foods").fill("latte")
    me.dialog.get_by_role("button", name=re.compile("^Latte")).first.click()
    me.audit()
    me.press("Log it")
    me.press("Edit Latte")
    me.dialog.get_by_role("spinbutton").fill("2")
    me.press("Save")
    me.sees("Changed.")
    ((_, grams),) = food(me)
    me.press("Delete Latte")
    me.sees("Deleted Latte.")
    me.press("Undo")
    expect(me.button("Edit Latte")).to_be_visible()
    assert food(me) == [("latte", grams)]

    me.button("Add 250 ml").click(click_count=3)
    me.sees(re.compile("^750 ml of"))
    me.open("today/2054-12-29")
    me.press("Log food")
    me.press("Same as yesterday")
    me.press("Log these")
    me.sees("Logged latte.")


def test_progress_with_every_chart_prints_on_one_page(visit):
    me = visit()
    sign_up(me.api)
    readings = {"waist": 84, "body_fat": 28, "blood_pressure": "128/82", "glucose": 5.4}
    for entry in (
        {"kind": "food", "foodId": "banana", "grams": 100},
        {"kind": "weight", "weightKg": 78},
        {"kind": "water", "ml": 250},
        {"kind": "workout", "exercises": [{"id": "push_up", "reps": 10}]},
        *({"kind": "measurement", "measure": name, "value": v} for name, v in readings.items()),
    ):
        ok(me.api.post("/api/v1/log", json=entry), 201)
    me.sign_in("progress").sees("128/82 mmHg")
    me.audit()
    assert len(re.findall(rb"/Type /Page\b", me.page.pdf(format="Letter"))) == 1


def at_the_gym(visit, **options):
    me = visit(**options)
    sign_up(me.api, units="us", equipment=KITS["gym"], workoutDays=["monday"])
    day = {"weekday": "monday", "exercises": [{"name": "bench", "sets": 3, "repRange": [6, 8]}]}
    ok(me.api.put("/api/v1/training/routine", json={"days": [day]}))
    return me.sign_in("today")


def done(me):
    return sorted(
        (one["number"], one["reps"], one["loadKg"]) for one in me.read("/training/sets")["items"]
    )


def tick(me, number):
    with me.page.expect_response(lambda response: response.request.method == "POST"):
        me.press(f"{BENCH}, set {number}")


def test_each_set_is_its_own_row_across_a_reload_and_two_devices(visit):
    me = at_the_gym(visit)
    other = visit(name=me.name).sign_in("today")
    me.page.get_by_label(f"{BENCH}, set 1, lb").fill("135")
    me.page.get_by_label(f"{BENCH}, set 1, reps").fill("10")
    me.sees("Each side of the 45 lb bar: 45")
    tick(me, 1)
    expect(me.page.get_by_role("timer")).to_be_visible()
    me.audit()
    me.page.reload()
    expect(me.page.get_by_label(f"{BENCH}, set 3, lb")).to_have_value("135")
    tick(me, 3)
    other.page.get_by_label(f"{BENCH}, set 2, lb").fill("135")
    tick(other, 2)
    assert done(me) == [(1, 10, 61.235), (2, 6, 61.235), (3, 10, 61.235)]
    me.open("lift/barbell_bench_press")
    me.sees("10 reps at 135 lb")
    me.audit()


def test_sets_ticked_with_no_signal_are_sent_later(visit):
    me = at_the_gym(visit, service_workers="allow")
    me.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    me.lose_the_signal()
    me.press(f"{BENCH}, set 1")
    me.sees("1 change saved here")
    me.page.reload()
    expect(me.button(f"{BENCH}, set 1")).to_have_attribute("aria-pressed", "true")
    me.press(f"{BENCH}, set 2")
    me.sees("2 changes saved here")
    assert done(me) == []
    me.regain_the_signal()
    expect(me.page.get_by_text("saved here")).to_have_count(0)
    assert [number for number, *_ in done(me)] == [1, 2]


def test_a_routine_is_built_on_its_page_and_history_is_imported(visit):
    me = visit()
    sign_up(me.api)
    me.sign_in("routine").page.get_by_label("Tuesday", exact=True).select_option("lifts")
    me.press("Add an exercise")
    me.page.get_by_label("Search exercises").fill("bench")
    me.dialog.get_by_role("button", name=re.compile(f"^{BENCH}")).first.click()
    me.page.get_by_label(f"{BENCH}, repetitions").fill("6-8")
    me.audit()
    me.press("Save")
    me.sees("Tuesday: Workout")
    assert me.read("/training/routine")["days"][0]["exercises"][0]["repRange"] == [6, 8]

    me.open("settings")
    file = {"name": "hevy.csv", "mimeType": "text/csv", "buffer": exports.HEVY.encode("utf-16")}
    me.page.get_by_label("Import history").set_input_files(file)
    me.sees("7 added")
    me.open("training")
    me.sees("Développé Viking")
    me.audit()


def test_an_entry_is_moved_to_another_day(visit):
    me = visit()
    sign_up(me.api)
    ok(me.api.post("/api/v1/log", json={"kind": "food", "name": "Wings", "kcal": 600}), 201)
    me.sign_in("today").press("Edit Wings")
    me.page.get_by_label("Day", exact=True).fill("2054-12-26")
    me.press("Save")
    me.sees("Changed.")
    assert [one["date"] for one in me.read("/log")["items"]] == ["2054-12-26"]


def test_a_british_weigh_in_is_typed_in_stones(visit):
    me = visit()
    sign_up(me.api, region="uk")
    me.sign_in("today").press("Weigh in")
    me.type("Or in stones", "12 st 2")
    me.sees("77.1 kg")
