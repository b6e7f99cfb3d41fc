"""Tools that look up meals, recipes and foods."""

import datetime as dt
import re
from itertools import islice

from platewise.agents.general.tools import Result
from platewise.domain.coaching import Call, Focus, Offer
from platewise.domain.food.cards import LABEL_ADVICE, RecipeCard
from platewise.domain.food.foods import Food, Nutrients
from platewise.domain.food.recipes import Dish, nutrients_of
from platewise.domain.meals.candidates import Rule, allowed, for_slot, rules_for
from platewise.domain.meals.edits.alternatives import alternatives
from platewise.domain.meals.plan import Plan, Totals
from platewise.domain.people.schedule import course_of
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.agenda import meals_on
from platewise.language.food.eaten import Item, read_asked_about
from platewise.language.food.feedback import read_feedback
from platewise.language.food.names import dish_words, dishes_named, foods_in
from platewise.language.requests import cues
from platewise.language.text.normaliser import PRONOUN
from platewise.services.chat.guidance import NO_NUMBERS
from platewise.services.general.desk import Desk, Sitting, capital
from platewise.services.general.progress import what_is_left
from platewise.services.meals.versions import draft_of

_OPTIONS = 3
_CONSIDERED = 40


def get_meals(desk: Desk) -> Result:
    when, dates, slots = desk.when, desk.dates_meant(), desk.when.slots
    if re.search(r"\bnext meal|\b(?:eat|cook|eating) (?:next|now)", desk.said):
        if coming := desk.next_sitting():
            dates, slots = [coming.date], (coming.meal.meal_slot,)
    elif not slots and re.search(r"night\b|evening", desk.said):
        slots = ("dinner",)
    elif cues.FOLLOW_UP.occurs(desk.said) and not when.span and desk.focus.date:
        later = dt.timedelta(("day after" in desk.said) - ("day before" in desk.said))
        dates = dates or [desk.focus.date + later]
        slots = slots or ((desk.focus.slot,) if desk.focus.slot else ())
    elif not (dates or slots or when.span) and (named := desk.sitting_named()):
        dates, slots = [named.date], (named.meal.meal_slot,)
    if not dates and (when.span or re.search(r"\b(?:my|the|meal) plan$", desk.said)):
        return _week(desk, desk.needed_plan(desk.week_meant()))
    lines, sittings = [], []
    for date in dates or [desk.today if "today" in desk.said else desk.week_meant()]:
        plan = desk.needed_plan(date)
        meals = [m for m in meals_on(plan, date) if not slots or course_of(m.meal_slot) in slots]
        sittings += [Sitting(plan, date, meal) for meal in meals]
        if not meals:
            what = listed(map(spoken, slots), "or") or "meals"
            lines.append(f"You have no {what} planned for {desk.day(date)}.")
        elif len(meals) == 1:
            slot, dish = spoken(meals[0].meal_slot), _dish_line(desk, sittings[-1])
            at = desk.profile.time_of(meals[0].meal_slot)
            lines.append(f"{capital(slot)} at {at} {desk.on(date)} is {dish}.")
        else:
            total = desk.figures(Totals.added(meal.totals for meal in meals))
            lines.append(f"{capital(desk.day(date))}{total}:")
            lines += [
                f"- {capital(spoken(one.meal.meal_slot))} at "
                f"{desk.profile.time_of(one.meal.meal_slot)}: {_dish_line(desk, one)}"
                for one in sittings[-len(meals) :]
            ]
    if len(sittings) == 1:
        if diet := re.search(r"\b(?:vegan|vegetarian|pescatarian|keto|paleo)\b", desk.said):
            fits = diet[0] in sittings[0].plan.dish(sittings[0].meal).diets
            lines.append(f"It is {'' if fits else 'not '}{diet[0]}.")
        quick = ("How do I cook it?", "Swap it", "Other options")
        return Result("\n".join(lines), sittings[0].focus, (), quick_replies=quick)
    offers = (
        Offer(label=s.meal.name, call=Call(tool="get_recipe", about=s.focus)) for s in sittings
    )
    return Result("\n".join(lines), Focus(date=date, slot=when.slot), tuple(offers))


def _dish_line(desk: Desk, sitting: Sitting) -> str:
    meal = sitting.meal
    cooked = sitting.plan.find(meal.leftover_of)[0].date if meal.leftover_of else None
    left = f", left over from {cooked:%A}" if cooked else ""
    return f"{meal.name}{desk.figures(meal.totals)}{left}"


def _week(desk: Desk, plan: Plan) -> Result:
    slots, weekend = desk.when.slots, desk.when.span == "weekend"
    lines = [f"Your week from {plan.week_start_date:%A %-d %B}:"]
    for day in plan.days:
        names = [m.name for m in day.meals if not slots or course_of(m.meal_slot) in slots]
        if not weekend or day.date.weekday() >= 5:
            lines.append(f"- {day.date:%A}: {'; '.join(names) or 'nothing planned'}")
    return Result("\n".join(lines), Focus(), (), quick_replies=("What do I need to buy?",))


def _rules_against(desk: Desk, dish: Dish) -> list[Rule]:
    return [r for r in rules_for(desk.profile, desk.catalogue) if r.hard and not r.allows(dish)]


def _dish_meant(desk: Desk, *, whole: bool = False) -> Sitting | Dish | None:
    """None if the text names a dish that nobody has."""
    focus, placed = desk.focus, desk.when.dates or desk.when.slots
    named = dish_words(desk.said) and not placed and not PRONOUN.occurs(desk.said)
    if named and not desk.step.about:
        if sitting := desk.sitting_named(whole=whole):
            return sitting
        dishes = desk.catalogue.dishes
        names = ((dish.id, dish.name) for dish in dishes.values())
        found = [dishes[key] for key in dishes_named(desk.text, names, whole=whole)]
        safe = allowed(found, [r for r in rules_for(desk.profile, desk.catalogue) if r.hard])
        if found or foods_in(desk.text, desk.catalogue) or cues.EDIBLE.occurs(desk.said) or whole:
            return next(iter(safe or found), None)
    if not placed and focus.recipe_id in desk.catalogue.dishes:
        return desk.catalogue.dishes[str(focus.recipe_id)]
    return desk.sitting_meant()


def get_recipe(desk: Desk) -> Result:
    found, units = _dish_meant(desk), desk.profile.units
    if found is None:
        return Result("I have no recipe by that name. Ask for ideas, or import one of your own.")
    if isinstance(found, Dish):
        if against := _rules_against(desk, found):
            return Result(f"{found.name} doesn't fit {against[0].text}, so I won't suggest it.")
        card, focus, notes = RecipeCard.of(found, units), Focus(recipe_id=found.id), []
        focus = desk.focus if desk.focus.recipe_id == found.id else focus
    else:
        plan, meal, focus = found.plan, found.meal, found.focus
        day, cooked = plan.find(meal.leftover_of or meal.id)
        card = RecipeCard.of(plan.dish(cooked), units, plan.servings_cooked(cooked))
        notes = [f"Your portion is {_servings(meal.portion_multiplier)}."]
        if meal.leftover_of:
            notes.append(f"It is left over from {day.date:%A}, so there is nothing new to cook.")
    head = f"{card.name} takes {card.minutes} min and makes {_servings(card.servings)}."
    lines = [" ".join([head, *notes])]
    if "how long" not in desk.said:
        lines.append(f"You need: {', '.join(one.display for one in card.ingredients)}.")
        if not re.search(r"ingredient|whats in|goes in|need|contain|have \w+ in", desk.said):
            lines += [f"{number}. {step}" for number, step in enumerate(card.steps, 1)]
        if desk.profile.allergens:
            lines.append(LABEL_ADVICE)
    return Result("\n".join(lines), focus)


def _servings(count: float) -> str:
    return f"{count:g} serving{'s' * (count != 1)}"


def _nutrition(totals: Totals | Nutrients, said: str) -> str:
    parts = [f"{totals.kcal:,.0f} kcal"]
    parts += [f"{getattr(totals, n):.0f} g {n}" for n in ("protein", "carbs", "fat")]
    parts += [f"{totals.fiber:.1f} g fibre"] * ("fibre" in said)
    parts += [f"{totals.sodium:,.0f} mg sodium"] * bool(re.search("sodium|salt", said))
    return listed(parts)


def _facts(item: Item, said: str) -> str:
    if item.portion is None:
        return f"I have no figures for “{item.name}”: its label or menu is the best guide."
    food, grams = item.portion.food, item.portion.eaten_grams
    state = {
        "raw": " raw" * (food.aisle in ("meat", "seafood")),
        "dry": " dry" * (food.aisle == "grains"),
    }
    name = f"{' cooked' if item.portion.cooked else state.get(food.state, '')} {food.name}"
    what = f"{grams:.0f} g of{name}"
    facts = _nutrition(nutrients_of([(food, item.portion.grams)]), said)
    if not item.portion.assumed and not re.search(r"\d (?:g|grams?)\b", item.name):
        return f"{capital(item.name)} ({what}): {facts}."
    return f"{what} has {facts}."


def get_nutrients(desk: Desk) -> Result:
    if desk.hidden:
        return Result(NO_NUMBERS)
    if cues.OTHER_NUTRIENT.occurs(desk.said):
        return Result("I have no figures for that: only calories, protein, carbs, fat, fibre and "
                      "sodium. A food's label is the best guide.")  # fmt: skip
    if cues.WEEK_FIGURES.occurs(desk.said):
        plan = desk.needed_plan(desk.week_meant())
        days = (f"- {day.date:%A}: {_nutrition(day.totals, desk.said)}" for day in plan.days)
        aim = (
            f"The plan aims at {plan.targets.kcal:,} kcal and {plan.targets.protein} g of protein."
        )
        return Result("\n".join([aim, *days]), Focus(), ())
    items = [] if desk.step.about else read_asked_about(desk.text, desk.catalogue)
    if cues.ANOTHER_AMOUNT.occurs(desk.said) and desk.focus.food:
        amount = re.sub(r"^\D+", "", desk.said)
        names = foods_in(desk.focus.food, desk.catalogue)
        items = read_asked_about(" and ".join(f"{amount} of {n}" for n in names), desk.catalogue)
    if not items and desk.focus.food and not (desk.when.dates or desk.when.slots):
        items = read_asked_about(desk.focus.food, desk.catalogue)
    found = None if items and all(i.portion for i in items) else _whole(desk, named=bool(items))
    if found:
        return found
    lines = [_facts(item, desk.said) for item in items]
    return Result("\n".join(lines), Focus(food=" and ".join(item.name for item in items)), ())


def _whole(desk: Desk, *, named: bool) -> Result | None:
    """The nutrients of a day, a planned meal or a recipe."""
    date, slot = desk.place_meant()
    if date and not slot and not named and not desk.focus.recipe_id:
        totals = Totals.added(m.totals for m in meals_on(desk.needed_plan(date), date))
        text = f"Your meals {desk.on(date)} come to {_nutrition(totals, desk.said)}."
        return Result(text, Focus(date=date))
    found = (desk.sitting_named() or _dish_meant(desk, whole=True)) if named else _dish_meant(desk)
    if isinstance(found, Sitting):
        facts = _nutrition(found.meal.totals, desk.said)
        return Result(f"Your portion of {found.meal.name} has {facts}.", found.focus)
    if found:
        facts = _nutrition(found.nutrients, desk.said)
        return Result(f"A serving of {found.name} has {facts}.", Focus(recipe_id=found.id))
    return None


def objections(desk: Desk, food: Food) -> list[str]:
    """The person's hard rules that a food breaks. Keto is a matter of amounts, so is left out."""
    recipe = next(iter(desk.catalogue.dishes.values())).recipe
    broken = _rules_against(desk, Dish(recipe, ((food, 100.0),)))
    return [rule.text for rule in broken if rule.subject != "keto"]


def _bars(desk: Desk, name: str) -> list[str]:
    """The rules that every food of this name breaks, as all alcohol does in pregnancy."""
    terms = desk.catalogue.terms
    each = [objections(desk, desk.catalogue.foods[key]) for key in sorted(terms.disliked(name))]
    allergies = (term for term in terms.allergy(name) if term in desk.profile.allergens)
    shared = [rule for rule in next(iter(each), []) if all(rule in rules for rules in each)]
    return [*shared, *(f"your {spoken(term)} allergy" for term in allergies)]


def check_food(desk: Desk) -> Result:
    items, lines = read_asked_about(desk.text, desk.catalogue), []
    allergens = desk.profile.allergens
    for item in items:
        against = [
            rule for name in foods_in(item.name, desk.catalogue) for rule in _bars(desk, name)
        ]
        if against := objections(desk, item.portion.food) if item.portion else against:
            return Result(
                f"No, leave out {item.name}, because of {listed(dict.fromkeys(against))}."
            )
        if item.portion:
            lines.append(f"Nothing in your profile rules out {item.portion.food.name}.")
            lines += [] if desk.hidden else [_facts(item, desk.said)]
    if not lines or len(items) > sum(bool(item.portion) for item in items):
        check = f" Check it for {listed(map(spoken, sorted(allergens)))}." if allergens else ""
        lines.append(f"I can't tell what is in that, so I can't say if it suits you.{check}")
    lines += [what_is_left(desk), "I've logged nothing: tell me once you've had it."]
    focus = Focus(food=" and ".join(item.name for item in items) or None)
    return Result(" ".join(filter(None, lines)), focus, ())


def suggest_meals(desk: Desk) -> Result:
    if re.search("hungry|starving|peckish", desk.said) and (coming := desk.next_sitting()):
        at = desk.profile.time_of(coming.meal.meal_slot)
        text = f"Next is {coming.meal.name}, {desk.on(coming.date)} at {at}."
        return Result(
            f"{text} Have it early if you like. {what_is_left(desk)}".strip(), coming.focus, ()
        )
    date, slot = desk.place_meant()
    searching = foods_in(desk.text, desk.catalogue) and not (desk.when.slots or desk.when.dates)
    slot = slot or ("dinner" if date and not searching else None)
    plan = desk.plan_on(date) if date and not searching else None
    sitting = desk.sitting(date, slot) if plan and date and slot else None
    if sitting is None:
        dishes = allowed(desk.catalogue.dishes.values(), rules_for(desk.profile, desk.catalogue))
        best = _ranked(desk, for_slot(dishes, desk.when.slot or "dinner"))
        calls = [Call(tool="get_recipe", about=Focus(recipe_id=dish.id)) for dish in best]
        totals = {dish.id: Totals.of(dish, 1, 1) for dish in best}
        head, ask = "Some that suit you", "Pick one for its recipe."
    else:
        draft = draft_of(desk.ctx, desk.user_id, sitting.plan, desk.profile)
        fitting = islice(alternatives(draft, draft.place_of(sitting.meal.id)), _CONSIDERED)
        totals = {one.id: one.totals for one in fitting}
        best = _ranked(desk, [draft.catalogue.dishes[key] for key in totals])
        calls = [
            Call(tool="change_plan", about=sitting.focus.but(recipe_id=dish.id), key=desk.key(n))
            for n, dish in enumerate(best)
        ]
        head = f"In place of {sitting.meal.name} for {spoken(str(slot))} {desk.on(sitting.date)}"
        ask = "Which would you like?"
    if not best:
        return Result("I found no recipe like that which fits your diet and allergies.", offers=())
    lines = [
        f"{n}. {dish.name}{desk.figures(totals[dish.id])}, {dish.recipe.minutes} min"
        for n, dish in enumerate(best, 1)
    ]
    offers = tuple(Offer(label=d.name, call=call) for d, call in zip(best, calls, strict=True))
    numbers = tuple(str(n) for n in range(1, len(best) + 1))
    text = "\n".join([f"{head}:", *lines, ask])
    return Result(text, sitting.focus if sitting else Focus(), offers, quick_replies=numbers)


def _ranked(desk: Desk, dishes: list[Dish]) -> list[Dish]:
    terms = desk.catalogue.terms
    wishes = read_feedback(desk.text, terms).wishes
    avoided = {food for word in wishes.avoid_ingredients for food in terms.disliked(word)}
    wanted = [terms.disliked(name) for name in foods_in(desk.text, desk.catalogue)]
    wanted = [foods for foods in wanted if foods and not foods & avoided]

    def score(dish: Dish) -> tuple[float, ...]:
        facts, ids = dish.nutrients, {food.id for food in dish.foods}
        return (
            -sum(bool(ids & foods) for foods in wanted),
            dish.cost * (wishes.prefer_cheaper or "cheap" in desk.said),
            dish.recipe.minutes * (wishes.prefer_quicker or "quick" in desk.said),
            -facts.protein / max(facts.kcal, 1) * ("protein" in desk.said),
            facts.carbs * wishes.prefer_lower_carb,
        )

    diet = re.search(r"\b(?:vegan|vegetarian)\b", desk.said)
    fits = [d for d in dishes if not any(food.id in avoided for food in d.foods)]
    fits = [d for d in fits if (not diet or diet[0] in d.diets) and (not wanted or score(d)[0])]
    shown = {offer.label for offer in desk.memory.offers}
    return sorted(fits, key=lambda dish: (dish.name in shown, score(dish)))[:_OPTIONS]
