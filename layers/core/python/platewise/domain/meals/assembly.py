"""Between what a planner chooses and the plan that is stored. All figures are computed here."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.plan import Day, EmptySlot, GapReason, Meal, Plan, Totals, meal_id
from platewise.domain.people.schedule import DAYS_A_WEEK, Slot
from platewise.domain.people.targets import Targets

Place = tuple[int, Slot]  # day index and slot
Gaps = Mapping[Place, GapReason]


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
        meals = tuple(_meal(choice, dates) for choice in chosen if choice.day == index)
        empty = tuple(
            EmptySlot(id=meal_id(date, slot), meal_slot=slot, reason=reason)
            for (day, slot), reason in (gaps or {}).items()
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


def _meal(choice: Choice, dates: Sequence[dt.date]) -> Meal:
    servings = choice.portion + choice.extra_servings
    source = choice.cooked_at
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
        )
        for day, meal in plan.meals()
    ]


def gaps_of(plan: Plan) -> Gaps:
    return {(d.day_index, gap.meal_slot): gap.reason for d in plan.days for gap in d.empty_slots}
