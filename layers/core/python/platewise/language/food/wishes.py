"""The wishes in a request about meals. Chat and an action's reason both read them here."""

import re
from dataclasses import replace
from typing import Any

from platewise.domain.food.terms import FoodTerms
from platewise.domain.meals.instructions import Wishes
from platewise.language.clause import Clause
from platewise.language.food.feedback import Feedback, read_feedback
from platewise.language.person.disclosures import whose_allergy
from platewise.language.person.kitchen import read_budget
from platewise.language.text.phrases import Phrase

# The wishes that each of the classifier's facts stands for.
AIM_FIELDS: dict[str, dict[str, Any]] = {
    "cheaper": {"prefer_cheaper": True},
    "quicker": {"prefer_quicker": True},
    "more_protein": {"prefer_higher_protein": True},
    "healthier": {"make_healthier": True},
    "low_carb": {"prefer_lower_carb": True},
    "lighter": {"calorie_direction": "lower", "keep_calories_similar": False},
    "bigger": {"calorie_direction": "higher", "keep_calories_similar": False},
}
_ABOUT = {"cheaper": "cost", "quicker": "time", "more_protein": "protein", "healthier": "health",
          "low_carb": "carb", "lighter": "calories", "bigger": "calories"}  # fmt: skip
_PLAINLY = 0.8
_OF_THE_WEEK = Phrase(
    r"(?<!a )(?<!per )weeks?|budget|shop\w*|groceries|checkout|total|bill|plan|spend\w*"
)


def read_wishes(clause: Clause, terms: FoodTerms) -> Feedback:
    """Foods come from the words. The classifier adds an aim where the words name none."""
    a_meal = "tea" not in clause.said.split()  # the normaliser has taken it for dinner
    text = re.sub(r"(?i)\btea\b", "dinner", clause.text) if a_meal else clause.text
    feedback = read_feedback(text, terms)
    wishes = feedback.wishes
    if not clause.text:
        return feedback
    if not _has_an_aim(wishes):
        for fact, fields in AIM_FIELDS.items():
            # The classifier is deaf to "no need for more protein".
            if clause.states(fact, _PLAINLY) and _ABOUT[fact] not in feedback.waived:
                wishes = wishes.but(**fields)
    if _OF_THE_WEEK.occurs(clause.said) and (
        budget := read_budget(clause.text).get("weekly_budget")
    ):
        # An amount says how much cheaper.
        wishes = wishes.but(budget=budget, prefer_cheaper=False)
        feedback = replace(feedback, unsupported=(), doubted=False)
    # A guest's allergy is something to leave out this time, and never the person's own.
    if wishes.allergens and whose_allergy(clause.utterance) in ("visitor", "nobody"):
        avoided = tuple(dict.fromkeys((*wishes.avoid_ingredients, *wishes.allergens)))
        wishes = wishes.but(allergens=(), avoid_ingredients=avoided)
    included = as_wanted(tuple(one for one in wishes.include_ingredients if one != "leftover"))
    a_swap = clause.verdict.labels["change_plan swap"] >= _PLAINLY
    if not feedback.doubted and (a_swap or wishes != feedback.wishes):
        feedback = replace(feedback, understood=True, question=None)
    return replace(feedback, wishes=wishes.but(include_ingredients=included))


def _has_an_aim(wishes: Wishes) -> bool:
    named = (name for fields in AIM_FIELDS.values() for name in fields)
    sized = wishes.portion_multiplier or wishes.max_minutes
    return bool(sized) or any(getattr(wishes, name) != getattr(Wishes(), name) for name in named)


def as_wanted(foods: tuple[str, ...]) -> tuple[str, ...]:
    """Someone who asks for steak means beef, though the table has other steaks."""
    return tuple("sirloin steak" if food == "steak" else food for food in foods)
