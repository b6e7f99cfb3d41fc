"""Between what a planner chooses and the plan that is stored. All figures are computed here."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.plan import Day, EmptySlot, GapReason, Meal, Plan, Totals, meal_id
from platewise.domain.people.schedule import DAYS_A_WEEK, Slot
from platewise.domain.people.targets import Targets

Place = tuple[int, Slot]  # day index and slot


@dataclass(frozen=True)
class Reserved:
    """A gap that the rest of its day is planned around."""

    kcal: float
    reason: GapReason = "out"


Gap = GapReason | Reserved
Gaps = Mapping[Place, Gap]


@dataclass(frozen=True)
class Choice:
    day: int
    slot: Slot
    dish: Dish
    portion: float
    cooked_at: Place | None = None  # set for a leftover
    locked: bool = False
    extra_servings: float = 0.0  # for the rest of the household
    picked: bool = False
    fixed: bool = False
    frozen: bool = False

    @property
    def place(self) -> Place:
        return self.day, self.slot


def blank_plan(
    plan_id: str, user_id: str, start: dt.date, targets: Targets, slots: Sequence[Slot], seed: int
) -> Plan:
    """A first version with no days yet. `slots` are in the order in which they are eaten."""
    return Plan(
        id=plan_id,
        user_id=user_id,
        week_start_date=start,
        status="draft",
        version=1,
        targets=targets,
        totals=Totals(),
        planned_by="builtin",
        days=(),
        meal_slots=tuple(slots),
        seed=seed,
    )


def assemble(plan: Plan, choices: Iterable[Choice], gaps: Gaps | None = None) -> Plan:
    """`plan` with these meals in place of its own. A slot with no choice needs a gap."""
    order = {slot: index for index, slot in enumerate(plan.meal_slots)}
    chosen = sorted(choices, key=lambda choice: order.get(choice.slot, len(order)))
    dates = [plan.week_start_date + dt.timedelta(days=day) for day in range(DAYS_A_WEEK)]
    days = []
    for index, date in enumerate(dates):
        meals = tuple(_meal(choice, dates, plan.guests) for choice in chosen if choice.day == index)
        empty = tuple(
            _empty_slot(date, slot, gap)
            for (day, slot), gap in (gaps or {}).items()
            if day == index
        )
        totals = Totals.added(meal.totals for meal in meals)
        days.append(
            Day(
                id=date.isoformat(),
                day_index=index,
                date=date,
                totals=totals,
                meals=meals,
                empty_slots=empty,
            )
        )
    return plan.but(
        days=tuple(days),
        totals=Totals.added(day.totals for day in days),
        recipes={choice.dish.key: choice.dish.recipe for choice in chosen},
        foods={food.id: food for choice in chosen for food in choice.dish.foods},
    )


def _empty_slot(date: dt.date, slot: Slot, gap: Gap) -> EmptySlot:
    reason, kcal = (gap.reason, gap.kcal) if isinstance(gap, Reserved) else (gap, None)
    return EmptySlot(id=meal_id(date, slot), meal_slot=slot, reason=reason, kcal=kcal)


def _meal(choice: Choice, dates: Sequence[dt.date], guests: Mapping[str, float]) -> Meal:
    servings = choice.portion + choice.extra_servings
    source = choice.cooked_at
    age = choice.day - source[0] if source else 0
    return Meal(
        id=meal_id(dates[choice.day], choice.slot),
        meal_slot=choice.slot,
        recipe_id=choice.dish.id,
        name=choice.dish.name,
        portion_multiplier=choice.portion,
        servings=servings,
        leftover_of=meal_id(dates[source[0]], source[1]) if source else None,
        locked=choice.locked,
        totals=Totals.of(choice.dish, choice.portion, servings),
        minutes=choice.dish.recipe.minutes,
        no_cook=choice.dish.no_cook,
        modified=choice.dish.modified,
        variant=choice.dish.variant,
        picked=choice.picked,
        fixed=choice.fixed,
        frozen=choice.frozen and age > choice.dish.recipe.keeps_days,
        guests=guests.get(meal_id(dates[choice.day], choice.slot), 0),
    )


def choices_of(plan: Plan) -> list[Choice]:
    """The inverse of `assemble`, with the plan's own copies of its recipes."""
    places = {meal.id: (day.day_index, meal.meal_slot) for day, meal in plan.meals()}
    dishes = {meal.variant or meal.recipe_id: plan.dish(meal) for _, meal in plan.meals()}
    return [
        Choice(
            day=day.day_index,
            slot=meal.meal_slot,
            dish=dishes[meal.variant or meal.recipe_id],
            portion=meal.portion_multiplier,
            cooked_at=places.get(meal.leftover_of or ""),
            locked=meal.locked,
            extra_servings=round(meal.servings - meal.portion_multiplier, 6),
            picked=meal.picked,
            fixed=meal.fixed,
            frozen=meal.frozen,
        )
        for day, meal in plan.meals()
    ]


def reserved_in(gaps: Gaps) -> dict[Place, float]:
    return {place: gap.kcal for place, gap in gaps.items() if isinstance(gap, Reserved)}


def gaps_of(plan: Plan) -> Gaps:
    return {
        (day.day_index, one.meal_slot): (
            one.reason if one.kcal is None else Reserved(one.kcal, one.reason)
        )
        for day in plan.days
        for one in day.empty_slots
    }
