"""The dishes and cuisines that onboarding offers to tap, once it knows what a person may eat."""

from platewise.data import packaged_catalogue
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.candidates import allowed, for_slot, rules_for
from platewise.domain.people.onboarding import Onboarding
from platewise.language.food.names import dish_words
from platewise.services.chat.replies import TasteChoice

_DISHES = 8
_CUISINES = ("italian", "mexican", "indian", "chinese", "thai", "japanese", "greek")


def taste_choices(state: Onboarding) -> tuple[TasteChoice, ...]:
    if state.ask != "targets" or (profile := state.profile()) is None:
        return ()
    catalogue = packaged_catalogue()
    dinners = for_slot(catalogue.dishes.values(), "dinner")
    known = (dish for dish in dinners if profile.home in dish.recipe.familiar_in)
    dishes: list[Dish] = []
    # The best known have the shortest names. No two share a word, so that each tap says something.
    for dish in sorted(
        allowed(known, rules_for(profile, catalogue, "dinner")),
        key=lambda dish: (-len(dish.recipe.familiar_in), len(dish.name)),
    ):
        if len(dishes) < _DISHES and not any(
            dish_words(dish.name) & dish_words(d.name) for d in dishes
        ):
            dishes.append(dish)
    return (
        *(
            TasteChoice(
                field="favourites", id=d.id, label=d.name, chosen=d.id in profile.favourites
            )
            for d in dishes
        ),
        *(
            TasteChoice(field="cuisines", id=one, label=one.title(), chosen=one in profile.cuisines)
            for one in dict.fromkeys((*_CUISINES, *profile.cuisines))
        ),
    )
