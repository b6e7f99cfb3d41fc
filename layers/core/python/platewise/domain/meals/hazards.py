"""What in one dish a person must not eat. The verifier and the warnings both ask here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.diets import EXCLUDED, Diet, breach
from platewise.domain.food.recipes import Dish
from platewise.domain.people.health import BARRED_FOODS, phrase
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import Slot
from platewise.domain.text import listed, spoken


@dataclass(frozen=True)
class Hazard:
    rule: str  # allergen, diet or health
    text: str  # follows the dish's name: "has feta, which your milk allergy rules out."


class FoodRules:
    """The allergies, conditions and diets at a person's table, against one table of foods."""

    def __init__(self, profile: Profile, catalogue: Catalogue) -> None:
        self._profile, self._catalogue = profile, catalogue
        terms = (*profile.allergens, *(term for m in profile.household for term in m.allergens))
        self._allergenic = {term: catalogue.terms.allergenic(term) for term in terms}
        self._barred = {c: set(BARRED_FOODS[c]) for c in profile.health if c in BARRED_FOODS}

    def hazards(
        self, dish: Dish, labels: Mapping[str, str] | None = None, slot: Slot | None = None
    ) -> Iterator[Hazard]:
        """`labels` has, by food id, what to call a food. `slot` brings in whoever eats there."""
        names = {food.id: (labels or {}).get(food.id, food.label) for food in dish.foods}
        for whose, term in self._allergies(slot):
            held = [name for food_id, name in names.items() if food_id in self._allergenic[term]]
            held += [name for name in dish.recipe.other_foods if name == term]
            if held:
                rule = "lactose intolerance" if term == "lactose" else f"{spoken(term)} allergy"
                yield Hazard("allergen", f"has {_all(held)}, which {whose} {rule} rules out.")
        for condition, groups in self._barred.items():
            if held := [names[food.id] for food in dish.foods if groups & set(food.groups)]:
                why = f"which is left out because of {phrase(condition)}"
                yield Hazard("health", f"has {_all(held)}, {why}.")
        for whom, diet in self._diets(slot):
            if what := breach(diet, dish.groups):
                held = [names[food.id] for food in dish.foods if EXCLUDED[diet] & set(food.groups)]
                yield Hazard("diet", f"is not {diet}{whom}: it has {_all(held) or what}.")
            # A member's day is not planned, so each dish has to be keto by itself.
            elif whom and diet == "keto" and dish.amounts and diet not in dish.diets:
                yield Hazard("diet", f"is not keto{whom}: it has too much carbohydrate.")
        if dish.recipe.unknown_lines and (kind := self.first_rule(slot)):
            line = dish.recipe.unknown_lines[0]
            yield Hazard(kind, f"has a line that is not understood, “{line}”, so it may not suit.")

    def hazards_now(self, dish: Dish, slot: Slot | None = None) -> Iterator[Hazard]:
        """Of a plan's copy. An edit may be a correction of what was in the recipe all along."""
        yield from self.hazards(dish, slot=slot)
        if (latest := self._catalogue.editions.get(dish.id)) is None:
            return
        if latest.edition == dish.recipe.edition:  # the copy's own substitutions stand
            latest = latest.but(ingredients=dish.recipe.ingredients)
        yield from self.hazards(Dish.of(latest, self._catalogue.foods), slot=slot)

    def _allergies(self, slot: Slot | None) -> list[tuple[str, str]]:
        members = (m for m in self._profile.household if m.allergens_everywhere or slot in m.slots)
        own = [("your", term) for term in self._profile.allergens]
        return own + [(member.whose, term) for member in members for term in member.allergens]

    def _diets(self, slot: Slot | None) -> list[tuple[str, Diet]]:
        members = self._profile.eaters(slot) if slot else ()
        return [("", self._profile.diet), *((f", for {m.called}", m.diet_type) for m in members)]

    def first_rule(self, slot: Slot | None) -> str | None:
        """The kind of rule that a food of unknown make could break."""
        kinds = (
            ("allergen", self._allergies(slot)),
            ("health", self._barred),
            ("diet", any(diet != "omnivore" for _, diet in self._diets(slot))),
        )
        return next((kind for kind, rules in kinds if rules), None)


def _all(names: list[str]) -> str:
    return listed(dict.fromkeys(names))
