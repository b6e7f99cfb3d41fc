import datetime as dt

import pytest

from platewise.domain.tracking.expenditure import measure, stepped
from platewise.domain.tracking.weight import trend

DATES = [dt.date(2027, 1, 4) + dt.timedelta(n) for n in range(35)]
AFTER = DATES[-1] + dt.timedelta(1)
FOOD, FLAT = dict.fromkeys(DATES, 2200), dict.fromkeys(DATES, 78.0)


def losing(kg_a_week):
    return {date: 78 - kg_a_week * n / 7 for n, date in enumerate(DATES)}


@pytest.mark.parametrize("day", [0, 7, 20, 34])
@pytest.mark.parametrize("kg", [80, 83, 172])
def test_one_wild_reading_changes_nothing(day, kg):
    assert measure(FOOD, FLAT | {DATES[day]: kg}, 2008, AFTER).kcal == pytest.approx(2200, abs=10)


def test_the_trend_is_not_seeded_by_a_high_first_reading():
    assert set(trend(FLAT | {DATES[0]: 83}).values()) == {78}


def test_lost_weight_counts_as_energy_used():
    assert measure(FOOD, losing(0.35), 2300, AFTER).kcal == pytest.approx(2585)


def test_missing_and_partly_logged_days_are_left_out():
    food = {d: (2200, 2200, 500, 2200, 1300, 2200)[n % 7] for n, d in enumerate(DATES) if n % 7 < 6}
    assert measure(food, FLAT, 2008, AFTER).kcal == pytest.approx(2200, abs=5)


@pytest.mark.parametrize(
    ("food", "weighed"), [(DATES[:14], DATES), (DATES[::3], DATES), (DATES, DATES[::7])]
)
def test_a_short_or_thin_log_measures_nothing(food, weighed):
    assert measure({d: FOOD[d] for d in food}, {d: FLAT[d] for d in weighed}, 2008, AFTER) is None


def test_the_figure_holds_through_a_break_and_stays_near_the_formula():
    assert measure(FOOD, FLAT, 2008, AFTER + dt.timedelta(14)).kcal == pytest.approx(2200)
    assert measure(FOOD, FLAT, 1600, AFTER).kcal == 2000


def test_fast_loss_means_more_food():
    assert stepped(3000, measure(FOOD, losing(1.5), 2008, AFTER)) == 3100
