"""Change, delete and export a person's own recipes and foods."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, TypeVar
from uuid import uuid4

from pydantic import Field

from platewise.agents.ingredients import suggest_foods
from platewise.data import packaged_catalogue
from platewise.domain import limits
from platewise.domain.errors import ConflictError, InvalidError, NotFoundError
from platewise.domain.food.cards import FoodCard
from platewise.domain.food.foods import STAND_IN
from platewise.domain.food.own_cards import FoodName, OwnRecipeCard, food_names
from platewise.domain.food.own_foods import Label
from platewise.domain.food.own_recipes import OwnRecipe, Worked
from platewise.domain.food.recipes import Difficulty
from platewise.domain.food.written import (
    Lines,
    Minutes,
    Name,
    Resolution,
    Servings,
    Slots,
    Steps,
    WrittenRecipe,
)
from platewise.domain.meals.warnings import Warnings
from platewise.domain.model import Model
from platewise.domain.validation import validated
from platewise.formats.recipes import fields
from platewise.formats.recipes.export import CONTEXT, as_schema_org
from platewise.language.ingredients.recipes import read_recipe
from platewise.ports.model import ModelError
from platewise.ports.store import PRESENT, Check, Delete, Put, Stored
from platewise.services.context import Context
from platewise.services.food.catalogue import (
    OWN_RECIPES,
    SHELF,
    Library,
    Remains,
    Shelf,
    keep,
    library_of,
    with_own_foods,
)
from platewise.services.people.cleanup_due import cleanup_due
from platewise.services.people.model_allowance import model_for
from platewise.services.people.profiles import PEOPLE, profile_of
from platewise.services.recipes.browsing import own_card
from platewise.services.records import retrying
from platewise.services.runs.safeguards import make_plans_safe
from platewise.services.sizes import fitting

T = TypeVar("T")

# Under the import's limit, so that each part can be imported again.
_EXPORT_BYTES = 3_500_000


class RecipeEdit(Model):
    """Only what is given changes. Null for a guessed field goes back to the guess."""

    name: Name | None = None
    servings: Servings | None = None
    meal_slots: Slots | None = None
    lines: Lines | None = None
    steps: Steps | None = None
    notes: Steps | None = None
    minutes: Minutes | None = None
    difficulty: Difficulty | None = None
    not_in_it: Annotated[tuple[Name, ...], Field(max_length=200)] | None = None


class LineSuggestions(Model):
    index: int
    text: str
    suggestions: tuple[FoodName, ...]


class Suggestions(Model):
    lines: list[LineSuggestions]
    engine: str
    notice: str | None = None


def shelve(
    ctx: Context,
    user_id: str,
    library: Library,
    recipes: Sequence[OwnRecipe] = (),
    labels: Mapping[str, Label] | None = None,
    gone: Sequence[str] = (),
) -> Library:
    """One transaction, which fails if the shelf has changed since `library` was read."""
    puts = [Put(OWN_RECIPES, own.id, own, revision=uuid4().hex[:10]) for own in recipes]
    stored = {key: record for key, record in library.stored.items() if key not in gone}
    stored |= {put.key: Stored(put.key, put.value, put.revision) for put in puts}
    before = library.shelf
    kept = dict(before.labels if labels is None else labels)
    remains = before.deleted_recipes | {key: Remains.of(library.recipes[key]) for key in gone}
    shelf = Shelf(
        revisions={key: record.revision for key, record in stored.items()},
        labels=kept,
        deleted_recipes=_latest(remains, stored, limits.OWN_RECIPES),
        deleted_labels=_latest(before.deleted_labels | before.labels, kept, limits.OWN_FOODS),
    )
    index = Put(SHELF, "", shelf, library.revision)
    deletes = (Delete(OWN_RECIPES, key) for key in gone)
    due = [cleanup_due(ctx)] if recipes or kept.items() - before.labels.items() else []
    ctx.store.commit(user_id, index, *puts, *deletes, *due, Check(PEOPLE, "", PRESENT))
    keep(user_id, changed := Library(shelf, index.revision, stored))
    return changed


def _latest(deleted: Mapping[str, T], present: Collection[str], most: int) -> dict[str, T]:
    return dict([item for item in deleted.items() if item[0] not in present][-most:])


def with_labels(labels: Mapping[str, Label], more: Iterable[Label]) -> dict[str, Label]:
    merged = {**labels, **{label.id: label for label in more}}
    if len(merged) > limits.OWN_FOODS:
        raise InvalidError("too_many_foods", f"You can have {limits.OWN_FOODS} foods of your own.")
    return merged


def edit_recipe(ctx: Context, user_id: str, recipe_id: str, edit: RecipeEdit) -> OwnRecipeCard:
    tidy: dict[str, Callable[[Any], Any]] = {
        "name": fields.one_line,
        "lines": lambda lines: fields.lines_of(lines or ()),
        "steps": lambda steps: fields.steps_of(steps or ()),
        "notes": lambda notes: fields.lines_of(notes or ()),
        "meal_slots": lambda slots: slots and tuple(dict.fromkeys(slots)),
    }
    changes = {
        name.removeprefix("meal_"): tidy[name](value) if name in tidy else value
        for name, value in edit
        if name in edit.model_fields_set - {"not_in_it"}
    }

    def edited(own: OwnRecipe, _: Library) -> OwnRecipe:
        written = validated(WrittenRecipe, dict(own.written) | changes)
        kept = {text: r for text, r in written.resolutions.items() if text in written.lines}
        worded = ("name", "lines", "steps", "notes")
        if any(getattr(written, name) != getattr(own.written, name) for name in worded):
            own = own.but(not_in_it=())  # the new wording may mean it
        if "not_in_it" in edit.model_fields_set:
            own = own.but(not_in_it=edit.not_in_it or ())
            if unknown := set(own.not_in_it) - set(own.flagged_words):
                text = f"notInIt: '{min(unknown)}' is not among the recipe's mentions."
                raise InvalidError("invalid_field", text)
        return own.but(written=written.but(resolutions=kept))

    return _change(ctx, user_id, recipe_id, edited)


def resolve_line(
    ctx: Context, user_id: str, recipe_id: str, index: int, resolution: Resolution
) -> OwnRecipeCard:
    label = resolution.food
    said = Resolution(food_id=label.id, grams=resolution.grams) if label else resolution

    def resolved(own: OwnRecipe, library: Library) -> OwnRecipe:
        written = own.written
        if not 0 <= index < len(written.lines):
            text = f"The recipe's lines are numbered 0 to {len(written.lines) - 1}."
            raise NotFoundError("line_not_found", text)
        if not label and said.food_id not in library.with_foods.foods:
            raise InvalidError("invalid_field", f"foodId: '{said.food_id}' is not a known id.")
        resolutions = written.resolutions | {written.lines[index]: said}
        return own.but(written=written.but(resolutions=resolutions))

    return _change(ctx, user_id, recipe_id, resolved, [label] if label else [])


def _change(
    ctx: Context,
    user_id: str,
    recipe_id: str,
    changed: Callable[[OwnRecipe, Library], OwnRecipe],
    new_labels: Sequence[Label] = (),
) -> OwnRecipeCard:
    def attempt() -> OwnRecipeCard:
        library = library_of(ctx, user_id)
        own = changed(_own(library, recipe_id).own, library)
        profile = profile_of(ctx, user_id)
        labels = with_labels(library.shelf.labels, new_labels)
        mine = with_own_foods(labels) if new_labels else library.with_foods
        read = read_recipe(own.id, own.written, packaged_catalogue(), mine)
        still = tuple(words for words in read.flagged_words if words in own.not_in_it)
        read = read.but(not_in_it=still, edition=uuid4().hex[:8], edited=True)
        shelve(ctx, user_id, library, [read], labels)
        return own_card(Worked(read, mine.foods), profile, Warnings(profile, mine))

    card = retrying(ctx, attempt)
    make_plans_safe(ctx, user_id)
    return card


def delete_recipe(ctx: Context, user_id: str, recipe_id: str) -> None:
    """Plans keep their own copies of it."""

    def attempt() -> None:
        library = library_of(ctx, user_id)
        shelve(ctx, user_id, library, gone=[_own(library, recipe_id).own.id])

    retrying(ctx, attempt)


def add_food(ctx: Context, user_id: str, label: Label) -> FoodCard:
    def attempt() -> None:
        profile_of(ctx, user_id)
        library = library_of(ctx, user_id)
        # The same figures make the same food, whose allergens a second label must not lose.
        known = library.shelf.labels.get(label.id, label)
        both = label.but(allergens=tuple(dict.fromkeys((*known.allergens, *label.allergens))))
        shelve(ctx, user_id, library, labels=with_labels(library.shelf.labels, [both]))

    retrying(ctx, attempt)
    return FoodCard.of(library_of(ctx, user_id).with_foods.foods[label.id])


def delete_food(ctx: Context, user_id: str, food_id: str) -> None:
    def attempt() -> None:
        library = library_of(ctx, user_id)
        labels = dict(library.shelf.labels)
        if labels.pop(food_id, None) is None:
            raise NotFoundError("food_not_found", "You have no food of your own with that id.")
        for worked in library.recipes.values():
            if any(food.id == food_id for food in (*worked.weighed, *worked.unweighed)):
                raise ConflictError("food_in_use", f"{worked.own.written.name} uses this food.")
        shelve(ctx, user_id, library, labels=labels)

    retrying(ctx, attempt)


def export_recipe(ctx: Context, user_id: str, recipe_id: str) -> dict[str, Any]:
    library = library_of(ctx, user_id)
    return _exported(_own(library, recipe_id).own, library.shelf.labels)


def export_recipes(ctx: Context, user_id: str, cursor: str | None = None) -> dict[str, Any]:
    library = library_of(ctx, user_id)
    rest = [worked.own for key, worked in library.recipes.items() if key > (cursor or "")]
    graph = fitting((_exported(own, library.shelf.labels) for own in rest), _EXPORT_BYTES)
    more = rest[len(graph) - 1].id if len(graph) < len(rest) else None
    return {"@context": CONTEXT, "@graph": graph, "nextCursor": more}


def _exported(own: OwnRecipe, labels: Mapping[str, Label]) -> dict[str, Any]:
    """With the label of each own food in it, so that it is whole in any account."""
    own_foods = {
        line.text: Resolution(food=labels[line.food_id], grams=line.grams or 0)
        for line in own.readings
        if line.matched
        and not (line.unvetted or line.more)
        and line.food_id
        and line.food_id in labels
    }
    return as_schema_org(own.written.but(resolutions=own.written.resolutions | own_foods))


def suggestions_for(ctx: Context, user_id: str, recipe_id: str) -> Suggestions:
    """Stores nothing: a suggestion counts only once the person resolves the line with it."""
    worked = _own(library_of(ctx, user_id), recipe_id)
    lines = {
        i: line
        for i, line in enumerate(worked.own.readings)
        if line.unvetted or not worked.understands(line)
    }
    engine, notice = "builtin", None
    guesses: dict[int, str] = {}
    if lines and (model := model_for(ctx, user_id)):
        try:
            texts = {index: line.text for index, line in lines.items()}
            guesses = suggest_foods(texts, packaged_catalogue(), model, ctx.deadline)
            engine = model.name
        except ModelError as error:
            notice = error.notice
    found = []
    for index, line in lines.items():
        ids = dict.fromkeys(filter(None, (guesses.get(index), line.food_id, *line.suggestions)))
        names = food_names((i for i in ids if not i.startswith(STAND_IN)), worked.table)
        found.append(LineSuggestions(index=index, text=line.text, suggestions=names))
    return Suggestions(lines=found, engine=engine, notice=notice)


def _own(library: Library, recipe_id: str) -> Worked:
    if worked := library.recipes.get(recipe_id):
        return worked
    raise NotFoundError("recipe_not_found", "You have no recipe of your own with that id.")
