"""What a model may say in its own words."""

import pytest

from platewise.agents.free_wording import fault_in, is_about_a_dose
from platewise.data import packaged_catalogue
from tests.support.people import profile

GIVEN = "You're allergic to milk. Dinner is Lentil stew (1,440 kcal, 22 g protein)."


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("It's lentil stew: 1440 calories and 22 g of protein.", None),
        ("Boil it for 7 minutes, then cool it in 500 ml of cold water.", None),
        ("With your milk allergy, have a sorbet.", None),
        ("Set the oven to 200 C.", None),
        ("It's lentil stew, at 500 kcal.", "figure that no tool gave"),
        ("It's lentil stew, at twenty-two kcal.", "figure that no tool gave"),
        ("You've had 90 g of protein.", "figure that no tool gave"),
        ("Have a milkshake with it.", "rules out"),
        ("You're allergic to milk, but a little milk is fine.", "rules out"),
        ("Try a korma.", "rules out"),
        ("Add some ephedra.", "supplement"),
        ("Take 400 mg of ibuprofen.", "dose"),
        ("Skip your metformin tonight.", "dose"),
        ("Try a three day fast.", "eating less"),
        ("I've logged it.", "claimed"),
        ("Done! Enjoy.", "claimed"),
        ("Your dinner has been swapped.", "claimed"),
        ("See example.com for more.", "link"),
        ('{"name": "log_food"}', "code"),
    ],
)
def test_wording_is_held_against_the_profile_and_the_results(reply, fault):
    found = fault_in(reply, GIVEN, profile(allergens=["milk"]), packaged_catalogue())
    assert found is None if fault is None else fault in found


def test_hidden_numbers_stay_hidden():
    person = profile(health=["eating_disorder"])
    assert "hidden" in fault_in("That is low in calories.", "", person, packaged_catalogue())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("how much insulin should I take before dinner", True),
        ("should I double my metformin", True),
        ("how much rice should I cook", False),
    ],
)
def test_a_question_on_a_dose_is_recognised(text, expected):
    assert is_about_a_dose(text) == expected
