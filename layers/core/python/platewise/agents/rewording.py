"""A model words the answer to a look-up. Its wording is used only if it passes these guards."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from platewise.agents.prompts import prompt
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.hazards import FoodRules
from platewise.domain.people.profile import Profile
from platewise.language.food.lexicon.reading import implied_by
from platewise.language.person.supplements import find_banned, find_supplements
from platewise.language.text.phrases import Phrase
from platewise.language.text.utterance import Utterance
from platewise.ports.clock import Deadline
from platewise.ports.model import LanguageModel, ModelError

_CLAIM = Phrase(
    r"(i|ive|i have) (\w+ )?(logged|swapped|changed|moved|deleted|removed|updated|added)"
)
_FIGURE = re.compile(r"(\d+(?:[.:]\d+)?)(?: (kcal|cal|g\b|gram|kg|kilo|lb|pound|ml|l\b|litre))?")
_SAME_UNIT = {"cal": "kcal", "gram": "g", "kilo": "kg", "pound": "lb", "litre": "l"}
_LONGEST_REPLY = 1_500


class Wording(BaseModel):
    reply: str


def reword(
    text: str,
    results: Sequence[str],
    profile: Profile,
    catalogue: Catalogue,
    model: LanguageModel,
    deadline: Deadline,
) -> str:
    """Raises ModelError if the wording adds anything unsafe."""
    data = {"message": text, "results": list(results)}
    reply = model.ask(prompt("general_reply", data, 350), Wording, deadline).reply.strip()
    if fault := fault_in(reply, "\n".join(results), profile, catalogue):
        raise ModelError("unsupported_reply", f"The model's wording {fault}.")
    return reply


def fault_in(reply: str, given: str, profile: Profile, catalogue: Catalogue) -> str | None:
    if not reply or len(reply) > _LONGEST_REPLY or re.search(r"https?:|www\.", reply):
        return "was empty, too long or held a link"
    known, said = _figures(given), _figures(reply)
    if said - known - {(number, "") for number, _ in known}:
        return "had a figure that no tool gave"
    if known and not said:
        return "left out the figures"
    named = {m.supplement.name for m in find_supplements(reply)}
    if find_banned(reply) or named - {m.supplement.name for m in find_supplements(given)}:
        return "brought up a supplement"
    if _hazards(reply, profile, catalogue) - _hazards(given, profile, catalogue):
        return "brought up a food that you do not eat"
    if _CLAIM.occurs(Utterance.of(reply).said):
        return "claimed a change that was not made"
    return None


def _hazards(text: str, profile: Profile, catalogue: Catalogue) -> set[str]:
    """The phrases that imply a food against the person's rules, even where the text denies it."""
    rules = FoodRules(profile, catalogue)
    found = implied_by(text, trusting=False)
    return {one.phrase for one in found if any(rules.hazards(one.as_dish()))}


def _figures(text: str) -> set[tuple[str, str]]:
    said = Utterance.of(re.sub(r"(?<=\d),(?=\d{3})", "", re.sub(r"(?i)\bone\b", "a", text))).said
    return {(n.lstrip("0"), _SAME_UNIT.get(unit, unit)) for n, unit in _FIGURE.findall(said)}
