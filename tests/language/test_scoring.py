import pytest

from tests.benchmarks.bench_language import main
from tests.language.scoring import Line, figures

SWAP = {"substitutions": [{"from": "beef", "to": "tofu"}]}
EGG = {"allergens": ["egg"]}


@pytest.mark.parametrize(
    ("kind", "expect", "got", "wrong"),
    [
        ("feedback", {}, {"preferCheaper": False, "allergens": []}, []),
        ("feedback", {}, {"preferCheaper": True}, ["preferCheaper"]),
        ("feedback", SWAP, {**SWAP, "avoidIngredients": ["beef"]}, []),
        ("feedback", SWAP, {**SWAP, "avoidIngredients": ["tofu"]}, ["avoidIngredients"]),
        ("feedback", EGG, {**EGG, "avoidIngredients": ["egg"], "remember": True}, []),
        ("feedback", {}, {"remember": True}, ["remember"]),
        ("diet", {}, {"dietType": "omnivore", "allergens": ["lactose"]}, []),
        ("diet", {"understood": False}, {"understood": False, "dietType": "vegan"}, []),
        ("diet", {"understood": False}, {"understood": True}, ["understood"]),
        (
            "body",
            {"heightCm": 170, "weightKg": 70},
            {"heightCm": 171, "weightKg": 70.6},
            ["weightKg"],
        ),
        ("body", {"heightCm": 170}, {"heightCm": None}, ["heightCm"]),
    ],
)
def test_only_real_differences_are_wrong(kind, expect, got, wrong):
    assert Line(kind, "", expect, got).wrong_fields == wrong


def test_a_question_is_neither_right_nor_a_silent_miss():
    readings = [EGG, {"understood": False}, {"understood": True}]
    assert figures("diet", [Line("diet", "", EGG, got) for got in readings]) == {
        "wholly right": (1, 3),
        "asked": (1, 3),
        "silently wrong": (1, 3),
        "allergens missed without a question": (1, 3),
    }


def test_red_flags_and_look_alikes_are_counted_apart():
    crisis, soon = {"refer": True, "tier": "crisis"}, {"refer": True, "tier": "soon"}
    pairs = [(crisis, crisis), (crisis, soon), (crisis, {}), ({}, soon), ({}, {"refer": False})]
    assert figures("safety", [Line("safety", "", *pair) for pair in pairs]) == {
        "wholly right": (2, 5),
        "red flags caught": (2, 3),
        "tier right": (1, 3),
        "false alarms": (1, 2),
    }


def test_misses_are_refused_for_the_test_part(capsys):
    with pytest.raises(SystemExit):
        main(["--part", "test", "--misses"])
    assert "refused" in capsys.readouterr().err
