"""The goal and the body's figures, as fields: only those that were asked for or are named."""

import re
from collections.abc import Mapping
from typing import Any

from platewise.domain.people.onboarding import BODY_FIELDS
from platewise.language.person.body import BodyFacts, read_body
from platewise.language.person.body_goal import GOAL_FACTS, is_only_figures
from platewise.language.person.statement import RETAKEN, Fields, Statement, as_set
from platewise.language.text.digits import numbers_in, with_digits
from platewise.language.values.measures import read_weights

FIGURE_FACTS = {
    "age": "age", "sex": "sex", "height": "height_cm", "weight": "weight_kg",
    "goal_weight": "goal_weight_kg",
}  # fmt: skip
_FIGURE = r"\d[\d.'\"]*(?: ?(?:kgs?|kilos?|lbs?|pounds?|cm|st|stone|ft|foot)(?: \d\d?)?)?"
_FORMER = re.compile(rf"\b(?:from )?{_FIGURE} to (?=\d)")
_OF_A_BODY = re.compile(
    r"\b(?:im|me|age\w*|old|turn\w*|years?|yrs?|yo|tall|height|cm|ft|foot|feet|weigh\w*|scales?|"
    r"kgs?|kilos?|lbs?|pounds?|st|stone|goal|target|sex|(?:fe)?male|(?:wo)?man)\b"
)
_LABELS = {"age": "my age is", "height_cm": "my height is"}


def known_body(known: Mapping[str, Any]) -> BodyFacts:
    values: Fields = {name: known.get(name) for name in (*BODY_FIELDS, "goal_weight_kg")}
    return BodyFacts(**values)


def units_of(text: str, found: Fields, known: Mapping[str, Any]) -> Fields:
    """US units for a weight or a height that was converted. A weight in kilos has the last word."""
    name = "weight_kg" if "weight_kg" in found else "height_cm"
    if name not in found:
        return {}
    figures = [n * scale for n in numbers_in(text) for scale in (1, 100)]
    as_given = any(abs(figure - found[name]) <= 0.02 * figure for figure in figures)
    if re.search(r"(?i)\d ?(?:st\b|stone)", text):
        as_given = True  # British, and so cooks in grams
    if as_given or re.search(r"(?i)kg|kilo" if name == "weight_kg" else r"(?i)\d ?m\b|met", text):
        return {"units": "metric"} if "units" in known else {}
    return {"units": "us"}


def read_measurements(statement: Statement) -> Fields:
    text, known = RETAKEN.sub("", with_digits(statement.text)), known_body(statement.known)
    stated = [name for fact, name in FIGURE_FACTS.items() if statement.states(fact)]
    if not statement.asked:  # a bare number never overturns a figure that is known
        settled = set(statement.known)
        if "weight_kg" in settled:
            settled.add("goal_weight_kg")
        stated = [n for n in stated if n not in settled or _OF_A_BODY.search(statement.said)]
    goal = None if is_only_figures(statement.said) else statement.choice(GOAL_FACTS)
    stated += ["goal_weight_kg"] * bool(goal and "goal_weight_kg" not in stated)
    whole = statement.expected >= FIGURE_FACTS.keys()
    # In a correction "from 86 to 82" is one figure; beside a goal it is two.
    corrects = not whole and not goal
    text = _FORMER.sub("to ", as_set(text)) if corrects else text
    facts = read_body(text, known, chances=statement.chances)
    found = {name: value for name in stated if (value := getattr(facts, name)) is not None}
    only = [FIGURE_FACTS[fact] for fact in statement.expected if fact in FIGURE_FACTS] or stated
    if corrects and len(only) == 1 and only[0] not in found:
        found = _lone_figure(only[0], statement, known) or found
    if whole and not found:
        found |= _sole_figure(statement, known)
    aims = whole or goal or ("goal_weight_kg" in found and statement.known.get("goal") is None)
    plain = whole or "goal_weight_kg" in found
    if aims and (goal := (facts.goal or goal) if plain else (goal or facts.goal)):
        found["goal"] = goal
    return found


def _sole_figure(statement: Statement, known: BodyFacts) -> Fields:
    """One number, which the classifier is sure is one thing: "put me down as 53"."""
    sure = [name for fact, name in FIGURE_FACTS.items() if statement.chances.get(fact, 0) > 0.9]
    worded = re.search(r"[a-z]{3}", statement.said)
    one = len(sure) == 1 and len(numbers_in(statement.new)) == 1 and worded
    return _lone_figure(sure[0], statement, known) if one else {}


def _lone_figure(name: str, statement: Statement, known: BodyFacts) -> Fields:
    """The one figure of a clause that is known to be about this field."""
    if name == "sex":
        named = re.findall(r"\b(?:(female|woman)|male|man)\b", statement.said)
        return {name: "female" if named[-1] else "male"} if named and statement.asked else {}
    if name in _LABELS:
        figures = re.findall(_FIGURE, _FORMER.sub("", with_digits(statement.text)))
        value = (
            figures
            and statement.asked
            and getattr(read_body(f"{_LABELS[name]} {figures[0]}", chances={}), name)
        )
        return {name: value} if value else {}
    is_a_weight = statement.asked or re.search(
        r"\b(?:weigh|kg|kilo|lb|pound|goal|target)", statement.said
    )
    weights = (
        read_weights(statement.new, known.weight_kg) if known.weight_kg and is_a_weight else []
    )
    return {name: round(weights[-1 if name == "weight_kg" else 0], 1)} if weights else {}
