"""Edits in which the person has chosen everything. Each is done exactly, or refused."""

from dataclasses import replace

from platewise.domain.errors import InvalidError, NotFoundError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice, Place
from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.meals.edits.balance import (
    PORTIONS,
    balanced,
    day_aim,
    portion_for,
    usual_kcal,
)
from platewise.domain.meals.edits.carrying import with_meals_of
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.plan import KCAL_TOLERANCE, MAX_PORTION, MIN_PORTION, Plan
from platewise.domain.meals.verifier import UnsafePlanError


def chosen(draft: Draft, context: ActionContext) -> Draft:
    """Does a lock, an unlock or a skip, or sets a recipe or a portion."""
    if context.also_meal_ids:
        return _each_chosen(draft, context)
    place = draft.place_of(context.plan_meal_id)
    draft = draft.naming([place])
    if context.type in ("lock_meal", "unlock_meal"):
        return _locked(draft, place, context.type == "lock_meal")
    if draft.is_locked(place):
        raise InvalidError("meal_locked", locked_text(draft, place))
    if context.type == "skip_meal":
        return _skipped(draft, place)
    if context.recipe_id is not None:
        dish = dish_with_id(draft.catalogue, context.recipe_id)
        return _picked(draft, place, dish, context.portion_multiplier)
    assert context.portion_multiplier is not None
    return resized(draft, place, context.portion_multiplier)


def _each_chosen(draft: Draft, context: ActionContext) -> Draft:
    """A meal that is already as asked does not stop the others."""
    edited, unmet = draft, []
    for meal_id in dict.fromkeys((context.plan_meal_id, *context.also_meal_ids)):
        try:
            edited = chosen(edited, context.but(plan_meal_id=meal_id, also_meal_ids=()))
        except UnmetWishError as error:
            unmet.append(error.detail)
    if edited.plan is draft.plan:
        raise UnmetWishError(" ".join(unmet))
    return edited


def dish_with_id(catalogue: Catalogue, recipe_id: str) -> Dish:
    if dish := catalogue.dishes.get(recipe_id):
        return dish
    raise NotFoundError("recipe_not_found", "There is no recipe with that id.")


def locked_text(draft: Draft, place: Place) -> str:
    return f"{draft.name_of(place)} is locked, so it stays as it is. Unlock it to change it."


def meal_at(draft: Draft, place: Place) -> Choice:
    if choice := draft.choices.get(place):
        return choice
    raise InvalidError("slot_empty", f"{draft.name_of(place)} is empty. Swap a meal into it first.")


def resized(draft: Draft, place: Place, portion: float) -> Draft:
    meal = meal_at(draft, place)
    if _on_the_scale(portion) == meal.portion:
        raise UnmetWishError(f"{draft.name_of(place)} is that size already.")
    return above_floor(draft.having([replace(meal, portion=portion)]), place)


def restored(draft: Draft, earlier: Plan) -> Draft:
    """An earlier version's meals, if they are still safe. What has been eaten since stays."""
    now = draft.plan
    plan = earlier.but(version=now.version, status=now.status, cooked=now.cooked)
    eaten = [place for place in draft.places if _is_on_record(draft, place)]
    try:
        return with_meals_of(replace(draft, plan=plan), now, eaten).verified()
    except UnsafePlanError as error:
        raise InvalidError(error.code, f"That cannot be undone. {error.detail}") from None


def _is_on_record(draft: Draft, place: Place) -> bool:
    gone = draft.past.has_day(draft.plan.days[place[0]]) or draft.id_of(place) in draft.past.eaten
    return gone and place not in draft.named


def _locked(draft: Draft, place: Place, locked: bool) -> Draft:
    meal = meal_at(draft, place)
    if meal.locked == locked:
        state = "locked already" if locked else "not locked"
        raise UnmetWishError(f"{draft.name_of(place)} is {state}.")
    return draft.having([replace(meal, locked=locked)])


def _skipped(draft: Draft, place: Place) -> Draft:
    out = any(
        gap.kcal and gap.meal_slot == place[1] for gap in draft.plan.days[place[0]].empty_slots
    )
    if place not in draft.choices and not out:
        raise UnmetWishError(f"{draft.name_of(place)} is empty already.")
    return above_floor(draft.without([place], "skipped"), place)


def _picked(draft: Draft, place: Place, dish: Dish, portion: float | None) -> Draft:
    current = draft.choices.get(place)
    if current and current.dish.key == dish.key:
        if portion is None:
            raise UnmetWishError(f"{draft.name_of(place)} is {dish.name} already.")
        return resized(draft, place, portion)
    size = portion
    if size is None:
        size = portion_for(dish, usual_kcal(draft, place), draft.profile.limits)
    extra = draft.extra_servings(place)
    choice = Choice(*place, dish, _on_the_scale(size), extra_servings=extra, picked=True)
    edited = draft.having([choice])
    # What was eaten there is in the log, so the other meals have nothing to make up for.
    aim = None if draft.id_of(place) in draft.past.eaten else day_aim(draft, edited, place[0])
    as_offered = balanced(edited, place[0], {place}, aim)
    missed = aim and abs(as_offered.plan.days[place[0]].totals.kcal / aim - 1) > KCAL_TOLERANCE
    if portion is None and (missed or as_offered.violations()):
        return above_floor(balanced(edited, place[0], set(), aim), place)
    return above_floor(as_offered, place)


def _on_the_scale(portion: float) -> float:
    if portion not in PORTIONS:
        text = f"A portion is {MIN_PORTION} to {MAX_PORTION} servings, in quarters."
        raise InvalidError("portion_violation", text)
    return portion


def above_floor(draft: Draft, place: Place) -> Draft:
    # The floor comes first, so then even meals whose time has passed may grow, if not logged.
    unlogged = (p for p in draft.on_days([place[0]]) if draft.id_of(p) not in draft.past.eaten)
    for freer in (draft, draft.naming(unlogged)):
        raised = balanced(freer, place[0], {place}, None)
        if not any(fault.rule == "floor" for fault in raised.violations()):
            return raised.verified()
    fault = next(fault for fault in draft.violations() if fault.rule == "floor")
    text = f"{fault.text} The day's other meals are eaten, locked or too small to make it up."
    raise InvalidError("floor_violation", text)
