from pathlib import Path

import pytest

from platewise.data import packaged_catalogue
from platewise.language.food.diet import DietFacts, read_diet

TERMS = packaged_catalogue().terms
# Model-written lines, each with its reading: -avoided, !allergen, none, and ? for a question.
LINES = Path(__file__).with_name("diet_lines.txt").read_text("utf-8").splitlines()


def in_short(facts):
    parts = [f"-{food}" for food in facts.avoid_ingredients]
    parts += [f"!{term}" for term in facts.allergens]
    parts += [facts.diet_type] if facts.diet_type not in (None, "omnivore") else []
    parts += ["none"] if facts.no_allergies else []
    return {part.replace(" ", "_") for part in parts} if facts.understood else {"?"}


def test_varied_answers_are_read_as_labelled():
    labelled = {text: set(label.split()) for text, _, label in (s.rpartition("|") for s in LINES)}
    readings = {text: in_short(read_diet(text, TERMS)) for text in labelled}
    assert {text: got for text, got in readings.items() if got != labelled[text]} == {}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "no allergies apart from quenelles",
        "no allergies, but quenelles do odd things to me",
        "none, well, blorps",
        "no allergies but there is one thing I react to",
        "vegan, and I have to be careful with sesame",
    ],
)
def test_an_answer_not_fully_understood_is_never_none(text):
    facts = read_diet(text, TERMS)
    assert not facts.no_allergies
    assert not facts.understood


def test_lactose_intolerance_is_not_a_milk_allergy():
    assert read_diet("lactose intolerant", TERMS) == DietFacts(lactose_intolerant=True)


def test_two_diets_are_asked_about():
    assert "halal or keto" in read_diet("halal and keto", TERMS).question


@pytest.mark.parametrize(
    "text", ["no", "peanuts", "is keto safe?", "no rice tonight", "give me a vegan recipe"]
)
def test_unasked_a_passing_mention_states_nothing(text):
    assert read_diet(text, TERMS, asked=False) == DietFacts()


def test_unasked_what_is_plainly_stated_is_kept():
    facts = read_diet("I'm 34, I'm vegan, allergic to soy and I hate kale", TERMS, asked=False)
    assert facts == DietFacts("vegan", ("soy",), ("kale",))


@pytest.mark.parametrize(
    "text",
    [
        "keep peanuts out of the house",
        "I break out when I eat dairy",
        "tree nuts are a problem, peanuts fine",
    ],
)
def test_an_allergen_is_taken_as_welcome_only_in_plain_words(text):
    assert not read_diet(text, packaged_catalogue().terms).understood
