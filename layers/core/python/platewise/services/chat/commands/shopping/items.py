"""The shopping list that a command means, and the items on it that a name stands for."""

import datetime as dt
from collections.abc import Iterable

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.shopping import ShoppingItem, ShoppingList
from platewise.domain.text import normalise
from platewise.language.clause import Clause
from platewise.language.food.names import dish_words, foods_in
from platewise.language.food.portions import food_named
from platewise.services.chat.session import Session
from platewise.services.shopping.lists import get_shopping_list

_NOT_AN_ITEM = frozenset(
    {"list", "shopping", "shop", "grocery", "everything", "all", "stuff", "item"}
)


def names_in(clause: Clause, catalogue: Catalogue) -> list[str]:
    """Each item that is named, known or not."""
    phrases = [one.text for one in clause.food_phrases if dish_words(one.text) - _NOT_AN_ITEM]
    known = [name for phrase in phrases for name in foods_in(phrase, catalogue)]
    missed = [name for name in foods_in(clause.said, catalogue) if name not in known]
    named = [name for phrase in phrases for name in foods_in(phrase, catalogue) or [phrase]]
    if named:
        clause.doubt(*missed)
    return list(dict.fromkeys(name[:200] for name in named or missed))[:40]


def list_meant(session: Session, week_of: dt.date | None) -> ShoppingList:
    """Just after planning a week, or looking at its list, "the list" is that week's."""
    last, focus = session.memory.last, session.focus
    recent = (
        last
        and last.tool in ("make_plan", "get_shopping_list", "tick_item", "edit_list")
        and focus.date
    )
    plan = session.plan_on(recent) if recent and not week_of else None
    plan = plan or session.needed_plan(week_of or session.first_planned_day)
    return get_shopping_list(session.ctx, session.user_id, plan.id)


def matching(name: str, items: Iterable[ShoppingItem], catalogue: Catalogue) -> list[ShoppingItem]:
    """The very food if the list has it, or else its kinds: "rice" is brown rice too."""
    items, name = list(items), normalise(name)
    food, kinds = food_named(name, catalogue), catalogue.terms.disliked(name)
    exact = [i for i in items if normalise(i.name) == name or (food and i.food_id == food.id)]
    exact = exact or [
        i for i in items if i.own and dish_words(name) and dish_words(name) <= dish_words(i.name)
    ]
    word = catalogue.terms.name(name) or name
    return exact or [i for i in items if i.food_id in kinds and word in normalise(i.name)]
