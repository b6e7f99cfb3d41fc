"""Two meals, or two days, change places."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from platewise.domain.errors import InvalidError
from platewise.domain.meals.assembly import Choice, Place
from platewise.domain.meals.batches import days_kept
from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.meals.edits.balance import balanced, day_aim
from platewise.domain.meals.edits.direct import locked_text, meal_at
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.edits.summary import summary
from platewise.domain.people.schedule import course_of


def exchanged(draft: Draft, context: ActionContext) -> Draft:
    pairs = [
        (one, other)
        for one, other in _pairs(draft, context)
        if meal_at(draft, one).dish.key != meal_at(draft, other).dish.key
    ]
    if not pairs:
        raise UnmetWishError("Those are the same food, so nothing changes.")
    moves = dict(pairs) | {other: one for one, other in pairs}
    draft = draft.naming(moves)
    for place in moves:
        if draft.is_locked(place):
            raise InvalidError("meal_locked", locked_text(draft, place))
    edited = draft.having(_moved(draft, moves))
    for day in sorted({day for day, _ in moves}):
        edited = balanced(edited, day, set(), day_aim(draft, edited, day))
    return edited.verified()


def exchange_text(before: Draft, after: Draft, context: ActionContext) -> str:
    if context.plan_meal_id:
        return summary(before, after)
    days = (before.plan.days[before.day_of(day)] for day in (context.plan_day_id, context.with_id))
    names = " and ".join(f"{day.date:%A}" for day in days)
    return f"{names} have changed places. {summary(before, after)}"


def _pairs(draft: Draft, context: ActionContext) -> list[tuple[Place, Place]]:
    if context.plan_meal_id:
        return [(draft.place_of(context.plan_meal_id), draft.place_of(context.with_id))]
    one, other = draft.day_of(context.plan_day_id), draft.day_of(context.with_id)
    both = (((one, slot), (other, slot)) for slot in draft.plan.meal_slots)
    # A skipped meal is about its day, so it stays there.
    pairs = [pair for pair in both if all(place in draft.choices for place in pair)]
    uneaten = [pair for pair in pairs if not any(draft.id_of(p) in draft.past.eaten for p in pair)]
    return uneaten or pairs


def _moved(draft: Draft, moves: Mapping[Place, Place]) -> Iterator[Choice]:
    """Each batch is cooked at what is now its first meal, and again where it would not keep."""
    cooked: dict[Place, Place] = {}  # from where a batch was cooked to where it is now
    for place in draft.places:
        if not (meal := draft.choices.get(moves.get(place, place))):
            continue
        batch = meal.cooked_at or meal.place
        keeps = max(meal.dish.recipe.keeps_days, days_kept(meal.dish, draft.profile))
        if batch not in cooked or place[0] - cooked[batch][0] > keeps:
            cooked[batch] = place
        yield replace(
            meal,
            day=place[0],
            slot=place[1],
            cooked_at=None if cooked[batch] == place else cooked[batch],
            extra_servings=draft.extra_servings(place),
            frozen=meal.dish.freezes,
            picked=meal.picked or course_of(place[1]) not in meal.dish.recipe.slots,
        )
