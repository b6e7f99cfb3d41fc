"""Which part of a plan an action is about. When in doubt it asks: it never takes the wider part."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from platewise.agents.review_places import Places, read_places_to_change
from platewise.domain.errors import NotFoundError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.instructions import Level, TargetIds, Wishes
from platewise.domain.meals.plan import Day, Meal, Plan
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import WEEKDAYS, Slot, course_of
from platewise.domain.text import listed, normalise, spoken, words
from platewise.language.food.feedback import Feedback

_NEAR_DAYS = {-1: "Yesterday", 0: "Today", 1: "Tomorrow"}
_LEVELS: dict[str, Level | None] = {"freeform": None, "swap_week": "week", "swap_day": "day"}
_MOST_CHOICES = 7

PLACE_WORDS = frozenset(WEEKDAYS).union(
    words("yesterday today tonight tomorrow breakfast lunch dinner supper snack meal day week")
)
_LISTED = PLACE_WORDS - {"meal", "day", "week"} | {"weekend", "weekday", "weeknight"}
_JOINING = frozenset(words("a and in of on the with no one"))
# Words of dishes' names that, alone, are more often part of a wish.
_DESCRIBING = frozenset(
    words(
        "pot pan sheet plate bowl bite style quick easy simple light"
        " lean low high protein hot cold warm fresh soft sweet spicy spiced creamy crispy crunchy"
        " green red white black baked fried grilled roast roasted veggie vegetable vegan big mini"
    )
)
_POINTING = PLACE_WORDS.union(
    words("the that this those these my swap replace change lock unlock skip hate dislike")
)
_EVERY = frozenset(words("all every each daily breakfasts lunches dinners suppers snacks"))
_ALL = re.compile(r"\b(?:all (?:of them|\d|three|four)|both)\b")
_WHOLE_DAY = re.compile(r"\b(all|whole|entire) (of )?\w*day\b|\beverything\b")
_EXCEPTED = re.compile(
    r"\b(except|excluding|apart from|other than|besides|but not|(everything|all|day) but)"
    rf"( for| on| the| at)* (weekend|{'|'.join(sorted(PLACE_WORDS))})s?\b"
)


@dataclass(frozen=True)
class ReviewCase:
    type: str  # an action's type, as in `actionContext`
    plan: Plan
    profile: Profile
    today: dt.date  # the person's own
    catalogue: Catalogue
    text: str = ""
    plan_day_id: str | None = None
    plan_meal_id: str | None = None

    @cached_property
    def said(self) -> str:
        return " ".join(words(self.text))

    @cached_property
    def places(self) -> Places:
        start, month_first = self.plan.week_start_date, self.profile.units == "us"
        return read_places_to_change(self.text, self.today, start, month_first=month_first)

    @cached_property
    def spots(self) -> tuple["Spot", ...]:
        spots = []
        for day in self.plan.days:
            found = [Spot(meal.id, day, meal.meal_slot, meal) for meal in day.meals]
            found += [Spot(gap.id, day, gap.meal_slot, None) for gap in day.empty_slots]
            spots += sorted(found, key=lambda spot: self.plan.meal_slots.index(spot.slot))
        return tuple(spots)


@dataclass(frozen=True)
class Spot:
    """A meal, or an empty slot that can be filled again."""

    id: str
    day: Day
    slot: Slot
    meal: Meal | None

    @property
    def label(self) -> str:
        return f"{self.day.date:%A}'s {spoken(self.slot)}"


@dataclass(frozen=True)
class Target:
    level: Level
    day: Day | None = None
    meal_id: str | None = None
    assumed: bool = False  # nothing was named
    meal_ids: tuple[str, ...] = ()  # the only meals of the week that are meant

    @classmethod
    def of(cls, spot: Spot) -> "Target":
        return cls("meal", spot.day, spot.id)

    @classmethod
    def of_several(cls, spots: Sequence[Spot]) -> "Target":
        return cls("week", meal_ids=tuple(spot.id for spot in spots))

    def ids(self, plan: Plan) -> TargetIds:
        return TargetIds(
            weekly_plan_id=plan.id,
            plan_day_id=self.day.id if self.day else None,
            plan_meal_id=self.meal_id,
            plan_meal_ids=self.meal_ids,
        )


@dataclass(frozen=True)
class Unclear:
    question: str
    choices: tuple[Spot, ...] = ()
    assumed: bool = False


def find_target(
    case: ReviewCase, where: Places, feedback: Feedback, *, one_meal: bool = False
) -> Target | Unclear:
    """The action's type and ids come first. The text only fills in what they leave open."""
    level = _LEVELS.get(case.type, "meal")
    if level == "week":
        return Target("week")
    if case.plan_meal_id:
        spot = next((s for s in case.spots if s.id == case.plan_meal_id), None)
        if spot is None:
            raise NotFoundError("meal_not_found", "This plan has no meal with that id.")
        if level != "day":
            return Target.of(spot)
        if not case.plan_day_id:
            return Target("day", spot.day)
    if not case.plan_day_id and _EXCEPTED.search(case.said):
        return Unclear("Lock the meals that are to stay, and I'll leave them. What should change?")
    days = _days(case, where)
    if isinstance(days, Unclear):
        return days
    if level == "day":
        return _one_day(days)
    one_meal = one_meal or level == "meal" or bool(feedback.wishes.portion_multiplier)
    return _from_text(case, where, feedback, days, one_meal)


def _days(case: ReviewCase, where: Places) -> list[Day] | Unclear:
    days = case.plan.days
    if case.plan_day_id:
        if not (given := [day for day in days if day.id == case.plan_day_id]):
            raise NotFoundError("day_not_found", "This plan has no day with that id.")
        return given
    if where.no_such_date:
        return Unclear("That date is not in this plan's week. Which day do you mean?")
    for date in where.dates:
        if not days[0].date <= date <= days[-1].date:
            name = _NEAR_DAYS.get((date - case.today).days, "That date")
            return Unclear(f"{name} is not in this plan's week. Which day do you mean?")
    dates = where.dates or ((case.today,) if where.whole_day else ())
    return [day for day in days if day.date in dates]


def _one_day(days: Sequence[Day]) -> Target | Unclear:
    if len(days) == 1:
        return Target("day", days[0])
    if not days:
        return Unclear("Which day do you mean?")
    names = listed((f"{day.date:%A}" for day in days), "or")
    return Unclear(f"Which day shall I change first: {names}?")


def _from_text(
    case: ReviewCase, where: Places, feedback: Feedback, days: list[Day], one_meal: bool
) -> Target | Unclear:
    spots = [spot for spot in case.spots if not days or spot.day in days]
    if where.slots:
        # "Snack" is any of the person's snacks.
        spots = [s for s in spots if s.slot in where.slots or course_of(s.slot) in where.slots]
        if not spots:
            missing = listed(map(spoken, where.slots), "or")
            return Unclear(f"This plan has no {missing}. Which meal do you mean?")
    if days and len(spots) == 1:
        return Target.of(spots[0])
    wide = (where.whole_week and not days) or bool(_WHOLE_DAY.search(case.said))
    if not wide and (named := _named(case, feedback.wishes, spots)):
        return _one_of(case, named)
    if where.slots:
        every = not days and (where.whole_week or not _EVERY.isdisjoint(words(case.text)))
        if not days and not every:
            spots = [spot for spot in spots if spot.day.date == case.today] or spots
        if len(spots) == 1:
            return Target.of(spots[0])
        if not one_meal and spots == [spot for spot in case.spots if spot.day == spots[0].day]:
            return Target("day", spots[0].day)
        if not one_meal and every and len(spots) == len(case.spots):
            return Target("week")
        plural = every or len(days) > 1 or len(where.slots) > 1
        if not one_meal and plural and _in_one_breath(case, where):
            return Target.of_several(spots)
        return (
            Target.of_several(spots) if not one_meal and _ALL.search(case.said) else _which(spots)
        )
    if days and not wide and _named(case, feedback.wishes, case.spots):
        return _which(spots)  # the dish is in the plan, but not on that day
    if one_meal:
        return _which(spots) if days else Unclear("Which meal do you mean?", assumed=not wide)
    if days and len(days) < len(case.plan.days):
        together = len(days) > 1 and _in_one_breath(case, where)
        return Target.of_several(spots) if together else _one_day(days)
    if days or where.whole_week:
        return Target("week")
    if where.whole_day:
        return _one_day(days)
    if feedback.wishes == Wishes() or (feedback.modify and not feedback.wishes.substitutions):
        return Unclear("Which meal or day do you mean, or is it the whole week?", assumed=True)
    return Target("week", assumed=True)


def _in_one_breath(case: ReviewCase, where: Places) -> bool:
    """Whether the places are one list ("Monday and Thursday"), and so share the same wish."""
    if len(where.dates) > 1 and len(where.slots) > 1:
        return False  # "Monday's lunch and Tuesday's dinner" is not four meals
    said = [word for word in normalise(case.text).split() if word not in _JOINING]
    at = [i for i, word in enumerate(said) if word in _LISTED]
    return bool(at) and at[-1] - at[0] == len(at) - 1


def _one_of(case: ReviewCase, spots: Sequence[Spot]) -> Target | Unclear:
    """Of the meals with a dish that was named: one still to come, where it is cooked."""
    spots = [spot for spot in spots if spot.day.date >= case.today] or spots
    firsts: dict[str, Spot] = {}
    for spot in spots:
        firsts.setdefault((spot.meal and spot.meal.leftover_of) or spot.id, spot)
    return Target.of(spots[0]) if len(firsts) == 1 else _which(list(firsts.values()))


def _which(spots: Sequence[Spot]) -> Unclear:
    if len(spots) > _MOST_CHOICES:
        return Unclear("Which meal or day do you mean?")
    names = listed((spot.label for spot in spots), "or")
    return Unclear(f"Which meal do you mean: {names}?", tuple(spots))


def _named(case: ReviewCase, wishes: Wishes, spots: Sequence[Spot]) -> list[Spot]:
    """The meals whose names the text matches best. A food that a wish is about names no meal."""
    said, wished = normalise(case.text).split(), wish_words(wishes)

    def match(meal: Meal) -> int:
        name = set(normalise(meal.name).split()) - PLACE_WORDS - _JOINING
        at = {i for i, word in enumerate(said) if word in name}
        if not (own := {i for i in at if said[i] not in wished | _DESCRIBING}):
            return 0
        pointed = 0 in own or any(said[i - 1] in _POINTING for i in at if i)
        side_by_side = any(at & {i - 1, i + 1} for i in own)
        return len(name.intersection(said)) if pointed or side_by_side else 0

    scores = [match(spot.meal) if spot.meal else 0 for spot in spots]
    return [s for s, score in zip(spots, scores, strict=True) if score and score == max(scores)]


def wish_words(wishes: Wishes) -> set[str]:
    foods = [*wishes.avoid_ingredients, *wishes.include_ingredients, *wishes.allergens]
    foods += [food for swap in wishes.substitutions for food in (swap.from_, swap.to)]
    return set(normalise(" ".join(foods)).split())
