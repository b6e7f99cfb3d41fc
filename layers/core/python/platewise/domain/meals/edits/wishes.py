"""Wishes as things that code can check: figures that must move, and rules that dishes must fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice
from platewise.domain.meals.candidates import Rule, avoiding
from platewise.domain.meals.edits.draft import UnmetWishError
from platewise.domain.meals.edits.score import health_score
from platewise.domain.meals.instructions import Level, Wishes
from platewise.domain.people.energy import deficit_bars
from platewise.domain.people.health import NO_LOW_CARB, phrase
from platewise.domain.people.profile import Profile
from platewise.domain.text import listed, spoken


@dataclass(frozen=True)
class Measure:
    wish: str  # as it reads after "is": "cheaper"
    label: str
    sign: int  # +1 where more is better
    of: Callable[[Sequence[Choice]], float]
    form: str  # a format for the figure

    def gain(self, before: Sequence[Choice], after: Sequence[Choice]) -> float:
        """How much better `after` is, as a share of `before`."""
        old = self.of(before)
        return self.sign * (self.of(after) - old) / max(old, 0.01)


def _eaten(nutrient: str) -> Callable[[Sequence[Choice]], float]:
    return lambda meals: sum(getattr(m.dish.nutrients, nutrient) * m.portion for m in meals)


kcal_of = _eaten("kcal")


def _cost(meals: Sequence[Choice]) -> float:
    return sum(round(m.dish.cost * (m.portion + m.extra_servings), 2) for m in meals)


def _minutes(meals: Sequence[Choice]) -> float:
    """Of real cooking: a leftover takes none."""
    return sum(meal.dish.recipe.minutes for meal in meals if not meal.cooked_at)


def _health(meals: Sequence[Choice]) -> float:
    return sum(health_score(m.dish) * kcal_of([m]) for m in meals) / max(kcal_of(meals), 1)


COST = Measure("cheaper", "Cost", -1, _cost, "{:,.2f}")
PROTEIN = Measure("higher in protein", "Protein", 1, _eaten("protein"), "{:,.0f} g")
CARBS = Measure("lower in carbohydrate", "Carbohydrate", -1, _eaten("carbs"), "{:,.0f} g")
MINUTES = Measure("quicker", "Cooking time", -1, _minutes, "{:,.0f} min")
HEALTH = Measure("healthier", "Health score", 1, _health, "{:.0f}")
LIGHTER = Measure("lighter", "Energy", -1, kcal_of, "{:,.0f} kcal")
HEARTIER = Measure("more filling", "Energy", 1, kcal_of, "{:,.0f} kcal")


def measures_of(wishes: Wishes) -> list[Measure]:
    wanted = (
        (wishes.prefer_cheaper, COST),
        (wishes.prefer_higher_protein, PROTEIN),
        (wishes.prefer_lower_carb, CARBS),
        (wishes.prefer_quicker and not wishes.max_minutes, MINUTES),
        (wishes.make_healthier, HEALTH),
        (wishes.calorie_direction == "lower", LIGHTER),
        (wishes.calorie_direction == "higher", HEARTIER),
    )
    return [measure for asked, measure in wanted if asked]


def rules_of(wishes: Wishes, catalogue: Catalogue) -> list[Rule]:
    """What every dish in the scope must fit. Each text reads after "is"."""
    avoided = (*wishes.avoid_ingredients, *(swap.from_ for swap in wishes.substitutions))
    rules = [
        Rule("avoid", word, f"free of {spoken(word)}", avoiding(word, catalogue).allows)
        for word in dict.fromkeys(avoided)
    ]
    if diet := wishes.diet_type:
        rules.append(Rule("diet", diet, diet, lambda dish: diet in dish.diets))
    if most := wishes.max_minutes:
        text = f"ready in {most} minutes"
        rules.append(Rule("difficulty", "time", text, lambda dish: dish.recipe.minutes <= most))
    return rules


def wanted_foods(wishes: Wishes) -> tuple[str, ...]:
    """What some dish in the scope must have."""
    return (*wishes.include_ingredients, *(swap.to for swap in wishes.substitutions))


def has_all(words: Sequence[str], catalogue: Catalogue) -> Callable[[Dish], bool]:
    lacking = [avoiding(word, catalogue).allows for word in words]
    return lambda dish: not any(lacks(dish) for lacks in lacking)


def described(wishes: Wishes, catalogue: Catalogue) -> str:
    """All that was asked, as it reads after "is"."""
    foods = [f"made with {listed(wanted_foods(wishes))}"] if wanted_foods(wishes) else []
    rules = [rule.text for rule in rules_of(wishes, catalogue)]
    return listed([*(measure.wish for measure in measures_of(wishes)), *rules, *foods])


def decline_unsafe(wishes: Wishes, level: Level, profile: Profile) -> None:
    """Answers the wishes that this person's health rules out."""
    low_carb = wishes.prefer_lower_carb or wishes.diet_type == "keto"
    lighter = wishes.calorie_direction == "lower"
    if profile.hides_numbers and (lighter or low_carb):
        raise UnmetWishError(
            "Your meals are planned to keep you well fed, so Platewise does not cut them back. "
            "You can swap a meal for something that you would enjoy more."
        )
    bars = listed(phrase(condition) for condition in profile.health if condition in NO_LOW_CARB)
    if bars and low_carb and (level != "meal" or wishes.diet_type == "keto"):
        raise UnmetWishError(f"With {bars}, cutting carbohydrate is for your clinician to decide.")
    if lighter and level != "meal" and deficit_bars(profile):
        raise UnmetWishError(
            "Eating under your target is not safe for you without a clinician's advice."
        )
    if wishes.prefer_higher_protein and "kidney_disease" in profile.health:
        raise UnmetWishError("With kidney disease, more protein is for your clinician to decide.")
