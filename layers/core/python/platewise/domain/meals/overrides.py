"""Preferences set aside for one run. No field here can touch an allergen, a diet or a limit."""

from pydantic import Field

from platewise.domain.food.recipes import Difficulty
from platewise.domain.model import Model
from platewise.domain.people.profile import CookingStyle, Profile, Word
from platewise.domain.people.schedule import Slot


class Overrides(Model):
    weekly_budget: float | None = Field(default=None, gt=0, le=1e7)
    max_repeats: int | None = Field(default=None, ge=1, le=14)
    max_difficulty: Difficulty | None = None
    cooking_style: CookingStyle | None = None
    avoid_ingredients: tuple[Word, ...] | None = Field(default=None, max_length=200)
    meal_slots: tuple[Slot, ...] | None = Field(default=None, min_length=1)
    as_is: bool = False  # take the closest safe week without asking again
    ordinary_protein: bool = False

    def on(self, profile: Profile) -> Profile:
        given = {n: value for n, value in self if value is not None and n in Profile.model_fields}
        changed = profile.but(**given)
        return changed.but(meal_slots=tuple(dict.fromkeys(changed.meal_slots)))

    def then(self, later: "Overrides") -> "Overrides":
        return self.but(**{name: value for name, value in later if value not in (None, False)})
