"""A meal eaten out, a day away, and guests at one meal."""

from dataclasses import replace

from platewise.domain.errors import InvalidError
from platewise.domain.meals.assembly import Place, gaps_of
from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.meals.edits.balance import balanced, day_aim
from platewise.domain.meals.edits.direct import above_floor, locked_text, meal_at
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.routine import reserving


def places_of(draft: Draft, context: ActionContext) -> list[Place]:
    """The meals that it names, or those of its day that are still to come."""
    if context.plan_meal_id:
        ids = dict.fromkeys((context.plan_meal_id, *context.also_meal_ids))
        return [draft.place_of(meal_id) for meal_id in ids]
    day = draft.day_of(context.plan_day_id)
    places = [place for place in draft.choices if place[0] == day]
    return [place for place in places if not draft.is_over(place)] or places


def eaten_out(draft: Draft, context: ActionContext) -> Draft:
    places, kcal = places_of(draft, context), context.kcal
    draft = edited = draft.naming(places)
    sizes = {place: _size(draft, place) for place in places}
    for place in places:
        if draft.is_locked(place):
            raise InvalidError("meal_locked", locked_text(draft, place))
        # A figure for a day is shared among its meals.
        share = 1 if context.plan_meal_id else sizes[place] / sum(sizes.values())
        gap = reserving(draft, place, sizes[place] if kcal is None else kcal * share)
        edited = edited.without([place], gap)
    if gaps_of(edited.plan) == gaps_of(draft.plan):
        raise UnmetWishError("Nothing is planned at home there already.")
    for day, place in {place[0]: place for place in places}.items():
        if kcal is not None and not edited.plan.days[day].holes:
            edited = balanced(edited, day, set(), day_aim(draft, edited, day))
        edited = above_floor(edited, place)
    return edited


def _size(draft: Draft, place: Place) -> float:
    """What the meal has now, so that the rest of its day can stay as it is."""
    if meal := draft.choices.get(place):
        return meal.portion * meal.dish.nutrients.kcal
    day = draft.plan.days[place[0]]
    held = next(gap.kcal for gap in day.empty_slots if gap.meal_slot == place[1])
    return held or reserving(draft, place, None).kcal


def with_guests(draft: Draft, context: ActionContext) -> Draft:
    places, edited = places_of(draft, context), draft
    # Of several, one that is eaten out or skipped has nobody to cook for.
    for place in [place for place in places if place in draft.choices] or places:
        absent = min(context.absent or 0, draft.usually_at(place))
        edited = _feeding(edited, place, (context.servings or 0) - absent)
    if edited is draft:
        raise UnmetWishError(f"{draft.name_of(places[0])} is for that many already.")
    return edited.verified()


def _feeding(draft: Draft, place: Place, servings: float) -> Draft:
    meal, meal_id = meal_at(draft, place), draft.id_of(place)
    if not (more := servings - draft.plan.guests.get(meal_id, 0)):
        return draft
    guests = {key: n for key, n in {**draft.plan.guests, meal_id: servings}.items() if n}
    # A pot that has been cooked cannot feed more people.
    source = None if more > 0 and draft.is_cooked_already(place) else meal.cooked_at
    fed = replace(meal, extra_servings=meal.extra_servings + more, cooked_at=source)
    return replace(draft, plan=draft.plan.but(guests=guests)).naming([place]).having([fed])
