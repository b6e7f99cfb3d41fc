"""What a clause asks to have done to planned meals, and to which."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Literal, cast

from pydantic import Field

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.diets import DIETS
from platewise.domain.meals.edits.standing import BUDGET, EVERY_WISH
from platewise.domain.meals.instructions import Wishes
from platewise.domain.model import Model
from platewise.domain.people.profile import SlotName, Word
from platewise.domain.tracking.entries import Date, Name
from platewise.language.clause import Clause
from platewise.language.food.company import AT_HOME, EATEN_ELSEWHERE
from platewise.language.food.names import dish_words, foods_in, is_a_food, recipes_named
from platewise.language.food.wishes import as_wanted, read_wishes
from platewise.language.text.normaliser import KCAL, N
from platewise.language.text.phrases import Phrase
from platewise.language.values.dates import DATES, TIME_WORDS, Place, When, every_pair

Action = Literal[
    "swap",
    "choose",
    "skip",
    "lock",
    "unlock",
    "move",
    "lift",
    "out",
    "guests",
    "refit_day",
    "home",
]

_MOST_MEALS = 42
_SURE_OF_THE_KIND = 0.7
_ALL_DAY = Phrase(r"(whole|entire|all|full) (the )?day|all (the |my )?meals")
_ANOTHER = Phrase(
    r"swap\w*|switch|change\w*|replace\w*|redo|rework|different|else|another|other|new|instead|"
    r"alternative|ditch|scrap|reroll|shuffle|rid|hate"
)
_LOOKS_BACK = Phrase(r"had|ate|was|did|enjoyed|liked|loved|made|cooked")
_WELCOME_AGAIN = Phrase(r"(is|are) (fine|ok|okay|allowed|alright|welcome) (again|now|after all)")
_NOT_HOME = Phrase(r"(wont be|not|wont get|cant get) (at )?(home|back)")
_MADE_OF_PROTEIN = re.compile(r"protein (?:shake|powder|bar)s?")
_TO_GO = re.compile(
    r"\btake ([a-z ]+? and [a-z ]+?) (?:out|off)\b|"
    r"\b(?:change|swap|replace) (?:the|any|all) (?:\w+ ){1,4}(?:that|which) (?:ha(?:ve|s)|"
    r"contains?) ([a-z ]+)"
)
_DID_NOT = re.compile(r"\bdidnt (?:cook|make|eat|have|use)\b")
_A_USE_BY = Phrase(r"(goes|go|going) (off|bad)|expir\w+|use by|out of date")
_A_TAKEAWAY = Phrase(r"take ?(away|out)|chippy|chipper|chinese|indian|curry|pizza|restaurant")
_OF_A_WHOLE_DAY = Phrase(
    r"all|whole|entire|away|travel\w*|trip|holiday|vacation|skip|fast\w*|meals"
)
_STARTING = re.compile(r"\b(?:starting|from) (?:today|tomorrow)\b")
_RESIZED = Phrase(r"(?<!something )(bigger|larger|smaller)")
_A_DAY = Phrase(r"(for|just) (a|1|the) day")
_ONE_MEAL = Phrase(r"meal|dish|recipe|cook|cooking|cooker|roast|something|thing|anything")
_TO_SOMEWHERE = re.compile(r"\b(?:(?P<plainly>to|onto|until|till|with|into)|for|and|on)\b")
_OF_MONEY = Phrase(
    rf"budget|spend\w*|cap|money|cost|[$£€₹] {N}|{N} (quid|bucks|dollars|pounds|rupees)"
)
_DIETS = {diet: Phrase(diet) for diet in DIETS} | {
    "vegetarian": Phrase(r"vegetarian|veg(gie)?|meat ?(free|less)")
}
_A_FIGURE = re.compile(rf"[$£€] {N}|{N} (?:g|grams?|k?cal\w*|quid|bucks|dollars)")


class MealPlace(Model):
    """A meal; with no slot, a whole day; with no date, on the day in question."""

    date: Date | None = None
    slot: SlotName | None = None


class PlanChange(Model):
    action: Action = "swap"
    meals: tuple[MealPlace, ...] = Field(default=(), max_length=_MOST_MEALS)
    planned_dish: Name | None = Field(default=None, description="Names a meal by what is in it")
    wishes: Wishes = Wishes()
    keep_dish: bool = Field(default=False, description="Alter it, as in holding the onions")
    lasting: tuple[Word, ...] = Field(default=(), max_length=20, description="To avoid for good")
    lifted: tuple[Word, ...] = Field(
        default=(), max_length=20, description="To lift: foods, a diet, budget or all"
    )
    dish: Name | None = Field(default=None, description="To choose, by its name")
    to: MealPlace | None = Field(default=None, description="To move")
    kcal: int | None = Field(default=None, ge=0, le=4000, description="To reserve for a meal out")
    guests: int | None = Field(default=None, ge=0, le=40)
    absent: float | None = Field(default=None, gt=0, le=40, description="Servings of those away")


def dish_phrases(clause: Clause, *, or_foods: bool = True) -> list[str]:
    phrases = clause.food_phrases or (clause.every_food_phrase if or_foods else ())
    return [one.text[:200] for one in phrases if dish_words(one.text)]


def dish_phrase(clause: Clause) -> str | None:
    return next(iter(dish_phrases(clause)), None)


def read_plan_change(
    clause: Clause, when: When, today: dt.date, catalogue: Catalogue
) -> PlanChange:
    if clause.tag == "home" or AT_HOME.search(clause.said):
        meals, away = read_places(clause, when, today), _NOT_HOME.occurs(clause.said)
        clause.unsure_if(away or not AT_HOME.search(clause.said))
        return PlanChange(action="out" if away else "home", meals=meals)
    action = "lift" if _WELCOME_AGAIN.occurs(clause.said) else _action(clause)
    if action == "refit_day":
        return PlanChange(action=action)
    if action == "lift":
        return PlanChange(action="lift", lifted=_lifted(clause, catalogue))
    moving = action == "move" and not _is_for_new_meals(clause, catalogue)
    if moving and (moved := _moved(clause, when)):
        return moved
    change = PlanChange(meals=read_places(clause, when, today))
    phrases = dish_phrases(clause, or_foods=action == "choose")
    clause.unsure_if(bool(change.meals) and _A_USE_BY.occurs(clause.said))
    if action == "skip" and not _OF_A_WHOLE_DAY.occurs(clause.said) and not when.period:
        if _A_TAKEAWAY.occurs(clause.said):
            change = change.but(meals=[m.but(slot=m.slot or "dinner") for m in change.meals])
        clause.unsure_if(any(not one.slot for one in change.meals))
    if action == "skip" and EATEN_ELSEWHERE.search(clause.said):
        kcal = re.search(rf"\b(\d{{3,4}}) {KCAL}\b", clause.said)
        return change.but(action="out", kcal=int(kcal[1]) if kcal else None)
    if action in ("skip", "lock", "unlock", "guests"):
        return change.but(action=action, planned_dish=dish_phrase(clause))
    feedback = read_wishes(clause, catalogue.terms)
    wishes = _with_what_goes(feedback.wishes, clause.said, catalogue)
    if clause.tag != "portion" and not re.search(r"portion|serving|size", clause.said):
        wishes = _same_size(wishes)  # "I'm on a double tomorrow"
    if wishes == Wishes() and _are_two_sides(when) and (moved := _moved(clause, when)):
        return moved
    # A dish that is named in full is that dish, whatever the sentence around it.
    phrases = _as_one_name(clause, catalogue) or phrases
    named = (
        phrases and not is_a_food(phrases[-1], catalogue) and not _is_the_old(clause, phrases[-1])
    )
    wanted = phrases and action == "choose" and not wishes.substitutions
    if (wanted and _opens_a_name(phrases[-1], catalogue)) or (
        named and (action == "choose" or recipes_named(phrases[-1], catalogue, whole=True))
    ):
        old = phrases[0] if len(phrases) > 1 else None
        return change.but(action="choose", dish=phrases[-1], planned_dish=old)
    if action == "choose" and phrases and not wishes.substitutions:
        included = wishes.include_ingredients or as_wanted(foods_in(phrases[-1], catalogue))
        avoided = tuple(one for one in wishes.avoid_ingredients if one not in included)
        clause.doubt(*_left_out(phrases, (*included, *avoided)))
        return change.but(
            wishes=wishes.but(include_ingredients=included, avoid_ingredients=avoided)
        )
    clause.doubt(*feedback.unsupported)
    clause.unsure_if(bool(_DID_NOT.search(clause.said) and change.meals and when.period))
    if wishes == Wishes():  # "can be Sunday" says nothing of what is to be done
        clause.unsure_if(not _wants_another(clause.said))
        if named:
            clause.doubt(phrases[-1])
    elif named and not wishes.substitutions:
        foods = (*wishes.include_ingredients, *wishes.avoid_ingredients)
        clause.doubt(*_left_out(phrases[-1:], foods))
    if wishes.budget:
        return PlanChange(wishes=wishes)
    if not (wishes.max_minutes or wishes.portion_multiplier):
        clause.doubt(*_A_FIGURE.findall(DATES.sub("", TIME_WORDS.pattern.sub("", clause.said))))
    return change.but(
        wishes=wishes,
        keep_dish=feedback.modify or clause.tag == "portion" or _RESIZED.occurs(clause.said),
        lasting=feedback.lasting[:20],
        planned_dish=next((one for one in phrases if one.startswith(("the ", "that "))), None),
    )


def _with_what_goes(wishes: Wishes, said: str, catalogue: Catalogue) -> Wishes:
    """Every food of "take A and B out", or of "the meals that have A", is to go."""
    if "protein" in said and "protein" not in _MADE_OF_PROTEIN.sub("", said):
        wishes = wishes.but(prefer_higher_protein=False)
    found = _TO_GO.search(said)
    foods = foods_in(found[1] or found[2], catalogue) if found else ()
    going = [catalogue.terms.name(food) or food for food in foods]
    return wishes.but(
        avoid_ingredients=tuple(dict.fromkeys((*wishes.avoid_ingredients, *going))),
        include_ingredients=tuple(one for one in wishes.include_ingredients if one not in going),
    )


def _opens_a_name(phrase: str, catalogue: Catalogue) -> bool:
    """As "overnight oats" does, where each recipe's name goes on to say what is in them."""
    names = (dish.name.lower() for dish in catalogue.dishes.values())
    return " " in phrase and any(name.startswith(f"{phrase} with ") for name in names)


def _lifted(clause: Clause, catalogue: Catalogue) -> tuple[str, ...]:
    said = clause.said
    diets = [diet for diet, named in _DIETS.items() if named.occurs(said)]
    foods = [catalogue.terms.name(name) or name for name in foods_in(said, catalogue)]
    budget = [BUDGET] if _OF_MONEY.occurs(said) else []
    return tuple(dict.fromkeys((*diets, *foods, *budget)))[:20] or (EVERY_WISH,)


def _left_out(phrases: list[str], foods: tuple[str, ...]) -> list[str]:
    """The dishes that are asked for, but that none of the wishes speaks of."""
    covered = dish_words(" ".join(foods))
    new = (one for one in phrases if not one.startswith(("the ", "that ")))
    return [one for one in new if not dish_words(one) & covered]


def _as_one_name(clause: Clause, catalogue: Catalogue) -> list[str]:
    """A name that was marked in pieces, as that of a person's own recipe often is."""
    marked = clause.food_phrases
    name = clause.said[marked[0].start : marked[-1].end][:200] if len(marked) > 1 else ""
    joined = name and not re.search(r"\b(?:for|to|instead|not)\b", name)
    return [name] if joined and recipes_named(name, catalogue, whole=True) else []


def _is_for_new_meals(clause: Clause, catalogue: Catalogue) -> bool:
    """A move keeps both dishes, so it cannot meet a wish to be rid of a food."""
    towards = any(found["plainly"] for found in _TO_SOMEWHERE.finditer(clause.said))
    return not towards and bool(read_wishes(clause, catalogue.terms).wishes.avoid_ingredients)


def _wants_another(said: str) -> bool:
    refuses = len(said.split()) < 12 and re.search(r"\b(?:no|not|nah|dont|cant)\b", said)
    return _ANOTHER.occurs(said) or bool(refuses)


def _same_size(wishes: Wishes) -> Wishes:
    usual = {"calorie_direction": None, "keep_calories_similar": True, "portion_multiplier": None}
    return wishes.but(**usual) if wishes.portion_multiplier else wishes


def _are_two_sides(when: When) -> bool:
    """As in "swap tonight's dinner with tomorrow's"."""
    days = [one for one in when.mentions if one.dates]
    between = when.said[days[0].end : days[-1].start] if len(days) == 2 else ""
    around = re.search(r"\b(?:a?round|over|with each other)\W*$", when.said)
    return bool(
        re.search(r"\b(?:with|for) (?:the |\w+ (?:on|from) )?$", between) or (between and around)
    )


def _is_the_old(clause: Clause, phrase: str) -> bool:
    """Whether it names what is to go, as in "swap the curry", and not what is to come."""
    before = clause.said[: clause.said.rfind(phrase)]
    return clause.tag != "choose" and not re.search(r"\b(?:for|with|to|have|want|do) $", before)


def _action(clause: Clause) -> Action:
    labels = clause.verdict.labels
    chances = {k.partition(" ")[2]: v for k, v in labels.items() if k.startswith("change_plan ")}
    replacing = ("swap", "choose", "portion", "budget")
    alike = replacing if clause.tag in replacing else (clause.tag,)
    clause.unsure_if(sum(chances[tag] for tag in alike) < _SURE_OF_THE_KIND * sum(chances.values()))
    return "swap" if clause.tag in ("portion", "budget") else cast(Action, clause.tag)


def read_places(clause: Clause, when: When, today: dt.date) -> tuple[MealPlace, ...]:
    """A day that is only a reason ("I had it yesterday") is no place to change."""
    runs = when.lists()
    coming = [run for run in runs if all(not date or date >= today for date, _ in run)]
    runs = coming or ([] if _LOOKS_BACK.occurs(clause.said) else runs)
    if (when.every or when.period) and _STARTING.search(clause.said) and len(when.dates) == 1:
        return tuple(MealPlace(slot=slot) for slot in when.slots)
    whole = [run for run in runs if all(date and slot for date, slot in run)]
    dates = list(dict.fromkeys(date for run in runs for date, _ in run if date))
    slots = list(dict.fromkeys(slot for run in runs for _, slot in run if slot))
    places = list(dict.fromkeys(place for run in whole for place in run))
    dated = {tuple(date for date, _ in run) for run in runs if run[0][0]}
    slotted = {tuple(slot for _, slot in run) for run in runs if run[0][1]}
    clause.unsure_if(len(dated) > 1 or len(slotted) > 1)
    if not places:
        meal = None if len(dates) > 1 and "until" in clause.said else when.meal
        meal = meal or ("dinner" if _ONE_MEAL.occurs(clause.said) else None)
        places = every_pair(dates, slots or ([meal] if meal and dates else []))
    if not places and _A_DAY.occurs(clause.said):
        clause.unsure()
        return (MealPlace(),)
    if _ALL_DAY.occurs(clause.said) and not when.slots and not when.period:
        places = [(date, None) for date in dates] or [(None, None)]
    return tuple(MealPlace(date=date, slot=slot) for date, slot in places[:_MOST_MEALS])


def _moved(clause: Clause, when: When) -> PlanChange | None:
    """None unless it says where to."""
    if not when.mentions:
        return None
    first = when.mentions[0].start
    cuts = [
        (found.start() > first, bool(found["plainly"]), -found.start())
        for found in _TO_SOMEWHERE.finditer(when.said)
        if any(one.start > found.start() for one in when.mentions)
    ]
    one_meal = len(when.dates) == len(when.slots) == 1 and len(when.mentions) == 2
    if one_meal and not any(plainly for _, plainly, _ in cuts) and "instead" not in when.said:
        return None  # "dinner on Friday" is one side, not two
    at = -max(cuts)[2] if cuts else 0
    sides = [
        When(when.said, tuple(one for one in when.mentions if (one.start >= at) == after))
        for after in (False, True)
    ]
    source, target = ([p for run in side.lists(ranges=False) for p in run] for side in sides)
    if not source and len(target) == 2:
        source, target = target[:1], target[1:]
    if "instead of" in when.said and source:
        source, target = target, source
    clause.unsure_if(len({date for date, _ in source + target if date}) > 2)
    return PlanChange(
        action="move",
        meals=[_as_one(source)] if source else [],
        to=_as_one(target),
        planned_dish=dish_phrase(clause),
    )


def _as_one(places: Sequence[Place]) -> MealPlace:
    dates, slots = ([place[n] for place in places if place[n]] for n in (0, 1))
    return MealPlace(date=next(iter(dates), None), slot=next(iter(slots), None))


def both_sides(source: MealPlace, to: MealPlace, usual: dt.date) -> tuple[MealPlace, MealPlace]:
    """Each side of a move takes from the other what it does not name."""
    slot, other_slot = source.slot or to.slot, to.slot or source.slot
    date = source.date or (to.date if slot != other_slot else None) or usual
    return MealPlace(date=date, slot=slot), MealPlace(date=to.date or date, slot=other_slot)
