"""Import a file's recipes as a person's own."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from uuid import uuid4

from platewise.data import packaged_catalogue
from platewise.domain import limits
from platewise.domain.errors import InvalidError
from platewise.domain.food.own_cards import OwnRecipeCard
from platewise.domain.food.own_foods import OWN, Label
from platewise.domain.food.own_recipes import OwnRecipe, Worked
from platewise.domain.food.written import Resolution, Skipped, WrittenRecipe
from platewise.domain.meals.warnings import Warnings
from platewise.domain.model import Model
from platewise.domain.validation import validated
from platewise.formats.recipes.fields import Found
from platewise.formats.recipes.files import read_recipes
from platewise.language.ingredients.recipes import read_recipe
from platewise.services.context import Context
from platewise.services.food.catalogue import library_of, with_own_foods
from platewise.services.people.profiles import profile_of
from platewise.services.recipes.browsing import own_card
from platewise.services.recipes.own_recipes import shelve, with_labels
from platewise.services.records import retrying
from platewise.services.runs.safeguards import make_plans_safe
from platewise.services.sizes import fitting

# Of the largest recipes, this many stay under a transaction's 4 MB.
_BATCH = 40
_SECONDS_TO_ANSWER = 6
_SKIPPED_BYTES = 500_000
_FULL = f"You have {limits.OWN_RECIPES:,} recipes of your own, the most that can be kept."
_LATE = "Time ran out before this one. Import the file again to add the rest."


class Imported(Model):
    """`recipes` has those that were there already too, as they now stand."""

    recipes: list[OwnRecipeCard]
    skipped: list[Skipped]
    added: int
    # Entries of either list that did not fit in the answer. The recipes are stored all the same.
    not_shown: int = 0


class _Intake:
    """Sorts recipes into new, known and refused, against what a person has already."""

    def __init__(self, user_id: str, have: Iterable[OwnRecipe], labels: Mapping[str, Label]):
        self._user_id = user_id
        self._have = {own.id: own for own in have}
        # An edited recipe is known by what it says now, too.
        self._edited = {own.written.fingerprint: own for own in self._have.values() if own.edited}
        self.labels = dict(labels)
        self.mine = with_own_foods(labels)
        self.changed: dict[str, OwnRecipe] = {}
        self.seen: dict[str, OwnRecipe] = {}
        self.skipped: list[Skipped] = []
        self.added = 0

    def take(self, written: WrittenRecipe) -> None:
        origin = written.origin or written.fingerprint
        key = OWN + hashlib.sha256(f"{self._user_id} {origin}".encode()).hexdigest()[:16]
        own = self._have.get(key) or self._edited.get(written.fingerprint)
        try:
            if own is None:
                own = self.changed[key] = self._new(key, written.but(origin=origin))
                self.added += 1
            elif (fuller := self._with_news(own, written)) != own:
                own = self.changed[own.id] = fuller.but(edition=uuid4().hex[:8])
        except InvalidError as error:
            self.skipped.append(Skipped(name=written.name, reason=error.detail))
        else:
            self._have[own.id] = self.seen[own.id] = own

    def _new(self, key: str, written: WrittenRecipe) -> OwnRecipe:
        if len(self._have) >= limits.OWN_RECIPES:
            raise InvalidError("too_many_recipes", _FULL)
        said = {text: r for text, r in written.resolutions.items() if text in written.lines}
        self._learn(r.food for r in said.values() if r.food)
        resolutions = {
            text: Resolution(food_id=food_id, grams=r.grams)
            for text, r in said.items()
            if (food_id := r.food.id if r.food else r.food_id) in self.mine.foods
        }
        written = written.but(resolutions=resolutions)
        own = read_recipe(key, written, packaged_catalogue(), self.mine)
        # A plan may still hold another form of it, from before it was deleted.
        return own.but(edition=hashlib.sha256(own.model_dump_json().encode()).hexdigest()[:8])

    def _with_news(self, own: OwnRecipe, written: WrittenRecipe) -> OwnRecipe:
        """A file may add to what is known of a recipe that the person has, and take none away."""
        labels = (r.food for r in written.resolutions.values() if r.food)
        self._learn(label for label in labels if label.id in self.labels)
        have = own.written
        if written.servings and not have.servings:
            own = own.but(written=(have := have.but(servings=written.servings)))
        if own.edited:  # the person's own wording stands
            return own
        known = {*have.lines, *have.steps, *have.notes}
        news = [t for t in (*written.lines, *written.steps, *written.notes) if t not in known]
        if not news:
            return own
        fuller = validated(WrittenRecipe, dict(have) | {"notes": (*have.notes, *news)})
        read = read_recipe(own.id, fuller, packaged_catalogue(), self.mine)
        tells = set(read.flagged_words) - set(own.flagged_words)
        return read.but(edited=True) if tells else own

    def _learn(self, more: Iterable[Label]) -> None:
        labels = with_labels(self.labels, map(self._joined, more))
        if labels != self.labels:
            self.labels, self.mine = labels, with_own_foods(labels)

    def _joined(self, label: Label) -> Label:
        """A file may add an allergen to a food that the person has, and take none away."""
        known = self.labels.get(label.id, label)
        sources = (*known.made_of, *label.made_of) if known.made_of else ()
        return known.but(
            allergens=tuple(dict.fromkeys((*known.allergens, *label.allergens))),
            made_of=tuple(dict.fromkeys(sources)),
        )


def import_recipes(ctx: Context, user_id: str, data: bytes) -> Imported:
    profile = profile_of(ctx, user_id)
    found = read_recipes(data, limits.IMPORT_UNPACKED_BYTES_OVER_HTTP)
    written = [entry for entry in found if isinstance(entry, WrittenRecipe)]
    skipped = [entry for entry in found if isinstance(entry, Skipped)]
    seen: dict[str, OwnRecipe] = {}
    added, revision = 0, library_of(ctx, user_id).revision
    for start in range(0, len(written), _BATCH):
        if start and ctx.deadline.remaining < _SECONDS_TO_ANSWER:
            skipped += [Skipped(name=late.name, reason=_LATE) for late in written[start:]]
            break
        intake = retrying(ctx, partial(_store, ctx, user_id, written[start : start + _BATCH]))
        seen |= intake.seen
        skipped += intake.skipped
        added += intake.added
    library = library_of(ctx, user_id)
    if library.revision != revision:
        make_plans_safe(ctx, user_id)
    mine, warnings = library.with_foods, Warnings(profile, library.with_foods)
    cards = fitting(own_card(Worked(own, mine.foods), profile, warnings) for own in seen.values())
    reasons = fitting(skipped, _SKIPPED_BYTES)
    left = len(seen) - len(cards) + len(skipped) - len(reasons)
    return Imported(recipes=cards, skipped=reasons, added=added, not_shown=left)


def _store(ctx: Context, user_id: str, batch: Sequence[WrittenRecipe]) -> _Intake:
    library = library_of(ctx, user_id)
    intake = _Intake(user_id, (w.own for w in library.recipes.values()), library.shelf.labels)
    for written in batch:
        intake.take(written)
    if intake.changed or intake.labels != library.shelf.labels:
        profile_of(ctx, user_id)  # so that a retry stops if the account has gone
        shelve(ctx, user_id, library, list(intake.changed.values()), intake.labels)
    return intake


def preview(found: Iterable[Found]) -> Imported:
    """What an import into an empty account would give. Nothing is stored."""
    intake = _Intake("", (), {})
    for entry in found:
        if isinstance(entry, Skipped):
            intake.skipped.append(entry)
        else:
            intake.take(entry)
    cards = [OwnRecipeCard.of(Worked(own, intake.mine.foods)) for own in intake.seen.values()]
    return Imported(recipes=cards, skipped=intake.skipped, added=intake.added)
