"""Carry what has happened from one plan into another that takes its place."""

from collections.abc import Collection
from dataclasses import replace

from platewise.domain.meals.assembly import Choice, Place, choices_of, gaps_of
from platewise.domain.meals.edits.balance import balanced, day_aim
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.past import Past
from platewise.domain.meals.plan import Plan


def with_meals_of(draft: Draft, other: Plan, places: Collection[Place]) -> Draft:
    """At `places`, the draft gets whatever `other` has on that date and in that slot."""
    shift = (other.week_start_date - draft.plan.week_start_date).days

    def moved(place: Place) -> Place:
        return place[0] + shift, place[1]

    theirs: dict[Place, Choice] = {}
    for choice in choices_of(other):
        source = choice.cooked_at and moved(choice.cooked_at)
        theirs[moved(choice.place)] = replace(choice, day=choice.day + shift, cooked_at=source)
    gaps = {moved(place): why for place, why in gaps_of(other).items()}
    # With no past, so that links between the carried meals stand as they were.
    carried = replace(draft, past=Past())
    for place in (place for place in places if place not in theirs):
        carried = carried.without([place], gaps.get(place, "not_planned"))
    carried = carried.having(theirs[place] for place in places if place in theirs)
    changed = {p[0] for p in places if draft.choices.get(p) != carried.choices.get(p)}
    # A leftover that was never cooked for is made fresh.
    unfed = [
        replace(choice, cooked_at=None)
        for choice in carried.choices.values()
        if choice.place not in places and choice.cooked_at in places
        if choice.place not in theirs or theirs[choice.place].cooked_at != choice.cooked_at
        if not _was_cooked_for(carried, choice)
    ]
    carried = replace(carried.having(unfed), past=draft.past)
    for day in sorted(changed):
        if not draft.past.has_day(draft.plan.days[day]):
            carried = balanced(carried, day, set(places), day_aim(draft, carried, day))
    return carried


def _was_cooked_for(draft: Draft, leftover: Choice) -> bool:
    """Whether the batch on record is big enough for all the meals that now come from it."""
    assert leftover.cooked_at
    batch, source = draft.plan.cooked.get(draft.id_of(leftover.cooked_at)), leftover.cooked_at
    fed = (c for c in draft.choices.values() if source in (c.place, c.cooked_at))
    needed = sum(choice.portion + choice.extra_servings for choice in fed)
    return batch is not None and batch.dish_key == leftover.dish.key and needed <= batch.servings


def succeeding(draft: Draft, displaced: Plan, past: Past) -> Draft:
    """With the displaced plan's eaten meals and waiting leftovers. `past` is that plan's."""
    dates = {day.date: day for day in displaced.planned_days}
    waiting = {meal.id for _, meal in displaced.meals() if meal.leftover_of in past.eaten}
    places = [
        place
        for place in draft.places
        if (day := dates.get(draft.plan.days[place[0]].date))
        if past.has_day(day)
        or draft.id_of(place) in past.eaten
        or (draft.id_of(place) in waiting and not draft.is_locked(place))
    ]
    if not places:
        return draft
    targets = {d.id: displaced.targets_on(d) for d in dates.values() if past.has_day(d)}
    plan = draft.plan.but(
        cooked=past.recorded_in(displaced).cooked,
        earlier_targets=draft.plan.earlier_targets | targets,
    )
    both = replace(draft.past, eaten={**draft.past.eaten, **past.eaten})
    return with_meals_of(replace(draft, plan=plan, past=both), displaced, places)
