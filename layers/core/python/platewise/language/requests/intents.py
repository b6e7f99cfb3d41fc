"""Which tool a request is for. The first rule that fits wins, so the order matters."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from platewise.domain.coaching import Memory, Tool
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.instructions import Wishes
from platewise.domain.people.profile import Profile
from platewise.language.food.eaten import read_eaten
from platewise.language.food.feedback import read_feedback
from platewise.language.food.names import dishes_named, foods_in
from platewise.language.person.settings import read_settings
from platewise.language.person.supplements import find_banned, find_supplements
from platewise.language.requests import cues, lookalikes
from platewise.language.requests.absences import as_skip
from platewise.language.text.normaliser import HEARSAY, PRONOUN, asks, denies, form, reports
from platewise.language.text.phrases import Phrase
from platewise.language.text.short_replies import read_reply
from platewise.language.values.dates import TIME_WORDS, slots_in
from platewise.language.values.exchanges import read_exchange
from platewise.language.values.lifts import find_activity, find_exercise

_ADDING: tuple[Tool, ...] = ("log_food", "log_water", "log_weight", "log_workout", "repeat_log")
LOGGING: tuple[Tool, ...] = (*_ADDING, "correct_entry")
_BY_DAY: tuple[Tool, ...] = (
    "get_nutrients", "get_shopping_list", "get_schedule", "get_workout", "get_water",
    "get_balance", "get_log", "suggest_meals",
)  # fmt: skip
_ABOUT_FOODS: tuple[Tool, ...] = ("get_nutrients", "check_food")
_MAY_I = re.compile(
    r"^(?:(?:can|could|may|should|shall|how (?:do|can)) (?:i|we)|is it (?:ok|possible) to|"
    r"any chance (?:of|you could)|is there a way to|what if (?:i|we)) "
)
_TRAINING: tuple[Tool, ...] = ("get_workout", "explain_exercise", "swap_exercise", "move_workout")


@dataclass(frozen=True)
class Setting:
    """What a request is read against."""

    profile: Profile
    catalogue: Catalogue
    memory: Memory


@dataclass(frozen=True)
class Request:
    text: str
    setting: Setting

    @cached_property
    def said(self) -> str:
        return form(self.text)

    def has(self, *phrases: Phrase) -> bool:
        return all(phrase.occurs(self.said) for phrase in phrases)

    def follows(self, *tools: Tool) -> bool:
        last = self.setting.memory.last
        return last is not None and last.tool in tools

    @cached_property
    def exercise(self) -> bool:
        return find_exercise(self.text) is not None

    @cached_property
    def food(self) -> bool:
        return bool(foods_in(self.text, self.setting.catalogue))

    @property
    def about_meals(self) -> bool:
        """False of "recommend a film" and "the price of gold", which only sound like requests."""
        if self.food or any(map(self.has, (cues.PLACE, cues.EDIBLE, cues.KITCHEN))):
            return True
        dishes = ((dish.id, dish.name) for dish in self.setting.catalogue.dishes.values())
        rest = cues.FILLER.pattern.sub("", self.said).strip()
        return not rest or bool(dishes_named(rest, dishes))

    @property
    def figure(self) -> bool:
        return bool(re.search(r"\d", self.said))

    @property
    def sets_something(self) -> bool:
        return bool(read_settings(self.text, self.setting.profile, self.setting.catalogue.terms))

    def lists_food(self, *, all_known: bool) -> bool:
        items = read_eaten(self.text, self.setting.catalogue)
        if all_known:
            return bool(items) and all(item.known and not item.planned for item in items)
        return any(item.known for item in items)

    @property
    def wishes(self) -> bool:
        found = read_feedback(self.text, self.setting.catalogue.terms)
        return found.understood and found.wishes.but(allergens=()) != Wishes()


Rule = tuple[Tool, Callable[[Request], object]]


def _undoes(r: Request) -> Tool:
    write = r.setting.memory.last_write
    return write.tool if write and not r.has(cues.PLAN_WORD) else "change_plan"


def _corrects(r: Request) -> bool:
    """Only with something to correct it to: "that was delicious" has nothing."""
    if r.has(cues.CORRECT_NAMED) and not r.said.startswith("actually"):
        return True
    if r.has(cues.ADDITION) or not (r.follows(*LOGGING) or r.has(cues.CORRECT_NAMED)):
        return False
    swaps = r.has(cues.SWAP) and not r.has(cues.CHANGE_THAT)
    if not r.has(cues.CORRECT) or swaps or r.has(cues.OTHER_ORDER) or _is_new_kind(r):
        return False
    moved = TIME_WORDS.occurs(r.said) and not r.has(cues.WISH_WORD)
    return r.figure or r.food or moved or r.has(cues.EDIBLE) or r.has(cues.A_SHARE)


def _is_new_kind(r: Request) -> bool:
    """As in "oops, I drank 500 ml of water" just after a weigh-in."""
    last = r.setting.memory.last
    if not last or last.tool not in _ADDING[:4] or not r.has(cues.OWN_DOING):
        return False
    return _first(_REPORTS, r) not in (None, last.tool)


def _deletes_just_logged(r: Request) -> bool:
    """After logging a pear, "remove mushrooms from dinner" is still about the plan."""
    last = r.setting.memory.last
    if not last or not r.follows(*LOGGING, "get_log", "delete_entry") or not r.has(cues.DELETE):
        return False
    if r.food and r.has(cues.PLACE) and last.tool in LOGGING:
        named, logged = (foods_in(text, r.setting.catalogue) for text in (r.text, last.text))
        if not set(named) & set(logged):
            return False
    return not r.has(cues.PLAN_WORD) and not r.sets_something


def _cannot_make_a_workout(r: Request) -> bool:
    """As "can't make it Monday, can we do Wednesday" does, if Monday is a workout day."""
    found = cues.ANOTHER_DAY.pattern.search(r.said)
    if not found or found["day"] not in r.setting.profile.workout_days:
        return False
    return not (r.food or slots_in(r.said) or r.follows("get_meals", "get_recipe", "change_plan"))


def _tells_of_food(r: Request) -> bool:
    if r.has(lookalikes.OPINION) and not (
        r.food or r.figure or r.has(cues.EDIBLE) or r.has(cues.ATE)
    ):
        return False
    if r.has(cues.ATE):
        return not r.has(cues.NOT_FOOD) or r.lists_food(all_known=False)
    if r.has(cues.HAD) and not r.has(cues.SHOPPING):
        return (
            r.lists_food(all_known=False)
            or r.food
            or r.has(cues.EDIBLE)
            or (r.has(cues.HAD_A_THING) and not r.has(cues.NOT_FOOD))
        )
    return False


def _is_bare_food(r: Request) -> bool:
    if r.has(cues.WISH_WORD) or r.has(cues.A_FACT):
        return False
    looks_up = r.has(cues.NUTRIENTS_FIRST) and not r.has(cues.CALORIES_STATED, cues.MACRO_STATED)
    if r.has(cues.SHOPPING) or looks_up or r.has(cues.IDEAS):
        return False
    if r.figure and r.lists_food(all_known=True):
        return True
    if r.has(cues.AMOUNT_FIRST) or r.has(cues.FOR_A_MEAL) or r.has(cues.CALORIES_STATED):
        return r.lists_food(all_known=False) or r.has(cues.EDIBLE)
    return r.follows("log_food") and r.lists_food(all_known=True)


def _changes_the_plan(r: Request) -> bool:
    # Just after talk of workouts, "move Monday to Tuesday" is hardly about food.
    if read_exchange(r.text) and (slots_in(r.said) or not r.follows(*_TRAINING)):
        return True
    if any(map(r.has, (cues.OTHER_AIM, cues.SHOW_A_PART, HEARSAY, lookalikes.STORY))):
        return False
    named = lookalikes.NAMED_OBJECT.pattern.search(r.said)
    ours = r.food or r.has(cues.MEAL_OR_WORKOUT)
    if named and not ours and not Request(named["thing"], r.setting).about_meals:
        return False
    placed = r.has(cues.PLACE) or r.has(PRONOUN) or r.has(cues.ANOTHER)
    if r.has(cues.SWAP) or r.has(cues.COMMAND):
        return placed or r.food or r.has(cues.EDIBLE) or len(r.said.split()) <= 2
    if r.has(cues.DISCONTENT) and (placed or r.food or r.follows("get_meals", "change_plan")):
        return True
    return (placed or r.food or len(r.said.split()) <= 4) and r.has(cues.WISH_WORD) and r.wishes


_COMMANDS: tuple[Rule, ...] = (
    ("delete_entry", lambda r: r.has(cues.UNDO) and _undoes(r) in _ADDING),
    ("reply", lambda r: r.has(cues.UNDO) and _undoes(r) not in ("change_plan", "make_plan")),
    ("update_profile", lambda r: r.has(cues.FAVOURITE)),
    ("change_plan", lambda r: r.has(cues.UNDO)),
    ("change_plan", lambda r: as_skip(r.said)),
    ("tick_item", lambda r: r.has(cues.TICK) and not r.has(cues.MEAL_OR_WORKOUT)
        and not r.has(cues.PROFILE_PART)),
    ("set_pantry", lambda r: r.has(cues.PANTRY_EDIT)),
    ("delete_entry", lambda r: r.has(cues.DELETE_NAMED) and not r.has(cues.PROFILE_PART)),
    ("delete_entry", _deletes_just_logged),
    ("delete_entry", lambda r: r.has(cues.TAKEN_BACK)),
    ("correct_entry", _corrects),
    ("repeat_log", lambda r: r.has(cues.SAME_AGAIN) and reports(r.text)),
    ("swap_exercise", lambda r: (r.has(cues.SWAP) or r.has(cues.CANNOT_DO)) and (
        r.exercise or r.has(cues.EXERCISE_WORD) or (r.follows(*_TRAINING) and r.has(PRONOUN)
        and not r.has(cues.PLACE)))),
    ("update_profile", lambda r: not r.has(cues.ONE_MEAL_DISLIKE) and r.sets_something),
    ("move_workout", lambda r: r.has(cues.MOVE_WORKOUT) or _cannot_make_a_workout(r)
        or (r.follows(*_TRAINING) and r.has(cues.MOVE_IT))),
    ("make_plan", lambda r: r.has(cues.MAKE_PLAN) and not r.has(cues.WORKOUT_WORD)),
)  # fmt: skip
_REPORTS: tuple[Rule, ...] = (
    ("log_workout", lambda r: r.has(cues.SETS) or (r.exercise and (r.figure or r.has(cues.DID)))),
    ("log_workout", lambda r: r.has(cues.TRAINED)),
    ("log_workout", lambda r: find_activity(r.text) and r.has(cues.EXERTED)
        and not r.has(cues.ATE)),
    ("log_water", lambda r: r.has(cues.DRANK_WATER) and not r.has(cues.LISTING)),
    ("log_water", lambda r: r.has(cues.BARE_DRINK) and (r.follows("log_water", "get_water")
        or r.has(cues.ATE))),
    ("log_weight", lambda r: (r.has(cues.WEIGHED) and not r.food) or r.has(cues.WEIGH_ME)),
    ("tick_item", lambda r: r.has(cues.BOUGHT) and (r.food or r.has(cues.EVERYTHING))),
    ("set_pantry", lambda r: r.has(cues.IN_STOCK) and r.food and not r.has(cues.FOR_A_MEAL)
        and not r.has(cues.NOT_STOCK)),
    ("log_food", _tells_of_food),
    ("log_food", _is_bare_food),
)  # fmt: skip
_READS: tuple[Rule, ...] = (
    ("advise", lambda r: find_banned(r.text)),
    ("reply", lambda r: r.has(cues.ABOUT_THE_COACH)),
    ("advise", lambda r: r.has(cues.SUPPLEMENT) or (find_supplements(r.text)
        and (r.has(cues.WORTH_TAKING) or not r.food) and not r.has(cues.WHAT_IS_IN))),
    ("get_nutrients", lambda r: r.has(cues.OTHER_NUTRIENT)),
    ("get_pantry", lambda r: r.has(cues.PANTRY)),
    ("get_shopping_list", lambda r: r.has(cues.SHOPPING) and not r.has(cues.BUDGET)
        and r.about_meals),
    ("get_shopping_list", lambda r: r.has(cues.HOW_MUCH_NEEDED) and r.food),
    ("get_water", lambda r: r.has(cues.WATER) and not r.has(cues.REMINDERS)),
    ("explain_exercise", lambda r: r.exercise and not r.has(cues.BEST) and not r.has(cues.DID)),
    ("explain_exercise", lambda r: r.follows(*_TRAINING) and r.has(cues.HOW_TO_DO)),
    ("get_log", lambda r: r.has(cues.HISTORY) and not r.has(cues.NUTRIENT_WORD)
        and not r.said.startswith("how much")),
    ("get_progress", lambda r: r.has(cues.PROGRESS)),
    ("suggest_meals", lambda r: r.has(cues.IDEAS) and not r.has(cues.WORKOUT_WORD)
        and r.about_meals),
    ("get_nutrients", lambda r: r.has(cues.WEEK_FIGURES)),
    ("get_balance", lambda r: r.has(cues.BALANCE) and not r.food),
    ("get_nutrients", lambda r: r.has(cues.NUTRIENT_WORD) and (r.food or r.has(cues.WHAT_IS_IN))
        and not r.has(cues.TARGET_WORD)),
    ("check_food", lambda r: r.has(cues.MAY_I_EAT) and (r.food or r.has(cues.EDIBLE))),
    ("advise", lambda r: r.has(cues.ADVICE)),
    ("get_profile", lambda r: r.has(cues.PROFILE) and not r.has(cues.NUTRIENT_WORD)),
    ("get_targets", lambda r: r.has(cues.TARGETS)),
    ("get_recipe", lambda r: r.has(cues.RECIPE) and r.about_meals),
    ("get_workout", lambda r: r.has(cues.WORKOUT_WORD)),
    ("get_schedule", lambda r: r.has(cues.SCHEDULE) or r.has(cues.REMINDERS)),
    ("get_meals", lambda r: r.has(cues.MEALS) and (asks(r.text) or r.has(cues.WANTS_TO_SEE))),
)  # fmt: skip


def _first(rules: tuple[Rule, ...], request: Request) -> Tool | None:
    return next((tool for tool, fits in rules if fits(request)), None)


def _only_sounds_like(tool: Tool, r: Request) -> bool:
    """As "I spilled a glass of water" and "I burned 300 calories" do."""
    if r.has(cues.ATE):
        return False
    if tool in ("log_water", "log_workout") and r.has(lookalikes.OTHER_DOING):
        return True
    if tool == "log_workout":
        return r.has(lookalikes.NOT_EXERCISE)
    return tool in ("log_food", "log_water") and r.has(lookalikes.NOT_INTAKE)


def read_change(text: str, setting: Setting) -> Tool | None:
    """The tool for a text that orders a change or reports something to log."""
    request = Request(text, setting)
    if asks(text) or request.has(cues.LEAVE_IT) or request.has(cues.SHOW):
        return None
    if request.has(lookalikes.MUSING):
        return None
    if tool := _first(_COMMANDS, request):
        return tool
    if reports(text) and (tool := _first(_REPORTS, request)):
        return None if _only_sounds_like(tool, request) else tool
    if request.has(cues.WILL_EAT) or request.has(cues.IDEAS) or request.has(cues.WORKOUT_WORD):
        return None
    if denies(text) and request.has(cues.PAST):
        return None
    return "change_plan" if _changes_the_plan(request) else None


def read_tentative(text: str, setting: Setting) -> tuple[Tool, str] | None:
    """The change that "can I move dinner to 8?" asks about, and the words that would order it."""
    order = _MAY_I.sub("", form(text))
    if (
        not asks(text)
        or asks(order)
        or find_supplements(text)
        or order.startswith(("eat", "drink"))
        or order.endswith(" right")
    ):
        return None
    tool = read_change(order, setting)
    if tool == "change_plan" and not Request(order, setting).about_meals:
        return None
    return (tool, order) if tool and tool not in (*LOGGING, "set_pantry") else None


def read_intent(text: str, setting: Setting) -> Tool | None:
    """None if no tool is for it."""
    request = Request(text, setting)
    if not request.said or read_reply(text) in ("hello", "thanks", "help", "yes", "no"):
        return "reply"
    if tool := read_change(text, setting):
        return tool
    if not asks(text) and request.has(cues.NOT_YET):
        return "get_meals"
    if not asks(text) and request.has(lookalikes.OPINION) and not request.has(cues.WORKOUT_WORD):
        return "reply"
    if request.has(lookalikes.MUSING, cues.COMMAND):
        return "reply"
    missed = request.has(cues.MISSED) and not request.has(cues.WATER)
    if not asks(text) and (missed or request.has(cues.LEAVE_IT) or request.has(cues.UNTRACKED)):
        return "reply"
    if not request.has(cues.WHAT_ABOUT) and (tentative := read_tentative(text, setting)):
        if tentative[0] != "change_plan":
            return "reply"
        if not request.has(cues.MAY_I_EAT) or request.has(cues.SWAP) or not request.food:
            return "reply" if request.has(cues.COMMAND) or request.wishes else "suggest_meals"
    if request.has(cues.FOLLOW_UP) and (last := setting.memory.last):
        return last.tool if last.tool in _BY_DAY else "get_meals"
    if request.has(cues.WHAT_ABOUT) and request.food and request.follows(*_ABOUT_FOODS):
        return "get_nutrients"
    if request.has(cues.ANOTHER_AMOUNT) and setting.memory.focus.food:
        return "get_nutrients"
    return _first(_READS, request) or ("check_food" if request.has(cues.WILL_EAT) else None)
