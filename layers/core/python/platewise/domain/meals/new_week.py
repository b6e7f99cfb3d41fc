"""Make a new week and, where none fits, find the least that would have to give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from platewise.domain.errors import InvalidError
from platewise.domain.food.recipes import DIFFICULTIES
from platewise.domain.meals.assembly import (
    Choice,
    Gap,
    Gaps,
    Place,
    Reserved,
    assemble,
    reserved_in,
)
from platewise.domain.meals.batches import is_cooked_off_day, repeats_needed
from platewise.domain.meals.candidates import allowed, candidates, for_slot, rules_for
from platewise.domain.meals.edits.budget import over_budget
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.edits.pools import Doubt, doubt_about, pool_of
from platewise.domain.meals.edits.standing import standing_rules
from platewise.domain.meals.edits.swaps import FAR_OFF, Planner
from platewise.domain.meals.overrides import Overrides
from platewise.domain.meals.plan import Day
from platewise.domain.meals.planner.request import Request
from platewise.domain.meals.routine import fixed_meals, resizable, routine_gaps
from platewise.domain.people.profile import Profile
from platewise.domain.people.routine import limits_in_words
from platewise.domain.people.schedule import SLOTS, Slot, course_of
from platewise.domain.people.targets import clinician_only, ordinary_protein
from platewise.domain.text import listed, spoken

_REPEATS_TO_SAVE = 4


@dataclass(frozen=True)
class Alternative:
    id: str
    label: str
    overrides: Overrides


@dataclass(frozen=True)
class NewWeek:
    draft: Draft
    doubt: Doubt | None = None
    alternatives: tuple[Alternative, ...] = ()


def new_week(blank: Draft, request: Request, planner: Planner, *, as_is: bool = False) -> NewWeek:
    """`request` lacks only its candidates. With `as_is`, any safe week will do."""
    week = _best(blank, request, planner)
    faults = week.draft.violations()
    if as_is and not faults:
        return NewWeek(week.draft)
    if faults or _far_days(week.draft):
        week = _brought_closer(week, blank, request, planner)
    if places := _cooked_off_days(week.draft):
        week = _joined(week, _off_days(week.draft, places))
    if not _overspend(week.draft):
        return week
    return _joined(week, _over_budget(week.draft))


def _best(blank: Draft, request: Request, planner: Planner) -> NewWeek:
    profile, catalogue = blank.profile, blank.catalogue
    slots, dishes = profile.slots_in_order, catalogue.dishes.values()
    hard = [rule for rule in rules_for(profile, catalogue, *slots) if rule.hard]
    candidates(catalogue, hard, slots)  # refuses if none is left
    pools = {s: pool_of(for_slot(dishes, s), rules_for(profile, catalogue, s)) for s in slots}
    wished = standing_rules(blank.plan.wishes, catalogue)
    plan = blank.plan.but(meal_slots=slots, routine=profile.routine)
    blank = replace(blank, plan=assemble(plan, ()))
    gaps, settled = _settled(blank, request)
    fixed = [meal for meal in settled if meal.fixed and not meal.locked]
    open_places = {*blank.places} - gaps.keys() - {meal.place for meal in settled}
    request = replace(
        request,
        profile=profile.but(weekly_budget=request.profile.weekly_budget),
        candidates={
            slot: allowed(pool.dishes, wished) or pool.dishes for slot, pool in pools.items()
        },
        current=settled,
        resizable=resizable(blank, fixed, open_places),
        gaps=gaps.keys(),
        reserved=reserved_in(gaps),
    )
    tries: list[Draft] = []
    for attempt in range(planner.tries):
        thrift = replace(request.lean, cost=attempt / 2 if tries and _overspend(tries[0]) else 0)
        choices = planner.plan(replace(request, seed=planner.seed + attempt, lean=thrift))
        tries.append(replace(blank, plan=assemble(plan, choices, gaps)))
        if not any(_shortcomings(tries[-1])):
            break
    best = min(tries, key=_shortcomings)
    eased = [slot for slot, pool in pools.items() if pool.eased]
    if len(eased) != 1 or len(slots) == 1:
        return NewWeek(best, doubt_about(pools))
    rest = Overrides(meal_slots=tuple(slot for slot in slots if slot not in eased))
    without = Alternative("without_slot", f"Plan the week without {spoken(eased[0])}", rest)
    return NewWeek(best, doubt_about(pools), (without,))


def _settled(blank: Draft, request: Request) -> tuple[Gaps, list[Choice]]:
    """What the planner works around. What was arranged for this week comes before the routine."""
    coming = [place for place in blank.places if place[0] >= request.first_day]
    current = [choice for choice in request.current if choice.place in coming]
    out = {place: Reserved(kcal) for place, kcal in request.reserved.items() if place in coming}
    rest = [place for place in coming if place not in (*out, *(c.place for c in current))]
    gaps: dict[Place, Gap] = {p: "not_planned" for p in blank.places if p not in coming}
    return gaps | out | routine_gaps(blank, rest), current + fixed_meals(blank, rest)


def _shortcomings(draft: Draft) -> tuple[int, int, int, float]:
    faults, far, off = draft.violations(), _far_days(draft), _cooked_off_days(draft)
    return len(faults), len(far), len(off), _overspend(draft)


def _far_days(draft: Draft) -> list[Day]:
    plan = draft.plan
    return [
        day
        for day in plan.planned_days
        if day.meals
        if abs((day.totals.kcal + day.reserved) / plan.targets_on(day).kcal - 1) > FAR_OFF
    ]


def _cooked_off_days(draft: Draft) -> list[Place]:
    profile, start = draft.profile, draft.plan.week_start_date
    return [at for at, meal in draft.choices.items() if is_cooked_off_day(meal, profile, start)]


def _off_days(draft: Draft, places: Sequence[Place]) -> NewWeek:
    profile = draft.profile
    cooking = listed(day.title() for day in profile.cook_days)
    days = listed(dict.fromkeys(f"{draft.plan.days[day].date:%A}" for day, _ in places))
    problem = f"Too few of your dishes keep, freeze or need no cooking to cook only on {cooking}."
    doubt, needed = Doubt(problem, f"Cook on {days} as well"), repeats_needed(profile) + 1
    if profile.max_repeats >= needed:
        return NewWeek(draft, doubt)
    label, longer = f"Eat a recipe up to {needed} times", Overrides(max_repeats=needed)
    return NewWeek(draft, doubt, (Alternative("longer_batches", label, longer),))


def _overspend(draft: Draft) -> float:
    return max(0.0, draft.shopping.checkout_cost - draft.budget) if draft.budget else 0.0


def _over_budget(draft: Draft) -> NewWeek:
    profile, doubt = draft.profile, over_budget(draft)
    ways = []
    if profile.max_repeats < _REPEATS_TO_SAVE:
        label = f"Try batch cooking, with a recipe up to {_REPEATS_TO_SAVE} times"
        batch = Overrides(max_repeats=_REPEATS_TO_SAVE, cooking_style="batch")
        ways.append(Alternative("more_repeats", label, batch))
    targets = draft.plan.targets
    grams = ordinary_protein(profile, targets).protein
    # Those with a condition or a clinician's figure need the protein that they have.
    if grams < targets.protein and not (profile.health or clinician_only(profile)):
        label = f"Try ordinary protein: {grams} g a day in place of {targets.protein}"
        ways.append(Alternative("ordinary_protein", label, Overrides(ordinary_protein=True)))
    return NewWeek(draft, doubt, tuple(ways))


def _brought_closer(week: NewWeek, blank: Draft, request: Request, planner: Planner) -> NewWeek:
    """The first relaxation that brings every day within reach; or the week as it is, if safe."""
    profile, faults, far = blank.profile, week.draft.violations(), _far_days(week.draft)
    if faults:
        problem = faults[0].text
    else:
        days = (
            "every day"
            if len(far) == len(week.draft.plan.planned_days)
            else listed(f"{d.date:%A}" for d in far)
        )
        target = "what you need" if profile.hides_numbers else f"{blank.plan.targets.kcal:,} kcal"
        target = "its target" if blank.plan.day_targets and not profile.hides_numbers else target
        problem = f"With {_constraints(profile)}, {days} would be over {FAR_OFF:.0%} from {target}."
    as_is = Alternative(
        "as_is", "Keep my settings and take the closest week", Overrides(as_is=True)
    )
    for label, overrides in _relaxations(week.draft):
        relaxed = replace(blank, profile=overrides.on(profile))
        try:
            other = _best(relaxed, request, replace(planner, tries=1))
        except InvalidError:  # hard rules leave an added slot empty
            continue
        if not other.draft.violations() and not _far_days(other.draft):
            return _joined(
                NewWeek(other.draft, Doubt(problem, label), () if faults else (as_is,)), other
            )
    if faults:
        way = "Add a meal to mealSlots"
        if limits := limits_in_words(profile.limits):
            way = f"No week was found within {listed(limits)}. Add a meal, or review the limits"
        raise InvalidError("no_safe_plan", f"{problem} {way}.")
    return _joined(week, NewWeek(week.draft, Doubt(problem, "Take the closest week")))


def _constraints(profile: Profile) -> str:
    limits = [f"at most {limit}" for limit in limits_in_words(profile.limits)]
    routine = ["your routine"] * any(entry.kind != "cook" for entry in profile.routine)
    return listed([*limits, *routine, "your meals", "preferences"])


def _relaxations(draft: Draft) -> Iterator[tuple[str, Overrides]]:
    """The smallest first."""
    profile, plan = draft.profile, draft.plan
    slots = profile.meal_slots
    if profile.max_difficulty != DIFFICULTIES[-1]:
        harder = DIFFICULTIES[DIFFICULTIES.index(profile.max_difficulty) + 1]
        yield f"Allow {harder} recipes", Overrides(max_difficulty=harder)
    if plan.totals.kcal < sum(plan.aim_on(day).kcal for day in plan.planned_days):
        # Snacks first: a person who left out breakfast meant to.
        spare: list[Slot] = sorted(set(SLOTS) - set(slots), key=_snacks_first)
        for count in range(1, len(spare) + 1):
            label = f"Add {listed(map(spoken, spare[:count]))} to each day"
            yield label, Overrides(meal_slots=(*slots, *spare[:count]))
    elif len(slots) > 1:
        last = sorted(slots, key=_snacks_first)[0]
        yield (
            f"Leave out {spoken(last)}",
            Overrides(meal_slots=tuple(s for s in slots if s != last)),
        )
    if profile.avoid_ingredients:
        yield "Allow the foods that you avoid", Overrides(avoid_ingredients=())


def _snacks_first(slot: Slot) -> tuple[bool, int]:
    return course_of(slot) != "snack", SLOTS.index(slot)


def _joined(first: NewWeek, second: NewWeek) -> NewWeek:
    """Two findings about the same week, as one question."""
    doubt = first.doubt or second.doubt
    if first.doubt and second.doubt:
        also = second.doubt.relaxation
        doubt = Doubt(
            f"{first.doubt.problem} {second.doubt.problem}",
            f"{first.doubt.relaxation}, and {also[0].lower()}{also[1:]}",
        )
    return NewWeek(first.draft, doubt, (*first.alternatives, *second.alternatives))
