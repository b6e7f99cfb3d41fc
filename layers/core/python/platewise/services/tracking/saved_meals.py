"""Meals that a person has saved, to log again in one step."""

from pydantic import Field

from platewise.domain.errors import InvalidError, NotFoundError
from platewise.domain.meals.plan import Totals
from platewise.domain.model import Model
from platewise.domain.tracking.loggable import SAVED, Loggable
from platewise.domain.tracking.nutrients import Known
from platewise.ports.store import PRESENT, Check, Kind
from platewise.services.context import Context
from platewise.services.people.profiles import PEOPLE
from platewise.services.records import Listing, Paging, change

MOST_SAVED = 100
_PLAINNESS = 0.4


class SavedItem(Model):
    name: str
    grams: float | None = None
    kcal: float


class SavedMeal(Model):
    """Its figures are those of the day on which it was saved."""

    id: str
    name: str
    items: tuple[SavedItem, ...]
    totals: Totals
    nutrients: Known

    @property
    def grams(self) -> float:
        """An item that was not weighed is taken as 100 g."""
        return sum(item.grams or 100 for item in self.items)

    @property
    def loggable(self) -> Loggable:
        figures = dict(
            self.nutrients.amounts,
            kcal=self.totals.kcal,
            carbs=self.totals.carbs,
            fat=self.totals.fat,
        )
        return Loggable(
            id=SAVED + self.id,
            name=self.name,
            source="saved_meal",
            per100g={name: 100 * amount / self.grams for name, amount in figures.items()},
            portions={"serving": self.grams},
            usual=self.grams,
            names=(self.name,),
            plainness=_PLAINNESS,
            shares=self.nutrients.shares,
        )


class SavedMeals(Model):
    by_id: dict[str, SavedMeal] = Field(default_factory=dict)


SAVED_MEALS = Kind("SAVED_MEALS", SavedMeals)


def saved_meals_of(ctx: Context, user_id: str) -> dict[str, SavedMeal]:
    stored = ctx.store.get(user_id, SAVED_MEALS)
    return stored.value.by_id if stored else {}


def saved_meal(ctx: Context, user_id: str, meal_id: str) -> SavedMeal:
    if meal := saved_meals_of(ctx, user_id).get(meal_id.removeprefix(SAVED)):
        return meal
    raise NotFoundError("saved_meal_not_found", "You have no saved meal with that id.")


def list_saved_meals(ctx: Context, user_id: str, paging: Paging) -> Listing[SavedMeal]:
    meals = saved_meals_of(ctx, user_id)
    rest = [meals[key] for key in sorted(meals) if key > (paging.cursor or "")]
    page = rest[: paging.limit]
    return Listing(items=page, next_cursor=page[-1].id if len(rest) > len(page) else None)


def replace_saved_meal(ctx: Context, user_id: str, gone: str | None, new: SavedMeal | None) -> None:
    """`new` also takes the place of any with its name."""

    def changed(held: SavedMeals | None) -> SavedMeals:
        kept = {
            key: meal
            for key, meal in (held.by_id if held else {}).items()
            if key != gone and not (new and meal.name.casefold() == new.name.casefold())
        }
        if new and len(kept) >= MOST_SAVED:
            raise InvalidError("too_many_meals", f"You can save {MOST_SAVED} meals.")
        return SavedMeals(by_id=kept | ({new.id: new} if new else {}))

    change(ctx, user_id, SAVED_MEALS, "", changed, Check(PEOPLE, "", PRESENT))


def delete_saved_meal(ctx: Context, user_id: str, meal_id: str) -> None:
    replace_saved_meal(ctx, user_id, saved_meal(ctx, user_id, meal_id).id, None)
