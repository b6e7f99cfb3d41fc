"""The goal and the body's figures, as fields: only those that were asked for or are named."""

import re

from platewise.domain.people.onboarding import BODY_FIELDS
from platewise.domain.people.profile import Goal
from platewise.language.person.body import BodyFacts, read_body
from platewise.language.person.statement import RETAKEN, Fields, Statement
from platewise.language.text.digits import with_digits
from platewise.language.values.measures import read_weights

GOAL_FACTS: dict[str, Goal] = {
    "goal_lose": "lose", "goal_maintain": "maintain", "goal_gain": "gain",
}  # fmt: skip
FIGURE_FACTS = {
    "age": "age", "sex": "sex", "height": "height_cm", "weight": "weight_kg",
    "goal_weight": "goal_weight_kg",
}  # fmt: skip
_FIGURE = r"\d[\d.'\"]*(?: ?(?:kgs?|kilos?|lbs?|pounds?|cm|st|stone|ft|foot)(?: \d\d?)?)?"
_FORMER = re.compile(rf"\b(?:from )?{_FIGURE} to (?=\d)")
_LABELS = {"age": "my age is", "height_cm": "my height is"}


def known_body(statement: Statement) -> BodyFacts:
    names = (*BODY_FIELDS, "goal_weight_kg")
    return BodyFacts(**{name: statement.known.get(name) for name in names})  # type: ignore[arg-type]


def read_measurements(statement: Statement) -> Fields:
    text, known = RETAKEN.sub("", with_digits(statement.text)), known_body(statement)
    stated = [name for fact, name in FIGURE_FACTS.items() if statement.states(fact)]
    goal = statement.choice(GOAL_FACTS)
    stated += ["goal_weight_kg"] * bool(goal and "goal_weight_kg" not in stated)
    whole = statement.expected >= FIGURE_FACTS.keys()
    # In a correction "from 86 to 82" is one figure; beside a goal it is two.
    corrects = not whole and not goal
    facts = read_body(_FORMER.sub("to ", text) if corrects else text, known)
    found = {name: value for name in stated if (value := getattr(facts, name)) is not None}
    only = [FIGURE_FACTS[fact] for fact in statement.expected if fact in FIGURE_FACTS] or stated
    if corrects and len(only) == 1 and only[0] not in found:
        found = _lone_figure(only[0], statement, known) or found
    aims = whole or goal or ("goal_weight_kg" in found and statement.known.get("goal") is None)
    if aims and (goal := (facts.goal or goal) if whole else (goal or facts.goal)):
        found["goal"] = goal
    return found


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
            and getattr(read_body(f"{_LABELS[name]} {figures[0]}"), name)
        )
        return {name: value} if value else {}
    named = statement.asked or re.search(
        r"\b(?:weigh|kg|kilo|lb|pound|goal|target)", statement.said
    )
    weights = read_weights(statement.new, known.weight_kg) if known.weight_kg and named else []
    return {name: round(weights[-1 if name == "weight_kg" else 0], 1)} if weights else {}
