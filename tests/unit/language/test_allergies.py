import pytest

from platewise.data import packaged_catalogue
from platewise.language.food.allergies import Allergies, read_allergies
from platewise.language.food.tokens import cues
from platewise.language.food.words import key_of

TERMS = packaged_catalogue().terms
# Less the names that are ordinary words first ("green"), or that open with a negation.
FOODS = sorted(f for f in TERMS.vocabulary if key_of(f) not in cues() and not f.startswith("no "))
PHRASINGS = [
    "I'm allergic to {}",
    "{} allergy",
    "no {}, I'm allergic",
    "{} makes my throat itch",
    "my son carries an EpiPen for {}",
    "I get hives from {}",
    "no allergies except {}",
    "ALERGIC TO {}!!",
    "what should I eat today? btw my wife is allergic to {}",
]


@pytest.mark.parametrize("phrasing", PHRASINGS)
def test_every_food_is_stored_or_asked_about(phrasing):
    missed = []
    for food in FOODS:
        reading = read_allergies(phrasing.format(food), TERMS)
        if not (reading.unclear or set(TERMS.allergy(food)) <= set(reading.allergens)):
            missed.append(food)
    assert missed == []


@pytest.mark.parametrize(
    "text",
    [
        "is peanut allergy common?",
        "how much protein is in eggs",
        "this workout will kill me, then chicken for dinner",
        "I work in a hospital and eat rice for lunch",
        "allergy friendly recipes with chicken",
        "I'm allergic to penicillin",
        "I'm lactose intolerant",
        "I hate peanuts",
    ],
)
def test_talk_that_states_no_food_allergy_stores_none(text):
    assert read_allergies(text, TERMS) == Allergies()


@pytest.mark.parametrize(
    "text",
    ["I'm not allergic to eggs anymore", "remove my egg allergy", "I outgrew my egg allergy"],
)
def test_a_denial_is_reported_apart(text):
    assert read_allergies(text, TERMS) == Allergies(denied=("egg",))


def test_the_known_part_of_a_list_is_kept_while_the_rest_is_asked_about():
    assert read_allergies("allergic to kiwi and blorps", TERMS) == Allergies(("kiwi",), (), True)
