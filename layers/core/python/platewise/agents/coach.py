"""The Coach agent: a model picks dishes from shortlists, and the planner makes the figures hold."""

import logging
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from pydantic import Field, create_model

from platewise.agents.prompts import CONTEXT_TOKENS, prompt, tokens_needed
from platewise.agents.shortlists import Shortlist, shortlists
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice, Place, assemble, blank_plan
from platewise.domain.meals.instructions import ReviewInstruction
from platewise.domain.meals.notes import on_calories, on_protein
from platewise.domain.meals.plan import MAX_PORTION, MIN_PORTION, PORTION_STEP
from platewise.domain.meals.planner.request import Request
from platewise.domain.meals.planner.search import plan_week
from platewise.domain.meals.shopping import shopping_list
from platewise.domain.model import Model
from platewise.domain.people.schedule import DAYS_A_WEEK
from platewise.ports.clock import Deadline
from platewise.ports.model import AccountableModel, ModelError, Prompt

logger = logging.getLogger(__name__)

BUILTIN = "builtin"
_LONGEST_LIST = 8
_SHORTEST_LIST = 3
_TOKENS_A_PICK = 22
_NAME_CHARACTERS = 50
_FIELDS = ("id", "name", "baseKcal", "baseProtein", "dietTags", "difficulty")
# Every candidate already fits the person's diet; these few say something of its character.
_TELLING_DIETS = ("vegan", "vegetarian", "pescatarian")
_SECONDS_TO_REPAIR = 5

Numbered = Mapping[int, tuple[Shortlist, Dish]]


class Pick(Model):
    id: int
    portion: float


class Picks(Model):
    """One candidate for each meal."""

    picks: tuple[Pick, ...]


@cache
def _picks_for(meals: int) -> type[Picks]:
    """The schema gives the count, or a small model runs on until it is cut off."""
    count = Field(json_schema_extra={"minItems": meals, "maxItems": meals})
    return create_model("Picks", __base__=Picks, picks=(tuple[Pick, ...], count))


@dataclass(frozen=True)
class Coached:
    choices: list[Choice]
    planned_by: str = BUILTIN
    fallback: str | None = None  # why the model was not used, as a sentence for the person
    picked: Mapping[Place, str] = field(default_factory=dict)  # the model's own, by `Dish.key`
    refused: int = 0  # picks with an unknown number, or a second for the same meal

    @property
    def kept(self) -> int:
        return sum(self.picked.get(choice.place) == choice.dish.key for choice in self.choices)


def coach_week(
    request: Request,
    model: AccountableModel | None,
    deadline: Deadline,
    instruction: ReviewInstruction | None = None,
) -> Coached:
    """A week that is never further from its targets than the planner's own. Verify it as any."""
    own = plan_week(request)
    if model is None or not (lists := shortlists(request, own, _LONGEST_LIST)):
        return Coached(own)
    asked, numbered = _fitted(request, own, lists, instruction)
    form = _picks_for(len({shortlist for shortlist, _ in numbered.values()}))
    try:
        reply = model.ask(asked, form, deadline.within(deadline.remaining - _SECONDS_TO_REPAIR))
    except ModelError as error:
        return Coached(own, fallback=error.notice)
    picks, refused = _accepted(reply, numbered)
    coached = Coached(
        _repaired(request, own, picks) if picks else own,
        model.name,
        picked={place: choice.dish.key for place, choice in picks.items()},
        refused=refused,
    )
    counts = {"picked": len(picks), "kept": coached.kept, "refused": refused}
    logger.info("Coach guards", extra=counts)
    if not coached.kept:
        unusable = ModelError("bad_picks", "None of the model's picks could be used.")
        model.discard(unusable)
        return replace(coached, choices=own, planned_by=BUILTIN, fallback=unusable.notice)
    return coached


def _accepted(reply: Picks, numbered: Numbered) -> tuple[dict[Place, Choice], int]:
    picks: dict[Place, Choice] = {}
    refused = 0
    for pick in reply.picks:
        shortlist, dish = numbered.get(pick.id, (None, None))
        if shortlist is None or dish is None or shortlist.meals[0].place in picks:
            refused += 1
            continue
        portion = min(max(pick.portion, MIN_PORTION), MAX_PORTION)
        portion = round(portion / PORTION_STEP) * PORTION_STEP
        picks |= {m.place: replace(m, dish=dish, portion=portion) for m in shortlist.meals}
    return picks, refused


def _repaired(request: Request, own: list[Choice], picks: Mapping[Place, Choice]) -> list[Choice]:
    """If the planner cannot save a day, that day's picks give way; if not even then, all do."""
    before = {choice.place: choice for choice in request.current}
    free = request.free
    # Outside the scope, the repair starts from the person's portions and not from the planner's.
    start = [c if free is None or c.place in free else before.get(c.place, c) for c in own]
    missed, excess = _faults(request, own)
    if len({choice.dish for choice in picks.values()}) == 1:
        # A lone pick is the whole of the model's say, so only portions are moved to suit it.
        pinned = {place: [choice.dish] for place, choice in picks.items()}
        request = replace(request, offered={**request.offered, **pinned})
    for _ in range(2):
        current = [picks.get(choice.place, choice) for choice in start]
        week = plan_week(replace(request, current=current, keep=True))
        now_missed, now_excess = _faults(request, week)
        within = all(now <= then for now, then in zip(now_excess, excess, strict=True))
        if within and len(now_missed) <= len(missed):
            return week
        # With no day to blame, half of the picks go.
        days = now_missed - missed or set(range(0, DAYS_A_WEEK, 2))
        blamed = {choice.dish.key for (day, _), choice in picks.items() if day in days}
        picks = {place: c for place, c in picks.items() if c.dish.key not in blamed}
        if not picks:
            break
    return own


def _faults(request: Request, week: Sequence[Choice]) -> tuple[set[int], tuple[float, float]]:
    """The days off target, and how far the week is over the budget and the repeat limit."""
    profile, targets = request.profile, request.targets
    blank = blank_plan("", "", request.week_start, targets, list(request.candidates), request.seed)
    plan = assemble(blank, week)
    missed = {
        day.day_index
        for day in plan.planned_days
        for aim in [request.aim_on(day.day_index)]
        if not on_calories(day.totals, request.day_kcal.get(day.day_index, aim.kcal))
        or not on_protein(day.totals, aim.protein)
    }
    budget = profile.weekly_budget
    over = shopping_list(plan, request.pantry).checkout_cost - budget if budget else 0
    uses = Counter(choice.dish.id for choice in week if not choice.fixed).values()
    return missed, (max(0, over), sum(max(0, n - profile.max_repeats) for n in uses))


def _fitted(
    request: Request,
    week: Sequence[Choice],
    lists: Sequence[Shortlist],
    instruction: ReviewInstruction | None,
) -> tuple[Prompt, Numbered]:
    """The fullest prompt that fits the context: shorter lists first, then fewer, snacks first."""
    by_importance = sorted(lists, key=lambda s: all("snack" in meal.slot for meal in s.meals))
    forms = [(len(lists), _LONGEST_LIST, False)]
    forms += [(len(lists), n, True) for n in range(_LONGEST_LIST, _SHORTEST_LIST, -1)]
    forms += [(count, _SHORTEST_LIST, True) for count in range(len(lists), 0, -1)]
    for count, length, as_rows in forms:
        numbered = _numbered([s for s in lists if s in by_importance[:count]], length, request.seed)
        data = _brief(request, week, instruction) | _candidates(numbered, as_rows)
        asked = prompt("coach", data, 20 + _TOKENS_A_PICK * count)
        if tokens_needed(asked) <= CONTEXT_TOKENS:
            break
    return asked, numbered


def _numbered(lists: Sequence[Shortlist], length: int, seed: int) -> Numbered:
    """Shuffled, since models favour whatever comes first."""
    rng = random.Random(seed)
    pairs = [
        (shortlist, dish)
        for shortlist in lists
        for dish in rng.sample(shortlist.dishes[:length], min(length, len(shortlist.dishes)))
    ]
    return dict(enumerate(pairs, start=1))


def _brief(
    request: Request, week: Sequence[Choice], instruction: ReviewInstruction | None
) -> dict[str, Any]:
    profile = request.profile
    brief: dict[str, Any] = {
        "mode": "generate" if instruction is None and request.free is None else "update",
        "profile": {
            "goal": profile.goal,
            "dietType": profile.diet,
            "kcal": request.targets.kcal,
            "protein": request.targets.protein,
            "favourites": [name[:_NAME_CHARACTERS] for name in profile.favourites[:8]],
        },
    }
    if instruction:
        wishes = instruction.params.model_dump(exclude_defaults=True, exclude={"allergens"})
        brief["reviewInstruction"] = {"action": instruction.action, "params": wishes}
    if request.free is not None:
        staying = (c.dish.name for c in week if c.place not in request.free)
        brief["currentPlan"] = [name[:_NAME_CHARACTERS] for name in dict.fromkeys(staying)]
    return brief


def _candidates(numbered: Numbered, as_rows: bool) -> dict[str, Any]:
    days: dict[int, dict[str, dict[str, Any]]] = {}
    for number, (shortlist, dish) in numbered.items():
        first = shortlist.meals[0]
        kcal = round(first.dish.nutrients.kcal * first.portion / 10) * 10
        meal = days.setdefault(first.day, {}).setdefault(
            first.slot, {"mealSlot": first.slot, "kcal": kcal, "candidates": []}
        )
        row = [
            number,
            dish.name[:_NAME_CHARACTERS],
            round(dish.nutrients.kcal),
            round(dish.nutrients.protein),
            [diet for diet in _TELLING_DIETS if diet in dish.diets][:1],
            dish.recipe.difficulty,
        ]
        meal["candidates"].append(row[:4] if as_rows else dict(zip(_FIELDS, row, strict=True)))
    listed = [{"dayIndex": day, "meals": list(meals.values())} for day, meals in days.items()]
    return {"candidateRecipes": {"days": listed}}
