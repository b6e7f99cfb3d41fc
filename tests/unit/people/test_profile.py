import datetime as dt

import pytest

from platewise.domain.errors import InvalidError
from platewise.domain.people.profile import Profile
from platewise.domain.validation import validated
from tests.support.people import BODY, profile


@pytest.mark.parametrize(
    ("field", "typed", "clean"),
    [
        ("heightCm", "1,80 m", 180),
        ("heightCm", 1.8, 180),
        ("heightCm", "1m80", 180),
        ("heightCm", "5’ 11”", 180.3),
        ("heightCm", " 165 cm", 165),
        ("weightKg", "172 lb", 78),
        ("weightKg", "12 st 4", 78),
        ("weightKg", "78,5kg", 78.5),
        ("age", "38", 38),
        ("sex", "F", "female"),
        ("goal", "Lose weight", "lose"),
        ("activity", "Very Active", "very_active"),
        ("dietType", " Vegan ", "vegan"),
        ("calorieTarget", "2,100 kcal", 2100),
        ("calorieTarget", "", None),
        ("weeklyBudget", "$60", 60),
        ("workoutDays", "Mon, Tues; thurs", ["monday", "tuesday", "thursday"]),
        ("allergens", "None", []),
        ("health", ["Ozempic"], ["glp1"]),
        ("timeZone", "new york", "America/New_York"),
        ("workoutTime", "7.30 pm", "19:30"),
        ("autoPlan", "No", False),
    ],
)
def test_values_are_read_as_people_type_them(field, typed, clean):
    assert profile(**{field: typed}).model_dump(mode="json")[field] == clean


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("age", 300),
        ("age", True),
        ("heightCm", "tall"),
        ("weightKg", -78),
        ("weightKg", "nan"),
        ("weeklyBudget", "1,234"),
        ("dietType", "fruitarian"),
        ("mealSlots", []),
        ("allergens", [3]),
        ("timeZone", "Mars/Olympus"),
        ("goalWeightKg", 45),
        ("extraServings", {"dinner": -1}),
    ],
)
def test_an_impossible_value_is_refused_by_name(field, value):
    with pytest.raises(InvalidError, match=field):
        validated(Profile, BODY | {field: value})


def test_a_mistyped_key_is_named_with_a_suggestion():
    with pytest.raises(
        InvalidError, match=r"alergens is not a known field\. Did you mean allergens"
    ):
        validated(Profile, BODY | {"alergens": ["peanut"]})


def test_the_date_follows_the_time_zone_and_the_start_of_day():
    moment = dt.datetime(2027, 1, 4, 15, tzinfo=dt.UTC)  # 01:30 in Adelaide
    assert profile(timeZone="Australia/Adelaide").date_at(moment) == dt.date(2027, 1, 5)
    night_worker = profile(timeZone="Australia/Adelaide", dayStartsAt="06:00")
    assert night_worker.date_at(moment) == dt.date(2027, 1, 4)
