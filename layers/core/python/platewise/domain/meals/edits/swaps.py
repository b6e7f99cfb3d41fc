"""Swap meals: the planner proposes, and code checks the result against each wish."""

import datetime as dt
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice, Place, gaps_of, reserved_in
from platewise.domain.meals.edits.balance import balanced, day_aim, usual_kcal
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.edits.offers import SIMILAR, Swap
from platewise.domain.meals.edits.score import health_score
from platewise.domain.meals.edits.wishes import (
    COST,
    LIGHTER,
    MINUTES,
    described,
    has_all,
    kcal_of,
    rules_of,
    wanted_foods,
)
from platewise.domain.meals.notes import on_protein
from platewise.domain.meals.plan import KCAL_TOLERANCE, meal_id
from platewise.domain.meals.planner.request import Lean, Request
from platewise.domain.meals.shopping import grams_used
from platewise.domain.people.energy import calorie_floor, deficit_bars
from platewise.domain.people.schedule import DAYS_A_WEEK
from platewise.domain.people.targets import ranges

# A day further than this from its calories is not stored without asking.
FAR_OFF = 0.10
_LEAST_GAIN = 0.01
_A_CENT = 0.01
_THRIFT = 0.75
_TRIED_UNBALANCED = 6


@dataclass(frozen=True)
class Planner:
    plan: Callable[[Request], Sequence[Choice]]
    tries: int
    seed: int


def swapped(swap: Swap, planner: Planner, scope: str) -> Draft:
    """The first result that keeps every wish with its days on target, or else the closest."""
    kept: list[Draft] = []
    obstacle = ""
    for attempt in range(planner.tries):
        if not (offered := swap.offered(attempt)):
            break
        request = request_for(swap, offered, planner.seed + attempt, 2.0**attempt)
        for result in _readings(swap, planner.plan(request)):
            if (fault := _fault(swap, result)) is not None:
                obstacle = fault
            elif not any(_misses(swap, result)):
                return result
            else:
                kept.append(result)
    for result in _unbalanced(swap):
        if _fault(swap, result) is None and not any(_misses(swap, result)):
            return result
    wish = described(swap.wishes, swap.draft.catalogue)
    if kept:
        closest = min(kept, key=lambda result: _misses(swap, result))
        if not wish or worst_miss(swap, closest) <= FAR_OFF:
            return closest
        obstacle = "The closest choice left a day far from the amount that you need."
    wanted = f"is {wish} and fits" if wish else "fits"
    raise UnmetWishError(f"No other choice for {scope} {wanted} your profile. {obstacle}".strip())


def request_from(draft: Draft, seed: int) -> Request:
    """What every request has: the person, the week, and what is at home or has happened."""
    foods = draft.catalogue.foods
    ticked = (foods[i] for i in draft.bought.keys() & foods.keys() if not foods[i].staple)
    spent = sum(food.pack.needed_for(draft.bought[food.id]) * food.pack.price for food in ticked)
    # The planner sees only what is left to buy, so it gets what is left of the budget.
    left = draft.budget and max(_A_CENT, draft.budget - spent)
    on_hand = dict(draft.on_hand)
    for food_id, grams in _cooked_spare(draft).items():
        on_hand[food_id] = max(0.0, on_hand.get(food_id, 0) - grams)
    places = ((day, slot) for day in range(DAYS_A_WEEK) for slot in draft.plan.meal_slots)
    start = draft.plan.week_start_date
    return Request(
        profile=draft.profile.but(weekly_budget=left),
        targets=draft.plan.targets,
        week_start=start,
        candidates={},
        seed=seed,
        pantry=on_hand,
        cupboard=draft.cupboard,
        lean=thrift_of(draft),
        day_targets={day.day_index: draft.plan.targets_on(day) for day in draft.plan.days},
        guests={p: n for p in draft.places if (n := draft.plan.guests.get(draft.id_of(p)))},
        over=frozenset(
            (day, slot)
            for day, slot in places
            if meal_id(start + dt.timedelta(day), slot) in draft.past.over
            and (day, slot) not in draft.named
        ),
    )


def thrift_of(draft: Draft) -> Lean:
    """A change should not mean a second trip to the shops, or break the week's limit."""
    return Lean(paid=_THRIFT if draft.bought or draft.plan.wishes.budget else 0)


def _cooked_spare(draft: Draft) -> dict[str, float]:
    """What went into leftovers that no meal has any more."""
    planned = grams_used(draft.plan.but(cooked={}))
    return {i: grams - planned[i] for i, grams in grams_used(draft.plan).items()}


def request_for(
    swap: Swap, offered: Mapping[Place, Sequence[Dish]], seed: int, weight: float = 1
) -> Request:
    draft, wishes = swap.draft, swap.wishes
    days = {day for day, _ in offered}
    healthy = {dish for dishes in offered.values() for dish in dishes if wishes.make_healthier}
    days_places = () if _one_meal_resized(swap) else draft.on_days(days)
    return replace(
        request_from(draft, seed),
        candidates={slot: pool.dishes for slot, pool in swap.pools.items()},
        current=list(draft.choices.values()),
        free=set(offered),
        resizable={place for place in days_places if not draft.keeps_its_portion(place)},
        gaps=gaps_of(draft.plan).keys() - offered.keys(),
        reserved=reserved_in({p: g for p, g in gaps_of(draft.plan).items() if p not in offered}),
        offered=offered,
        lean=replace(
            thrift_of(draft),
            cost=weight * wishes.prefer_cheaper,
            protein=weight * wishes.prefer_higher_protein,
            carbs=weight * wishes.prefer_lower_carb,
            minutes=weight * wishes.prefer_quicker,
            bonus={dish.key: weight * (health_score(dish) - 60) / 25 for dish in healthy},
        ),
        day_kcal={day: _aim(swap, day) for day in days},
    )


def worst_miss(swap: Swap, result: Draft) -> float:
    """How far a swapped day is from its aim, as a share, where the swap has made that worse."""
    if _one_meal_resized(swap):
        return 0.0
    misses = [0.0]
    for index in {day for day, _ in swap.places}:
        aim, old, new = _aim(swap, index), swap.draft.plan.days[index], result.plan.days[index]
        miss = abs(new.totals.kcal - aim)
        if not new.holes and miss > abs(old.totals.kcal - aim):
            misses.append(miss / (aim + new.reserved))
    return max(misses)


def past_the_limit(before: Draft, after: Draft) -> float:
    """By how much a change takes the checkout over an amount that was set for this very week."""
    limit = before.plan.wishes.budget
    kept = limit and before.shopping.checkout_cost <= limit
    return max(0.0, after.shopping.checkout_cost - limit) if limit and kept else 0.0


def _misses(swap: Swap, result: Draft) -> tuple[float, float, int]:
    """Calories beyond their tolerance, money past the limit, and days now short of protein."""
    short = sum(
        on_protein(old.totals, protein) and not on_protein(new.totals, protein)
        for old, new in zip(swap.draft.plan.days, result.plan.days, strict=True)
        for protein in [result.plan.aim_on(new).protein]
    )
    off = max(0.0, worst_miss(swap, result) - KCAL_TOLERANCE)
    return off, past_the_limit(swap.draft, result), short if swap.scale >= 1 else 0


def _one_meal_resized(swap: Swap) -> bool:
    """A lighter or larger meal is not made up for, except for someone who must not eat less."""
    barred = swap.scale < 1 and deficit_bars(swap.draft.profile)
    return swap.level == "meal" and swap.scale != 1 and not barred


def _aim(swap: Swap, day: int) -> float:
    draft = swap.draft
    now, gaps = draft.plan.days[day].totals.kcal, draft.plan.days[day].empty_slots
    # What was reserved for a meal out comes back when a dish takes its place.
    freed = sum(gap.kcal or 0 for gap in gaps if (day, gap.meal_slot) in swap.places)
    if _one_meal_resized(swap):
        aim = now + (swap.scale - 1) * usual_kcal(draft, swap.places[0])
    elif swap.scale != 1 and swap.level != "meal":
        aim = now * swap.scale
    else:
        aim = day_aim(draft, draft, day) or draft.aim_on(day).kcal
    return max(aim, draft.floor_on(day)) + freed


def _readings(swap: Swap, proposed: Sequence[Choice]) -> Iterator[Draft]:
    """The proposal, cut to its scope; for one meal, then also at the portion that was offered."""
    draft, days = swap.draft, {day for day, _ in swap.places}
    inside = [choice for choice in proposed if choice.place in swap.places]
    resized = [
        replace(old, portion=choice.portion)
        for choice in proposed
        if choice.day in days and choice.place not in swap.places
        if (old := draft.choices.get(choice.place)) and not draft.keeps_its_portion(old.place)
    ]
    yield draft.having([*inside, *resized])
    if swap.level == "meal" and inside:
        (choice,) = inside
        pinned = replace(choice, portion=swap.sized(choice.place, choice.dish).portion)
        result = draft.having([pinned])
        aim = None if _one_meal_resized(swap) else day_aim(draft, result, choice.day)
        yield balanced(result, choice.day, {choice.place}, aim)


def _unbalanced(swap: Swap) -> Iterator[Draft]:
    """The thriftiest dishes with no other portion moved, since that can open another pack."""
    if not (swap.is_one_dish and COST in swap.measures):
        return
    first, *leftovers = swap.places
    for dish in swap.thriftiest(swap.offered(0).get(first, []))[:_TRIED_UNBALANCED]:
        rest = (replace(swap.sized(place, dish), cooked_at=first) for place in leftovers)
        yield swap.draft.having([swap.sized(first, dish), *rest])


def _fault(swap: Swap, result: Draft) -> str | None:
    """None if the result is safe and keeps every wish; else the reason, which may be empty."""
    draft, catalogue = swap.draft, swap.draft.catalogue
    if faults := result.violations():
        return faults[0].text
    before = [draft.choices[place] for place in swap.places if place in draft.choices]
    after = [result.choices[place] for place in swap.places if place in result.choices]
    if [choice.dish.id for choice in before] == [choice.dish.id for choice in after]:
        return ""
    for rule in rules_of(swap.wishes, catalogue):
        if stuck := next((choice for choice in after if not rule.allows(choice.dish)), None):
            return f"Nothing for {draft.name_of(stuck.place)} is {rule.text}."
    for word in wanted_foods(swap.wishes):
        if not any(map(has_all([word], catalogue), (choice.dish for choice in after))):
            return f"No recipe that suits you there has {word}."
    most = ranges(draft.profile, draft.plan.targets)
    for old, new in zip(draft.plan.days, result.plan.days, strict=True):
        if most.protein_limited and new.totals.protein > max(most.max_protein, old.totals.protein):
            return "It would take you over your protein limit."
    # A slot that was empty has no figures to improve on.
    compared = [choice for choice in after if choice.place in draft.choices]
    return _figure_missed(swap, result, before, compared) if before else None


def _figure_missed(
    swap: Swap, result: Draft, before: Sequence[Choice], after: Sequence[Choice]
) -> str | None:
    draft = swap.draft
    if COST in swap.measures and not _pays_less(draft, result):
        return "Other recipes would need new packs, and leave no less to pay."
    if MINUTES in swap.measures and MINUTES.gain(_to_come(draft), _to_come(result)) <= 0:
        return "It would only move the cooking to another meal."
    for measure in swap.dish_measures:
        # Over several dishes it is the checkout that counts, whatever their share of it.
        if (measure is not COST or swap.is_one_dish) and measure.gain(before, after) < _LEAST_GAIN:
            floor = f"Platewise never plans a day under {calorie_floor(draft.profile):,} kcal."
            return floor if measure is LIGHTER and swap.level != "meal" else ""
    if swap.level == "meal" and swap.scale == 1:
        nearest = kcal_of([swap.sized(after[0].place, after[0].dish)])
        old, new = kcal_of(before), kcal_of(after)
        if abs(new - old) > max(SIMILAR * old, abs(nearest - old)):
            return ""
    return None


def _pays_less(draft: Draft, result: Draft) -> bool:
    """At the checkout, and not by moving the cost to staples."""
    old, new = draft.shopping, result.shopping
    old_all, new_all = (sum(item.left_to_pay for item in one.items) for one in (old, new))
    return new.left_to_pay < old.left_to_pay and new_all < old_all


def _to_come(draft: Draft) -> list[Choice]:
    return [meal for place, meal in draft.choices.items() if not draft.is_kept(place)]
