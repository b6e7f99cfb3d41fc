"""The foods and dishes that one person can be offered."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from platewise.domain.food.cuisines import cuisine_id
from platewise.domain.food.foods import STAND_IN, Food
from platewise.domain.food.recipes import Dish, Recipe
from platewise.domain.food.terms import FoodTerms


@dataclass(frozen=True, eq=False)
class Catalogue:
    foods: Mapping[str, Food]
    dishes: Mapping[str, Dish]
    # Own recipes as they last read, plannable, unplannable or deleted. A plan may hold an earlier
    # edition.
    editions: Mapping[str, Recipe] = field(default_factory=dict)
    deleted_foods: Mapping[str, Food] = field(default_factory=dict)  # own ones, as they last were

    @classmethod
    def of(cls, foods: Iterable[Food], recipes: Iterable[Recipe]) -> Self:
        by_id = {food.id: food for food in foods}
        return cls(by_id, {recipe.id: Dish.of(recipe, by_id) for recipe in recipes})

    @property
    def vetted_foods(self) -> Iterable[Food]:
        """Those that may be found by name, since their allergens are known."""
        return (food for key, food in self.foods.items() if not key.startswith(STAND_IN))

    @cached_property
    def terms(self) -> FoodTerms:
        return FoodTerms(self.vetted_foods)

    @cached_property
    def cuisines(self) -> frozenset[str]:
        return frozenset(cuisine_id(d.recipe.cuisine) for d in self.dishes.values()) - {""}

    def extended(self, foods: Iterable[Food] = (), recipes: Iterable[Recipe] = ()) -> "Catalogue":
        """With more foods and recipes, which replace any of the same id."""
        changed = {food.id: food for food in foods}
        known = self.dishes.values() if changed.keys() & self.foods.keys() else ()
        stale = [d.recipe for d in known if any(f.id in changed for f in d.foods)]
        merged = {**self.foods, **changed}
        derived = {recipe.id: Dish.of(recipe, merged) for recipe in (*stale, *recipes)}
        if not changed and not derived:
            return self
        return replace(self, foods=merged, dishes={**self.dishes, **derived})

    def knowing(self, copies: Iterable[Food]) -> "Catalogue":
        """With those of a plan's foods that have left the table, each as it was last known."""
        gone = {food.id: food for food in copies if food.id not in self.foods}
        return self.extended((gone | dict(self.deleted_foods)).values())

    def priced(self, pack_prices: Mapping[str, float]) -> "Catalogue":
        return self.extended(
            self.foods[food_id].priced_at(price)
            for food_id, price in pack_prices.items()
            if food_id in self.foods
        )
