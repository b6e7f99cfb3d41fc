import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.language.person.body import BodyFacts, read_body

# text | goal, age, sex, height, weight, with "-" for what is not stated
STATEMENTS = """
34F | - 34 female - -
F/29/165/60 | - 29 female 165 60
m 40 180 85 | - 40 male 180 85
29,165,60 | - 29 - 165 60
28M 5'11 185 | - 28 male 180.3 83.9
5’11” and 12 st 4 | - - - 180.3 78
five foot four, a hundred and thirty pounds | - - - 162.6 59
1,80 m and 72,5 kg | - - - 180 72.5
1m75 70kg male 31yo | - 31 male 175 70
one metre sixty eight | - - - 168 -
I'm thirty-two, a woman, and weigh sixty eight kilos | - 32 female - 68
eleven and a half stone | - - - - 73
6ft 200lbs | - - - 182.9 90.7
6 foot 14 stone | - - - 182.9 88.9
5 ft 7 in, 10 st 2 lb | - - - 170.2 64.4
70 inches tall | - - - 177.8 -
born in 1990 | - 36 - - -
age: 45, height: 172, weight: 90 | - 45 - 172 90
I want to lose 10 kg | lose - - - -
90kg, want to get down to 80kg | lose - - - 90
I'm 60 kg and my goal is 66 | gain - - - 60
was 100 kg, now 88 kg | - - - - 88
I've lost 5 kg and weigh 77 kg | - - - - 77
I bench 100 kg and weigh 80 kg | - - - - 80
my wife is 60 kg, I'm 85 kg | - - - - 85
mum of 2, 38, want to slim down | lose 38 female - -
I don't want to lose weight, I want to bulk | gain - - - -
time to cut | lose - - - -
recomp | maintain - - - -
don't want to lose or gain | maintain - - - -
loose wieght | lose - - - -
lose fat without losing muscle | lose - - - -
86 kg, sorry, 68 kg | - - - - 68
68 kg not 86 | - - - - 68
180 lbs (82 kg) | - - - - 81.6
non-binary, 27 | - 27 unspecified - -
I'm 45 and train 3 days a week | - 45 - - -
I keep gaining weight and want to lose a stone | lose - - - -
"""


@pytest.mark.parametrize("line", STATEMENTS.strip().splitlines())
def test_a_statement_is_read_whole(line):
    text, expected = line.split(" | ")
    facts = read_body(text, today=dt.date(2026, 12, 1))
    read = (facts.goal, facts.age, facts.sex, facts.height_cm, facts.weight_kg)
    assert " ".join(f"{v:g}" if isinstance(v, float) else str(v or "-") for v in read) == expected
    assert facts.understood


@pytest.mark.parametrize(
    "text",
    ["I weigh 150", "170", "sorry, 68 not 86", "900 kg", "70 kg 90 kg", "lose or gain?", "hi", ""],
)
def test_what_is_ambiguous_is_asked_about(text):
    facts = read_body(text)
    assert facts == BodyFacts(question=facts.question)
    assert facts.question


@pytest.mark.parametrize(
    ("earlier", "text", "expected"),
    [
        ({"age": 40, "weight_kg": 86}, "sorry, 68 not 86", {"weight_kg": 68}),
        ({"age": 43, "weight_kg": 86}, "not 43, 34", {"age": 34}),
        ({"weight_kg": 81.6}, "170 not 180", {"weight_kg": 77.1}),
        ({"age": 30, "height_cm": 170}, "72", {"weight_kg": 72}),
    ],
)
def test_earlier_facts_settle_a_bare_figure(earlier, text, expected):
    assert read_body(text, BodyFacts(**earlier)) == BodyFacts(**expected, understood=True)


def test_a_goal_weight_is_kept_apart():
    assert read_body("80 kg, want to lose 10 kg").goal_weight_kg == 70
    assert read_body("200 lbs, goal 180").goal_weight_kg == 81.6


PIECES = ["5", "11", "0", "180", "1990", "1.8", "'", "kg", "st", "m", "not", "sorry", ",", "goal"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, "born", "weigh", "age", "½"])).map(" ".join) | st.text())
def test_any_text_gives_possible_figures_or_a_question(text):
    facts = read_body(text)
    assert facts.understood != bool(facts.question)
    assert 25 <= (facts.weight_kg or 25) <= 400
    assert 100 <= (facts.height_cm or 100) <= 250
