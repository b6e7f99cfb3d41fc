"""The catalogue's foods and recipes as things to log, and the index of all that is packaged."""

from dataclasses import replace
from functools import cache

from platewise.data import packaged_catalogue
from platewise.data.eaten import everyday_foods, usda_foods
from platewise.data.micronutrients import known_in, per100g_of
from platewise.domain.food.foods import Food
from platewise.domain.food.own_foods import OWN
from platewise.domain.food.recipes import Dish
from platewise.domain.tracking.loggable import RECIPE, Form, Loggable
from platewise.language.food.finder import Finder
from platewise.language.food.portions import is_eaten_cooked, usual_grams

_OWN, _CATALOGUE, _RECIPE = 0.35, 0.12, -0.03  # plainness
_THE_SAME_FOOD = 0.12  # of its calories


def of_food(food: Food) -> Loggable:
    flesh = food.state == "raw" and food.aisle in ("meat", "seafood")
    form: Form = "raw" if flesh else "dry" if is_eaten_cooked(food) else "eaten"
    own = food.id.startswith(OWN)
    return Loggable(
        id=food.id,
        name=food.name if form == "eaten" or form in food.name else f"{food.name}, {form}",
        source="own" if own else "catalogue",
        per100g=per100g_of(food),
        portions=food.measures,
        usual=food.measures.get("serving", 100) if own else usual_grams(food),
        names=tuple(dict.fromkeys((*food.names, *(f"{food.name} {form}",) * (form != "eaten")))),
        form=form,
        plainness=_OWN if own else _CATALOGUE - 0.2 * (food.aisle in ("spices", "baking")),
        drink=food.liquid,
    )


def of_dish(dish: Dish) -> Loggable:
    grams = sum(grams for _, grams in dish.amounts)
    figures = {name: one for name, one in dish.nutrients if one is not None}
    known = known_in(dish, 1)
    figures |= known.amounts
    return Loggable(
        id=RECIPE + dish.id,
        name=dish.name,
        source="recipe",
        per100g={name: 100 * amount / grams for name, amount in figures.items()},
        portions={"serving": round(grams, 1)},
        usual=round(grams, 1),
        names=(dish.name,),
        plainness=_OWN if dish.is_own else _RECIPE,
        shares=known.shares,
    )


@cache
def common_loggables() -> dict[str, Loggable]:
    """An everyday food that the catalogue has too gives it its names and portions."""
    catalogue, eaten = packaged_catalogue(), dict(everyday_foods())
    foods = {key: of_food(food) for key, food in catalogue.foods.items()}
    for key, everyday in everyday_foods().items():
        same = catalogue.terms.food_named(everyday.name)
        if same is None or (twin := foods[same.id]).form != "eaten" or twin.plainness > _CATALOGUE:
            continue
        kcal = everyday.per100g["kcal"]
        if abs(twin.per100g["kcal"] - kcal) <= _THE_SAME_FOOD * kcal:
            foods[same.id] = replace(
                twin,
                name=everyday.name,
                names=tuple(dict.fromkeys((*twin.names, *everyday.names))),
                portions={**everyday.portions, **twin.portions},
                usual=everyday.usual,
                plainness=everyday.plainness,
            )
            del eaten[key]
    return foods | eaten


@cache
def common_finder() -> Finder:
    return Finder(common_loggables().values())


@cache
def recipe_finder() -> Finder:
    return Finder(map(of_dish, packaged_catalogue().dishes.values()))


@cache
def usda_finder() -> Finder:
    """It is built apart, since most of what people log is found without it."""
    return Finder(usda_foods().values())
