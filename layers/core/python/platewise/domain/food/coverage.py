"""How many recipes each kind of eater can choose from."""

from collections.abc import Iterator
from dataclasses import dataclass

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.diets import DIETS, Diet
from platewise.domain.food.foods import ALLERGENS, Allergen

# Breakfasts, snacks and mains.
_WANTED = (8, 12, 20)
_WANTED_WITHOUT_AN_ALLERGEN = (4, 6, 10)


@dataclass(frozen=True)
class Coverage:
    diet: Diet
    without: Allergen | None
    breakfasts: int
    snacks: int
    mains: int  # the fewer of lunches and dinners

    @property
    def enough(self) -> bool:
        wanted = _WANTED_WITHOUT_AN_ALLERGEN if self.without else _WANTED
        counts = (self.breakfasts, self.snacks, self.mains)
        return all(count >= least for count, least in zip(counts, wanted, strict=True))


def coverage(catalogue: Catalogue) -> Iterator[Coverage]:
    for diet in DIETS:
        for allergen in (None, *ALLERGENS):
            courses = [
                course
                for dish in catalogue.dishes.values()
                if diet in dish.diets and allergen not in dish.allergens
                for course in dish.recipe.slots
            ]
            mains = min(courses.count("lunch"), courses.count("dinner"))
            yield Coverage(
                diet, allergen, courses.count("breakfast"), courses.count("snack"), mains
            )
