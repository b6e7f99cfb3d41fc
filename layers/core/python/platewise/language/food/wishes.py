"""The wishes in a request about meals. Chat and an action's reason both read them here."""

from dataclasses import replace

from platewise.domain.food.terms import FoodTerms
from platewise.domain.meals.instructions import Wishes
from platewise.language.clause import Clause
from platewise.language.food.feedback import Feedback, read_feedback
from platewise.language.person.disclosures import whose_allergy

_BY_FACT: dict[str, dict[str, object]] = {
    "cheaper": {"prefer_cheaper": True},
    "quicker": {"prefer_quicker": True},
    "more_protein": {"prefer_higher_protein": True},
    "healthier": {"make_healthier": True},
    "low_carb": {"prefer_lower_carb": True},
    "lighter": {"calorie_direction": "lower", "keep_calories_similar": False},
    "bigger": {"calorie_direction": "higher", "keep_calories_similar": False},
}
_PLAINLY = 0.8


def read_wishes(clause: Clause, terms: FoodTerms) -> Feedback:
    """Foods come from the words. The classifier adds an aim where the words name none."""
    feedback = read_feedback(clause.text, terms)
    wishes = feedback.wishes
    if not clause.text:
        return feedback
    if not _has_an_aim(wishes):
        heard = (fields for fact, fields in _BY_FACT.items() if clause.states(fact, _PLAINLY))
        wishes = wishes.but(**{name: value for fields in heard for name, value in fields.items()})
    # A guest's allergy is something to leave out this time, and never the person's own.
    if wishes.allergens and whose_allergy(clause.utterance) in ("visitor", "nobody"):
        avoided = tuple(dict.fromkeys((*wishes.avoid_ingredients, *wishes.allergens)))
        wishes = wishes.but(allergens=(), avoid_ingredients=avoided)
    a_swap = clause.verdict.labels["change_plan swap"] >= _PLAINLY
    if not feedback.doubted and (a_swap or wishes != feedback.wishes):
        feedback = replace(feedback, understood=True, question=None)
    return replace(feedback, wishes=wishes)


def _has_an_aim(wishes: Wishes) -> bool:
    named = (name for fields in _BY_FACT.values() for name in fields)
    sized = wishes.portion_multiplier or wishes.max_minutes
    return bool(sized) or any(getattr(wishes, name) != getattr(Wishes(), name) for name in named)
