"""The foods and recipes that a user can be offered: the packaged ones and their own."""

import threading
from collections import OrderedDict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

from pydantic import Field

from platewise.data import packaged_catalogue
from platewise.data.prices_uk import british_catalogue
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.own_foods import Label
from platewise.domain.food.own_recipes import OwnRecipe, Worked
from platewise.domain.food.recipes import Recipe
from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.ports.store import ABSENT, Kind, StaleWriteError, Stored
from platewise.services.context import Context
from platewise.services.records import each, retrying

# A process keeps its latest users' recipes, up to this many in all.
_RECIPES_KEPT = 4_000
_LEAST_CHARGE = 100  # for a user's own index of foods
_MOST_SINGLE_READS = 10


class Remains(Model):
    """What was in a deleted recipe."""

    food_ids: tuple[str, ...]
    other_foods: tuple[str, ...] = ()
    unknown_lines: tuple[str, ...] = ()

    @classmethod
    def of(cls, worked: Worked) -> "Remains":
        ids = dict.fromkeys(food.id for food in (*worked.weighed, *worked.unweighed))
        draft = worked.draft
        return cls(
            food_ids=tuple(ids),
            other_foods=draft.other_foods,
            unknown_lines=draft.unknown_lines[:1],
        )

    def as_recipe(self, recipe_id: str, known: Collection[str]) -> Recipe:
        return Recipe.holding(
            (food_id for food_id in self.food_ids if food_id in known),
            id=recipe_id,
            other_foods=self.other_foods,
            unknown_lines=self.unknown_lines,
            edition="deleted",
        )


class Shelf(Model):
    """Written with every change to a user's recipes, so one read tells what else to read."""

    revisions: dict[str, str] = Field(default_factory=dict)  # of each recipe, by its id
    labels: dict[str, Label] = Field(default_factory=dict)
    # A plan may hold a copy from before a correction, so what was last known outlives a deletion.
    deleted_recipes: dict[str, Remains] = Field(default_factory=dict)
    deleted_labels: dict[str, Label] = Field(default_factory=dict)


SHELF = Kind("RECIPE_SHELF", Shelf)
OWN_RECIPES = Kind("OWN_RECIPE", OwnRecipe)


@dataclass(frozen=True, eq=False)
class Library:
    """A user's own recipes and foods, at one revision of their shelf."""

    shelf: Shelf
    revision: str
    stored: Mapping[str, Stored[OwnRecipe]]

    @cached_property
    def with_foods(self) -> Catalogue:
        return with_own_foods(self.shelf.labels)

    @cached_property
    def recipes(self) -> dict[str, Worked]:
        if not self.stored:
            return {}
        # Here, since most people have no recipes of their own.
        from platewise.language.ingredients.recipes import up_to_date

        table, mine = packaged_catalogue(), self.with_foods
        owns = (up_to_date(self.stored[key].value, table, mine) for key in sorted(self.stored))
        return {own.id: Worked(own, mine.foods) for own in owns}

    @cached_property
    def catalogue(self) -> Catalogue:
        """Every planner and edit takes its dishes from here, and only plannable ones get in."""
        plannable = (worked.recipe for worked in self.recipes.values() if worked.recipe)
        stand_ins = (f for worked in self.recipes.values() for f in worked.own.stand_ins.values())
        offered = self.with_foods.extended(stand_ins, plannable)
        deleted = {key: label.as_food() for key, label in self.shelf.deleted_labels.items()}
        known = offered.foods.keys() | deleted.keys()
        editions = {key: r.as_recipe(key, known) for key, r in self.shelf.deleted_recipes.items()}
        editions |= {key: worked.draft for key, worked in self.recipes.items()}
        if not (editions or deleted):
            return offered
        return replace(offered, editions=editions, deleted_foods=deleted)


_kept: OrderedDict[str, Library] = OrderedDict()
_lock = threading.Lock()


def with_own_foods(labels: Mapping[str, Label]) -> Catalogue:
    return packaged_catalogue().extended(label.as_food() for label in labels.values())


def catalogue_of(ctx: Context, user_id: str, profile: Profile | None = None) -> Catalogue:
    """With a profile, at the user's own prices."""
    return at_prices(library_of(ctx, user_id).catalogue, profile)


def at_prices(catalogue: Catalogue, profile: Profile | None) -> Catalogue:
    if profile and profile.region == "uk":
        catalogue = _in_the_uk(catalogue)
    return catalogue.priced(profile.prices) if profile and profile.prices else catalogue


@lru_cache(maxsize=16)
def _in_the_uk(catalogue: Catalogue) -> Catalogue:
    """The person's own foods and recipes keep their words."""
    british, table = british_catalogue(), packaged_catalogue()
    foods = (food for key, food in catalogue.foods.items() if key not in table.foods)
    own = british.extended(foods, (d.recipe for d in catalogue.dishes.values() if d.is_own))
    if not (catalogue.editions or catalogue.deleted_foods):
        return own
    return replace(own, editions=catalogue.editions, deleted_foods=catalogue.deleted_foods)


def library_of(ctx: Context, user_id: str) -> Library:
    return retrying(ctx, lambda: _whole_library(ctx, user_id))


@cache
def _empty_library() -> Library:
    return Library(Shelf(), ABSENT, {})


def _whole_library(ctx: Context, user_id: str) -> Library:
    shelf = ctx.store.get(user_id, SHELF)
    with _lock:
        library = _kept.get(user_id) if shelf else _kept.pop(user_id, None)
    if shelf is None:
        return _empty_library()
    if library is None or library.revision != shelf.revision:
        recipes = _read(ctx, user_id, shelf.value, library.stored if library else {})
        library = Library(shelf.value, shelf.revision, recipes)
        if {key: one.revision for key, one in recipes.items()} != shelf.value.revisions:
            raise StaleWriteError  # a write got in between the reads
    keep(user_id, library)
    return library


def keep(user_id: str, library: Library) -> None:
    with _lock:
        _kept[user_id] = library
        _kept.move_to_end(user_id)
        while sum(len(kept.stored) + _LEAST_CHARGE for kept in _kept.values()) > _RECIPES_KEPT:
            _kept.popitem(last=False)


def _read(
    ctx: Context, user_id: str, shelf: Shelf, known: Mapping[str, Stored[OwnRecipe]]
) -> dict[str, Stored[OwnRecipe]]:
    """Reads only what has changed, unless that is most cheaply done by reading all."""
    same = {i: s for i, s in known.items() if shelf.revisions.get(i) == s.revision}
    changed = shelf.revisions.keys() - same.keys()
    if len(changed) > _MOST_SINGLE_READS:
        return {s.key: s for s in each(ctx, user_id, OWN_RECIPES) if s.key in shelf.revisions}
    return same | {i: s for i in changed if (s := ctx.store.get(user_id, OWN_RECIPES, i))}
