"""Dates, sets, drinks, weights and corrections."""

import datetime as dt

import pytest

from platewise.data import packaged_catalogue
from platewise.language.food.portions import read_portion
from platewise.language.text.corrections import settled
from platewise.language.values.amendments import read_amendment
from platewise.language.values.dates import read_when
from platewise.language.values.lifts import read_lifts
from platewise.language.values.measures import read_calories, read_drinks, read_weights
from platewise.language.values.sets import read_sets
from tests.support.reading import said

WEDNESDAY = dt.date(2027, 1, 6)


def when(text, **options):
    return read_when(said(text), WEDNESDAY, **options)


@pytest.mark.parametrize(
    ("text", "ahead", "behind"),
    [
        ("on Monday", "2027-01-11", "2027-01-04"),
        ("Wednesday", "2027-01-06", "2027-01-06"),
        ("tmrw", "2027-01-07", "2027-01-07"),
        ("the day after tomorrow", "2027-01-08", "2027-01-08"),
        ("last night", "2027-01-05", "2027-01-05"),
        ("the day before yesterday", "2027-01-04", "2027-01-04"),
        ("3 days ago", "2027-01-03", "2027-01-03"),
        ("last Wednesday", "2026-12-30", "2026-12-30"),
        ("30 December", "2026-12-30", "2026-12-30"),
        ("January 2nd", "2027-01-02", "2027-01-02"),
        ("2027-01-09", "2027-01-09", "2027-01-09"),
        ("on 31/12", "2026-12-31", "2026-12-31"),
        ("Fri's supper", "2027-01-08", "2027-01-01"),
    ],
)
def test_a_date_is_read_for_a_plan_and_for_a_log(text, ahead, behind):
    assert [str(when(text, past=past).date) for past in (False, True)] == [ahead, behind]


def test_figures_are_day_or_month_first_by_the_persons_custom():
    assert when("on 2/1", past=True).date == dt.date(2027, 1, 2)
    assert when("on 1/2", past=True, month_first=True).date == dt.date(2027, 1, 2)


@pytest.mark.parametrize("text", ["31 February", "2027-13-45"])
def test_a_date_that_does_not_exist_is_no_date(text):
    assert when(text).dates == ()


@pytest.mark.parametrize("text", ["1/2 cup of rice", "I may have 2 eggs", "I sat down", "3x8"])
def test_what_only_looks_like_a_date_is_none(text):
    assert (when(text).dates, when(text).unclear) == ((), ())


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("lunch on Thursday and Friday", [(7, "lunch"), (8, "lunch")]),
        ("Friday lunch and Saturday dinner", [(8, "lunch"), (9, "dinner")]),
        ("dinner Thursday to Saturday", [(7, "dinner"), (8, "dinner"), (9, "dinner")]),
        ("the weekend", [(9, None), (10, None)]),
    ],
)
def test_days_and_meals_are_paired(text, places):
    assert [(date.day, slot) for run in when(text).lists() for date, slot in run] == places


@pytest.mark.parametrize(
    ("text", "sets"),
    [
        ("3x8 at 60", [(8, 60)] * 3),
        ("3 sets of 8 with 60kg", [(8, 60)] * 3),
        ("60kg 3x8", [(8, 60)] * 3),
        ("100x5x3", [(5, 100)] * 3),
        ("100 for 5, 5, 4 @ RPE 8", [(5, 100), (5, 100), (4, 100)]),
        ("100x5, 100x5, 110x3", [(5, 100), (5, 100), (3, 110)]),
        ("225 lb x 5", [(5, 102)]),
        ("3x10, 90 sec rest", [(10, None)] * 3),
        ("12/10/8 at 20 kg", [(12, 20), (10, 20), (8, 20)]),
        ("a single at 140", [(1, 140)]),
        ("two sets of twelve at 7am", [(12, None)] * 2),
    ],
)
def test_sets_are_read(text, sets):
    found = read_sets(said(text))
    assert [(one.reps, one.load_kg and round(one.load_kg)) for one in found] == sets


def test_a_bare_load_is_in_the_persons_unit_and_a_named_one_in_its_own():
    loads = [read_sets(said(text), pounds=True)[0].load_kg for text in ("1x5 at 220", "100 kg x 5")]
    assert [round(kg) for kg in loads] == [100, 100]


@pytest.mark.parametrize(
    ("text", "exercise", "reps", "load"),
    [
        ("bench 3x8 at 60", "barbell_bench_press", [8, 8, 8], 60),
        ("deadlifted 225 lb for 5", "barbell_deadlift", [5], 102.1),
        ("overhead press 40 kg 8, 8, 6", "barbell_overhead_press", [8, 8, 6], 40),
        ("2 sets of 10 push ups", "push_up", [10, 10], None),
    ],
)
def test_a_lift_is_read_with_its_sets(text, exercise, reps, load):
    (done,) = read_lifts(said(text))
    assert (done.exercise_id, [one.reps for one in done.sets]) == (exercise, reps)
    assert done.sets[0].load_kg == pytest.approx(load, abs=0.05)


@pytest.mark.parametrize(
    ("text", "units", "ml"),
    [
        ("2 glasses", "metric", 500),
        ("half a litre", "metric", 500),
        ("two 330ml bottles", "metric", 660),
        ("16 fl oz", "metric", 473),
        ("a litre and a half", "metric", 1500),
        ("1,5 l", "metric", 1500),
        ("a glass and 300 ml", "metric", 550),
        ("a pint", "metric", 568),
        ("a pint", "us", 473),
        ("water 20", "us", 591),
        ("500 ml towards my 2 litres", "metric", 500),
        ("a glass at 7:30", "metric", 250),
        ("some water", "metric", 0),
    ],
)
def test_drinks_are_read(text, units, ml):
    assert sum(one.ml for one in read_drinks(said(text), units)) == ml


@pytest.mark.parametrize(
    ("text", "grams"), [("a few bites of chicken", 39), ("2 x 30 g almonds", 60)]
)
def test_a_portion_is_read(text, grams):
    assert read_portion(said(text), packaged_catalogue()).grams == grams


@pytest.mark.parametrize("text", ["172 lb", "12st 4", "172", "78", "down from 80 to 78 kg"])
def test_a_weight_is_read_in_any_unit(text):
    assert round(read_weights(said(text), 80)[0]) == 78


@pytest.mark.parametrize(
    ("text", "kcal"),
    [("about 300", 300), ("300 to 400 cals", 350), ("1,200", 1200), ("2092 kJ", 500),
     ("200 g", None), ("2", None)],
)  # fmt: skip
def test_calories_are_read_from_an_answer(text, kcal):
    assert read_calories(said(text)) == kcal


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("skip dinner Thursday, no wait, Friday", "skip dinner friday"),
        ("2 eggs, sorry, 3 eggs", "3 eggs"),
        ("swap lunch, I mean dinner", "swap dinner"),
        ("3 eggs, not 2", "3 eggs"),
        ("eggs for breakfast, no lunch", "eggs for breakfast , no lunch"),
    ],
)
def test_what_was_taken_back_is_left_out(text, meant):
    assert settled(said(text)) == meant


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("it was 3 not 2", {"figure": 3}),
        ("change it from 100 g to 150 g", {"figure": 150, "unit": "g"}),
        ("I typed 87 but it was 78 kg", {"figure": 78, "unit": "kg"}),
        ("that was 700 calories", {"kcal": 700}),
        ("I only ate half of it", {"share": 0.5}),
        ("the last set was 8 reps", {"figure": 8, "unit": "reps", "last_set_only": True}),
    ],
)
def test_a_correction_gives_the_new_value(text, fields):
    found = read_amendment(said(text), None, "metric")
    assert {name: getattr(found, name) for name in fields} == fields
