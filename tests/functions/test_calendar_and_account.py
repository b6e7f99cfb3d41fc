import datetime as dt

from icalendar import Calendar

from platewise.domain.runs import Pause
from platewise.domain.tracking.agenda import agenda, moment
from platewise.ports.store import Put
from platewise.services.account import export_account
from platewise.services.food.pantry import PANTRY, Pantry
from platewise.services.runs.lifecycle import RUNS
from tests.support.people import make_plan, ok, profile, sign_up
from tests.support.samples import RUN_ID, store_run


def test_the_calendar_keeps_local_times_and_uids_across_a_clock_change(api):
    sign_up(
        api,
        timeZone="America/New_York",
        mealTimes={"dinner": "19:15"},
        workoutDays="mon",
        waterReminders="10:00",
    )
    url = f"/api/v1/plans/{make_plan(api, '2026-10-29')['id']}/calendar.ics"
    first, second = (Calendar.from_ical(api.get(url).content) for _ in range(2))
    events = first.walk("VEVENT")
    dinners = [e.start for e in events if e["summary"].startswith("Dinner")]
    assert [f"{start:%H:%M}" for start in dinners] == ["19:15"] * 7
    assert {f"{start:%z}" for start in dinners} == {"-0400", "-0500"}
    assert [zone["tzid"] for zone in first.walk("VTIMEZONE")] == ["America/New_York"]
    assert {e.categories[0] for e in events} == {"meal", "cooking", "workout", "water"}
    assert all(e.walk("VALARM") for e in events)
    assert [e["uid"] for e in events] == [e["uid"] for e in second.walk("VEVENT")]
    assert len({e["uid"] for e in events}) == len(events)


def test_a_night_workers_day_runs_past_midnight_and_over_a_skipped_hour():
    person = profile(timeZone="America/New_York", dayStartsAt="14:00")
    assert moment(person, dt.date(2055, 3, 13), "02:30").isoformat() == "2055-03-14T03:30:00-04:00"


def test_nobody_on_a_fluid_restriction_is_reminded_to_drink():
    person = profile(health=["heart_failure"], waterReminders="10:00")
    assert agenda(person, dt.date(2055, 1, 4), None, None) == ()


def test_the_export_has_the_log_but_no_receipts_or_task_tokens(api, ctx):
    sign_up(api)
    entry = {"kind": "water", "ml": 250}
    ok(api.post("/api/v1/log", json=entry, headers={"idempotency-key": "k"}), 201)
    store_run(ctx, api.user_id)
    run = ctx.store.get(api.user_id, RUNS, RUN_ID).value
    pause = Pause(step="coach", token="sesame-open")
    ctx.store.commit(api.user_id, Put(RUNS, RUN_ID, run.but(pause=pause)))
    response = api.get("/api/v1/account/export")
    records = ok(response)["records"]
    assert records["log"][0]["value"]["entries"][0]["ml"] == 250
    assert {"profile", "run"} <= records.keys()
    assert "receipt" not in records
    assert "sesame-open" not in response.text


def test_a_large_export_comes_in_parts_with_each_record_once(api, ctx):
    ctx.store.commit(api.user_id, *(Put(PANTRY, str(n), Pantry()) for n in range(5)))
    parts = [export_account(ctx, api.user_id, most_bytes=40)]
    while cursor := parts[-1].next_cursor:
        parts.append(export_account(ctx, api.user_id, cursor, most_bytes=40))
    assert ["".join(r.key for r in part.records["pantry"]) for part in parts] == ["01", "23", "4"]


def test_deleting_leaves_nothing_even_with_a_run_under_way(api, ctx):
    sign_up(api)
    ctx.store.commit(api.user_id, *(Put(PANTRY, str(n), Pantry()) for n in range(60)))
    ok(api.post("/api/v1/plans", json={}, headers={"prefer": "respond-async"}), 202)
    for _ in range(2):
        assert api.delete("/api/v1/account").status_code == 204
    ok(api.post("/api/v1/log", json={"kind": "water", "ml": 250}), 404)
    assert list(ctx.store.everything(api.user_id)) == []
