"""The one search for anything that can be logged."""

from collections.abc import Iterable

from pydantic import Field
from pydantic.alias_generators import to_camel

from platewise.domain.errors import InvalidError
from platewise.domain.model import Model
from platewise.domain.tracking.entries import Entry
from platewise.domain.tracking.loggable import Form, Loggable, Source
from platewise.domain.tracking.nutrients import NUTRIENTS
from platewise.language.food.amounts import readings
from platewise.language.food.helpings import Larder
from platewise.language.text.utterance import Utterance
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.people.profiles import profile_of
from platewise.services.records import Listing, Paging
from platewise.services.tracking.loggables import in_the_tables, larder_of, logged_lately

_MOST_FOUND = 400


class FoodQuery(Paging):
    q: str = Field(default="", max_length=200)
    limit: int = Field(default=20, ge=1, le=200)


class FoodPortion(Model):
    label: str
    grams: float


class FoundFood(Model):
    id: str
    name: str
    source: Source = Field(description="An estimate is model-written")
    form: Form
    per100g: dict[str, float | None] = Field(alias="per100g", description="Null is unknown")
    portions: tuple[FoodPortion, ...]  # the usual one first
    drink: bool
    last_grams: float | None = None  # if it was logged lately


def search(ctx: Context, user_id: str, query: FoodQuery) -> Listing[FoundFood]:
    cursor = query.cursor or "0"
    if not (cursor.isascii() and cursor.isdigit() and len(cursor) < 4):
        raise InvalidError("invalid_field", "cursor: use the nextCursor of an earlier page.")
    profile, catalogue = profile_of(ctx, user_id), catalogue_of(ctx, user_id)
    logged = logged_lately(ctx, user_id, profile)
    larder = larder_of(ctx, user_id, profile, catalogue, logged)
    end = min(int(cursor) + query.limit, _MOST_FOUND)
    if query.q.strip():
        foods = matching(larder, query.q, end + 1)
    else:
        foods = [
            one for key in logged if (one := larder.with_id(key) or in_the_tables(key, catalogue))
        ]
    items = [_shown(food, logged.get(food.id)) for food in foods[int(cursor) : end]]
    return Listing(
        items=items, next_cursor=str(end) if end < min(len(foods), _MOST_FOUND) else None
    )


def matching(larder: Larder, text: str, most: int) -> list[Loggable]:
    """An amount may be typed too, and then decides between raw and cooked as it does in chat."""
    said = Utterance.of(text).said
    amount = readings(said)[-1]
    if amount.count is None:
        return _distinct((one.food for one in larder.find(text, most + 8, begun=True)), most)
    meant = larder.whole(said, quickly=True)
    found = (one.food for one in larder.find(amount.name, most + 8, begun=True))
    return _distinct((*([meant.food] if meant else ()), *found), most)


def _distinct(foods: Iterable[Loggable], most: int) -> list[Loggable]:
    """The two USDA tables have some of the same names."""
    by_name: dict[str, Loggable] = {}
    for food in foods:
        by_name.setdefault(food.name.casefold() if food.source == "usda" else food.id, food)
    return list(by_name.values())[:most]


def _shown(food: Loggable, last: Entry | None) -> FoundFood:
    portions = sorted(food.portions.items(), key=lambda portion: portion[1] != food.usual)
    if food.usual not in food.portions.values():
        portions.insert(0, ("serving", food.usual))
    figures = {name: food.per100g.get(name) for name in NUTRIENTS}
    return FoundFood(
        id=food.id,
        name=food.name,
        source=food.source,
        form=food.form,
        per100g={to_camel(name): one and round(one, 2) for name, one in figures.items()},
        portions=[FoodPortion(label=label, grams=grams) for label, grams in portions],
        drink=food.drink,
        last_grams=last and (last.grams or (last.portion_multiplier or 1) * food.usual),
    )
