"""Whether a dish is food that a person knows or has asked for."""

from platewise.domain.food.cuisines import is_of
from platewise.domain.food.recipes import Dish
from platewise.domain.people.profile import Profile


def is_chosen_cuisine(dish: Dish, profile: Profile) -> bool:
    return bool(profile.cuisines) and is_of(dish.recipe.cuisine, profile.cuisines)


def is_gym_food(dish: Dish, profile: Profile) -> bool:
    """Protein powder, for someone who has shown no sign of having any."""
    takes_it = any("protein" in one or "whey" in one for one in map(str.lower, profile.supplements))
    lifts = profile.workout_days and profile.fitness_level != "beginner"
    return not (takes_it or lifts) and any("protein powder" in food.kinds for food in dish.foods)


def is_familiar(dish: Dish, profile: Profile) -> bool:
    known = dish.is_own or dish.id in profile.favourites or profile.home in dish.recipe.familiar_in
    return known or is_chosen_cuisine(dish, profile)
