"""The everyday coach's plans of tool steps, and what it remembers between messages."""

import datetime as dt
from typing import Literal

from pydantic import JsonValue

from platewise.domain.model import Model
from platewise.domain.people.schedule import Slot

# The first commands, whose names are permanent. The registry in `services.chat` has them all.
Tool = Literal[
    "get_meals", "get_recipe", "get_nutrients", "check_food", "suggest_meals", "make_plan",
    "change_plan", "get_shopping_list", "tick_item", "get_pantry", "set_pantry", "get_targets",
    "get_profile", "update_profile", "get_schedule", "get_workout", "explain_exercise",
    "move_workout", "swap_exercise", "get_water", "advise", "reply",
    "log_food", "log_water", "log_weight", "log_workout", "repeat_log", "correct_entry",
    "delete_entry", "get_balance", "get_log", "get_progress",
]  # fmt: skip


class Focus(Model):
    """What "it" stands for: a meal, a day, a recipe, a food or an exercise."""

    date: dt.date | None = None
    slot: Slot | None = None
    recipe_id: str | None = None
    food: str | None = None  # with its amount, as it was said
    exercise_id: str | None = None


class Call(Model):
    """One step of a plan. Whose data it works on is never part of it."""

    tool: str  # a command's name
    arguments: dict[str, JsonValue] | None = None  # None in a run that was stored with only text
    text: str = ""  # the part of the message that it was read from
    sure: bool = True  # a write that is not sure is shown first
    by_model: bool = False  # a model filled in its arguments
    unread: tuple[str, ...] = ()  # words of the text that the arguments do not account for
    about: Focus | None = None  # what memory settled
    key: str | None = None  # of what it writes, so that an offer taken twice is applied once


class ToolStep(Call):
    agent: Literal["general", "tracker"] = "general"
    status: Literal["waiting", "succeeded", "failed", "answered", "skipped"] = "waiting"
    attempts: int = 0
    errors: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()  # what the person said when the tool could not go on
    needs: str | None = None  # the argument that it asked for
    shown: str | None = None  # the write that it asked about, in words
    confirmed: bool = False
    result: str | None = None
    run_id: str | None = None  # of the workflow that it started


class Offer(Model):
    """What the person can pick by its number or its name."""

    label: str
    call: Call
    on_yes: bool = False


class Memory(Model):
    """The thread of the conversation. Lasting facts are in the profile."""

    at: dt.datetime | None = None
    last: Call | None = None
    last_write: Call | None = None
    focus: Focus = Focus()
    offers: tuple[Offer, ...] = ()
    entry_ids: tuple[str, ...] = ()  # logged by the latest message that logged anything
    edited_plan_id: str | None = None
    open_run_id: str | None = None  # its question is what a later message may answer
    just_asked: bool = True  # the last reply ended on that question
    replies_since_asked: int = 0
    change_ids: tuple[str, ...] = ()  # what "undo" takes back, the latest last
    changed_nothing: bool = False  # the latest request for a write stored nothing
