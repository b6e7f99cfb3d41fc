"""Fill emptied slots, and fit the days to come to new targets or a new household."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Place, Reserved, assemble, gaps_of
from platewise.domain.meals.edits.clearing import fillable, outgrown
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.edits.offers import Swap
from platewise.domain.meals.edits.swaps import Planner, request_for
from platewise.domain.meals.instructions import Wishes
from platewise.domain.meals.misfit import (
    dropped_slots,
    gained_slots,
    misfit,
    rerouted,
    weeks_targets,
)
from platewise.domain.meals.routine import aiming_at, fixed_meals, routine_gaps
from platewise.domain.people.targets import Targets


def refilled(draft: Draft, planner: Planner, targets: Targets | None) -> Draft:
    """Fills the slots where nothing fitted, and moves to `targets` if the plan's own are unsafe."""
    offered = fillable(draft)
    if targets and outgrown(draft, targets):
        draft = _aiming_at(draft, targets)
        offered |= _stayers(draft)
    elif draft.profile.limits.a_day:  # the meals that stayed may have used up the limit
        days = {day for day, _ in offered}
        offered |= {place: dishes for place, dishes in _stayers(draft).items() if place[0] in days}
    return _planned(draft, offered, planner)


def refitted(draft: Draft, planner: Planner, targets: Targets) -> Draft:
    """Portions move first, and a dish only where they cannot do it."""
    same = draft.plan.targets == weeks_targets(draft.plan, draft.profile, targets)
    if same and not misfit(draft.plan, draft.profile, targets, draft.past):
        raise UnmetWishError("The days to come fit your targets and your household already.")
    before, draft = draft, _in_routine(_aiming_at(_in_their_slots(draft), targets))
    only_for_others = same and (before.choices, before.plan.day_targets) == (
        draft.choices,
        draft.plan.day_targets,
    )
    for_everyone = draft.having(
        replace(meal, extra_servings=extra, cooked_at=None if cooked else meal.cooked_at)
        for place, meal in draft.choices.items()
        if not draft.is_kept(place)
        if (extra := draft.wanted_by_others(place)) != meal.extra_servings
        # A pot that has been cooked cannot feed more people.
        for cooked in [draft.is_cooked_already(place) and extra > meal.extra_servings]
    )
    offered, stayers = fillable(for_everyone), _stayers(for_everyone)
    if only_for_others:  # the person's own day is as it was, so no dish need change
        stayers = {place: dishes[:1] for place, dishes in stayers.items()}
    return _planned(for_everyone, offered | stayers, planner)


def _in_their_slots(draft: Draft) -> Draft:
    dropped = dropped_slots(draft.plan, draft.profile)
    going = [
        p for p in draft.choices if p[1] in dropped and not (draft.is_over(p) or draft.is_locked(p))
    ]
    draft = _with_new_slots(draft.without(going, Reserved(0, "skipped")) if going else draft)
    return replace(draft, plan=draft.plan.but(usual_slots=draft.profile.meal_slots))


def _with_new_slots(draft: Draft) -> Draft:
    """A meal that the profile has gained is to be filled on the days to come."""
    plan, gaps = draft.plan, dict(gaps_of(draft.plan))
    if not (new := gained_slots(plan, draft.profile)):
        return draft
    for day in (day for day in plan.days if day.meals or day.empty_slots):
        is_open = day.meals and not draft.past.has_day(day)
        empty = new - {meal.meal_slot for meal in day.meals}
        gaps |= {(day.day_index, slot): "nothing_fits" if is_open else "skipped" for slot in empty}
    slots = draft.profile.but(meal_slots=tuple({*plan.meal_slots, *new})).slots_in_order
    return replace(draft, plan=assemble(plan.but(meal_slots=slots), draft.choices.values(), gaps))


def _aiming_at(draft: Draft, targets: Targets) -> Draft:
    plan = draft.plan
    earlier = {day.id: plan.targets_on(day) for day in plan.days if draft.past.has_day(day)}
    plan = aiming_at(plan, draft.profile, weeks_targets(plan, draft.profile, targets))
    return replace(draft, plan=plan.but(earlier_targets=earlier))


def _in_routine(draft: Draft) -> Draft:
    """Only where the routine has changed, so that what was arranged for this week alone stays."""
    places = [draft.place_of(one) for one in rerouted(draft.plan, draft.profile, draft.past)]
    draft = replace(draft, plan=draft.plan.but(routine=draft.profile.routine))
    draft = draft.without(places, "nothing_fits")
    for place, gap in routine_gaps(draft, places).items():
        draft = draft.without([place], gap)
    return draft.having(fixed_meals(draft, places))


def _stayers(draft: Draft) -> dict[Place, list[Dish]]:
    """Each meal may stay, and does unless its day cannot reach its targets with it."""
    swap = Swap(draft, "week", (), Wishes())

    def is_settled(place: Place) -> bool:
        """A dish for guests may have been chosen for what they eat."""
        chosen = draft.choices[place].picked or draft.plan.guests.get(draft.id_of(place), 0) > 0
        return chosen or bool(swap.pools[place[1]].eased)

    return {
        place: [
            meal.dish,
            *([] if is_settled(place) else swap.fitting[meal.slot]),
        ]
        for place, meal in draft.choices.items()
        if not draft.keeps_its_portion(place)
    }


def _planned(draft: Draft, offered: Mapping[Place, Sequence[Dish]], planner: Planner) -> Draft:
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
