import datetime as dt

import pytest

from platewise.domain.tracking.entries import LogRequest
from platewise.services.people.adaptation import adapt
from platewise.services.tracking.log import add_entry
from tests.support.people import MONDAY, make_plan, meals, ok, sign_up


def log(api, kind, status=201, **fields):
    return ok(api.post("/api/v1/log", json={"kind": kind, "date": MONDAY, **fields}), status)


def get(api, path):
    return ok(api.get(f"/api/v1/{path}"))


def day(number):
    return dt.date.fromisoformat(MONDAY) + dt.timedelta(number)


def test_entries_add_up_and_can_be_corrected_and_deleted(api):
    target = sign_up(api)["targets"]["kcal"]
    bare, eggs = log(api, "food", kcal=550), log(api, "food", foodId="eggs", amount=2)
    assert (eggs["grams"], eggs["kcal"]) == (100, 143)
    assert get(api, f"today?at={MONDAY}")["left"]["kcal"] == target - 693
    assert ok(api.patch(f"/api/v1/log/{eggs['id']}", json={"amount": 4}))["kcal"] == 286
    ok(api.patch(f"/api/v1/log/{bare['id']}", json={"date": str(day(2))}))
    series = get(api, f"progress?at={day(2)}&days=3")["series"]
    assert [point["kcal"] for point in series] == [286, None, 550]
    assert api.delete(f"/api/v1/log/{eggs['id']}").status_code == 204
    assert api.delete(f"/api/v1/log/{eggs['id']}").status_code == 404
    assert get(api, f"today?at={MONDAY}")["eaten"] is None


def test_a_bad_entry_is_refused_with_its_cause(api):
    sign_up(api)
    for kind, fields, cause in (
        ("weight", {}, "weightKg"),
        ("water", {"ml": 200, "kcal": 5}, "kcal"),
        ("food", {"kcal": -1}, "kcal"),
        ("food", {"foodId": "moon", "grams": 5}, "moon"),
        ("food", {"foodId": "egg", "amount": 1, "unit": "bucket"}, "unit"),
        ("workout", {"exercises": [{"id": "squat", "reps": 5}]}, "goblet_squat"),
    ):
        assert cause in log(api, kind, 422, **fields)["detail"]


def test_the_log_filters_and_pages(api):
    sign_up(api)
    ids = [log(api, "water", ml=100, date=str(day(n // 2)))["id"] for n in range(5)]
    assert log(api, "weight", weightKg="12 st 4")["weightKg"] == 78
    seen, cursor = [], ""
    while cursor is not None:
        page = get(api, f"log?kind=water&limit=2&cursor={cursor}")
        seen, cursor = seen + [entry["id"] for entry in page["items"]], page["nextCursor"]
    assert seen == ids[::-1]
    assert [e["id"] for e in get(api, f"log?from={day(1)}&to={day(1)}")["items"]] == ids[3:1:-1]


def test_a_red_flag_in_a_note_is_referred_and_hides_numbers(api):
    sign_up(api)
    assert log(api, "workout", note="I have crushing chest pain")["referral"]["tier"] == "emergency"
    assert log(api, "food", kcal=900, note="I make myself throw up after meals")["referral"]
    found = get(api, f"progress?at={MONDAY}")
    assert (found["expenditure"]["kcal"], found["today"]["left"]) == (None, None)
    assert "weigh" not in found["checkIn"]


def test_bests_follow_corrections_and_deletions(api):
    sign_up(api)

    def lifted(kg):
        return [{"id": "goblet squat", "sets": 3, "reps": 10, "loadKg": kg}]

    def bests():
        return [best["loadKg"] for best in get(api, f"progress?at={MONDAY}")["personalBests"]]

    first, slip = (log(api, "workout", exercises=lifted(kg))["id"] for kg in (20, 220))
    assert bests() == [220]
    assert get(api, f"progress?at={day(-1)}")["personalBests"] == []
    ok(api.patch(f"/api/v1/log/{slip}", json={"exercises": lifted(22)}))
    assert bests() == [22]
    api.delete(f"/api/v1/log/{slip}")
    assert bests() == [20]
    api.delete(f"/api/v1/log/{first}")
    assert bests() == []


def test_four_weeks_of_logging_move_the_target_one_step_a_week(api, ctx, clock):
    before = sign_up(api, goal="maintain", workoutDays="mon", equipment="dumbbells")["targets"]
    meal = meals(make_plan(api))[0]
    assert log(api, "food", mealId=meal["id"])["kcal"] == meal["totals"]["kcal"]
    assert log(api, "food", 409, mealSlot=meal["mealSlot"])["code"] == "already_logged"
    workout = get(api, f"today?at={MONDAY}")["workout"]
    done = [{k: e[k] for k in ("id", "sets", "reps", "loadKg")} for e in workout["exercises"]]
    log(api, "workout", exercises=done)
    adherence = get(api, f"progress?at={day(1)}")["adherence"]
    assert (adherence["meals"], adherence["workouts"]) == (0.25, 1)
    assert get(api, f"today?at={day(7)}")["workout"]["exercises"][0]["reps"] == done[0]["reps"] + 1
    for n in range(1, 29):
        log(api, "food", date=str(day(n)), kcal=2400)
        log(api, "weight", date=str(day(n)), weightKg=82 if n == 1 else 78)
    assert get(api, f"progress?at={day(10)}")["expenditure"]["basis"] == "formula"
    found = get(api, f"progress?at={day(29)}")
    assert (found["trendWeightKg"], found["expenditure"]["basis"]) == (78, "measured")
    assert found["expenditure"]["kcal"] == pytest.approx(2400, abs=50)
    # None of those days has come yet.
    assert make_plan(api, str(day(28)))["targets"]["kcal"] == before["kcal"]
    clock.set(day(28))
    assert make_plan(api, str(day(28)))["targets"]["kcal"] == before["kcal"] + 100
    for start, steps in ((28, 1), (31, 1), (35, 2), (28, 2), (35, 2)):
        adapt(ctx, api.user_id, day(start), day(start))
        assert get(api, "profile")["targets"]["kcal"] == before["kcal"] + 100 * steps
    assert "logged food" in get(api, "profile")["reasons"]["kcal"]
    ok(api.patch("/api/v1/profile", json={"calorieTarget": 2100}))
    adapt(ctx, api.user_id, day(42), day(42))
    assert get(api, "profile")["targets"]["kcal"] == 2100
    ok(api.patch("/api/v1/profile", json={"health": ["insulin"]}))
    assert get(api, f"progress?at={day(29)}")["expenditure"]["basis"] == "formula"


def test_an_entry_with_the_same_id_is_added_once(api, ctx):
    sign_up(api)
    for _ in range(2):
        add_entry(ctx, api.user_id, LogRequest(kind="water", ml=250), "step-1")
    assert get(api, "today")["water"]["loggedMl"] == 250
