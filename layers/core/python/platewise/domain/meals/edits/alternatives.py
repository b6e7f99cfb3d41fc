"""The recipes that a person could pick for one meal, the closest fit first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from platewise.domain.food.diets import Diet
from platewise.domain.food.recipes import Difficulty, Dish
from platewise.domain.meals.assembly import Choice, Place
from platewise.domain.meals.candidates import allowed, for_slot, rules_for
from platewise.domain.meals.edits.balance import portion_for, usual_kcal
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.edits.score import health_score
from platewise.domain.meals.edits.standing import standing_rules
from platewise.domain.meals.liking import is_familiar
from platewise.domain.meals.plan import Totals
from platewise.domain.model import Model


class Candidate(Model):
    """`totals` are for the portion that comes closest to the meal that it would replace."""

    id: str
    name: str
    base_kcal: float
    base_protein: float
    diet_tags: tuple[Diet, ...]
    difficulty: Difficulty
    minutes: int
    health_score: int
    portion_multiplier: float
    totals: Totals


def alternatives(
    draft: Draft, place: Place, among: Sequence[Dish] | None = None
) -> Iterator[Candidate]:
    """`among` are dishes that were searched for: of any course, and whatever is disliked."""
    profile, targets = draft.profile, draft.plan.targets
    kcal, current = usual_kcal(draft, place), draft.choices.get(place)
    protein = kcal * targets.protein / targets.kcal
    if current:
        protein = max(1.0, current.portion * current.dish.nutrients.protein)
    uses = Counter(meal.dish.id for meal in draft.choices.values())

    def misfit(choice: Choice) -> tuple[bool, float]:
        nutrients = choice.dish.nutrients
        off = abs(nutrients.kcal * choice.portion / kcal - 1)
        short = max(0.0, 1 - nutrients.protein * choice.portion / protein)
        strange = int(profile.taste == "familiar" and not is_familiar(choice.dish, profile))
        used_up = uses[choice.dish.id] >= profile.max_repeats
        strange += profile.feeds_children(place[1]) and not choice.dish.recipe.kid_friendly
        return used_up, off + short + abs(choice.portion - 1) / 10 + strange / 5

    dishes = for_slot(draft.catalogue.dishes.values(), place[1]) if among is None else among
    rules = rules_for(profile, draft.catalogue, place[1])
    if among is None:
        rules += standing_rules(draft.plan.wishes, draft.catalogue)
    else:
        rules = [rule for rule in rules if rule.hard]
    extra = draft.extra_servings(place)
    choices = (
        Choice(*place, dish, portion_for(dish, kcal, profile.limits), extra_servings=extra)
        for dish in allowed(dishes, rules)
        if not current or dish.id != current.dish.id
    )
    for choice in sorted(choices, key=misfit):
        # These also have rules across a day's meals.
        across = profile.diet == "keto" or profile.keeps_kosher(place[1]) or profile.limits.a_day
        faults = draft.having([choice]).violations() if across else ()
        if all(fault.rule not in ("diet", "limit") for fault in faults):
            yield _candidate(choice)


def _candidate(choice: Choice) -> Candidate:
    dish = choice.dish
    return Candidate(
        id=dish.id,
        name=dish.name,
        base_kcal=round(dish.nutrients.kcal, 1),
        base_protein=round(dish.nutrients.protein, 1),
        diet_tags=dish.diets,
        difficulty=dish.recipe.difficulty,
        minutes=dish.recipe.minutes,
        health_score=round(health_score(dish)),
        portion_multiplier=choice.portion,
        totals=Totals.of(dish, choice.portion, choice.portion + choice.extra_servings),
    )
