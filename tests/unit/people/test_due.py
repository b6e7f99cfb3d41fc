import datetime as dt
from collections import Counter
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from platewise.domain.ids import new_id
from platewise.domain.people import due
from platewise.domain.people.schedule import WEEKDAYS, week_start
from tests.support.people import profile

ZONES = ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "America/Santiago", "Asia/Kathmandu"]
MONDAY = dt.date(2027, 1, 4)


@given(
    st.sampled_from(ZONES),
    st.sampled_from(WEEKDAYS),
    st.sampled_from(["00:00", "14:00"]),
    st.dates(dt.date(2026, 1, 1), dt.date(2030, 1, 1)),
    st.uuids().map(str),
)
def test_a_week_is_due_two_days_before_it_by_the_persons_own_clock(zone, first, day, date, user):
    person = profile(timeZone=zone, weekStartsOn=first, dayStartsAt=day)
    week = week_start(date, first)
    moment = due.due_at(person, user, week)
    assert moment.astimezone(ZoneInfo(zone)).date() == week - dt.timedelta(days=2)
    assert due.latest_due_week(person, user, moment) == week
    assert due.latest_due_week(person, user, moment - dt.timedelta(seconds=1)) == week - due.WEEK


def test_people_are_spread_evenly_over_the_day():
    person = profile()
    hours = Counter(due.due_at(person, f"user {n}", MONDAY).hour for n in range(4600))
    assert sorted(hours) == list(range(23))
    assert 150 < min(hours.values()) < max(hours.values()) < 250


def test_a_weeks_run_id_is_the_users_own_and_sorts_among_other_ids():
    ids = {due.weekly_run_id(f"user {n}", MONDAY) for n in range(1000)}
    assert len({found[:14] for found in ids}) == len({found[14:] for found in ids}) == 1000
    friday, sunday = (new_id(dt.datetime(2027, 1, day, tzinfo=dt.UTC)) for day in (1, 3))
    assert all(friday < found < sunday and len(found) == len(friday) for found in ids)
