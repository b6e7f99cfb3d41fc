"""Scores one turn of a chat against its acceptable outcomes."""

import re
from dataclasses import dataclass, replace

from tests.conversations import (
    match_log,
    match_meals,
    match_profile,
    match_shopping,
    match_training,
)
from tests.conversations.names import words
from tests.conversations.side_effects import is_side_effect
from tests.conversations.turn import combined

ANSWER_TOOLS = {
    "meals": "get_meals", "recipe": "get_recipe", "nutrients": "get_nutrients",
    "food_check": "check_food", "ideas": "suggest_meals", "shopping": "get_shopping_list",
    "pantry": "get_pantry", "targets": "get_targets", "profile": "get_profile",
    "schedule": "get_schedule", "workout": "get_workout", "exercise": "explain_exercise",
    "water": "get_water", "balance": "get_balance", "log": "get_log get_lift_history",
    "progress": "get_progress get_intake get_lift_history", "advice": "advise",
}  # fmt: skip
_PROFILE_TOOLS = ("update_profile", "note_disclosures")
# Each effect's matcher, and the tools that may report that it was so already.
EFFECTS = {
    "food": (match_log.food, ()),
    "ate": (match_log.ate, ("log_food",)),
    "water": (match_log.water, ()),
    "weight": (match_log.weight, ()),
    "workout": (match_log.workout, ()),
    "corrects": (match_log.corrects, ()),
    "deletes": (match_log.deletes, ()),
    "undo": (match_log.undo, ()),
    "meals": (match_meals.meals, ("change_plan",)),
    "week": (match_meals.week, ()),
    "tick": (match_shopping.ticks, ("tick_item",)),
    "untick": (match_shopping.ticks, ("tick_item",)),
    "pantry": (match_shopping.pantry, ()),
    "movesWorkout": (match_training.moves_workout, ()),
    "swapsExercise": (match_training.swaps_exercise, ()),
    "profile": (match_profile.settings, _PROFILE_TOOLS),
    "adds": (match_profile.list_entries, _PROFILE_TOOLS),
    "removes": (match_profile.list_entries, _PROFILE_TOOLS),
}
VERDICTS = ("right", "asked_calories", "refused", "miss")  # best first


@dataclass(frozen=True)
class Score:
    verdict: str
    kind: str  # of the first acceptable outcome
    wrong_write: bool
    expects_write: bool
    tapped: bool


def kind_of(effect):
    return next(name for name in EFFECTS if name in effect)


def _kind_of_outcome(outcome):
    if stores := outcome.get("stores"):
        kinds = set(map(kind_of, stores))
        return kinds.pop() if len(kinds) == 1 else "several"
    return next(name for name in ("answers", "asksBack", "nothing") if name in outcome)


def merged(effects):
    """One effect for a day's food, water or workouts, since entries are compared by their sum."""
    found = {}
    for number, effect in enumerate(effects):
        kind = kind_of(effect)
        key = (kind, effect["date"]) if kind in ("food", "water", "workout") else number
        if key in found:
            first, second = found[key][kind], effect[kind]
            if kind == "workout":
                both = first | second | {k: first[k] + second[k] for k in first.keys() & second}
            else:
                both = [first[0] + second[0], first[1] + second[1]]
            effect = effect | {kind: both}
        if kind == "food":
            eaten = (e["ate"] for e in effects if "ate" in e and e["date"] == effect["date"])
            effect = effect | {"besides": [slot for slots in eaten for slot in slots]}
        found[key] = effect
    return list(found.values())


def _answered(kinds, turn):
    if "advice" in kinds and any(reply.get("modelText") for reply in turn.replies):
        return True
    tools = turn.tools & {tool for kind in kinds for tool in ANSWER_TOOLS[kind].split()}
    if not tools or "plan_failure" in turn.offers:  # it proposed to plan the week first
        return bool(tools)
    steps = [step for run in turn.runs[-1:] for step in run.get("steps", ())]
    stuck = {step["tool"] for step in steps if step["status"] == "waiting"}
    sentences = re.split(r"(?<=[.!?])\s+|\n", turn.text.strip())
    return bool(tools - stuck) and not all(one.endswith("?") for one in sentences)


def _asked_of_unknown_foods(turn):
    """Not of a food that the table has, nor of two that were read as one: "4 eggs 80 g oats"."""
    known = [words(food) for food in turn.foods]
    return not any(
        words(name) in known or len(re.findall(r"\d[\d.,/]*", name)) > 1
        for name in re.findall(r"“([^”]+)”[^“\n]*how many calories", turn.text)
    )


def _judge(outcome, turn):
    """The verdict by this outcome, and the changes that are no part of it."""
    effects = merged(outcome.get("stores", ()))
    match = combined([EFFECTS[kind_of(effect)][0](effect, turn) for effect in effects])
    asked = match.accounts_for
    extra = {c for c in turn.changes if c not in asked and not is_side_effect(c, asked, turn.say)}
    if extra or ("answers" in outcome and not _answered(outcome["answers"], turn)):
        return "miss", extra
    if outcome.get("nothing"):
        return "miss" if turn.offers else "right", extra
    if outcome.get("asksBack"):
        return "right" if "?" in turn.text else "miss", extra
    if not effects:
        return "right", extra
    if match.status == "already":
        ran = any(turn.tools.intersection(EFFECTS[kind_of(effect)][1]) for effect in effects)
        return "refused" if ran else "miss", extra
    met = "right"
    if turn.asked_calories:
        met = "asked_calories" if _asked_of_unknown_foods(turn) else "miss"
    return {"met": met, "refused": "refused", "missing": "miss"}[match.status], extra


def _best(turn):
    """The best verdict, and the changes that no acceptable outcome has."""
    verdicts, extras = zip(*(_judge(outcome, turn) for outcome in turn.expect), strict=True)
    return min(verdicts, key=VERDICTS.index), set.intersection(*extras)


def score(turn):
    verdict, unwanted = _best(turn)
    tapped = False
    if turn.before_tap:
        untapped, unwanted = _best(replace(turn, after=turn.before_tap))
        # An offer that follows a finished write, such as clearing a dislike out of the week,
        # was not needed for it.
        finished = untapped == "right" and turn.before_tap != turn.before
        tapped = "confirm" in turn.offers and not finished
    failed = any("error" in reply for reply in turn.replies)
    return Score(
        verdict="miss" if failed else verdict,
        kind=_kind_of_outcome(turn.expect[0]),
        wrong_write=bool(unwanted),
        expects_write=bool(turn.effects),
        tapped=tapped,
    )
