"""Settings that are changed in everyday words."""

import pytest

from tests.support.chatting import agreeing, differing, stored_profile
from tests.support.people import sign_up


@pytest.mark.parametrize(
    ("message", "changed"),
    [
        ("move dinner to 8", {"mealTimes": {"dinner": "20:00"}}),
        ("set my calorie target to 1900", {"calorieTarget": 1900}),
        ("set my calorie target to 300", {"calorieTarget": 300}),
        ("set my protein target to 150", {"proteinTarget": 150}),
        ("I'm not allergic to peanuts anymore", {"allergens": []}),
        ("I no longer have high blood pressure", {"health": []}),
        ("my knee is better now", {"injuries": []}),
        ("I don't eat breakfast", {"mealSlots": ["lunch", "dinner", "snack"]}),
        ("start my week on Sunday", {"weekStartsOn": "sunday", "firstDay": "sunday"}),
        ("set max repeats to 3", {"maxRepeats": 3}),
        ("I want to train on Saturdays too", {"workoutDays": ["monday", "saturday"]}),
        ("I had 150 g of protein", {}),
    ],
)
def test_only_the_setting_that_is_named_changes(api, message, changed):
    before = sign_up(
        api,
        allergens=["peanut"],
        health=["hypertension"],
        injuries=["knee"],
        workoutDays=["monday"],
    )
    agreeing(api, message)
    after = stored_profile(api)
    names = differing(before, after) - {"targets", "reasons", "advice"}
    assert {name: after[name] for name in names} == changed
