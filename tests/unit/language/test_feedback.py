import random
from pathlib import Path

import pytest

from platewise.data import packaged_catalogue
from platewise.language.classifier.scoring import packaged_classifier
from platewise.language.clause import Clause
from platewise.language.food.diet import read_diet
from platewise.language.food.feedback import read_feedback
from platewise.language.food.tokens import cues
from platewise.language.food.wishes import read_wishes
from platewise.language.text.utterance import Utterance

TERMS = packaged_catalogue().terms
# Model-written lines, each with its reading: -avoided, !allergen, old>new, and ? for a question.
LINES = Path(__file__).with_name("feedback_lines.txt").read_text("utf-8").splitlines()


def read(text):
    return read_feedback(text, TERMS)


def in_short(feedback):
    wishes = feedback.wishes
    flags = {
        "cheap": wishes.prefer_cheaper,
        "protein": wishes.prefer_higher_protein,
        "healthy": wishes.make_healthier,
        "carb": wishes.prefer_lower_carb,
        "quick": wishes.prefer_quicker,
        "remember": wishes.remember,
    }
    parts = [name for name, is_set in flags.items() if is_set]
    parts += [f"-{food}" for food in wishes.avoid_ingredients]
    parts += [f"!{term}" for term in wishes.allergens]
    parts += [f"{swap.from_}>{swap.to}" for swap in wishes.substitutions]
    parts += filter(None, [wishes.calorie_direction])
    return {part.replace(" ", "_") for part in parts} if feedback.understood else {"?"}


def test_varied_lines_are_read_as_labelled():
    labelled = {text: set(label.split()) for text, _, label in (s.rpartition("|") for s in LINES)}
    readings = {text: in_short(read(text)) for text in labelled}
    assert {text: got for text, got in readings.items() if got != labelled[text]} == {}


@pytest.mark.parametrize(
    ("text", "modify"),
    [
        ("hold the onions", True),
        ("half portion", True),
        ("tofu instead of chicken", True),
        ("sick of chicken", False),
        ("something cheaper without onions", False),
    ],
)
def test_a_small_change_keeps_the_dish(text, modify):
    assert read(text).modify is modify


@pytest.mark.parametrize("text", ["no need for more protein", "I don't need it to be low carb"])
def test_the_classifier_adds_no_aim_that_was_waived(text):
    clause = Clause(Utterance.of(text), packaged_classifier(), "change_plan")
    assert in_short(read_wishes(clause, TERMS)) == set()


def test_only_the_lasting_dislike_is_remembered():
    feedback = read("I hate mushrooms and no fish tonight")
    assert feedback.wishes.avoid_ingredients == ("mushroom", "fish")
    assert feedback.lasting == ("mushroom",)


def test_figures_and_foods_that_are_asked_for_are_kept():
    assert read("under 20 min").wishes.max_minutes == 20
    assert read("45 minutes is too long").wishes.max_minutes is None
    assert read("1.5 portions").wishes.portion_multiplier == 1.5
    assert read("something with salmon").wishes.include_ingredients == ("salmon",)
    assert read("make it vegetarian").wishes.diet_type == "vegetarian"


def test_calories_stay_similar_unless_asked():
    assert read("cheaper").wishes.keep_calories_similar
    assert not read("lighter").wishes.keep_calories_similar
    assert not read("more protein, don't care about calories").wishes.keep_calories_similar


def test_the_question_names_what_was_not_understood():
    assert "italian" in read("cheaper and more Italian").question


@pytest.mark.parametrize("word", ["batter", "lemur", "salon", "means", "paste", "chess"])
def test_a_real_word_near_a_food_is_not_taken_for_it(word):
    assert read(f"no {word}").wishes.avoid_ingredients == ()


def test_any_row_of_cues_gives_a_reading_or_a_question():
    by_kind = {"food": ["egg", "nuts", "rice"], "noise": ["zzq", ",", "3", "²", "can not", "->"]}
    for phrase, (kind, _) in sorted(cues().items()):
        by_kind.setdefault(kind, []).append(" ".join(phrase))
    kinds = [*by_kind.values(), *[by_kind["food"]] * 12]
    rng = random.Random(7)
    texts = [" ".join(rng.choice(rng.choice(kinds)) for _ in range(7)) for _ in range(1500)]
    for text in [*texts, "no egg " * 300, "9" * 2000, "\x00🍄" * 1000]:
        for reading in (read(text), read_diet(text, TERMS)):
            assert reading.understood == (reading.question is None), text
