"""A person's own recipe, and whether enough is known of it to plan with."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, cast

from platewise.domain.food import habits
from platewise.domain.food.foods import Food, Nutrients
from platewise.domain.food.lines import Line
from platewise.domain.food.recipes import Course, Ingredient, Recipe, Tag, nutrients_of
from platewise.domain.food.usual_amounts import servings_in
from platewise.domain.food.written import WrittenRecipe
from platewise.domain.model import Model

_LEAST_KCAL = 5
_USUAL_KCAL = (25, 1_600)
_MOST_GRAMS = 1_500
# A difference from the publisher is large when it passes both this share and these amounts.
_DIFFERENT_SHARE = 0.25
_DIFFERENT_BY = {"kcal": 50, "protein": 5}


class Mention(Model):
    """A food that the recipe names without weighing it, as in "serve with peanuts"."""

    food_id: str
    words: str


class OwnRecipe(Model):
    id: str
    written: WrittenRecipe
    readings: tuple[Line, ...]  # one for each of the written lines
    mentions: tuple[Mention, ...] = ()
    other_foods: tuple[str, ...] = ()  # named, and not in the table
    lexicon: str = ""  # the edition of the lexicon that found both
    not_in_it: tuple[str, ...] = ()  # words of mentions that the person says are not eaten
    edition: str = ""
    edited: bool = False

    @property
    def stand_ins(self) -> dict[str, Food]:
        lines = (line for whole in self.readings for line in (whole, *whole.more))
        return {line.stand_in.id: line.stand_in.as_food() for line in lines if line.stand_in}

    @property
    def flagged_words(self) -> tuple[str, ...]:
        """What the person can say is not in it."""
        return tuple(dict.fromkeys((*(one.words for one in self.mentions), *self.other_foods)))


class Remark(Model):
    """The texts hold no figures, so that they can be shown to anyone."""

    code: Literal[
        "unmatched_lines", "no_servings", "no_amounts", "no_meal_slot", "odd_serving",
        "nutrition_differs", "no_steps", "unvetted_lines",
    ]  # fmt: skip
    text: str


UNVETTED = Remark(
    code="unvetted_lines",
    text="Some lines may hide a food that your table's rules leave out. Pick a food for each.",
)


@dataclass(frozen=True, eq=False)
class Worked:
    """An own recipe with all that follows from it, by today's table of foods."""

    own: OwnRecipe
    table: Mapping[str, Food]

    def __post_init__(self) -> None:
        if stand_ins := self.own.stand_ins:
            object.__setattr__(
                self, "table", ChainMap(stand_ins, cast(dict[str, Food], self.table))
            )

    def understands(self, line: Line) -> bool:
        known = all(i in self.table for i in (line.food_id, *line.also_food_ids))
        return line.kind != "ingredient" or (line.matched and known)

    def counts(self, line: Line) -> bool:
        """A small line that is not understood does not stop the others from counting."""
        return self.understands(line) or bool(line.stand_in and line.grams)

    @cached_property
    def is_whole(self) -> bool:
        return all(map(self.counts, self.own.readings))

    @cached_property
    def servings(self) -> int | None:
        """As written, or else as estimated."""
        amounts = [(self.table[one.food_id], one.grams) for one in self.ingredients]
        return self.own.written.servings or (servings_in(amounts) if self.is_whole else None)

    @cached_property
    def unmatched(self) -> tuple[str, ...]:
        return tuple(line.text for line in self.own.readings if not self.understands(line))

    @cached_property
    def ingredients(self) -> tuple[Ingredient, ...]:
        return tuple(
            Ingredient(food_id=line.food_id, grams=line.grams, note=line.note)
            for whole in self.own.readings
            for line in (whole, *whole.more)
            if line.food_id and line.grams and self.counts(whole) and self.counts(line)
        )

    @cached_property
    def weighed(self) -> tuple[Food, ...]:
        return tuple(self.table[ingredient.food_id] for ingredient in self.ingredients)

    @cached_property
    def unweighed(self) -> tuple[Food, ...]:
        own, weighed = self.own, {food.id for food in self.weighed}
        ids = [i for line in own.readings for i in (line.food_id, *line.also_food_ids) if i]
        ids += [mention.food_id for mention in own.mentions if mention.words not in own.not_in_it]
        return tuple(
            self.table[i] for i in dict.fromkeys(ids) if i in self.table and i not in weighed
        )

    @cached_property
    def serving(self) -> habits.Amounts | None:
        """The foods in one serving, if all of that is known."""
        servings = self.servings
        if not (servings and self.is_whole):
            return None
        return [(self.table[i.food_id], i.grams / servings) for i in self.ingredients]

    @cached_property
    def nutrients(self) -> Nutrients | None:
        return None if self.serving is None else nutrients_of(self.serving)

    @cached_property
    def slots(self) -> tuple[Course, ...]:
        written = self.own.written
        if written.slots is not None:
            return written.slots
        so_far = [(self.table[i.food_id], i.grams / (self.servings or 4)) for i in self.ingredients]
        return habits.slots_of(written, so_far, whole=self.serving is not None)

    @cached_property
    def draft(self) -> Recipe:
        """Unchecked, since it may lack slots or foods. Only `recipe` is fit to plan with."""
        written, foods = self.own.written, self.weighed
        no_cook = self.is_whole and habits.is_no_cook(written, foods)
        minutes = habits.minutes_of(written, no_cook)
        tags: dict[Tag, bool] = {"no_cook": no_cook, "overnight": habits.is_overnight(written)}
        return Recipe.model_construct(
            id=self.own.id,
            name=written.name,
            cuisine=written.cuisine,
            slots=self.slots,
            servings=self.servings or 1,
            difficulty=written.difficulty or habits.difficulty_of(written, foods, minutes),
            minutes=minutes,
            keeps_days=habits.keeps_days(written, foods, no_cook),
            tags=tuple(tag for tag, holds in tags.items() if holds),
            ingredients=self.ingredients,
            steps=written.steps,
            may_contain=tuple(food.id for food in self.unweighed),
            other_foods=tuple(w for w in self.own.other_foods if w not in self.own.not_in_it),
            unknown_lines=tuple(
                line.text
                for line in self.own.readings
                if line.unvetted or not (self.understands(line) or line.food_id in self.table)
            ),
            edition=self.own.edition,
        )

    @property
    def recipe(self) -> Recipe | None:
        return None if self.obstacles else self.draft

    @cached_property
    def obstacles(self) -> tuple[Remark, ...]:
        return tuple(self._obstacles())

    def _obstacles(self) -> Iterator[Remark]:
        if count := sum(not self.counts(line) for line in self.own.readings):
            lines = "One line is" if count == 1 else f"{count} lines are"
            text = f"{lines} not understood. Pick a food for each, or add your own."
            yield Remark(code="unmatched_lines", text=text)
        if self.nutrients and self.nutrients.kcal < _LEAST_KCAL:
            yield Remark(code="no_amounts", text="Its lines give next to no food. Add amounts.")
        if not self.slots:
            text = "It is not down for any meal. If you eat it on its own, choose one."
            yield Remark(code="no_meal_slot", text=text)

    def _servings_of_theirs(self) -> float:
        """How many of what the publisher's figures are for make one serving."""
        stated, grams = self.own.written.stated, sum(grams for _, grams in self.serving or ())
        if stated and stated.basis == "100g":
            return grams / 100
        return 1 / (self.servings or 1) if stated and stated.basis == "recipe" else 1

    def warnings(self) -> Iterator[Remark]:
        written, ours = self.own.written, self.nutrients
        if not written.steps:
            yield Remark(code="no_steps", text="It has no steps.")
        if ours is None:
            return
        least, most = _USUAL_KCAL
        if ours.kcal > most or sum(grams for _, grams in self.serving or ()) > _MOST_GRAMS:
            text = "One serving comes out very large. Check the servings and the amounts."
            yield Remark(code="odd_serving", text=text)
        elif ours.kcal < least:
            text = "One serving comes out very small. Check the servings and the amounts."
            yield Remark(code="odd_serving", text=text)
        for name, amount in _DIFFERENT_BY.items():
            theirs = getattr(written.stated, name, None)
            theirs = theirs and theirs * self._servings_of_theirs()
            if theirs and abs(getattr(ours, name) - theirs) > max(
                amount, _DIFFERENT_SHARE * theirs
            ):
                text = "The publisher's figures are far from ours. Check the servings and lines."
                yield Remark(code="nutrition_differs", text=text)
                return
