"""Reasons that say exactly what to do: a lock, a skip, a named dish, a move or an undo."""

import datetime as dt
from dataclasses import replace

from platewise.agents.review_target import ReviewCase, Spot, Target, Unclear, find_target
from platewise.domain.meals.edits.actions import ActionContext, ActionType
from platewise.domain.meals.edits.standing import wish_names
from platewise.domain.meals.instructions import Wishes
from platewise.domain.meals.plan import meal_id
from platewise.domain.people.schedule import DAYS_A_WEEK, course_of
from platewise.language.classifier.scoring import REMARK
from platewise.language.clause import Clause
from platewise.language.food.absences import as_an_absence
from platewise.language.food.chosen_dishes import chosen_dish
from platewise.language.food.feedback import Feedback
from platewise.language.food.plan_changes import (
    MealPlace,
    PlanChange,
    both_sides,
    read_plan_change,
)
from platewise.language.values.dates import read_when

_TYPES: dict[str, ActionType] = {
    "skip": "skip_meal",
    "lock": "lock_meal",
    "unlock": "unlock_meal",
    "out": "eat_out",
}
_LIKELY = 0.5
_OF_THE_PLAN = ("change_plan", "make_plan", "update_profile", "note_disclosures", "suggest_meals")
_NO_REQUEST = ("someone_else", "off_topic", "story", "intention")


def is_no_change(clause: Clause, feedback: Feedback) -> bool:
    """A look-up, a report or a remark. A wish of a word or two is too short to judge."""
    verdict = clause.verdict
    if len(verdict.words) < 4 or feedback.wishes.allergens or feedback.lasting:
        return False
    if verdict.command == REMARK and verdict.tag(REMARK) not in _NO_REQUEST:
        return False
    return sum(verdict.commands[name] for name in _OF_THE_PLAN) < 1 - clause.classifier.sure or (
        verdict.command == "suggest_meals" and verdict.confidence >= clause.classifier.sure
    )


def find_choice(
    case: ReviewCase, clause: Clause, feedback: Feedback
) -> ActionContext | Unclear | str | None:
    """A string says why it cannot be done. None leaves the reason to be read as wishes."""
    commands, freeform = clause.verdict.commands, case.type == "freeform"
    if freeform and commands["undo"] >= clause.classifier.sure:
        return ActionContext(type="undo")
    if freeform and clause.verdict.labels["make_plan refit"] >= clause.classifier.sure:
        return ActionContext(type="refit")
    if case.type not in ("freeform", "swap_meal", "swap_day"):
        return None
    start, week = case.plan.week_start_date, dt.timedelta(DAYS_A_WEEK)
    when = read_when(clause.said, case.today, month_first=case.profile.units == "us")
    when = when.moved(lambda date: start + (date - start) % week) if when.by_weekday else when
    change = read_plan_change(clause, when, min(start, case.today), case.catalogue)
    change = as_an_absence(clause.said, change, case.profile) or change
    if case.plan_meal_id and (alone := _dish_alone(case, clause, feedback)):
        change = alone
    elif commands["change_plan"] < _LIKELY:
        return None
    if change.action == "lift" and freeform:
        held = wish_names(case.plan.wishes, "")
        return ActionContext(
            type="lift_wish", wish=next((w for w in change.lifted if w in held), change.lifted[0])
        )
    if change.action == "move":
        return _exchange(case, change)
    if change.action == "choose" and change.dish and case.type != "swap_day":
        return _put(case, change, feedback)
    # "Skip the onions" is a wish, and beside a swap the type has said what is to be done.
    typed = change.action in _TYPES or change.absent
    if not typed or not freeform or (feedback.modify and not change.meals):
        return None
    spots = _spots(case, change, feedback, whole_days=True)
    if isinstance(spots, Unclear):
        return spots
    first, *others = (spot.id for spot in spots)
    if change.absent:
        fewer = ActionContext(type="set_guests", plan_meal_id=first, servings=0)
        return fewer.but(also_meal_ids=tuple(others), absent=change.absent)
    return ActionContext(type=_TYPES[change.action], plan_meal_id=first, also_meal_ids=others)


def _dish_alone(case: ReviewCase, clause: Clause, feedback: Feedback) -> PlanChange | None:
    """A recipe's name as the whole reason for swapping a meal."""
    found = chosen_dish(clause.said, "dinner", case.profile, case.catalogue)
    fits = found and found.in_full and not feedback.wishes.avoid_ingredients
    return PlanChange(action="choose", dish=clause.said[:200]) if fits else None


def _spots(
    case: ReviewCase, change: PlanChange, feedback: Feedback, *, whole_days: bool
) -> list[Spot] | Unclear:
    dated = change.meals and all(place.date for place in change.meals) and not case.plan_meal_id
    if dated and not (change.planned_dish and not any(place.slot for place in change.meals)):
        spots = [
            spot
            for spot in case.spots
            for place in change.meals
            if place.date == spot.day.date
            and (place.slot or (None if whole_days else "dinner"))
            in (None, spot.slot, course_of(spot.slot))
        ]
        return spots or Unclear("That is not in this plan's week. Which meal do you mean?")
    all_week = case.places.whole_week and not case.plan_meal_id
    if change.meals and change.action != "choose" and all_week:
        slots = {place.slot for place in change.meals}  # "skip all breakfasts"
        coming = [s for s in case.spots if s.day.date >= case.today] or case.spots
        if spots := [s for s in coming if {s.slot, course_of(s.slot)} & slots]:
            return spots
    named = replace(case, text=change.planned_dish or "") if change.dish else case
    target = find_target(named, case.places, replace(feedback, wishes=Wishes()), one_meal=True)
    if isinstance(target, Target):
        return [spot for spot in case.spots if spot.id == target.meal_id]
    return target


def _put(case: ReviewCase, change: PlanChange, feedback: Feedback) -> ActionContext | Unclear | str:
    assert change.dish
    spots = _spots(case, change, feedback, whole_days=False)
    slot = "dinner" if isinstance(spots, Unclear) else spots[0].slot
    found = chosen_dish(change.dish, slot, case.profile, case.catalogue)
    if found is None:
        return f"I have no recipe for “{change.dish[:60]}”, so I've changed nothing."
    if found.refusal or isinstance(spots, Unclear):
        return found.refusal or Unclear("Which meal is it for?", getattr(spots, "choices", ()))
    if len(spots) > 1:
        return Unclear("I put a dish on one meal at a time. Which first?", tuple(spots[:7]))
    return ActionContext(type="swap_meal", plan_meal_id=spots[0].id, recipe_id=found.dish.id)


def _exchange(case: ReviewCase, change: PlanChange) -> ActionContext | Unclear:
    given = next((spot for spot in case.spots if spot.id == case.plan_meal_id), None)
    days = {day.date: day for day in case.plan.days}
    date = (
        given.day.date if given else next((d for d in days if days[d].id == case.plan_day_id), None)
    )
    source = next(iter(change.meals), MealPlace(date=date, slot=given.slot if given else None))
    one, other = both_sides(source, change.to or MealPlace(), date or case.today)
    slots = {one.slot, other.slot} - {None}
    if source == MealPlace() or one == other or not slots <= {*case.plan.meal_slots}:
        return Unclear("Which two meals should change places? Name both.")
    if not (one.date in days and other.date in days):
        return Unclear(
            "Meals can change places only within this plan's week. Which two do you mean?"
        )
    if one.slot and other.slot:
        ids = meal_id(one.date, one.slot), meal_id(other.date, other.slot)
        return ActionContext(type="exchange", plan_meal_id=ids[0], with_id=ids[1])
    return ActionContext(
        type="exchange", plan_day_id=days[one.date].id, with_id=days[other.date].id
    )
