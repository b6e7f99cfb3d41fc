"""Who gets how much of one meal."""

import datetime as dt

from platewise.domain.meals.plan import Meal
from platewise.domain.model import Model
from platewise.domain.people.profile import Profile


class Portion(Model):
    name: str
    servings: float
    child: bool = False


def portions_at(meal: Meal, profile: Profile, on: dt.date | None = None) -> tuple[Portion, ...]:
    """They add up to the meal's servings. One planned for a smaller household names nobody."""
    members = profile.eaters(meal.meal_slot, on)
    guests = max(0, meal.guests)
    others = round(meal.servings - meal.portion_multiplier - guests, 4)
    if round(sum(member.servings for member in members), 4) > others:
        members = ()
    portions = (
        Portion(name="You", servings=meal.portion_multiplier),
        *(Portion(name=m.name, servings=m.servings, child=m.child) for m in members),
        Portion(name="Others", servings=round(others - sum(m.servings for m in members), 4)),
        Portion(name="Guests", servings=guests),
    )
    return tuple(portion for portion in portions if portion.servings)
