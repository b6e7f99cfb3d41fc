"""Four weeks of one person's life through the API, told mostly in chat."""

import datetime as dt

from tests.support.actions import allergens_in, read
from tests.support.chatting import TRAINING, entries, say, today
from tests.support.clock import MovedClock
from tests.support.people import ok, sign_up

DAYS = 28
EATEN = 1_700
TRUE_EXPENDITURE = 2_300


def test_four_weeks_of_logging_measure_expenditure_and_shape_the_next_plan(api, monkeypatch):
    MovedClock(monkeypatch)
    first_target = sign_up(api, **TRAINING)["targets"]["kcal"]
    now = dt.date.fromisoformat(today(api)["date"])
    for day in range(DAYS):
        date = now - dt.timedelta(DAYS - day)
        told = [f"I had {EATEN} kcal on {date}"] if day % 7 != 5 else []  # a day off each week
        if day % 2 == 0:
            kg = 80 - day * (TRUE_EXPENDITURE - EATEN) / 7_700
            told.append(f"I weighed {kg:.1f} kg on {date}")
        if day % 7 == 1:
            told.append(f"Goblet squat 3x12 at {10 + 2 * (day // 7)} kg on {date}")
        if told:
            assert say(api, ". ".join(told))["run"]["status"] == "succeeded", told

    progress = ok(api.get("/api/v1/progress"))
    assert len(entries(api, kind="food")) == 24
    assert progress["expenditure"]["basis"] == "measured"
    assert abs(progress["expenditure"]["kcal"] - TRUE_EXPENDITURE) < 200
    assert f"{progress['expenditure']['kcal']:,} kcal" in say(api, "what's my TDEE?")["response"]
    assert "going down" in say(api, "how am I doing?")["response"]
    assert "12 reps at 16 kg" in say(api, "what's my best squat?")["response"]

    planned = say(api, "plan next week")["run"]
    plan = ok(api.get(f"/api/v1/plans/{planned['planId']}"))
    assert 0 < plan["targets"]["kcal"] - first_target <= 100

    assert "egg" in allergens_in(plan)
    say(api, "It turns out I'm allergic to eggs")
    assert "egg" not in allergens_in(read(api, plan))

    assert str(EATEN) in api.get("/api/v1/account/export").text
    assert api.delete("/api/v1/account").status_code in (200, 204)
    assert api.get("/api/v1/profile").status_code == 404
