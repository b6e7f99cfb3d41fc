"""A model chooses the tools and words the reply. Neither is used unless it passes these guards."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from platewise.agents.general.tools import SPECS, writes
from platewise.agents.prompts import prompt
from platewise.domain.coaching import Call, Tool, ToolStep
from platewise.language.food.names import foods_in
from platewise.language.person.supplements import find_banned, find_supplements
from platewise.language.requests import cues
from platewise.language.requests.intents import LOGGING, Setting
from platewise.language.requests.splitting import MOST_REQUESTS
from platewise.language.text.normaliser import asks, denies, form, reports
from platewise.language.text.phrases import Phrase
from platewise.language.text.short_replies import sentences
from platewise.ports.clock import Deadline
from platewise.ports.model import LanguageModel, ModelError

# What the person's words must at least have, for a write that only the model saw in them.
_EVIDENCE: dict[Tool, Phrase] = {
    "make_plan": Phrase(r"plan\w*|week|menu|meals"),
    "change_plan": Phrase(cues.PLACE.source, cues.SWAP.source, cues.DISCONTENT.source),
    "tick_item": Phrase(r"tick\w*|list|bought|basket|trolley|cart|got|off"),
    "set_pantry": Phrase(r"have|got|pantry|fridge|cupboard|freezer|left|home|out"),
    "update_profile": Phrase(r"i|im|my|me|set|change|move|make"),
    "move_workout": Phrase(cues.WORKOUT_WORD.source, cues.ANOTHER_DAY.source),
    "swap_exercise": Phrase(cues.SWAP.source, cues.CANNOT_DO.source, "other|else"),
    "log_food": Phrase(cues.EDIBLE.source, cues.MEAL_OR_WORKOUT.source, cues.AMOUNT_FIRST.source,
                       cues.ATE.source, cues.HAD.source, r"\d\S*"),
    "log_water": cues.WATER,
    "log_weight": Phrase(r"weigh\w*|scales?|kgs?|kilos|lbs?|pounds|st|stone"),
    "log_workout": Phrase(cues.WORKOUT_WORD.source, cues.EXERTED.source, cues.SETS.source),
    "repeat_log": Phrase(r"same|again|another|repeat|usual"),
    "correct_entry": Phrase(cues.CORRECT.source, r"wrong|mistake|fix|correct"),
    "delete_entry": Phrase(r"delete|remove|erase|scratch|undo|rid|mistake|wrong|didnt"),
}  # fmt: skip
# Safety advice, lists and instructions reach the person exactly as the tool gave them.
_MAY_REWORD: frozenset[Tool] = frozenset(
    {"get_meals", "get_nutrients", "get_targets", "get_water", "get_workout", "get_schedule",
     "get_balance", "get_log", "get_progress", "log_water", "log_food", "log_workout"}
)  # fmt: skip
_CLAIM = Phrase(
    r"(i|ive|i have) (\w+ )?(logged|swapped|changed|moved|deleted|removed|updated|added)"
)
_FIGURE = re.compile(r"(\d+(?:[.:]\d+)?)(?: (kcal|cal|g\b|gram|kg|kilo|lb|pound|ml|l\b|litre))?")
_SAME_UNIT = {"cal": "kcal", "gram": "g", "kilo": "kg", "pound": "lb", "litre": "l"}
_LONGEST_REPLY = 1_500


class Chosen(BaseModel):
    tool: Tool
    words: str


class ToolChoice(BaseModel):
    steps: list[Chosen]


class Wording(BaseModel):
    reply: str


def choose_tools(
    text: str, builtin: Sequence[Call], setting: Setting, model: LanguageModel, deadline: Deadline
) -> tuple[Call, ...]:
    """The model's plan. Raises ModelError if there is none, or if it cannot be trusted."""
    last = setting.memory.last
    data = {
        "tools": {name: spec.does for name, spec in SPECS.items()},
        "previous": last and {"tool": last.tool, "words": last.text[:200]},
        "message": text,
    }
    steps = model.ask(prompt("general", data, 300), ToolChoice, deadline).steps[:MOST_REQUESTS]
    # Where both chose a write, the built-in reader's cut of the message is the one to trust.
    sure = [call for call in builtin if writes(call.tool)]
    unused, plan = list(sure), []
    for step in steps:
        if twin := next((call for call in unused if call.tool == step.tool), None):
            unused.remove(twin)
            plan.append(twin)
        elif not writes(step.tool):
            quoted = form(step.words) and form(step.words) in form(text)
            plan.append(Call(tool=step.tool, text=step.words if quoted else text))
        elif _supported(step, text, [*sure, *(call for call in plan if writes(call.tool))]):
            plan.append(Call(tool=step.tool, text=step.words))
        else:
            raise ModelError(
                "unsupported_write", "The model chose a change that was not asked for."
            )
    advises = any(call.tool == "advise" for call in builtin) and find_banned(text)
    if unused or not plan or (advises and all(call.tool != "advise" for call in plan)):
        raise ModelError("incomplete_plan", "The model left out part of the request.")
    return tuple(dict.fromkeys(plan))


def _supported(step: Chosen, text: str, claimed: Sequence[Call]) -> bool:
    quoted = form(step.words)
    if not quoted or any(quoted in form(c.text) or form(c.text) in quoted for c in claimed):
        return False
    sentence = next((one for one in sentences(text) if f" {quoted} " in f" {form(one)} "), None)
    if sentence is None or not _EVIDENCE[step.tool].occurs(form(sentence)):
        return False
    if step.tool in LOGGING:
        return reports(sentence)
    return not (asks(sentence) or denies(sentence) or cues.WILL_EAT.occurs(form(sentence)))


def may_reword(steps: Sequence[ToolStep], setting: Setting) -> bool:
    plain = all(step.tool in _MAY_REWORD and step.status == "succeeded" for step in steps)
    return plain and not setting.profile.hides_numbers


def word_reply(
    text: str, steps: Sequence[ToolStep], setting: Setting, model: LanguageModel, deadline: Deadline
) -> str:
    """The model's wording of what the tools gave. Raises ModelError if it adds anything unsafe."""
    results = [step.result or "" for step in steps]
    data = {"message": text, "results": results}
    reply = model.ask(prompt("general_reply", data, 350), Wording, deadline).reply.strip()
    wrote = any(writes(step.tool) for step in steps)
    if fault := fault_in(reply, "\n".join(results), setting, wrote=wrote):
        raise ModelError("unsupported_reply", f"The model's wording {fault}.")
    return reply


def fault_in(reply: str, given: str, setting: Setting, *, wrote: bool) -> str | None:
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
    terms = setting.catalogue.terms
    unsafe = {food for term in setting.profile.allergens for food in terms.allergenic(term)}
    for food in set(foods_in(reply, setting.catalogue)) - set(foods_in(given, setting.catalogue)):
        if unsafe & terms.disliked(food) or set(terms.allergy(food)) & {*setting.profile.allergens}:
            return "brought up one of your allergens"
    if not wrote and _CLAIM.occurs(form(reply)):
        return "claimed a change that was not made"
    return None


def _figures(text: str) -> set[tuple[str, str]]:
    said = form(re.sub(r"(?<=\d),(?=\d{3})", "", re.sub(r"(?i)\bone\b", "a", text)))
    return {(n.lstrip("0"), _SAME_UNIT.get(unit, unit)) for n, unit in _FIGURE.findall(said)}
