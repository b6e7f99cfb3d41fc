"""What putting other dishes in a week would do to what is left to pay."""

from collections import defaultdict
from collections.abc import Sequence

from platewise.domain.food.foods import Food
from platewise.domain.meals.assembly import Choice
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.shopping import FROM_THE_TAP, grams_used


class Till:
    """Quick enough to ask of every dish. It leaves out the portions that then move to balance."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._used = draft, grams_used(draft.plan)

    def saving(self, coming: Sequence[Choice]) -> float:
        """With these in place of the meals there. A staple counts only against it."""
        draft = self._draft
        going = (draft.choices.get(c.place) for c in coming if not draft.is_cooked_already(c.place))
        more: dict[str, float] = defaultdict(float)
        foods: dict[str, Food] = {}
        for sign, meals in ((1, coming), (-1, filter(None, going))):
            for meal in meals:
                for food, grams in meal.dish.amounts:
                    more[food.id] += sign * grams * (meal.portion + meal.extra_servings)
                    foods[food.id] = draft.catalogue.foods.get(food.id, food)
        saved = 0.0
        for food in foods.values():
            lacking = self._used.get(food.id, 0) - draft.on_hand.get(food.id, 0)
            before, after = (
                food.pack.needed_for(round(lacking + g, 1)) for g in (0, more[food.id])
            )
            if not food.staple:
                saved += (before - after) * food.pack.price
            elif food.id not in draft.cupboard and food.id != FROM_THE_TAP:
                saved -= max(0, after - before) * food.pack.price
        return saved
