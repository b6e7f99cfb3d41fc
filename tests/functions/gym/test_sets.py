from concurrent.futures import ThreadPoolExecutor

from tests.support.chatting import entries
from tests.support.people import ok

SETS = "/api/v1/training/sets"
MONDAY, WEDNESDAY, FRIDAY = "2054-12-28", "2054-12-30", "2055-01-01"


def add(api, exercise="bench press", **fields):
    return ok(api.post(SETS, json={"exerciseId": exercise, "reps": 5} | fields), 201)


def week(api):
    workouts = ok(api.get("/api/v1/training/week"))["workouts"]
    return {w["date"]: {e["id"]: e["sets"] for e in w["exercises"]} for w in workouts}


def test_sets_from_two_devices_make_one_workout(lifter):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda reps: add(lifter, reps=reps), range(1, 7)))
    (entry,) = entries(lifter)
    assert sorted(one["reps"] for one in entry["exercises"][0]["sets"]) == [1, 2, 3, 4, 5, 6]


def test_a_set_sent_twice_is_added_once(lifter):
    assert add(lifter, key="a") == add(lifter, key="a")
    assert len(ok(lifter.get(SETS))["items"]) == 1


def test_a_set_is_corrected_and_deleted_however_it_was_logged(lifter):
    lifts = [{"id": "barbell_row", "sets": [{"reps": n, "loadKg": "95 lb"} for n in (8, 7, 6)]}]
    ok(lifter.post("/api/v1/log", json={"kind": "workout", "exercises": lifts}), 201)
    first, second, third = (one["id"] for one in ok(lifter.get(SETS))["items"])
    assert lifter.delete(f"{SETS}/{first}").status_code == 204
    assert ok(lifter.patch(f"{SETS}/{third}", json={"rpe": 9.5}))["reps"] == 6
    assert "rpe" in ok(lifter.patch(f"{SETS}/{third}", json={"rpe": 11}), 422)["detail"]
    for key in (second, third):
        lifter.delete(f"{SETS}/{key}")
    assert entries(lifter) == []
    assert ok(lifter.delete(f"{SETS}/{third}"), 404)["code"] == "set_not_found"


def test_history_has_bests_in_the_persons_units(lifter):
    add(lifter, date=MONDAY, loadKg="135 lb", reps=10)
    add(lifter, loadKg="185 lb", reps=1)
    add(lifter, loadKg="225 lb", reps=1, type="failure")
    found = ok(lifter.get("/api/v1/training/history/barbell_bench_press"))
    assert [one["date"] for one in found["items"]] == [WEDNESDAY, MONDAY]
    assert {one["kind"]: one["text"] for one in found["bests"]} == {
        "heaviest": "1 rep at 185 lb",
        "estimated_max": "1 rep at 185 lb",
        "most_reps": "10 reps at 135 lb",
    }


def test_a_swap_keeps_the_past_and_the_sets_that_are_done(lifter, clock):
    clock.set(FRIDAY)
    before, old, new = week(lifter), "barbell_bench_press", "smith_machine_bench_press"
    assert old in before[MONDAY]
    add(lifter, old)
    ok(lifter.post("/api/v1/training/swap", json={"exerciseId": old, "replacementId": new}))
    rest = {old: 1, new: before[FRIDAY][old] - 1}
    assert week(lifter) == before | {FRIDAY: before[FRIDAY] | rest}


def test_a_red_flag_in_a_sets_note_is_referred(lifter):
    assert (
        add(lifter, note="I have crushing chest pain right now")["referral"]["tier"] == "emergency"
    )
