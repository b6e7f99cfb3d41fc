"""What in one dish a person must not eat. The verifier and the warnings both ask here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.diets import EXCLUDED, breach
from platewise.domain.food.recipes import Dish
from platewise.domain.people.health import BARRED_FOODS, phrase
from platewise.domain.people.profile import Profile
from platewise.domain.text import listed, spoken


@dataclass(frozen=True)
class Hazard:
    rule: str  # allergen, diet or health
    text: str  # follows the dish's name: "has feta, which your milk allergy rules out."


class FoodRules:
    """A person's allergies, conditions and diet, against one table of foods."""

    def __init__(self, profile: Profile, catalogue: Catalogue) -> None:
        self._profile, self._catalogue = profile, catalogue
        self._allergenic = {term: catalogue.terms.allergenic(term) for term in profile.allergens}
        self._barred = {c: set(BARRED_FOODS[c]) for c in profile.health if c in BARRED_FOODS}

    def hazards(self, dish: Dish, labels: Mapping[str, str] | None = None) -> Iterator[Hazard]:
        """`labels` has, by food id, what to call a food in place of its name."""
        names = {food.id: (labels or {}).get(food.id, food.name) for food in dish.foods}
        for term, food_ids in self._allergenic.items():
            held = [name for food_id, name in names.items() if food_id in food_ids]
            held += [name for name in dish.recipe.other_foods if name == term]
            if held:
                rule = "lactose intolerance" if term == "lactose" else f"{spoken(term)} allergy"
                yield Hazard("allergen", f"has {_all(held)}, which your {rule} rules out.")
        for condition, groups in self._barred.items():
            if held := [names[food.id] for food in dish.foods if groups & set(food.groups)]:
                why = f"which is left out because of {phrase(condition)}"
                yield Hazard("health", f"has {_all(held)}, {why}.")
        diet = self._profile.diet
        if what := breach(diet, dish.groups):
            held = [names[food.id] for food in dish.foods if EXCLUDED[diet] & set(food.groups)]
            yield Hazard("diet", f"is not {diet}: it has {_all(held) or what}.")

    def hazards_now(self, dish: Dish) -> Iterator[Hazard]:
        """Of a plan's copy. An edit may be a correction of what was in the recipe all along."""
        yield from self.hazards(dish)
        if (latest := self._catalogue.editions.get(dish.id)) is None:
            return
        if latest.edition == dish.recipe.edition:  # the copy's own substitutions stand
            latest = latest.but(ingredients=dish.recipe.ingredients)
        yield from self.hazards(Dish.of(latest, self._catalogue.foods))
        if latest.unknown_lines and (rule := self._first_rule()):
            line = latest.unknown_lines[0]
            yield Hazard(rule, f"has a line that is not understood, “{line}”, so it may not suit.")

    def _first_rule(self) -> str | None:
        kinds = (
            ("allergen", self._allergenic),
            ("health", self._barred),
            ("diet", EXCLUDED[self._profile.diet]),
        )
        return next((kind for kind, rules in kinds if rules), None)


def _all(names: list[str]) -> str:
    return listed(dict.fromkeys(names))
