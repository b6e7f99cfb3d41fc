"""Follow a ReviewInstruction."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from platewise.domain.food.units import money
from platewise.domain.meals.assembly import Place, gaps_of
from platewise.domain.meals.batches import is_cooked_off_day
from platewise.domain.meals.candidates import allowed, candidates, rules_for
from platewise.domain.meals.edits import refitting
from platewise.domain.meals.edits.budget import within_budget
from platewise.domain.meals.edits.direct import locked_text
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.edits.offers import Swap
from platewise.domain.meals.edits.pools import Doubt, doubt_about
from platewise.domain.meals.edits.standing import holding, wishes_changed
from platewise.domain.meals.edits.summary import summary
from platewise.domain.meals.edits.swaps import FAR_OFF, Planner, past_the_limit, swapped, worst_miss
from platewise.domain.meals.edits.variants import changes_ingredients, changes_size, modified
from platewise.domain.meals.edits.wishes import (
    COST,
    HEALTH,
    HEARTIER,
    LIGHTER,
    MINUTES,
    decline_unsafe,
    described,
    measures_of,
    rules_of,
    wanted_foods,
)
from platewise.domain.meals.instructions import ReviewInstruction, Wishes
from platewise.domain.text import listed

refilled = refitting.refilled  # released under this name

# Leaving one of these out is the healthier meal that was asked for.
_HEALTHIER_WITHOUT = frozenset({"salt", "sugar", "oil"})
_TRIED_ALONE = 4
_WORTH_SAVING = 0.005  # of what is left to pay


@dataclass(frozen=True)
class Edited:
    draft: Draft
    message: str
    doubt: Doubt | None = None


def scope_of(draft: Draft, instruction: ReviewInstruction) -> list[Place]:
    """The places that may get other food. One that is over is among them only if it is named."""
    ids = instruction.target_ids
    if instruction.target_level == "meal":
        return [draft.place_of(ids.plan_meal_id)]
    day = draft.day_of(ids.plan_day_id) if instruction.target_level == "day" else None
    places = [draft.place_of(meal_id) for meal_id in ids.plan_meal_ids] or draft.places
    to_fill = ("nothing_fits",) if day is None else ("nothing_fits", "not_planned")
    skipped = {place for place, why in gaps_of(draft.plan).items() if why not in to_fill}
    places = [place for place in places if day in (None, place[0]) and place not in skipped]
    coming = [place for place in places if not draft.is_over(place)]
    if _is_for_the_week(instruction):
        return coming
    return coming or [p for p in places if draft.id_of(p) not in draft.past.eaten] or places


def _is_for_the_week(instruction: ReviewInstruction) -> bool:
    return instruction.target_level == "week" and not instruction.target_ids.plan_meal_ids


def follow(
    draft: Draft,
    instruction: ReviewInstruction,
    planner: Planner,
    *,
    sparing: bool = False,
) -> Edited:
    """With `sparing`, a day or week keeps the meals that already fit what was asked."""
    wishes = instruction.params
    decline_unsafe(wishes, instruction.target_level, draft.profile)
    if not scope_of(draft, instruction) and draft.is_over(draft.places[-1]):
        raise UnmetWishError("This week's meals have gone by, so they stay as they were.")
    held = holding(draft, wishes) if _is_for_the_week(instruction) else draft
    try:
        edited = _followed(held, instruction, planner, sparing)
    except _AlreadyError as already:
        if held is draft:
            raise
        edited = Edited(held, already.detail)
    said = filter(None, (edited.message, wishes_changed(draft, held)))
    return replace(edited, message=" ".join(said))


class _AlreadyError(UnmetWishError):
    """No meal need change, though the wish may still be one to keep."""


def _followed(
    draft: Draft, instruction: ReviewInstruction, planner: Planner, sparing: bool
) -> Edited:
    level, wishes = instruction.target_level, instruction.params
    scope = scope_of(draft, instruction)
    name = _name_of(draft, instruction)
    places = [place for place in scope if not draft.is_locked(place)]
    if level != "meal":
        places = _but_settled(draft, places, wishes, whole_week=level == "week")
    if not places:
        raise UnmetWishError(
            locked_text(draft, scope[0])
            if len(scope) == 1
            else f"Every meal in {name} is locked, fixed, skipped or cooked already."
        )
    draft = draft.naming(places)
    swap = Swap(draft, level, places, wishes)
    if wishes.budget and _is_for_the_week(instruction):
        edited = _budgeted(swap, planner, name)
    elif _keeps_the_dishes(instruction):
        edited = _modify(draft, places, wishes, name)
    else:
        edited = _swap(_spared(swap, name) if sparing else swap, planner, name)
    if locked := [draft.name_of(place) for place in scope if draft.is_locked(place)]:
        stayed = listed(locked) if len(locked) <= 3 else f"{len(locked)} meals"
        return Edited(edited.draft, f"{edited.message} {stayed} stayed locked.", edited.doubt)
    return edited


def _but_settled(
    draft: Draft, places: Sequence[Place], wishes: Wishes, *, whole_week: bool
) -> list[Place]:
    """Fixed meals and waiting leftovers stay, unless the wish is against what is in them."""
    rules = rules_of(wishes, draft.catalogue)
    rules = [rule for rule in rules if rule.subject != "time"]
    return [
        place
        for place in places
        for settled in [draft.is_fixed(place) or (whole_week and draft.is_cooked_already(place))]
        if not (settled and allowed([draft.choices[place].dish], rules))
    ]


def _budgeted(swap: Swap, planner: Planner, name: str) -> Edited:
    draft, others = swap.draft, swap.wishes.but(budget=None, prefer_cheaper=False)
    if others != Wishes():
        with suppress(_AlreadyError):
            first = _spared(replace(swap, wishes=others), name)
            swap = replace(swap, draft=_swap(first, planner, name).draft)
    result, doubt = within_budget(swap, planner)
    if result is draft and not doubt:
        cost = money(draft.shopping.checkout_cost, draft.profile.currency)
        raise _AlreadyError(f"At {cost}, the checkout is within that already.")
    return Edited(result, summary(draft, result, swap.places, [COST]), doubt)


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
        raise _AlreadyError(f"No unlocked meal in {name} has that food, or can do without it.")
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
        raise _AlreadyError(f"Every {which} in {name} is {wish} already.")
    return Swap(draft, swap.level, places, wishes)


def _swap(swap: Swap, planner: Planner, name: str) -> Edited:
    draft = swap.draft
    slots = list(dict.fromkeys(slot for _, slot in swap.places))
    if not any(place in draft.choices for place in swap.places):
        hard = [rule for rule in rules_for(draft.profile, draft.catalogue, *slots) if rule.hard]
        candidates(draft.catalogue, hard, slots)  # refuses, naming the rules, if they leave nothing
    _refuse_the_impossible(swap, name)
    swap, result = _first_that_works(swap, planner, name)
    draft = swap.draft
    doubt = doubt_about({slot: swap.pools[slot] for slot in slots}, other=True)
    if not doubt and (miss := worst_miss(swap, result)) > FAR_OFF:
        far = "well away" if draft.profile.hides_numbers else f"{miss:.0%}"
        doubt = Doubt(f"The best swap leaves a day {far} from its target.", "Swap it all the same")
    if not doubt and past_the_limit(draft, result):
        amounts = result.shopping.checkout_cost, draft.budget or 0
        cost, limit = (money(amount, draft.profile.currency) for amount in amounts)
        problem = f"That would take the checkout to {cost}, over this week's limit of {limit}."
        doubt = Doubt(problem, f"Spend {cost} this week")
    return Edited(result, summary(draft, result, swap.places, swap.measures), doubt)


def _first_that_works(swap: Swap, planner: Planner, name: str) -> tuple[Swap, Draft]:
    """The swap as asked, or else a wider or looser one. A saving of pennies is the last resort."""
    ways = [swap, *filter(None, [_with_its_pots(swap)]), *_one_at_a_time(swap)]
    if _orphans_a_pot(swap):
        ways.sort(key=lambda way: way is swap)
    if swap.level == "meal" and COST in swap.measures:
        ways += [replace(way, dearer_dish=True) for way in ways]
    found: list[tuple[Swap, Draft]] = []
    refusals: list[UnmetWishError] = []
    for way in ways:
        try:
            result = swapped(way, planner, name)
        except UnmetWishError as refusal:
            refusals.append(refusal)
            continue
        enough = (1 - _WORTH_SAVING) * swap.draft.shopping.left_to_pay
        if COST not in swap.measures or result.shopping.left_to_pay <= enough:
            return way, result
        found.append((way, result))
    if not found:
        raise refusals[0]
    return min(found, key=lambda one: one[1].shopping.left_to_pay)


def _one_at_a_time(swap: Swap) -> list[Swap]:
    """Several meals are cheaper if one of them is. The dearest come first."""
    if swap.level == "meal" or swap.measures != [COST] or wanted_foods(swap.wishes):
        return []
    if rules_of(swap.wishes, swap.draft.catalogue):
        return []
    meals = [swap.draft.choices[place] for place in swap.places if place in swap.draft.choices]
    dearest = sorted(meals, key=lambda meal: -COST.of([meal]))[:_TRIED_ALONE]
    return [Swap(swap.draft, "meal", [meal.place], swap.wishes) for meal in dearest]


def _refuse_the_impossible(swap: Swap, name: str) -> None:
    draft = swap.draft
    meals = [draft.choices[place] for place in swap.places if place in draft.choices]
    if meals and MINUTES in swap.measures and not MINUTES.of(meals):
        raise UnmetWishError(f"There is nothing to cook for {name}: it is left over already.")
    if meals and COST in swap.measures and not draft.shopping.left_to_pay:
        raise UnmetWishError("There is nothing left to pay this week, so no swap would save money.")


def _orphans_a_pot(swap: Swap) -> bool:
    """Whether leftovers would be left to cook on a day without cooking."""
    draft = swap.draft
    left = (m for m in draft.choices.values() if m.cooked_at in swap.places)
    return any(
        is_cooked_off_day(replace(meal, cooked_at=None), draft.profile, draft.plan.week_start_date)
        for meal in left
        if meal.place not in swap.places
    )


def _with_its_pots(swap: Swap) -> Swap | None:
    """A pot is bought for and cooked until its last meal goes, so then its other meals go too."""
    draft = swap.draft
    if not ({COST, MINUTES}.intersection(swap.measures) or _orphans_a_pot(swap)) or swap.scale != 1:
        return None
    pots = {meal.cooked_at or p for p in swap.places if (meal := draft.choices.get(p))}
    pots = {pot for pot in pots if not draft.is_kept(pot)}
    others = [
        place
        for place, meal in draft.choices.items()
        if (meal.cooked_at or place) in pots and place not in swap.places
        if not (meal.locked or draft.is_kept(place))
    ]
    places = [place for place in draft.places if place in (*swap.places, *others)]
    batch = swap.level == "meal"
    return Swap(draft.naming(others), "week", places, swap.wishes, batch) if others else None
