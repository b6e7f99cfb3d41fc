"""A household, a routine and days' own targets, in a person's words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from platewise.domain.food.units import fraction
from platewise.domain.people.household import Member
from platewise.domain.people.routine import DayTarget, EatingLimits, RoutineEntry, limits_in_words
from platewise.domain.people.schedule import WEEKDAYS
from platewise.domain.text import listed, spoken


def days_text(days: Sequence[str]) -> str:
    """As it reads after what happens on them."""
    spans = {WEEKDAYS: "every day", WEEKDAYS[:5]: "on weekdays", WEEKDAYS[5:]: "at weekends"}
    ordered = tuple(day for day in WEEKDAYS if day in days)
    return spans.get(ordered) or f"on {listed(f'{day.title()}s' for day in ordered)}"


def member_text(given: Any) -> str:
    member = Member.model_validate(given)
    size = f"{fraction(member.servings)} serving{'s' * (member.servings > 1)}"
    facts = [f"{size} at {listed(map(spoken, member.slots))}"]
    facts += [f"{listed(map(spoken, member.weekend_slots))} at weekends"] * bool(
        member.weekend_slots
    )
    facts += [f"away {days_text(member.away_on)}"] * bool(member.away_on)
    facts += [member.diet_type] * (member.diet_type != "omnivore")
    if member.allergens:
        where = "every meal" if member.allergens_everywhere else "their meals"
        facts.append(f"allergic to {listed(map(spoken, member.allergens))}, kept out of {where}")
    facts += [f"no {listed(member.avoid_ingredients, 'or')}"] * bool(member.avoid_ingredients)
    return f"{member.name} ({'; '.join(facts)})"


def entry_text(given: Any, names: Mapping[str, str]) -> str:
    """`names` has the names of recipes by their ids."""
    entry = RoutineEntry.model_validate(given)
    meal = spoken(entry.slot or "meals")
    dish = names.get(entry.recipe_id or "", spoken(entry.recipe_id or ""))
    if entry.is_left_to_them and entry.kcal is None:
        return f"your own {meal}"
    what = {
        "out": f"{meal} out" if entry.slot else "away",
        "skip": f"no {meal}",
        "fixed": f"{dish} for {meal}",
        "cook": f"the same {meal}" if entry.same_dish else meal,
    }[entry.kind]
    what += f" at {entry.time}" if entry.time else ""
    what += f" within {entry.minutes} minutes" if entry.minutes is not None else ""
    what += f" ({entry.kcal:,} kcal)" if entry.kcal is not None else ""
    return f"{what} {days_text(entry.days)}"


def day_target_text(given: Any) -> str:
    target = DayTarget.model_validate(given)
    figures = [f"{target.kcal:,} kcal"] if target.kcal else []
    figures += [f"{target.carbs} g of carbohydrate"] if target.carbs is not None else []
    days = f"on {target.days} days" if isinstance(target.days, str) else days_text(target.days)
    return f"{listed(figures)} {days}"


def limits_text(given: Any) -> str:
    limits = limits_in_words(EatingLimits.model_validate(given))
    return f"at most {listed(limits)}" if limits else "none"


def each(texts: Iterable[str]) -> str:
    return "; ".join(texts) or "none"
