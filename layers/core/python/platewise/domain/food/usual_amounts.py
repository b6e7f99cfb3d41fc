"""What a cook would take for granted: how much of a food, and how many a dish feeds."""

from collections.abc import Iterable

from platewise.domain.food.foods import Food

USUAL_SERVINGS = 4
_SERVING_GRAMS, _SERVING_KCAL, _A_SLICE_KCAL = 400, 600, 330
_BAKED_KCAL_A_GRAM = 2.4
_SWELLS = 2.6
# For one serving. The first that a food is, by its kinds or its groups, counts.
_GRAMS_OF = {
    "garlic": 3, "ginger": 3, "chili": 4, "stock": 120, "parmesan": 10, "citrus": 15, "bacon": 30,
    "processed_meat": 50, "cheese": 25, "egg": 50, "alcohol": 30, "allium": 35, "potato": 170,
    "leafy_green": 40, "bean": 80, "nut": 12, "seed": 5, "honey": 7, "sugar": 6, "cream": 25,
    "yogurt": 40, "milk": 60, "vinegar": 5, "flour": 12, "fruit": 60,
}  # fmt: skip
_GRAMS_IN = {
    "produce": 65, "meat": 140, "seafood": 130, "dairy": 30, "chilled": 60, "bakery": 60,
    "frozen": 65, "grains": 70, "canned": 95, "condiments": 12, "nuts": 12, "baking": 6,
    "spices": 1, "drinks": 60,
}  # fmt: skip


def usual_grams(food: Food) -> float:
    """In one serving."""
    if food.per100g.fat > 75:
        return 7
    if food.aisle == "spices":
        return _GRAMS_IN["spices"]
    named = (grams for word, grams in _GRAMS_OF.items() if word in (*food.kinds, *food.groups))
    return next(named, _GRAMS_IN[food.aisle])


def servings_in(amounts: Iterable[tuple[Food, float]]) -> int:
    """From the weight of the dish, checked against its calories."""
    foods = [(food, grams) for food, grams in amounts if food.id != "water"]
    kcal = sum(food.per100g.kcal * grams / 100 for food, grams in foods)
    weight = sum(grams for _, grams in foods)
    sweetness = sum((food.per100g.sugar or 0) * grams / 100 for food, grams in foods)
    if kcal > _BAKED_KCAL_A_GRAM * weight and 4 * sweetness > 0.15 * kcal:
        return max(1, round(kcal / _A_SLICE_KCAL))
    dry = sum(grams for food, grams in foods if food.state == "dry" and food.aisle == "grains")
    cooked = weight + (_SWELLS - 1) * dry
    return max(1, round((cooked / _SERVING_GRAMS + kcal / _SERVING_KCAL) / 2))
