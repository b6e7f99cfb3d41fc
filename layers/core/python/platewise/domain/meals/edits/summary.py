"""What an edit did, in a few sentences."""

from collections.abc import Iterable, Iterator, Sequence

from platewise.domain.food.units import money
from platewise.domain.meals.assembly import Place
from platewise.domain.meals.edits.changes import Change, changes_between
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.edits.standing import wishes_changed
from platewise.domain.meals.edits.wishes import COST, MINUTES, Measure
from platewise.domain.text import listed, spoken

_STILL_LOGGED = "Your log still has what you logged there."
_MOST_NAMED = 4
_EMPTY = {"skipped": "skipped", "out": "eaten out, so nothing is bought for it"}


def summary(
    before: Draft, after: Draft, scope: Sequence[Place] = (), measures: Iterable[Measure] = ()
) -> str:
    changes = changes_between(before.plan, after.plan)
    aimed_at = {before.id_of(place) for place in scope} if len(scope) == 1 else set()
    main = [c for c in changes if c.meal_id in aimed_at or c.kind not in ("resized", "relinked")]
    sentences = (
        *(map(_sentence, main) if len(main) <= _MOST_NAMED else [f"{len(main)} meals changed."]),
        *_figures(before, after, scope, measures),
        *_knock_ons([change for change in changes if change not in main]),
        *_day(changes, after),
        *_budget(before, after),
        *[_STILL_LOGGED] * any(_is_logged(before, change) for change in main),
    )
    return " ".join(sentences)


def _is_logged(draft: Draft, change: Change) -> bool:
    eaten = change.meal_id in draft.past.eaten and change.date >= draft.past.today
    return eaten and change.kind not in ("locked", "unlocked")


def undone(before: Draft, after: Draft) -> str:
    changes = changes_between(before.plan, after.plan)
    wishes = wishes_changed(before, after)
    if not changes:
        return f"The last change is undone. {wishes or 'What has been eaten stays as it was.'}"
    return " ".join(
        filter(None, (f"The last change is undone, which restores {named(changes)}.", wishes))
    )


def named(changes: Sequence[Change]) -> str:
    return listed(map(_name, changes)) if len(changes) <= _MOST_NAMED else f"{len(changes)} meals"


def _name(change: Change) -> str:
    return f"{change.date:%A}'s {spoken(change.meal_slot)}"


def _sentence(change: Change) -> str:
    name, old, new = _name(change), change.before, change.after
    if new is None:
        return f"{name} is {_EMPTY.get(change.kind, 'empty')}."
    if old and old.guests != new.guests:
        guests = f"{new.guests:g} guest{'s' * (new.guests != 1)}" if new.guests else "no guests"
        guests = "fewer people" if new.guests < 0 else guests
        amount = f"{new.servings:g} serving{'s' * (new.servings != 1)}"
        return f"{name} is now for {guests}: {amount} of {new.name} in all."
    if old and change.kind == "resized":
        size = f"{new.portion_multiplier:g} serving{'s' * (new.portion_multiplier != 1)}"
        return f"{name} is now {size}, from {old.portion_multiplier:g}."
    if change.kind in ("locked", "unlocked"):
        return f"{name} is {change.kind}."
    instead = f", in place of {old.name}" if old and change.kind == "swapped" else ""
    return f"{name} is now {new.name}{instead}."


def _figures(
    before: Draft, after: Draft, scope: Sequence[Place], measures: Iterable[Measure]
) -> Iterator[str]:
    held = [place for place in scope if place in before.choices and place in after.choices]
    for measure in measures:
        if measure is COST:
            old, new = (
                money(d.shopping.left_to_pay, after.profile.currency) for d in (before, after)
            )
            what = "What is left to pay" if before.bought else "The checkout"
            yield from [f"{what} goes from {old} to {new}."] * (old != new)
        elif held and (not after.profile.hides_numbers or measure is MINUTES):
            figures = (measure.of([d.choices[place] for place in held]) for d in (before, after))
            old, new = map(measure.form.format, figures)
            yield f"{measure.label} goes from {old} to {new}."


def _knock_ons(changes: Sequence[Change]) -> Iterator[str]:
    if resized := [change for change in changes if change.kind == "resized"]:
        yield (
            f"To balance {'the day' if len({c.date for c in resized}) == 1 else 'those days'}, "
            + (f"the portion{'s' * (len(resized) > 1)} of {named(resized)} changed.")
        )
    afresh = [
        change
        for change in changes
        if change.before and change.before.leftover_of
        if change.after and not change.after.leftover_of
    ]
    if afresh:
        yield f"{named(afresh)} will be cooked fresh, with no leftovers to come from."


def _day(changes: Sequence[Change], after: Draft) -> Iterator[str]:
    moved = {c.date: c for c in changes if c.day_before.kcal != c.day_after.kcal}
    if len(moved) == 1 and not after.profile.hides_numbers:
        (change,) = moved.values()
        day = after.plan.days[after.day_of(str(change.date))]
        totals, target = change.day_after, after.plan.targets_on(day)
        out = f"{day.reserved:,.0f} kept for eating out"
        yield (
            f"{change.date:%A} comes to {totals.kcal + day.reserved:,.0f} of {target.kcal:,} kcal, "
            f"with {out if day.reserved else f'{totals.protein:.0f} g of protein'}."
        )


def _budget(before: Draft, after: Draft) -> Iterator[str]:
    if budget := after.budget:
        old, new = (draft.shopping.checkout_cost for draft in (before, after))
        if new > max(old, budget):
            cost, limit = (money(amount, after.profile.currency) for amount in (new, budget))
            yield f"The shopping is now {cost}, over your budget of {limit}."
