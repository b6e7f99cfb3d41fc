"""What a model may choose between, built around a week that the planner has already solved.

The places that share a dish there share one shortlist, so leftovers survive any pick. No dish is on
two shortlists, so no pick breaks the repeat limit, and a number alone says where it goes.
"""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from platewise.domain.food.diets import MEAT
from platewise.domain.food.foods import Food
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice
from platewise.domain.meals.batches import days_kept
from platewise.domain.meals.liking import is_familiar
from platewise.domain.meals.planner.request import Request

# What makes a dish a poor stand-in for another. A gap in protein is the hardest to make up.
_PROTEIN_LOST = 30.0  # these three are for the whole of a dish's energy
_PROTEIN_GAINED = 6.0
_FAT_MOVED = 5.0
_SIZE = 2.0
_LINE = 0.6
_DOLLAR = 0.15  # at the checkout
_DOLLAR_ON_A_BUDGET = 1.0
_DOLLAR_WASTED = 0.8
_MINUTE = 0.03
_GRAM_OF_SODIUM = 4.0
_GRAM_OF_FIBRE = 0.05
_LEANING = 3.0
_AWKWARD = 6.0
_WHIM = 0.8
# A shortlist is left short rather than filled with dishes that the planner would take out again.
_WORST = 3.5


@dataclass(frozen=True)
class Shortlist:
    meals: tuple[Choice, ...]  # the planner's own, in eating order
    dishes: tuple[Dish, ...]  # with the planner's among them


def shortlists(request: Request, week: Sequence[Choice], length: int) -> list[Shortlist]:
    """Each has from two to `length` dishes, best stand-in first after the planner's own."""
    rng = random.Random(request.seed)
    groups = _open_groups(request, week)
    trolley = _Trolley(request, week)
    taken = {choice.dish.id for choice in week}
    ranked = []
    for meals in groups:
        scored = [
            (_unfitness(dish, meals, request, trolley) + _WHIM * rng.random(), dish)
            for dish in _offered(request, meals)
        ]
        scored.sort(key=lambda pair: pair[0])
        # A single swap always leaves the model a choice: it cannot upset a week by much.
        fit = sum(score < _WORST for score, _ in scored) if len(groups) > 1 else len(scored)
        ranked.append([dish for _, dish in scored[:fit]])
    lists = [[meals[0].dish] for meals in groups]
    # In turns, so that a small pool is shared out.
    for _ in range(length - 1):
        for dishes, options in zip(lists, ranked, strict=True):
            if dish := next((d for d in options if d.id not in taken), None):
                dishes.append(dish)
                taken.add(dish.id)
    pairs = zip(groups, lists, strict=True)
    return [Shortlist(tuple(meals), tuple(dishes)) for meals, dishes in pairs if len(dishes) > 1]


def _open_groups(request: Request, week: Sequence[Choice]) -> list[list[Choice]]:
    before = {choice.place: choice for choice in request.current}
    groups: dict[str, list[Choice]] = {}
    for choice in week:
        old = before.get(choice.place)
        free = not choice.fixed and (request.free is None or choice.place in request.free)
        if old is None or (
            free and not old.locked and not (request.keep and old.dish.key == choice.dish.key)
        ):
            groups.setdefault(choice.dish.key, []).append(choice)
    return list(groups.values())


def _offered(request: Request, meals: Sequence[Choice]) -> list[Dish]:
    """What every one of these places may take."""
    first, *others = (request.offered.get(m.place) or request.candidates[m.slot] for m in meals)
    keys = [{dish.key for dish in dishes} for dishes in others]
    return [dish for dish in first if all(dish.key in allowed for allowed in keys)]


class _Trolley:
    """The week's shopping, which the planner has fitted to whole packs."""

    def __init__(self, request: Request, week: Sequence[Choice]) -> None:
        self._dollar = _DOLLAR_ON_A_BUDGET if request.profile.weekly_budget else _DOLLAR
        self._grams = defaultdict(float, {key: -grams for key, grams in request.pantry.items()})
        for choice in week:
            for food, grams in choice.dish.amounts:
                self._grams[food.id] += grams * (choice.portion + choice.extra_servings)

    def upset(self, meals: Sequence[Choice], dish: Dish, portion: float) -> float:
        """By how much the list gets longer, dearer and more wasteful with `dish` at `meals`."""
        foods = {food.id: food for food in (*dish.foods, *meals[0].dish.foods) if not food.staple}
        more: dict[str, float] = defaultdict(float)
        for meal in meals:
            for food, grams in dish.amounts:
                more[food.id] += grams * (portion + meal.extra_servings)
            for food, grams in meal.dish.amounts:
                more[food.id] -= grams * (meal.portion + meal.extra_servings)
        return sum(
            self._burden(food, self._grams[key] + more[key]) - self._burden(food, self._grams[key])
            for key, food in foods.items()
        )

    def _burden(self, food: Food, grams: float) -> float:
        if grams < 1:
            return 0.0
        paid = food.pack.needed_for(grams) * food.pack.price
        wasted = max(0.0, paid - food.cost_of(grams)) if food.perishable else 0.0
        return _LINE + self._dollar * paid + _DOLLAR_WASTED * wasted


def _unfitness(dish: Dish, meals: Sequence[Choice], request: Request, trolley: _Trolley) -> float:
    """Both dishes are compared at the calories of the planner's portion."""
    own, lean = meals[0].dish, request.lean
    new, old = dish.nutrients, own.nutrients
    kcal = max(old.kcal, 1) * meals[0].portion
    portion = kcal / max(new.kcal, 1)

    def more(nutrient: str) -> float:
        return float(getattr(new, nutrient) * portion - getattr(old, nutrient) * meals[0].portion)

    protein = 4 * more("protein") / kcal
    dearer = max(0.0, dish.cost * portion - own.cost * meals[0].portion)
    slower = max(0, dish.recipe.minutes - own.recipe.minutes)
    against_the_wish = (
        lean.cost * 2 * dearer
        + lean.protein * max(0.0, -more("protein")) / 4
        + lean.carbs * max(0.0, more("carbs")) / 6
        + lean.minutes * slower / 5
        + max(0.0, lean.bonus.get(own.key, 0) - lean.bonus.get(dish.key, 0))
    )
    return (
        max(-_PROTEIN_LOST * protein, _PROTEIN_GAINED * protein)
        + _FAT_MOVED * abs(9 * more("fat") / kcal)
        + _SIZE * max(0.0, abs(math.log(portion)) - abs(math.log(meals[0].portion)))
        + trolley.upset(meals, dish, portion)
        + _MINUTE * slower
        + _GRAM_OF_SODIUM * max(0.0, more("sodium")) / 1000
        + _GRAM_OF_FIBRE * max(0.0, -more("fiber"))
        + _LEANING * against_the_wish
        + _AWKWARD * (_awkwardness(dish, meals, request) + _is_less_liked(dish, own, request))
    )


def _is_less_liked(dish: Dish, own: Dish, request: Request) -> bool:
    profile = request.profile
    stranger = is_familiar(own, profile) and not is_familiar(dish, profile)
    grown_up = own.recipe.kid_friendly and not dish.recipe.kid_friendly
    return (stranger and profile.taste == "familiar") or (
        grown_up and profile.feeds_children("dinner")
    )


def _awkwardness(dish: Dish, meals: Sequence[Choice], request: Request) -> int:
    """The ways in which it would undo what the planner had arranged."""
    own, profile = meals[0].dish, request.profile
    kept_for = max((meal.day - meal.cooked_at[0] for meal in meals if meal.cooked_at), default=0)
    return (
        (days_kept(dish, profile) < kept_for)
        + (profile.cooks_ahead and own.no_cook > dish.no_cook)
        + (dish.recipe.minutes > max(own.recipe.minutes, profile.weeknight_minutes))
        + (dish.id in request.last_dinners and any(meal.slot == "dinner" for meal in meals))
        + (profile.diet == "kosher" and ("dairy" in dish.groups) > ("dairy" in own.groups))
        + (profile.diet == "kosher" and bool(MEAT & dish.groups) > bool(MEAT & own.groups))
    )
