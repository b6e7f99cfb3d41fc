"""The shopping list that a command means, and the items on it that a name stands for."""

import datetime as dt
from collections.abc import Iterable

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.shopping import ShoppingItem, ShoppingList
from platewise.domain.text import normalise
from platewise.language.clause import Clause
from platewise.language.food.names import dish_words, foods_in
from platewise.language.food.portions import food_named
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.shopping.lists import get_shopping_list

_STAYS_ON_A_LIST = dt.timedelta(minutes=20)
_MORE_WORDS = 2  # that a line of one's own may have than the name that stands for it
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


def list_meant(session: Session, week_of: dt.date | None, *, adding: bool = False) -> ShoppingList:
    """Just after planning a week, or reading its list, "the list" is that week's."""
    last, at = session.memory.last, session.memory.at
    on_a_list = last and last.tool in ("make_plan", "get_shopping_list", "tick_item", "edit_list")
    lately = at and session.ctx.clock.now() - at < _STAYS_ON_A_LIST
    recent = session.focus.date if on_a_list and lately and not week_of else None
    plan = recent and session.plan_on(recent)
    tomorrow = session.today + dt.timedelta(1)
    if adding and not (plan or week_of):  # on a week's last day, the shop is for the next
        plan = session.plan_on(tomorrow)
    plan = plan or session.needed_plan(week_of or session.first_planned_day)
    return get_shopping_list(session.ctx, session.user_id, plan.id)


def week_named(clause: Clause, scene: Scene) -> dt.date | None:
    when = scene.when(clause)
    return scene.date_in(when) if when.period in ("week", "next_week") else None


def which_list(found: ShoppingList, session: Session) -> str:
    """Nothing, for the list that anyone would assume."""
    later = found.week_start_date > session.today or len(session.coming_plans) > 1
    return f" for the week from {found.week_start_date:%-d %B}" if later else ""


def matching(name: str, items: Iterable[ShoppingItem], catalogue: Catalogue) -> list[ShoppingItem]:
    """The very food if the list has it, or else its kinds: "rice" is brown rice too."""
    items, name = list(items), normalise(name)
    food, kinds = food_named(name, catalogue), catalogue.terms.disliked(name)
    exact = [i for i in items if normalise(i.name) == name or (food and i.food_id == food.id)]
    said, own = dish_words(name), [(i, dish_words(i.name)) for i in items if i.own]
    exact = exact or [
        i for i, has in own if said and said <= has and len(has - said) <= _MORE_WORDS
    ]
    word = catalogue.terms.name(name) or name
    # Garlic powder is no kind of garlic to a shopper.
    alike = (i for i in items if not i.staple or not food or food.staple)
    found = exact or [i for i in alike if i.food_id in kinds and word in normalise(i.name)]
    inner = list(foods_in(name, catalogue))
    if not found and len(inner) == 1 and len(inner[0]) < len(name):
        return matching(inner[0], (item for item in items if not item.own), catalogue)
    return found
