"""Those at home who will miss a meal that the others still eat."""

import re
from collections.abc import Sequence

from platewise.domain.people.household import Member
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import WEEKDAYS, Weekday
from platewise.language.food.plan_changes import PlanChange
from platewise.language.person.members import people_in
from platewise.language.values.times import days_for_and_against

_IS_AWAY = re.compile(
    r"(?:^|(?<=[,.] )|(?<=only )|(?<=just ))(?P<who>(?:(?:my|the|our) )?\w+(?: and \w+)?) "
    r"(?:(?:is|are|will be) )?(?:out|away|travel\w*|gone|(?:at|with|going to|staying (?:at|with)) "
    r"(?:his|her|their|\w+s)|"
    r"working late|not (?:home|here|in|eating)|"
    r"(?:isnt|arent|wont be) (?:home|here|in|eating|having))\b"
)
_ALONE = re.compile(r"\b(?:(?:just|only) me|on my own|by myself|cooking for 1|alone)\b(?! and)")
_ELSEWHERE = re.compile(
    r"\b(?:away|out|elsewhere|not (?:home|here|with)|(?:isnt|arent) (?:home|here|with)|"
    r"(?:at|to|with) (?:his|her|their|my ex|the|[a-z]+s)\b|(?:works?|trains?) late|has (?:him|her|"
    r"them))"
)
_BACK = re.compile(
    r"\b(?:no longer|any ?more|(?:home|here|back|with me) (?:\w+ ){0,3}(?:again|now))"
)
_ONLY_HERE = re.compile(r"\bonly (?:\w+ ){0,2}(?:here|home|with (?:me|us))\b|\bi only have\b")
_WEEKLY = re.compile(
    r"\b(?:every|each|always|\w+days|weekends?|weekly|\w+day (?:night|evening)s)\b"
)
_NOT_WEEKLY = re.compile(r"\b(?:this|next|other|second|alternat\w+|fortnight\w*)\b")


def days_away(said: str, meant: Sequence[Member]) -> tuple[Weekday, ...] | None:
    """The weekdays on which they eat elsewhere from now on. None if the words are not of that."""
    held = {day for member in meant for day in member.away_on}
    named = {day for some in days_for_and_against(re.sub(r"\bnights?\b", "", said)) for day in some}
    if held and _BACK.search(said):
        days = held - named if named else set()
    elif not (named and _WEEKLY.search(said)) or _NOT_WEEKLY.search(said):
        return None
    elif _ONLY_HERE.search(said):
        days = {*WEEKDAYS} - named
    elif _ELSEWHERE.search(said):
        days = held | named
    else:
        return None
    return tuple(day for day in WEEKDAYS if day in days)


def tells_of_an_absence(said: str, profile: Profile) -> bool:
    return any(people_in(found["who"], profile.household) for found in _IS_AWAY.finditer(said))


def as_an_absence(said: str, change: PlanChange, profile: Profile) -> PlanChange | None:
    """`change` is how the words read when they are taken to be about everyone."""
    others = profile.servings_for_others("dinner")
    if change.action not in ("skip", "out", "guests") or change.guests or not others:
        return None
    meals = tuple(one.but(slot=one.slot or "dinner") for one in change.meals)
    for found in _IS_AWAY.finditer(said):
        people = people_in(found["who"], profile.household)
        if re.search(r"\b(?:i|me|we)\b", found["who"]):
            return None
        if people:
            meant = (m for one in people for m in one.change().meant([*profile.household]))
            absent = sum(member.servings for member in meant) or len(people)
            return PlanChange(action="guests", meals=meals, absent=absent)
    return PlanChange(action="guests", meals=meals, absent=others) if _ALONE.search(said) else None
