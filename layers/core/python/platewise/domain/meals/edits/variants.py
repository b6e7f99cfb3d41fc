"""Keep a meal's dish, with an ingredient left out or replaced, or in another size."""

import hashlib
from dataclasses import replace

from platewise.domain.food.foods import Food
from platewise.domain.food.recipes import Dish, Ingredient
from platewise.domain.meals.assembly import Choice, Place
from platewise.domain.meals.candidates import allowed, rules_for
from platewise.domain.meals.edits.balance import PORTIONS, balanced, day_aim, portions_of
from platewise.domain.meals.edits.direct import meal_at, resized
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.instructions import Wishes
from platewise.domain.meals.plan import KCAL_TOLERANCE, PORTION_STEP
from platewise.domain.people.schedule import Slot
from platewise.domain.text import listed, spoken

# Grains and pulses take up water as they cook, so their dry weight is not what is eaten.
_SWELLING = 2.5
_SWELLS = frozenset({"grain", "legume"})
# With less of its energy left than this, it is no longer the dish.
_LEAST_LEFT = 0.4
_A_SIZE_UP = 0.2


def changes_ingredients(wishes: Wishes) -> bool:
    return bool(wishes.avoid_ingredients or wishes.substitutions)


def changes_size(wishes: Wishes) -> bool:
    return bool(wishes.portion_multiplier or wishes.calorie_direction)


def modified(draft: Draft, place: Place, wishes: Wishes) -> Draft:
    meal, edited = meal_at(draft, place), draft
    if changes_ingredients(wishes):
        edited = _cooked_as(draft, meal, _variant(draft, meal.dish, wishes, meal.slot))
    if changes_size(wishes):
        return resized(edited, place, _size(draft, meal, wishes))
    return balanced(edited, meal.day, set(), day_aim(draft, edited, meal.day)).verified()


def _size(draft: Draft, meal: Choice, wishes: Wishes) -> float:
    if wishes.portion_multiplier:
        asked = round(wishes.portion_multiplier / PORTION_STEP) * PORTION_STEP
        if asked not in PORTIONS:
            raise UnmetWishError(f"A portion is {PORTIONS[0]} to {PORTIONS[-1]} servings.")
        return asked
    sign = 1 if wishes.calorie_direction == "higher" else -1
    sizes = [size for size in portions_of(meal.dish) if sign * (size - meal.portion) > 0]
    if not sizes:
        end = "largest" if sign > 0 else "smallest"
        raise UnmetWishError(f"{draft.name_of(meal.place)} is at the {end} portion already.")
    return min(sizes, key=lambda size: abs(size - meal.portion * (1 + sign * _A_SIZE_UP)))


def _cooked_as(draft: Draft, meal: Choice, dish: Dish) -> Draft:
    """Its leftovers come from the same pot, unless that would spoil their own days."""
    edited = draft.having([replace(meal, dish=dish, cooked_at=None)])
    for leftover in draft.choices.values():
        if leftover.cooked_at == meal.place and not (
            leftover.locked or draft.is_kept(leftover.place)
        ):
            day = leftover.day
            others = draft.on_days([day]) - {leftover.place}
            shared = edited.having([replace(leftover, dish=dish)])
            shared = balanced(shared, day, others, day_aim(draft, shared, day))
            old, new = (d.plan.days[day].totals.kcal for d in (draft, shared))
            safe = not any(fault.day == day for fault in shared.violations())
            if safe and abs(new - old) <= 2 * KCAL_TOLERANCE * old:
                edited = shared
    return edited


def _variant(draft: Draft, dish: Dish, wishes: Wishes, slot: Slot) -> Dish:
    terms, recipe = draft.catalogue.terms, dish.recipe
    foods = {food.id: food for food in dish.foods}
    lines, labels, steps = list(recipe.ingredients), [], []
    unweighed = list(recipe.may_contain)
    asked = {
        **dict.fromkeys(wishes.avoid_ingredients),
        **{s.from_: s.to for s in wishes.substitutions},
    }
    for word, instead in asked.items():
        going = [line for line in lines if line.food_id in terms.disliked(word)]
        extras = [food_id for food_id in unweighed if food_id in terms.disliked(word)]
        if not going and not extras:
            continue
        gone = (*(line.food_id for line in going), *extras)
        names = listed(dict.fromkeys(foods[food_id].name for food_id in gone))
        position = lines.index(going[0]) if going else 0
        lines = [line for line in lines if line not in going]
        unweighed = [food_id for food_id in unweighed if food_id not in extras]
        if instead is None or not going:  # with no weight, there is nothing to measure another by
            labels.append(f"no {spoken(word)}")
            steps.append(f"Leave out the {names}.")
            continue
        food = _stand_in(draft, dish, instead, foods[going[0].food_id], slot)
        grams = sum(line.grams * _swell(foods[line.food_id]) for line in going) / _swell(food)
        foods[food.id] = food
        lines.insert(position, Ingredient(food_id=food.id, grams=round(grams, 1) or grams))
        labels.append(f"{spoken(instead)} for {spoken(word)}")
        steps.append(f"Use {food.name} in place of the {names}, and cook it as it needs.")
    if not labels:
        raise UnmetWishError(f"{dish.name} has no {listed(map(spoken, asked), 'or')}.")

    made = ",".join((*(f"{line.food_id}:{line.grams}" for line in lines), *unweighed))
    key = f"{recipe.id}~{hashlib.sha256(made.encode()).hexdigest()[:8]}"
    name = f"{recipe.name} ({', '.join(labels)})"
    if dish.modified:
        name = f"{recipe.name.removesuffix(')')}, {', '.join(labels)})"
    changed = recipe.but(
        name=name,
        ingredients=tuple(lines),
        may_contain=tuple(unweighed),
        steps=(*steps, *recipe.steps),
    )
    variant = Dish.of(changed, foods, key)
    if variant.nutrients.kcal < _LEAST_LEFT * dish.nutrients.kcal:
        raise UnmetWishError(f"Too little of {dish.name} would be left. Swap the meal instead.")
    return variant


def _stand_in(draft: Draft, dish: Dish, word: str, replaced: Food, slot: Slot) -> Food:
    """The food that `word` names. Of several, the safe one most like what it replaces."""
    catalogue = draft.catalogue
    named = catalogue.terms.food_named(word)
    foods = (
        [named] if named else [catalogue.foods[i] for i in sorted(catalogue.terms.disliked(word))]
    )
    if not foods:
        raise UnmetWishError(f"Platewise has no figures for {word}, so it cannot plan with it.")
    rules = [rule for rule in rules_for(draft.profile, catalogue, slot) if rule.hard]

    def unlikeness(food: Food) -> tuple[bool, bool, bool, float]:
        unsafe = not allowed([Dish(dish.recipe, ((food, 1.0),))], rules)
        apart = abs(food.per100g.kcal - replaced.per100g.kcal)
        return unsafe, food.id == replaced.id, food.staple != replaced.staple, apart

    food = min(foods, key=unlikeness)
    if food.id == replaced.id:
        raise UnmetWishError(f"{dish.name} is made with {food.name} already.")
    if dish.no_cook and food.state == "raw" and food.aisle in ("meat", "seafood"):
        raise UnmetWishError(f"{dish.name} is not cooked, and {food.name} must be.")
    return food


def _swell(food: Food) -> float:
    return _SWELLING if food.state == "dry" and _SWELLS.intersection(food.groups) else 1.0
