"""List and search recipes and foods."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from pydantic import Field

from platewise.domain.errors import NotFoundError
from platewise.domain.food.cards import FoodCard, RecipeCard
from platewise.domain.food.cuisines import cuisine_id, is_of
from platewise.domain.food.diets import Diet
from platewise.domain.food.foods import Aisle, Food
from platewise.domain.food.own_cards import OwnRecipeCard
from platewise.domain.food.own_recipes import UNVETTED, Worked
from platewise.domain.food.recipes import Difficulty, Dish, Tag
from platewise.domain.meals.candidates import allowed, for_slot, free_of, rules_for
from platewise.domain.meals.warnings import Warnings
from platewise.domain.people.allergies import understood_allergens
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import Slot
from platewise.domain.text import mentions
from platewise.services.context import Context
from platewise.services.food.catalogue import at_prices, library_of
from platewise.services.people.profiles import PEOPLE, local_catalogue, profile_of
from platewise.services.records import Listing, Paging
from platewise.services.sizes import fitting

Entry = TypeVar("Entry", Dish, Food)
Card = TypeVar("Card")


class RecipeFilter(Paging):
    q: str = Field(default="", max_length=200, description="Words in the name, cuisine or foods")
    meal_slot: Slot | None = None
    diet_type: Diet | None = None
    without: list[str] = Field(default_factory=list, description="Allergens to leave out")
    difficulty: Difficulty | None = None
    max_minutes: int | None = Field(default=None, ge=0)
    tag: Tag | None = None
    for_me: bool = Field(default=False, description="Only what fits the profile")
    own: bool | None = Field(default=None, description="Only your own, or only the packaged")
    plannable: bool | None = None
    cuisine: str = Field(default="", max_length=80)
    kid_friendly: bool | None = None
    favourite: bool | None = None


class FoodFilter(Paging):
    q: str = Field(default="", max_length=200, description="Words in any of the food's names")
    aisle: Aisle | None = None


def list_recipes(
    ctx: Context, user_id: str, wanted: RecipeFilter
) -> Listing[RecipeCard | OwnRecipeCard]:
    profile = profile_of(ctx, user_id) if wanted.for_me else _any_profile(ctx, user_id)
    library = library_of(ctx, user_id)
    catalogue = at_prices(library.catalogue, profile)
    dishes = list(catalogue.dishes.values())
    # What is not fully known cannot be said to fit a diet or to be free of anything.
    if not (wanted.for_me or wanted.diet_type or wanted.without):
        dishes += [Dish.of(w.draft, w.table) for w in library.recipes.values() if w.obstacles]
    if profile and wanted.for_me:
        dishes = allowed(dishes, rules_for(profile, catalogue))
    if wanted.meal_slot:
        dishes = for_slot(dishes, wanted.meal_slot)
    terms = understood_allergens(wanted.without, catalogue.terms) if wanted.without else ()
    free = [free_of(term, catalogue) for term in terms]
    starred, cuisine = profile.favourites if profile else (), cuisine_id(wanted.cuisine)
    found = (
        dish
        for dish in dishes
        if wanted.own in (None, dish.id in library.recipes)
        and wanted.plannable in (None, dish.id in catalogue.dishes)
        and (wanted.diet_type is None or wanted.diet_type in dish.diets)
        and wanted.favourite in (None, dish.id in starred)
        and wanted.kid_friendly in (None, dish.recipe.kid_friendly)
        and (not cuisine or is_of(dish.recipe.cuisine, (cuisine,)))
        and wanted.tag in (None, *dish.recipe.tags)
        and wanted.difficulty in (None, dish.recipe.difficulty)
        and (wanted.max_minutes is None or dish.recipe.minutes <= wanted.max_minutes)
        and all(lacks(dish) for lacks in free)
        and mentions(wanted.q, dish.search_texts)
    )
    warnings = Warnings(profile, library.with_foods)

    def show(dish: Dish) -> RecipeCard | OwnRecipeCard:
        if worked := library.recipes.get(dish.id):
            return own_card(worked, profile, warnings)
        return _card(dish, profile, warnings)

    return _page(found, wanted, show)


def get_recipe(
    ctx: Context, user_id: str, recipe_id: str, servings: float | None = None
) -> RecipeCard | OwnRecipeCard:
    profile, library = _any_profile(ctx, user_id), library_of(ctx, user_id)
    warnings = Warnings(profile, library.with_foods)
    if worked := library.recipes.get(recipe_id):
        return own_card(worked, profile, warnings, servings)
    if dish := at_prices(library.with_foods, profile).dishes.get(recipe_id):
        return _card(dish, profile, warnings, servings)
    raise NotFoundError("recipe_not_found", "There is no recipe with that id.")


def _card(
    dish: Dish, profile: Profile | None, warnings: Warnings, servings: float | None = None
) -> RecipeCard:
    card = RecipeCard.of(dish, profile.units if profile else "metric", servings)
    return card.but(not_safe=warnings.of(dish))


def own_card(
    worked: Worked, profile: Profile | None, warnings: Warnings, servings: float | None = None
) -> OwnRecipeCard:
    if profile and profile.prices:
        prices = profile.prices
        priced = {f.id: f.priced_at(prices[f.id]) for f in worked.weighed if f.id in prices}
        worked = Worked(worked.own, {**worked.table, **priced})
    card = OwnRecipeCard.of(worked, profile.units if profile else "metric", servings)
    if worked.recipe and warnings.minds(worked.recipe):
        card = card.but(plannable=False, why_not=(UNVETTED,))
    return card.but(not_safe=warnings.of_own(worked))


def list_foods(ctx: Context, user_id: str, wanted: FoodFilter) -> Listing[FoodCard]:
    foods = local_catalogue(ctx, user_id).vetted_foods
    found = (f for f in foods if wanted.aisle in (None, f.aisle) and mentions(wanted.q, f.names))
    return _page(found, wanted, FoodCard.of)


def get_food(ctx: Context, user_id: str, food_id: str) -> FoodCard:
    if food := local_catalogue(ctx, user_id).foods.get(food_id):
        return FoodCard.of(food)
    raise NotFoundError("food_not_found", "There is no food with that id.")


def _any_profile(ctx: Context, user_id: str) -> Profile | None:
    stored = ctx.store.get(user_id, PEOPLE)
    return stored.value.profile if stored else None


def _page(entries: Iterable[Entry], paging: Paging, show: Callable[[Entry], Card]) -> Listing[Card]:
    rest = sorted((e for e in entries if e.id > (paging.cursor or "")), key=lambda entry: entry.id)
    cards = fitting(map(show, rest[: paging.limit]))
    cursor = rest[len(cards) - 1].id if len(rest) > len(cards) else None
    return Listing(items=cards, next_cursor=cursor)
