"""What a person's routine settles about a week before the planner begins."""

import datetime as dt
import math
import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice, Place, Reserved
from platewise.domain.meals.batches import batched, is_cooked_off_day
from platewise.domain.meals.candidates import allowed, for_slot, rules_for
from platewise.domain.meals.edits.balance import portion_for
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.edits.standing import standing_rules
from platewise.domain.meals.liking import is_chosen_cuisine, is_familiar
from platewise.domain.meals.plan import Plan
from platewise.domain.people.appetite import shares
from platewise.domain.people.day_targets import targets_by_date
from platewise.domain.people.energy import calorie_floor
from platewise.domain.people.profile import Profile
from platewise.domain.people.routine import RoutineEntry, settling
from platewise.domain.people.schedule import Slot, course_of, weekday_of
from platewise.domain.people.targets import Targets


def aiming_at(plan: Plan, profile: Profile, targets: Targets) -> Plan:
    own = targets_by_date(profile, targets, plan.week_start_date)
    return plan.but(targets=targets, day_targets=own)


def entry_at(routine: Sequence[RoutineEntry], plan: Plan, place: Place) -> RoutineEntry | None:
    return settling(routine, weekday_of(plan.week_start_date + dt.timedelta(place[0])), place[1])


def usual_size(draft: Draft, place: Place) -> float:
    """A slot's share of its day's calories."""
    plan, (day, slot) = draft.plan, place
    entries = {s: entry_at(draft.profile.routine, plan, (day, s)) for s in plan.meal_slots}
    eaten = [s for s, entry in entries.items() if s == slot or not (entry and entry.kind == "skip")]
    return shares(draft.profile, eaten)[slot] * plan.targets_on(plan.days[day]).kcal


def routine_gaps(draft: Draft, places: Iterable[Place]) -> dict[Place, Reserved]:
    gaps: dict[Place, Reserved] = {}
    for place in places:
        entry = entry_at(draft.profile.routine, draft.plan, place)
        if entry and entry.kind == "skip":
            gaps[place] = Reserved(0, "skipped")
        elif entry and entry.kind == "out":
            gaps[place] = reserving(draft, place, entry.kcal, of_the_day=entry.slot is None)
    for day in {day for day, _ in gaps}:
        whole = draft.on_days([day])
        kcal = sum(gaps[place].kcal for place in whole & gaps.keys())
        # With no meal left to make it up, the floor is reserved whatever was typed.
        if whole <= gaps.keys() and kcal < (floor := calorie_floor(draft.profile)):
            last = max(sorted(whole), key=lambda place: (gaps[place].reason == "out", place[1]))
            gaps[last] = Reserved(gaps[last].kcal + floor - kcal)
    return gaps


def reserving(
    draft: Draft, place: Place, kcal: float | None, *, of_the_day: bool = False
) -> Reserved:
    usual = usual_size(draft, place)
    if kcal is not None and of_the_day:
        kcal *= usual / draft.plan.targets_on(draft.plan.days[place[0]]).kcal
    return Reserved(math.ceil(usual if kcal is None else kcal))


def fixed_meals(draft: Draft, places: Iterable[Place]) -> list[Choice]:
    """A recipe that a hard rule forbids is left out, and its places are planned as usual."""
    groups: dict[RoutineEntry, list[Place]] = defaultdict(list)
    for place in places:
        entry = entry_at(draft.profile.routine, draft.plan, place)
        if entry and entry.kind in ("fixed", "cook"):
            groups[entry].append(place)
    meals: list[Choice] = []
    for entry, at in groups.items():
        taken = {meal.dish.id for meal in meals}
        if dish := _named(draft, entry) if entry.recipe_id else _best_to_repeat(draft, at, taken):
            meals += _served(draft, dish, at, entry.kcal)
    return meals


def resizable(draft: Draft, fixed: Iterable[Choice], open_places: Collection[Place]) -> set[Place]:
    """A shake is one shake, unless the day has nothing else to give."""
    busy = {day for day, _ in open_places}
    return {
        meal.place
        for meal in fixed
        if (entry := entry_at(draft.profile.routine, draft.plan, meal.place))
        if meal.day not in busy or (entry.kcal is None and _is_main(meal.slot))
    }


def _is_main(slot: Slot) -> bool:
    return slot in ("lunch", "dinner")


def _named(draft: Draft, entry: RoutineEntry) -> Dish | None:
    assert entry.slot
    dish = draft.catalogue.dishes.get(entry.recipe_id or "")
    hard = [rule for rule in rules_for(draft.profile, draft.catalogue, entry.slot) if rule.hard]
    return dish if dish and allowed([dish], hard) else None


def _served(draft: Draft, dish: Dish, places: Sequence[Place], kcal: float | None) -> list[Choice]:
    slot, profile = places[0][1], draft.profile
    usual = dish.nutrients.kcal if course_of(slot) == "snack" else usual_size(draft, places[0])
    portion = portion_for(dish, kcal or usual, profile.limits)
    meals = (
        Choice(*at, dish, portion, None, False, draft.extra_servings(at), picked=True, fixed=True)
        for at in places
    )
    return batched(meals, profile, draft.plan.week_start_date)


def _best_to_repeat(draft: Draft, places: Sequence[Place], taken: Collection[str]) -> Dish | None:
    """One dish weighs on every day, so it has to be near the day's own balance."""
    profile, plan, slot = draft.profile, draft.plan, places[0][1]
    rules = rules_for(profile, draft.catalogue, slot) + standing_rules(plan.wishes, draft.catalogue)
    targets, luck = plan.targets, random.Random(plan.seed)

    def unfitness(dish: Dish) -> float:
        meals, facts = _served(draft, dish, places, None), dish.nutrients
        off_days = sum(is_cooked_off_day(m, profile, plan.week_start_date) for m in meals)
        minutes = sum(dish.recipe.minutes for meal in meals if not meal.cooked_at)
        scale = targets.kcal / max(facts.kcal, 1)
        return (
            3 * off_days
            + minutes / 100
            + 2 * max(0.0, 1.1 - scale * facts.protein / targets.protein)
            + max(0.0, scale * facts.fat / targets.fat - 1)
            + max(0.0, scale * facts.sodium / targets.sodium - 1)
            + 2 * abs(meals[0].portion * facts.kcal / usual_size(draft, places[0]) - 1)
            + (scale * dish.cost * 7 / draft.budget if draft.budget else 0)
            - 0.6 * (is_familiar(dish, profile) + is_chosen_cuisine(dish, profile))
            - 0.6 * (dish.id in profile.favourites)
            + 0.5 * luck.random()
        )

    dishes = allowed(for_slot(draft.catalogue.dishes.values(), slot), rules)
    return min((dish for dish in dishes if dish.id not in taken), key=unfitness, default=None)
