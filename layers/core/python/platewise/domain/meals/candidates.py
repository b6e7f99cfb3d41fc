"""Which dishes a person may be offered, and which rule stands in the way of the others."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from platewise.domain.errors import InvalidError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.recipes import APPLIANCES, DIFFICULTIES, Appliance, Dish
from platewise.domain.meals.liking import is_chosen_cuisine
from platewise.domain.meals.plan import MIN_PORTION
from platewise.domain.people.health import BARRED_FOODS, phrase
from platewise.domain.people.household import Member
from platewise.domain.people.profile import Profile
from platewise.domain.people.routine import amount_of
from platewise.domain.people.schedule import SLOTS, Slot, course_of
from platewise.domain.text import listed, normalise, spoken

RuleKind = Literal[
    "diet", "allergen", "health", "avoid", "difficulty", "kitchen", "cuisine", "limit"
]


@dataclass(frozen=True)
class Rule:
    kind: RuleKind
    subject: str  # the diet, allergen, condition, food or difficulty
    text: str  # as it reads in a sentence: "your peanut allergy"
    allows: Callable[[Dish], bool]
    slots: tuple[Slot, ...] = SLOTS  # at which it holds

    @property
    def hard(self) -> bool:
        """A preference may be relaxed if the person agrees; a hard rule never is."""
        return self.kind in ("diet", "allergen", "health", "limit")


class NoCandidatesError(InvalidError):
    """No dish is left for a slot. `blocking` is a smallest set of rules that does that."""

    def __init__(self, slot: Slot, blocking: Sequence[Rule]) -> None:
        rules = listed(rule.text for rule in blocking) or "the catalogue"
        super().__init__(
            "no_candidates",
            f"No {spoken(slot)} recipe fits {rules}. Turn that meal off in mealSlots"
            + ("." if all(rule.hard for rule in blocking) else ", or ease that preference."),
        )
        self.slot = slot
        self.blocking = tuple(blocking)


def _without(food_ids: frozenset[str]) -> Callable[[Dish], bool]:
    return lambda dish: not any(food.id in food_ids for food in dish.foods)


def free_of(allergen: str, catalogue: Catalogue) -> Callable[[Dish], bool]:
    lacks = _known_and(_without(catalogue.terms.allergenic(allergen)))
    return lambda dish: lacks(dish) and allergen not in dish.recipe.other_foods


def _known_and(allows: Callable[[Dish], bool]) -> Callable[[Dish], bool]:
    return lambda dish: allows(dish) and not dish.recipe.unknown_lines


def avoiding(word: str, catalogue: Catalogue) -> Rule:
    """A word that names no food may name a kind of dish, such as soup."""
    foods, kind = catalogue.terms.disliked(word), f" {normalise(word)} "
    allows = _without(foods) if foods else lambda dish: kind not in f" {normalise(dish.name)} "
    return Rule("avoid", word, f"avoiding {word}", allows)


def _lacking(appliance: Appliance) -> Rule:
    name = spoken(appliance)
    return Rule(
        "kitchen",
        f"recipes for the {name}",
        f"a kitchen with no {name}",
        lambda dish: appliance not in dish.recipe.needs,
    )


def _within(nutrient: str, most: float) -> Rule:
    def allows(dish: Dish) -> bool:
        least = max(MIN_PORTION, dish.recipe.portion_step)
        return bool(least * getattr(dish.nutrients, nutrient) <= most)

    return Rule("limit", nutrient, f"your limit of {amount_of(nutrient, most)} a meal", allows)


def _of_member(member: Member, catalogue: Catalogue) -> list[Rule]:
    diet, whose, table = member.diet_type, member.whose, member.slots
    guarded = SLOTS if member.allergens_everywhere else table
    return [
        Rule("diet", diet, f"{whose} {diet} diet", lambda dish: diet in dish.diets, table),
        *(
            Rule("allergen", term, f"{whose} {spoken(term)} allergy", allows, guarded)
            for term in member.allergens
            for allows in [free_of(term, catalogue)]
        ),
        *(
            replace(avoiding(word, catalogue), text=f"{whose} dislike of {word}", slots=table)
            for word in member.avoid_ingredients
        ),
    ]


def rules_for(profile: Profile, catalogue: Catalogue, *slots: Slot) -> list[Rule]:
    """The rules of every meal, and those of whoever else eats at `slots`. Hard ones come first."""
    theirs = (rule for member in profile.household for rule in _of_member(member, catalogue))
    held = (rule for rule in theirs if rule.slots == SLOTS or set(rule.slots) & set(slots))
    return sorted((*_own_rules(profile, catalogue), *held), key=lambda rule: not rule.hard)


def _own_rules(profile: Profile, catalogue: Catalogue) -> list[Rule]:
    diet, hardest = profile.diet, DIFFICULTIES.index(profile.max_difficulty)
    rules = [Rule("diet", diet, f"a {diet} diet", lambda dish: diet in dish.diets)]
    for term in profile.allergens:
        rules.append(
            Rule("allergen", term, f"your {spoken(term)} allergy", free_of(term, catalogue))
        )
    for condition in profile.health:
        if groups := set(BARRED_FOODS.get(condition, ())):
            barred = frozenset(f.id for f in catalogue.foods.values() if groups & set(f.groups))
            text = f"the foods left out for {phrase(condition)}"
            rules.append(Rule("health", condition, text, _known_and(_without(barred))))
    rules += [_within(*limit) for limit in profile.limits.a_meal.items()]
    rules += [avoiding(word, catalogue) for word in profile.avoid_ingredients]
    if disliked := frozenset(profile.disliked_recipes):
        name = "the dishes that you turned down"
        rules.append(Rule("avoid", name, f"leaving out {name}", lambda d: d.id not in disliked))
    rules += [_lacking(appliance) for appliance in APPLIANCES if appliance not in profile.kitchen]
    if profile.cuisines_only and profile.cuisines:
        rules.append(
            Rule(
                "cuisine",
                "other cuisines",
                f"only {listed((spoken(one).title() for one in profile.cuisines), 'or')} food",
                lambda dish: dish.is_own or not dish.is_main or is_chosen_cuisine(dish, profile),
            )
        )
    rules.append(
        Rule(
            "difficulty",
            profile.max_difficulty,
            f"a difficulty of at most {profile.max_difficulty}",
            lambda dish: DIFFICULTIES.index(dish.recipe.difficulty) <= hardest,
        )
    )
    return rules


def allowed(dishes: Iterable[Dish], rules: Sequence[Rule]) -> list[Dish]:
    return [dish for dish in dishes if all(rule.allows(dish) for rule in rules)]


def for_slot(dishes: Iterable[Dish], slot: Slot) -> list[Dish]:
    return [dish for dish in dishes if course_of(slot) in dish.recipe.slots]


def candidates(
    catalogue: Catalogue, rules: Sequence[Rule], slots: Iterable[Slot]
) -> dict[Slot, list[Dish]]:
    """The dishes for each slot. Raises NoCandidatesError, naming the rules, if one has none."""
    held = {slot: [rule for rule in rules if slot in rule.slots] for slot in slots}
    found = {s: allowed(for_slot(catalogue.dishes.values(), s), held[s]) for s in held}
    empty = [
        NoCandidatesError(slot, _blocking(for_slot(catalogue.dishes.values(), slot), held[slot]))
        for slot, dishes in found.items()
        if not dishes
    ]
    if empty:
        # A slot that no preference can fill is the one to report.
        raise max(empty, key=lambda error: all(rule.hard for rule in error.blocking))
    return found


def _blocking(dishes: Sequence[Dish], rules: Sequence[Rule]) -> list[Rule]:
    """Drops each rule that the slot stays empty without, preferences first."""
    blocking = list(rules)
    for rule in reversed(rules):
        others = [other for other in blocking if other is not rule]
        if not allowed(dishes, others):
            blocking = others
    return blocking
