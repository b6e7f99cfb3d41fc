"""From a `change_plan` command to the workflow's actions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from platewise.domain.coaching import Focus
from platewise.domain.food.recipes import Dish
from platewise.domain.food.units import money
from platewise.domain.meals.edits.actions import ActionContext, ActionType
from platewise.domain.meals.edits.standing import EVERY_WISH, wish_names
from platewise.domain.meals.edits.wishes import described
from platewise.domain.meals.instructions import Edit, ReviewInstruction, TargetIds, Wishes
from platewise.domain.meals.plan import Plan
from platewise.domain.people.schedule import Slot
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.agenda import meals_on
from platewise.language.food.chosen_dishes import ChosenDish, chosen_dish, why_not
from platewise.language.food.plan_changes import MealPlace, both_sides
from platewise.services.chat.command import MissingFieldError, PendingWrite, Result
from platewise.services.chat.commands.meals.change_plan import ChangePlan
from platewise.services.chat.commands.meals.get_recipe import no_such_recipe
from platewise.services.chat.commands.meals.lookup import (
    day_of_slot,
    meals_named,
)
from platewise.services.chat.commands.meals.meal_targets import Target, in_words, targets_of
from platewise.services.chat.session import Session
from platewise.services.chat.wording import counted
from platewise.services.chat.workflow_runs import act
from platewise.services.runs.safeguards import patch_profile

_MOST_UNASKED = 7  # meals replaced, where the week is not named
_REPLACING = ("swap", "choose", "skip", "out")
_TYPES: dict[str, ActionType] = {
    "skip": "skip_meal",
    "lock": "lock_meal",
    "unlock": "unlock_meal",
    "out": "eat_out",
}


def prepared(change: ChangePlan, session: Session) -> PendingWrite | Result:
    if change.action == "move":
        return _move(change, session)
    if change.action == "lift":
        return _lift(change, session)
    if change.action == "refit_day":
        today, refit = session.needed_plan(session.today), ActionContext(type="refit_day")
        return PendingWrite("refit the rest of today", lambda: act(session, today, refit))
    chosen = _dish(change, session) if change.action == "choose" else None
    if isinstance(chosen, Result):
        return chosen
    dish = chosen.dish if chosen else None
    targets, caution = targets_of(change, session, dish)
    if not targets and change.action == "home":
        return Result("That is planned at home already, so I've changed nothing.")
    if not targets:
        return Result("Your plan has no such meal, so I've changed nothing.")
    if any(target.date < session.today for target in targets):
        caution = "That day has gone by."
    elif (len(targets) > _MOST_UNASKED and not change.week_of and change.action in _REPLACING) or (
        change.week_of
        and change.action == "swap"
        and change.wishes == Wishes()
        and not change.meals
    ):
        caution = caution or f"That is {len(targets)} meals."
    if change.action == "swap" and len(targets) == 1 and targets[0].is_out:
        caution = caution or "That meal is eaten out."
    where = in_words(session, targets)
    if dish:
        if change.dish and chosen and not chosen.in_full:
            caution = caution or f"The nearest I have to “{change.dish[:60]}” is {dish.name}."
        return PendingWrite(
            f"put {dish.name} on {where}",
            lambda: _choose(session, targets, dish),
            caution,
            Focus(recipe_id=dish.id),
        )
    if change.action == "home":
        return PendingWrite(
            f"plan {where} at home", lambda: _fill(change, session, targets), caution
        )
    if change.action == "swap":
        preview = f"{'alter' if change.keep_dish else 'replace'} {where}{_wished(change, session)}"
        return PendingWrite(preview, lambda: _swap(change, session, targets), caution)

    if change.action == "skip" and _empties_a_day(targets):
        # No day is planned under the floor, so its food is taken to be eaten elsewhere.
        change = change.but(action="out")
    if change.action == "guests":
        return _guests(change, session, targets, caution)

    def apply(plan: Plan, some: list[Target]) -> Result:
        first, *others = (target.id for target in some)
        context = ActionContext(
            type=_TYPES[change.action],
            plan_meal_id=first,
            also_meal_ids=others,
            kcal=change.kcal if len(targets) == 1 else None,
        )
        return act(session, plan, context, focus=some[0].focus)

    preview = f"take {where} as eaten out" if change.action == "out" else f"{change.action} {where}"
    return PendingWrite(preview, lambda: _by_plan(targets, apply), caution)


def _guests(
    change: ChangePlan, session: Session, targets: Sequence[Target], caution: str | None
) -> PendingWrite:
    guests = change.guests or 0
    if change.guests is None and not change.absent:
        raise MissingFieldError("guests", "How many extra people will there be?")

    def feed(target: Target) -> Result:
        coming = max(0, target.plan.guests.get(target.id, 0)) if change.absent else guests
        context = ActionContext(
            type="set_guests", plan_meal_id=target.id, servings=coming, absent=change.absent
        )
        return act(session, target.plan, context, focus=target.focus)

    preview = f"cook {in_words(session, targets)} for {counted(guests, 'guest')}"
    if change.absent:
        preview = f"cook {counted(change.absent, 'serving')} less of {in_words(session, targets)}"
    return PendingWrite(preview, lambda: _one_by_one(session, targets, feed), caution)


def _empties_a_day(targets: Sequence[Target]) -> bool:
    ids = {target.id for target in targets}
    days = (meals_on(target.plan, target.date) for target in targets)
    return any(meals and ids.issuperset(meal.id for meal in meals) for meals in days)


def _dish(change: ChangePlan, session: Session) -> ChosenDish | Result:
    profile, catalogue = session.profile, session.catalogue
    slot: Slot = next((place.slot for place in change.meals if place.slot), "dinner")
    if dish := catalogue.dishes.get(change.recipe_id or ""):
        found = ChosenDish(dish, True, why_not(dish, profile, catalogue, slot))
    elif named := chosen_dish(change.dish or "", slot, profile, catalogue):
        found = named
    else:
        return no_such_recipe(session, change.dish or change.recipe_id or "")
    return Result(found.refusal) if found.refusal else found


def _wished(change: ChangePlan, session: Session) -> str:
    wishes = change.wishes
    parts = (
        [described(wishes, session.catalogue)]
        if wishes.but(portion_multiplier=None) != Wishes()
        else []
    )
    parts += [f"within {money(wishes.budget, session.profile.currency)}"] if wishes.budget else []
    parts += [f"{wishes.portion_multiplier:g} servings"] if wishes.portion_multiplier else []
    text = f", to be {listed(filter(None, parts))}" if any(parts) else ""
    return text + (f", and avoid {listed(change.lasting)} from now on" if change.lasting else "")


def _by_plan(targets: Sequence[Target], apply: Callable[[Plan, list[Target]], Result]) -> Result:
    by_plan = groupby(targets, lambda target: target.plan)
    return _joined([apply(plan, list(some)) for plan, some in by_plan])


def _one_by_one(
    session: Session, targets: Sequence[Target], apply: Callable[[Target], Result]
) -> Result:
    """Each is given its plan at the version that those before it have left."""

    def in_turn(plan: Plan, some: list[Target]) -> Result:
        first = plan.version - len(session.parts)
        latest = (replace(one, plan=plan.but(version=first + len(session.parts))) for one in some)
        return _joined([apply(target) for target in latest])

    return _by_plan(targets, in_turn)


def _joined(results: Sequence[Result]) -> Result:
    waiting = next((r for r in results if r.run and not r.run.finished), results[-1])
    return replace(waiting, text="\n".join(result.text for result in results))


def _swap(change: ChangePlan, session: Session, targets: Sequence[Target]) -> Result:
    def apply(plan: Plan, some: list[Target]) -> Result:
        first, ids = some[0], TargetIds(weekly_plan_id=plan.id)
        context = ActionContext.model_construct(type="freeform")
        action: Edit = "swap_week"
        if change.week_of and not change.meals and len(some) > 1:
            pass  # the whole week, so that its wishes go on holding
        elif len(some) == 1:
            action = "modify_meal" if change.keep_dish else "swap_meal"
            ids = ids.but(plan_day_id=first.day_id, plan_meal_id=first.id)
        elif {t.id for t in some} == {meal.id for meal in meals_on(plan, first.date)}:
            action, ids = "swap_day", ids.but(plan_day_id=first.day_id)
        elif len(some) < len(list(plan.meals())):
            ids = ids.but(plan_meal_ids=tuple(target.id for target in some))
        level = "meal" if ids.plan_meal_id else "day" if ids.plan_day_id else "week"
        instruction = ReviewInstruction(
            target_level=level,
            action=action,
            target_ids=ids,
            params=change.wishes.but(allergens=()),
        )
        context = context.but(plan_day_id=ids.plan_day_id, plan_meal_id=ids.plan_meal_id)
        focus = (
            first.focus if len(some) == 1 else Focus(date=first.date if level == "day" else None)
        )
        done = act(session, plan, context, instruction, focus)
        return _with_those_left(done, session, some) if ids.plan_meal_ids else done

    avoided = session.profile.avoid_ingredients
    if new := [food for food in change.lasting if food not in avoided]:
        fields = {"avoid_ingredients": [*avoided, *new]}
        session.changing_profile(
            fields, lambda: patch_profile(session.ctx, session.user_id, fields)
        )
    result = _by_plan(targets, apply)
    if new:
        return replace(
            result, text=f"From now on, new meals leave out {listed(new)}. {result.text}"
        )
    wider = [
        f"Never give me {food}" for food in change.wishes.avoid_ingredients if food not in avoided
    ]
    return replace(result, quick_replies=tuple(wider[:1]))


def _with_those_left(done: Result, session: Session, targets: Sequence[Target]) -> Result:
    """Where a food is asked for at several meals, those that did not get it are named."""
    if not (done.run and done.run.changes and done.run.review_instruction):
        return done
    changed = {(one.date, one.meal_slot) for one in done.run.changes if one.kind != "resized"}
    left = [target for target in targets if (target.date, target.slot) not in changed]
    if not (left and done.run.review_instruction.params.include_ingredients):
        return done
    return replace(done, text=f"{done.text} I left {in_words(session, left)} unchanged.")


def _fill(change: ChangePlan, session: Session, targets: Sequence[Target]) -> Result:
    """One at a time, since a swap of several passes over those that are empty."""
    return _one_by_one(session, targets, lambda target: _swap(change, session, [target]))


def _lift(change: ChangePlan, session: Session) -> PendingWrite | Result:
    plan = session.needed_plan(change.week_of or session.first_planned_day)
    held, terms = wish_names(plan.wishes, session.profile.currency), session.catalogue.terms
    asked = {*change.lifted} or {EVERY_WISH}
    foods = {food_id for word in asked for food_id in terms.disliked(word)}
    going = [wish for wish in held if asked & {wish, EVERY_WISH} or terms.disliked(wish) & foods]
    if not going:
        holds = f" It keeps to {listed(held.values())}." if held else ""
        return Result(f"That week has no such rule, so I've changed nothing.{holds}")

    def apply() -> Result:
        results = []
        for wish in [EVERY_WISH] if len(going) == len(held) else going:
            latest = plan.but(version=plan.version + len(session.parts))
            results.append(act(session, latest, ActionContext(type="lift_wish", wish=wish)))
        return _joined(results)

    return PendingWrite(f"stop keeping this week to {listed(held[wish] for wish in going)}", apply)


def _choose(session: Session, targets: Sequence[Target], dish: Dish) -> Result:
    def put(target: Target) -> Result:
        context = ActionContext(type="swap_meal", plan_meal_id=target.id, recipe_id=dish.id)
        return act(session, target.plan, context, focus=target.focus)

    return _one_by_one(session, targets, put)


def _move(change: ChangePlan, session: Session) -> PendingWrite | Result:
    source, doubt = next(iter(change.meals), MealPlace()), None
    named = meals_named(session, change.planned_dish) if change.planned_dish else []
    if named := [one for one in named if source.date in (None, one.date) and not source.slot]:
        source = MealPlace(date=named[0].date, slot=named[0].meal.meal_slot)
    elif change.planned_dish and source.date and not source.slot:  # one dish, and not its whole day
        source, doubt = source.but(slot="dinner"), "Your plan has no dish by that name."
    elif source == MealPlace():
        source = MealPlace(date=session.focus.date, slot=session.focus.slot)
    if source == MealPlace():
        raise MissingFieldError("meals", "Which meal should move? Such as “tonight's dinner”.")
    if change.to is None:
        raise MissingFieldError("to", "Which day or meal should it change places with?")
    here, there = both_sides(source, change.to, day_of_slot(session, source.slot or "dinner"))
    assert here.date
    assert there.date
    date, slot, other_date, other_slot = here.date, here.slot, there.date, there.slot
    plan = session.needed_plan(date)
    if not any(day.date == other_date for day in plan.days):
        return Result(
            "Meals can change places only within one week's plan, so I've changed nothing."
        )
    if (date, slot) == (other_date, other_slot):
        raise MissingFieldError("to", "Which other day or meal should it change places with?")
    one, other = (
        Target(plan, date, slot or "dinner"),
        Target(plan, other_date, other_slot or "dinner"),
    )
    if slot:
        context = ActionContext(type="exchange", plan_meal_id=one.id, with_id=other.id)
    else:
        context = ActionContext(type="exchange", plan_day_id=one.day_id, with_id=other.day_id)
    sides = (
        f"{spoken(t.slot) if slot else 'the meals'} {session.on(t.date)}" for t in (one, other)
    )
    caution = "That day has gone by." if min(date, other_date) < session.today else doubt
    return PendingWrite(f"exchange {listed(sides)}", lambda: act(session, plan, context), caution)
