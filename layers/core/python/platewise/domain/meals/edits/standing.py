"""Wishes that hold for a whole week: keeping them, obeying them and lifting them."""

from dataclasses import replace

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.units import money
from platewise.domain.meals.candidates import Rule
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.edits.wishes import rules_of, wanted_foods
from platewise.domain.meals.instructions import Wishes
from platewise.domain.meals.plan import WeekWishes
from platewise.domain.text import listed, normalise, spoken

BUDGET, EVERY_WISH = "budget", "all"
_PROTEIN = "protein"
_MOST_AVOIDED = 50


def standing_rules(
    held: WeekWishes, catalogue: Catalogue, asked: Wishes | None = None
) -> list[Rule]:
    """A food that is `asked` for by name overrides them, for that one change."""
    wanted = {i for word in wanted_foods(asked or Wishes()) for i in catalogue.terms.disliked(word)}
    avoided = [
        word for word in held.avoid_ingredients if not catalogue.terms.disliked(word) & wanted
    ]
    diet = None if wanted or (asked and asked.diet_type) else held.diet_type
    return rules_of(Wishes(avoid_ingredients=tuple(avoided), diet_type=diet), catalogue)


def holding(draft: Draft, wishes: Wishes) -> Draft:
    """With those of a whole week's wishes that can go on holding."""
    held, terms = draft.plan.wishes, draft.catalogue.terms
    wanted = {i for word in wanted_foods(wishes) for i in terms.disliked(word)}
    kept = [word for word in held.avoid_ingredients if not terms.disliked(word) & wanted]
    for_good = {*draft.profile.avoid_ingredients, *draft.profile.allergens}
    new = (*wishes.avoid_ingredients, *(swap.from_ for swap in wishes.substitutions))
    avoided = dict.fromkeys((*kept, *(word for word in new if word not in for_good)))
    diet = wishes.diet_type or held.diet_type
    now = WeekWishes(
        avoid_ingredients=tuple(avoided)[-_MOST_AVOIDED:],
        diet_type=None if diet in ("omnivore", draft.profile.diet) else diet,
        budget=wishes.budget or held.budget,
        ordinary_protein=held.ordinary_protein,
    )
    return draft if now == held else replace(draft, plan=draft.plan.but(wishes=now))


def lifted(draft: Draft, wish: str) -> Draft:
    """`wish` is a food, a diet, "budget" or "all". No meal changes."""
    held, name = draft.plan.wishes, normalise(wish)
    left = WeekWishes(
        avoid_ingredients=tuple(one for one in held.avoid_ingredients if normalise(one) != name),
        diet_type=None if held.diet_type == name else held.diet_type,
        budget=None if name == BUDGET else held.budget,
        ordinary_protein=held.ordinary_protein and name != _PROTEIN,
    )
    left = WeekWishes() if name == EVERY_WISH else left
    if left == held:
        holds = listed(wish_names(held, draft.profile.currency).values())
        raise UnmetWishError(f"This week has no such wish{f', only {holds}' if holds else ''}.")
    return replace(draft, plan=draft.plan.but(wishes=left))


def wish_names(held: WeekWishes, currency: str) -> dict[str, str]:
    """By the word that lifts each."""
    names = {word: f"no {spoken(word)}" for word in held.avoid_ingredients}
    names |= {held.diet_type: f"{held.diet_type} meals"} if held.diet_type else {}
    names |= {_PROTEIN: "ordinary protein"} if held.ordinary_protein else {}
    return names | ({BUDGET: f"a limit of {money(held.budget, currency)}"} if held.budget else {})


def wishes_changed(before: Draft, after: Draft) -> str | None:
    sign = after.profile.currency
    old, new = ([*wish_names(draft.plan.wishes, sign).values()] for draft in (before, after))
    if added := [name for name in new if name not in old]:
        today, start = after.past.today, after.plan.week_start_date
        span = "that week" if today and start > today else "the rest of this week"
        return f"For {span}: {listed(added)}."
    gone = [name for name in old if name not in new]
    return f"This week no longer keeps to {listed(f'“{name}”' for name in gone)}." if gone else None
