from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from platewise.domain.people import energy
from platewise.domain.people.health import NO_AUTOMATIC_DEFICIT, NO_HIGH_PROTEIN, NO_LOW_CARB
from platewise.domain.people.profile import Activity
from platewise.domain.people.targets import assess, reference_weight, water_target_ml
from tests.support.people import profile

bodies = st.fixed_dictionaries(
    {
        "age": st.integers(18, 95),
        "sex": st.sampled_from(["female", "male", "unspecified"]),
        "heightCm": st.integers(140, 205),
        "weightKg": st.integers(42, 220),
        "goal": st.sampled_from(["lose", "maintain", "gain"]),
    }
)


@pytest.mark.parametrize(
    ("sex", "age", "cm", "kg", "activity", "goal", "resting", "kcal", "reference", "protein"),
    [
        ("female", 38, 165, 78, "light", "lose", 1460.25, 1606, 72.0, 115),
        ("male", 27, 180, 80, "moderate", "gain", 1795.0, 3060, 80.0, 144),
        ("female", 62, 155, 68, "sedentary", "lose", 1177.75, 1200, 63.2, 76),
        ("male", 45, 178, 140, "light", "lose", 2292.5, 2522, 103.5, 166),
    ],
)
def test_worked_examples(sex, age, cm, kg, activity, goal, resting, kcal, reference, protein):
    person = profile(sex=sex, age=age, heightCm=cm, weightKg=kg, activity=activity, goal=goal)
    targets = assess(person).targets
    assert energy.resting_kcal(person) == resting
    assert round(reference_weight(person), 1) == reference
    assert (targets.kcal, targets.protein) == (kcal, protein)


def test_the_promised_rate_is_worked_out_after_the_floor():
    person = profile(age=62, heightCm=155, weightKg=68, activity="sedentary")
    assert "0.19 kg lost" in assess(person).reasons["kcal"]


def test_no_deficit_is_offered_where_expenditure_is_under_the_floor():
    assessment = assess(profile(age=85, heightCm=145, weightKg=45, activity="sedentary"))
    assert assessment.targets.kcal == 1200
    assert "no deficit is offered" in assessment.reasons["kcal"]


@given(bodies)
def test_more_activity_never_lowers_the_target_and_every_limit_holds(body):
    people = [profile(**body, activity=activity) for activity in get_args(Activity)]
    targets = [assess(person).targets for person in people]
    assert [t.kcal for t in targets] == sorted(t.kcal for t in targets)
    for person, t in zip(people, targets, strict=True):
        assert t.kcal >= (1200 if body["sex"] == "female" else 1500)
        assert t.kcal >= energy.formula_expenditure(person) - 751
        assert t.protein <= min(2.2 * reference_weight(person), 0.35 * t.kcal / 4) + 0.5
        assert 4 * t.protein + 4 * t.carbs + 9 * t.fat == pytest.approx(t.kcal, abs=8)
        assert 0.195 <= 9 * t.fat / t.kcal <= 0.355


def test_a_target_set_by_hand_outlives_a_new_weight_but_not_the_floor():
    assert assess(profile(calorieTarget=2100, weightKg=70)).targets.kcal == 2100
    assert assess(profile(calorieTarget=900)).targets.kcal == 1200
    assert assess(profile(calorieTarget=1300, sex="unspecified")).targets.kcal == 1500


@pytest.mark.parametrize("condition", sorted(NO_AUTOMATIC_DEFICIT - {"kidney_disease"}))
def test_barred_groups_get_no_deficit(condition):
    assert assess(profile(health=[condition])).targets.kcal >= 2008


@pytest.mark.parametrize("condition", sorted(NO_HIGH_PROTEIN - {"kidney_disease"}))
def test_barred_groups_get_no_high_protein(condition):
    assert assess(profile(health=[condition], goal="gain")).targets.protein <= 1.1 * 72.1


@pytest.mark.parametrize("condition", sorted(NO_LOW_CARB))
def test_keto_is_set_aside_where_it_is_unsafe(condition):
    assessment = assess(profile(health=[condition], dietType="keto"))
    assert assessment.targets.carbs > 150
    assert "Keto is not safe" in assessment.advice[0]


@pytest.mark.parametrize("fields", [{"age": 16}, {"health": ["kidney_disease"]}])
def test_only_a_clinicians_numbers_will_do(fields):
    assert assess(profile(**fields, calorieTarget=2000)).targets is None
    targets = assess(profile(**fields, calorieTarget=2000, proteinTarget=55)).targets
    assert (targets.kcal, targets.protein) == (2000, 55)


def test_an_eating_disorder_means_maintenance_and_no_figures():
    assessment = assess(profile(health=["eating_disorder"], calorieTarget=1300))
    assert assessment.targets.kcal == 2008
    assert not any(c.isdigit() for reason in assessment.reasons.values() for c in reason)


def test_the_underweight_get_no_deficit_and_the_starved_no_surplus():
    for person in (profile(weightKg=49), profile(weightKg=42, goal="gain")):
        assert assess(person).targets.kcal == round(energy.formula_expenditure(person))


def test_water_follows_reference_weight_unless_fluid_is_restricted():
    assert water_target_ml(profile()) == 2150
    assert water_target_ml(profile(), training_hours=1) == 2650
    assert water_target_ml(profile(health=["heart_failure"], waterTargetMl=3000)) is None
