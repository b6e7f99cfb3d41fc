"""Why a recipe is not safe for a person, as its page and its tile say it."""

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.own_recipes import Worked
from platewise.domain.food.recipes import Dish, Recipe
from platewise.domain.meals.hazards import FoodRules
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import Slot


class Warnings:
    def __init__(self, profile: Profile | None, catalogue: Catalogue) -> None:
        self._rules = FoodRules(profile, catalogue) if profile else None
        self._keto = profile is not None and profile.diet == "keto"

    def of(
        self, dish: Dish, labels: dict[str, str] | None = None, slot: Slot | None = None
    ) -> tuple[str, ...]:
        hazards = self._rules.hazards(dish, labels, slot) if self._rules else ()
        found = [f"It {one.text}" for one in hazards]
        if self._keto and dish.amounts and "keto" not in dish.diets:
            found.append("It is not keto: a serving has too much carbohydrate.")
        return tuple(found)

    def minds(self, recipe: Recipe) -> bool:
        """Whether its unknown lines rule it out at each meal that it is for."""
        rules = self._rules
        return bool(rules and recipe.unknown_lines and all(map(rules.first_rule, recipe.slots)))

    def of_own(self, worked: Worked) -> tuple[str, ...]:
        """A food that is only implied goes by the recipe's own word for it."""
        own = worked.own
        listed = {i for line in own.readings for i in (line.food_id, *line.also_food_ids)}
        labels = {
            mention.food_id: f"“{mention.words}”"
            for mention in reversed(own.mentions)
            if mention.food_id not in listed and mention.words not in own.not_in_it
        }
        return self.of(Dish.of(worked.draft, worked.table), labels)
