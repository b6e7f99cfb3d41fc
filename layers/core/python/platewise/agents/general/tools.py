"""What the tools are for, and how one reports back."""

from dataclasses import dataclass
from typing import Literal

from platewise.domain.coaching import Call, Focus, Offer, Tool
from platewise.domain.runs import Option, Run


@dataclass(frozen=True)
class Spec:
    does: str
    # A keyed write has the same effect however often it is sent. One that is not gets one attempt.
    effect: Literal["read", "keyed", "once"] = "read"
    agent: Literal["general", "tracker"] = "general"


SPECS: dict[Tool, Spec] = {
    "get_meals": Spec("look up planned meals"),
    "get_recipe": Spec("look up a recipe"),
    "get_nutrients": Spec("look up the nutrients of a food or meal"),
    "check_food": Spec("check whether a food suits you"),
    "suggest_meals": Spec("suggest other meals"),
    "make_plan": Spec("plan a week", "keyed"),
    "change_plan": Spec("change, lock or skip meals", "keyed"),
    "get_shopping_list": Spec("look up the shopping list"),
    "tick_item": Spec("tick off shopping", "keyed"),
    "get_pantry": Spec("look in the pantry"),
    "set_pantry": Spec("update the pantry", "once"),
    "get_targets": Spec("explain your daily targets"),
    "get_profile": Spec("look up your profile"),
    "update_profile": Spec("change your profile or times", "once"),
    "get_schedule": Spec("look up a day's schedule"),
    "get_workout": Spec("look up workouts"),
    "explain_exercise": Spec("explain an exercise"),
    "move_workout": Spec("move a workout to another day", "once"),
    "swap_exercise": Spec("swap an exercise", "once"),
    "get_water": Spec("look up your water target and intake"),
    "advise": Spec("give guidance on supplements, food or training"),
    "reply": Spec("reply to small talk, or to what is outside this coach"),
    "log_food": Spec("log food", "keyed", "tracker"),
    "log_water": Spec("log water", "keyed", "tracker"),
    "log_weight": Spec("log a weigh-in", "keyed", "tracker"),
    "log_workout": Spec("log a workout", "keyed", "tracker"),
    "repeat_log": Spec("log the same as before", "keyed", "tracker"),
    "correct_entry": Spec("correct a log entry", "once", "tracker"),
    "delete_entry": Spec("delete a log entry", "once", "tracker"),
    "get_balance": Spec("work out what is left today", agent="tracker"),
    "get_log": Spec("look up what you logged", agent="tracker"),
    "get_progress": Spec("look up your progress", agent="tracker"),
}


def writes(tool: Tool) -> bool:
    return SPECS[tool].effect != "read"


@dataclass(frozen=True)
class Result:
    """The reply in the built-in wording, and what to remember of it."""

    text: str
    focus: Focus | None = None
    offers: tuple[Offer, ...] | None = None  # None leaves earlier ones open
    entry_ids: tuple[str, ...] | None = None
    run: Run | None = None  # a workflow's
    quick_replies: tuple[str, ...] = ()
    wrote: bool = True  # False where a tool that can write found nothing to do


class NeedsPersonError(Exception):
    """The tool cannot go on without the person. It runs again with their answer."""

    def __init__(self, question: str, *options: Option, so_far: Result | None = None) -> None:
        super().__init__(question)
        self.question, self.options, self.so_far = question, options, so_far


class NeedsStepsError(Exception):
    """The plan cannot work as it is, and would with another step first."""

    def __init__(self, reason: str, first: Call) -> None:
        super().__init__(reason)
        self.reason, self.first = reason, first
