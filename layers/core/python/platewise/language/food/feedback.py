"""What a person wants changed in their plan, read from their own words."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from platewise.domain.food.terms import FoodTerms
from platewise.domain.meals.instructions import Substitution, Wishes
from platewise.language.food.allergies import WHICH_ALLERGY, allergies_in
from platewise.language.food.feedback_aims import read_aims
from platewise.language.food.feedback_foods import read_food_wishes
from platewise.language.food.negation import read_tokens
from platewise.language.food.stances import mentions
from platewise.language.food.tokens import AIMS, BREAKS, Token, at, seek

_OFFER = (
    "I can make it cheaper, quicker, healthier, lighter or bigger, higher in protein or lower in "
    "carbs, leave out or replace a food, or just pick something else. What would you like?"
)
# With no food to go with them, these ask for some other meal.
_DISCONTENT = frozenset(
    {"cant_eat", "different", "swap", "sub", "dislike", "yuck", "tired", "avoid", "remove", "out",
     "again", "none", "never", "instead"}
)  # fmt: skip
# These lead up to the point, so an unknown word straight after one is a wish that was missed.
_LEADS = frozenset(
    {"no", "remove", "avoid", "dislike", "cant_eat", "too", "less", "more", "excess", "lack",
     "something", "instead_of", "with", "low", "high", "want", "use"}
)  # fmt: skip
_MOST_UNKNOWN = 2


@dataclass(frozen=True)
class Feedback:
    wishes: Wishes = field(default_factory=Wishes)
    understood: bool = True
    question: str | None = None  # what to ask when it is not understood
    modify: bool = False  # keep the dish: "hold the onions", "half portion"
    lasting: tuple[str, ...] = ()  # the avoided foods to remember
    doubted: bool = False  # it holds a wish that was not made out, and not just no wish
    unsupported: tuple[str, ...] = ()  # wishes that no plan can be made to, such as a cuisine
    waived: frozenset[str] = frozenset()  # aims said not to matter: "no need for more protein"


def read_feedback(text: str, terms: FoodTerms) -> Feedback:
    """No text is understood: it is an action with no reason given."""
    if not text.strip():
        return Feedback()
    tokens = read_tokens(text, terms)
    found, taken = mentions(tokens)
    allergies = allergies_in(tokens, found, taken, terms)
    aims, foods = read_aims(tokens), read_food_wishes(tokens, found)
    diets = [t.value for t in tokens if t.kind == "diet" and t.value != "omnivore"]
    direction = next(iter(aims.directions), None)
    avoid = [
        f
        for f in dict.fromkeys(foods.avoid)
        if not set(terms.dislike(f) or [f]) <= set(allergies.allergens)
    ]
    allergens = allergies.allergens
    if "lactose" in foods.lasting:  # an intolerance is kept as firmly as an allergy
        avoid, allergens = (
            [f for f in avoid if f != "lactose"],
            tuple(dict.fromkeys((*allergens, "lactose"))),
        )
    lasting = tuple(food for food in avoid if food in foods.lasting)
    wishes = Wishes(
        prefer_cheaper="cost" in aims.wanted,
        prefer_higher_protein="protein" in aims.wanted,
        make_healthier="health" in aims.wanted or foods.healthier,
        prefer_lower_carb="carb" in aims.wanted or "keto" in diets,
        prefer_quicker="time" in aims.wanted,
        keep_calories_similar=direction is None and not aims.any_calories,
        calorie_direction=direction,
        avoid_ingredients=tuple(avoid),
        substitutions=tuple(
            Substitution.model_validate({"from": old, "to": new})
            for old, new in dict.fromkeys(foods.substitutions)
            if old != new
        ),
        allergens=allergens,
        remember=bool(lasting),
        include_ingredients=tuple(f for f in dict.fromkeys(foods.include) if f not in avoid),
        diet_type=next((diet for diet in diets if diet != "keto"), None),
        max_minutes=aims.minutes,
        portion_multiplier=aims.portion,
    )
    doubts = [*aims.doubts, *foods.doubts, *_missed(tokens)]
    question = None
    if allergies.unclear:
        question = WHICH_ALLERGY
    elif doubts:
        question = f"I'm not sure what to do about '{doubts[0][:60]}'. {_OFFER}"
    elif wishes == Wishes() and not _wants_a_change(tokens, aims.heard):
        question = f"I didn't catch what to change. {_OFFER}"
    another_dish = bool(aims.wanted) or any(token.kind == "different" for token in tokens)
    modify = (foods.keep_dish or aims.resize) and not another_dish
    return Feedback(
        wishes,
        question is None,
        question,
        modify,
        lasting,
        doubted=bool(doubts) or allergies.unclear,
        unsupported=tuple(t.text for t in tokens if t.kind == "unsupported" and t.text in doubts),
        waived=frozenset(aims.waived),
    )


def _missed(tokens: Sequence[Token]) -> list[str]:
    """The words that carry a wish which the engine cannot act on."""
    missed = []
    for index, token in enumerate(tokens):
        if token.kind == "unsupported":
            names_a_meal = token.definite or at(tokens, index + 1).kind in ("food", "dish")
            if not names_a_meal and at(tokens, seek(tokens, index, -1)).kind != "meh":
                missed.append(token.text)
        elif token.kind == "good" and _of_something_else(tokens, index):
            missed.append(f"{token.text} {tokens[index + 1].text}")
        elif token.kind == "unknown" and _is_the_point(tokens, index):
            ahead = at(tokens, seek(tokens, index, 1, frozenset({"unknown", "plain"})))
            if ahead.kind not in AIMS | {"food", "dish", "portion", "slot", "different"}:
                missed.append(token.text)
    return missed


def _of_something_else(tokens: Sequence[Token], index: int) -> bool:
    """Whether one known word stands among many unknown: "Book me a fast train to Leeds"."""
    unknown = sum(token.kind == "unknown" for token in tokens)
    alone = sum(token.kind in AIMS | {"food", "dish", "slot"} for token in tokens) == 1
    return alone and unknown > _MOST_UNKNOWN and at(tokens, index + 1).kind == "unknown"


def _is_the_point(tokens: Sequence[Token], index: int) -> bool:
    before = at(tokens, index - 1).kind
    listed = before in ("and", "or") and at(tokens, index - 2).kind in AIMS
    if before == "with":  # "something with", but not "time with the kids"
        return at(tokens, seek(tokens, index - 1, -1)).kind in ("something", "swap", "want", "stop")
    lead, tail = at(tokens, index - 2).text, at(tokens, index + 2).text
    if (lead, at(tokens, index - 1).text) == ("give", "it") or (
        at(tokens, index + 1).text == "it" and tail in ("up", "down")
    ):
        return True  # "give it some oomph", "jazz it up"
    if (lead, at(tokens, index - 1).text) in (("less", "of"), ("more", "of")):
        return True
    if before == "want" and at(tokens, index - 1).text.startswith(("make", "try", "put")):
        return False
    return before in _LEADS or (listed and at(tokens, index + 1).kind in BREAKS)


def _wants_a_change(tokens: Sequence[Token], heard_an_aim: bool) -> bool:
    """Whether a message with no wish in it plainly asks for something else."""
    if sum(token.kind == "unknown" for token in tokens) > _MOST_UNKNOWN:
        return False
    if any(token.kind in _DISCONTENT for token in tokens):
        return True
    if not heard_an_aim and not any(t.kind == "food" for t in tokens):
        tokens = [t for t in tokens if t.kind not in ("meh", "no_matter")]  # a bare "never mind"
    bare = all(
        t.kind in BREAKS | {"no", "not", "plain", "tonight", "day", "slot", "for"} for t in tokens
    )
    return (bare and any(t.kind in ("no", "not") for t in tokens)) or (
        any(t.kind in ("meh", "no_matter") or (heard_an_aim and t.kind == "same") for t in tokens)
    )
