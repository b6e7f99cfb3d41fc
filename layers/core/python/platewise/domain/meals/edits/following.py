"""Follow a ReviewInstruction, and fill slots that were emptied."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from platewise.domain.meals.assembly import Place, gaps_of
from platewise.domain.meals.candidates import allowed, candidates, rules_for
from platewise.domain.meals.edits.clearing import fillable, outgrown
from platewise.domain.meals.edits.direct import locked_text
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.edits.offers import Swap
from platewise.domain.meals.edits.pools import Doubt, doubt_about
from platewise.domain.meals.edits.summary import summary
from platewise.domain.meals.edits.swaps import FAR_OFF, Planner, request_for, swapped, worst_miss
from platewise.domain.meals.edits.variants import changes_ingredients, changes_size, modified
from platewise.domain.meals.edits.wishes import (
    HEALTH,
    HEARTIER,
    LIGHTER,
    decline_unsafe,
    described,
    measures_of,
    rules_of,
    wanted_foods,
)
from platewise.domain.meals.instructions import ReviewInstruction, Wishes
from platewise.domain.people.targets import Targets
from platewise.domain.text import listed

# Leaving one of these out is the healthier meal that was asked for.
_HEALTHIER_WITHOUT = frozenset({"salt", "sugar", "oil"})


@dataclass(frozen=True)
class Edited:
    draft: Draft
    message: str
    doubt: Doubt | None = None


def scope_of(draft: Draft, instruction: ReviewInstruction) -> list[Place]:
    """The places that may get other food."""
    ids = instruction.target_ids
    if instruction.target_level == "meal":
        return [draft.place_of(ids.plan_meal_id)]
    day = draft.day_of(ids.plan_day_id) if instruction.target_level == "day" else None
    places = [draft.place_of(meal_id) for meal_id in ids.plan_meal_ids] or draft.places
    skipped = {place for place, why in gaps_of(draft.plan).items() if why == "skipped"}
    return [place for place in places if day in (None, place[0]) and place not in skipped]


def follow(
    draft: Draft,
    instruction: ReviewInstruction,
    planner: Planner,
    *,
    sparing: bool = False,
) -> Edited:
    """With `sparing`, a day or week keeps the meals that already fit what was asked."""
    level, wishes = instruction.target_level, instruction.params
    decline_unsafe(wishes, level, draft.profile)
    scope = scope_of(draft, instruction)
    name = _name_of(draft, instruction)
    places = [place for place in scope if not draft.is_locked(place)]
    if not places:
        raise UnmetWishError(
            locked_text(draft, scope[0])
            if len(scope) == 1
            else f"Every meal in {name} is locked or skipped."
        )
    if _keeps_the_dishes(instruction):
        edited = _modify(draft, places, wishes, name)
    else:
        swap = Swap(draft, level, places, wishes)
        edited = _swap(_spared(swap, name) if sparing else swap, planner, name)
    if locked := [draft.name_of(place) for place in scope if draft.is_locked(place)]:
        stayed = listed(locked) if len(locked) <= 3 else f"{len(locked)} meals"
        return Edited(edited.draft, f"{edited.message} {stayed} stayed locked.", edited.doubt)
    return edited


def refilled(draft: Draft, planner: Planner, targets: Targets | None) -> Draft:
    """Fills the slots where nothing fitted, and moves to `targets` if the plan's own are unsafe."""
    offered = fillable(draft)
    if outgrown(draft, targets):
        draft = replace(draft, plan=draft.plan.but(targets=targets))
        pools = Swap(draft, "week", (), Wishes()).pools
        # Each meal may stay, and does unless its day cannot reach the new targets with it.
        offered |= {
            place: [meal.dish, *([] if pools[meal.slot].eased else pools[meal.slot].dishes)]
            for place, meal in draft.choices.items()
            if not meal.locked
        }
    swap, best = Swap(draft, "week", list(offered), Wishes()), draft
    for attempt in range(planner.tries if offered else 0):
        request = request_for(swap, offered, planner.seed + attempt)
        if offered.keys() & draft.choices.keys():
            request = replace(request, keep=True, day_kcal={})
        result = draft.having(planner.plan(request))
        unsafe = {fault.day for fault in result.violations()}
        best = draft.having(c for c in result.choices.values() if c.day not in unsafe)
        if not unsafe:
            break
    return best


def _name_of(draft: Draft, instruction: ReviewInstruction) -> str:
    ids = instruction.target_ids
    if instruction.target_level == "meal":
        return draft.name_of(draft.place_of(ids.plan_meal_id))
    if instruction.target_level == "day":
        return f"{draft.plan.days[draft.day_of(ids.plan_day_id)].date:%A}"
    return "that part of the week" if ids.plan_meal_ids else "the week"


def _keeps_the_dishes(instruction: ReviewInstruction) -> bool:
    wishes = instruction.params
    figures = [measure for measure in measures_of(wishes) if measure not in (LIGHTER, HEARTIER)]
    if wishes.avoid_ingredients and _HEALTHIER_WITHOUT.issuperset(wishes.avoid_ingredients):
        figures = [measure for measure in figures if measure is not HEALTH]
    if figures or wishes.include_ingredients or wishes.diet_type or wishes.max_minutes:
        return False
    if instruction.action == "modify_meal":
        return changes_ingredients(wishes) or changes_size(wishes)
    return instruction.target_level != "meal" and bool(wishes.substitutions)


def _modify(draft: Draft, places: Sequence[Place], wishes: Wishes, name: str) -> Edited:
    if len(places) == 1:
        edited = modified(draft, places[0], wishes)
        return Edited(edited, summary(draft, edited, places))
    edited = draft
    for place in places:
        if place in draft.choices:
            # Most meals will not have the food, and leftovers follow their pot.
            with suppress(UnmetWishError):
                edited = modified(edited, place, wishes)
    if edited is draft:
        raise UnmetWishError(f"No unlocked meal in {name} has that food, or can do without it.")
    return Edited(edited, summary(draft, edited, places))


def _spared(swap: Swap, name: str) -> Swap:
    draft, wishes = swap.draft, swap.wishes
    rules = rules_of(wishes, draft.catalogue)
    if swap.level == "meal" or swap.measures or not (rules or wanted_foods(wishes)):
        return swap
    homes = swap.homes()
    places = [
        place
        for place in swap.places
        if place in homes
        or (place in draft.choices and not allowed([draft.choices[place].dish], rules))
    ]
    if not places:
        which = "unlocked meal" if any(c.locked for c in draft.choices.values()) else "meal"
        wish = described(wishes, draft.catalogue)
        raise UnmetWishError(f"Every {which} in {name} is {wish} already.")
    return Swap(draft, swap.level, places, wishes)


def _swap(swap: Swap, planner: Planner, name: str) -> Edited:
    draft = swap.draft
    slots = list(dict.fromkeys(slot for _, slot in swap.places))
    if not any(place in draft.choices for place in swap.places):
        hard = [rule for rule in rules_for(draft.profile, draft.catalogue) if rule.hard]
        candidates(draft.catalogue, hard, slots)  # refuses, naming the rules, if they leave nothing
    result = swapped(swap, planner, name)
    doubt = doubt_about({slot: swap.pools[slot] for slot in slots}, other=True)
    if not doubt and (miss := worst_miss(swap, result)) > FAR_OFF:
        far = "well away" if draft.profile.hides_numbers else f"{miss:.0%}"
        doubt = Doubt(f"The best swap leaves a day {far} from its target.", "Swap it all the same")
    return Edited(result, summary(draft, result, swap.places, swap.measures), doubt)
