"""Fit today's coming meals to what the log says has been eaten."""

from dataclasses import replace

from platewise.domain.meals.assembly import Place
from platewise.domain.meals.edits.balance import balanced
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.edits.wishes import kcal_of
from platewise.domain.meals.plan import Day
from platewise.domain.people.energy import calorie_floor, deficit_bars
from platewise.domain.text import listed, spoken

_WORTH_OFFERING = 0.08  # of the day's target
_LEAST_GAIN = 50  # kcal
# However much was eaten, what is left of the day is still proper meals.
_LEAST_LEFT = 0.6


def _today(draft: Draft) -> Day | None:
    return next((day for day in draft.plan.days if day.date == draft.past.today), None)


def _coming(draft: Draft, day: Day) -> list[Place]:
    return [p for p in draft.choices if p[0] == day.day_index and not draft.is_over(p)]


def _heading_for(draft: Draft, day: Day) -> float:
    """What is logged, and what is still planned or reserved."""
    day = draft.plan.days[day.day_index]
    out = sum(gap.kcal or 0 for gap in day.empty_slots if gap.id not in draft.past.over)
    return draft.past.logged_kcal + out + kcal_of([draft.choices[p] for p in _coming(draft, day)])


def rest_refitted(draft: Draft) -> Draft:
    """Only portions move. The day stays over the floor, as planned and as eaten."""
    if bars := deficit_bars(draft.profile):
        raise UnmetWishError(f"Meals are not cut to make up for others, because of {listed(bars)}.")
    day = _today(draft)
    if day is None or not (coming := _coming(draft, day)):
        raise UnmetWishError("This plan has no meal left today to refit.")
    now, left = _heading_for(draft, day), kcal_of([draft.choices[place] for place in coming])
    change = max(draft.plan.targets_on(day).kcal - now, (_LEAST_LEFT - 1) * left)
    aim = max(day.totals.kcal + change, draft.floor_on(day.day_index))
    # A leftover may shrink, though it cannot grow.
    named = draft.naming(p for p in coming if change < 0 and not draft.is_fixed(p))
    edited = replace(balanced(named, day.day_index, set(), aim), named=draft.named)
    after = _heading_for(edited, day)
    if abs(after - now) < _LEAST_GAIN or after < min(now, calorie_floor(draft.profile)):
        raise UnmetWishError("Today's other meals are as near as they can get, so they stay.")
    return edited.verified()


def why_refit(draft: Draft) -> str | None:
    """A shortfall may only be a meal that is not logged, so it is no reason."""
    if (day := _today(draft)) is None:
        return None
    target = draft.plan.targets_on(day).kcal
    off = _heading_for(draft, day) - target
    if off < _WORTH_OFFERING * target:
        return None
    try:
        rest_refitted(draft)
    except UnmetWishError:
        return None
    return f"With the meals still planned, today would be about {round(off, -1):,.0f} kcal over."


def refit_text(before: Draft, after: Draft) -> str:
    day = _today(after)
    assert day
    sizes = [
        f"{spoken(place[1])} is now {meal.portion:g} serving{'s' * (meal.portion != 1)}"
        for place, meal in after.choices.items()
        if meal.portion != before.choices[place].portion
    ]
    whole = f"{_heading_for(after, day):,.0f} of {after.plan.targets_on(day).kcal:,} kcal"
    return f"{listed(sizes).capitalize()}. With what you have logged, today comes to {whole}."
