import datetime as dt

import pytest

from platewise.agents.review_places import Places, read_places_to_change

MON, TUE, WED, THU, FRI, SAT, SUN = (dt.date(2027, 1, day) for day in range(4, 11))


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Thursday's dinner takes too long", Places((THU,), ("dinner",))),
        ("no fish tonight", Places((TUE,), ("dinner",))),
        ("make tomorrow cheaper", Places((WED,), whole_day=True)),
        ("make Monday cheaper", Places((MON,), whole_day=True)),
        ("cheaper this week", Places(whole_week=True)),
        ("quicker lunches", Places(slots=("lunch",), whole_week=True)),
        ("had it yesterday, change Friday lunch", Places((FRI,), ("lunch",))),
        ("Monday is fine but Sunday is too dear", Places((SUN,), whole_day=True)),
        ("lighter on Thursday, no wait, Friday", Places((FRI,), whole_day=True)),
        ("make sat cheaper", Places((SAT,), whole_day=True)),
        ("lighter evening meals", Places(slots=("dinner",), whole_week=True)),
        ("easy food for a few days", Places(whole_day=True)),
        ("it takes all evening", Places()),
        ("last night was too heavy", Places()),
    ],
)
def test_the_place_to_change_is_found(text, places):
    assert read_places_to_change(text, TUE, MON, month_first=False) == places


def test_days_are_those_of_the_plan_whenever_it_is_changed():
    earlier = dt.date(2026, 12, 3)
    for text, dates in (("weekdays", (MON, TUE, WED, THU, FRI)), ("the 9th", (SAT,))):
        assert read_places_to_change(text, earlier, MON, month_first=False).dates == dates
