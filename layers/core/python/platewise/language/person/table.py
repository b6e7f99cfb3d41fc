"""Who a person cooks for, and what each of them eats."""

import re
from typing import Any

from platewise.domain.food.diets import DIETS
from platewise.domain.people.household import Member
from platewise.domain.people.member_changes import CHILDREN, MemberChange
from platewise.domain.people.schedule import WEEKDAYS
from platewise.language.food.absences import days_away
from platewise.language.food.names import foods_in
from platewise.language.person.kitchen import read_household
from platewise.language.person.members import (
    Stretch,
    members_of,
    people_in,
    rules_of,
    stretches_by_person,
)
from platewise.language.person.statement import Fields, Statement
from platewise.language.text.negations import affirmed
from platewise.language.values.times import read_days

_GONE = re.compile(
    r"\b(?:moved out|moving out|left (?:home|for)|gone (?:off )?to (?:uni|college)|split up|"
    r"passed away|(?:no longer|doesnt|dont) (?:lives?|eats? with)|(?:take|remove) .*(?:off|from) "
    r"(?:the |my )?(?:house|plan|dinner|list))"
)
_ARRIVED = re.compile(r"\b(?:mov\w+ (?:back )?in|lives? with|living with|eats? with|add|joins?)\b")
_AGAIN = re.compile(
    r"\b(?:again|no longer|any ?more|given up (?:being|on)|gave up (?:being|on)|stopped being|quit|"
    r"back (?:on|to)|now (?:eats?|likes?|loves?)|(?:eats?|likes?|loves?|fine with) (?:\w+ "
    r"){1,2}now)\b"
)
_SIZES = {
    r"1\.5|1 and (?:a half|0\.5)": 1.5,
    r"half|0\.5": 0.5,
    r"double|twice|2 (?:portions|servings)": 2,
}
_DIET_WORDS = {diet: diet for diet in DIETS[1:]} | {
    "vegetarian": r"vegetarian|veggie|(?:pure|is|are) veg|meat ?free|(?:no|eat|gave up) meat",
    "pescatarian": r"pesc[ae]tarian",
    "vegan": r"vegan|plant based",
}


def read_table(statement: Statement) -> Fields:
    """A headcount, the people who make it up, and their diets, dislikes and portions."""
    members = members_of(statement.known)
    if removed := members_removed(statement.said, members):
        statement.guess()
        return {"members": removed}
    counted = read_household(statement)
    stretches = stretches_by_person(statement.utterance, members)
    changes = [
        one.change(**fields)
        for stretch in stretches
        if (fields := _said_of(stretch, statement, members)) is not None
        for one in stretch.people
    ]
    people = people_in(statement.said, members)
    statement.guess_if(any(one.guessed for one in people))
    if not counted or (changes and not statement.likeliest("household")):
        return {"members": changes} if changes else {}
    others = int(max(counted["extra_servings"].values(), default=0))
    if not others:
        return counted | {"members": [MemberChange(name=m.name, gone=True) for m in members]}
    slots = tuple(counted["extra_servings"])
    children = sum(one.count or 1 + (one.name == CHILDREN) for one in people if one.child)
    called = {one.name for stretch in stretches for one in stretch.people if one.called}
    apart = children < 2 or all(one.is_a_name or one.name in called for one in people if one.child)
    named = [one.change(slots=slots) for one in people if not one.child or apart]
    if not apart:
        named.append(MemberChange(name=CHILDREN, child=True, count=children, slots=slots))
    # Each new member takes the place of one of those who are counted.
    uncounted = max(0, others - len(members))
    return {"extra_servings": dict.fromkeys(slots, float(uncounted)), "members": named + changes}


def members_removed(said: str, members: list[Member]) -> list[MemberChange]:
    """Those who are all that "remove" is followed by."""
    found = re.search(r"\b(?:remove|delete|take(?= [^,.]+ off)|dont cook for) ([^,.]+)", said)
    words = re.split(r" (?:from|off)\b", found[1])[0] if found else ""
    names = {m: m.key.partition(" (")[0] for m in members}
    named = [m for m in members if re.search(rf"\b{re.escape(names[m])}\b", words)]
    for member in named:
        words = words.replace(names[member], "")
    alone = {*words.split()} <= {"and", "please", "my", "anymore"}
    return [MemberChange(name=member.name, gone=True) for member in named] if alone else []


def _said_of(
    stretch: Stretch, statement: Statement, members: list[Member]
) -> dict[str, Any] | None:
    said, stated = stretch.words.said, statement.states("others_diet")
    fields = rules_of(stretch, statement.catalogue.terms) if stretch.people else {}
    if (
        stretch.people
        and (days := days_away(said, stretch.people[0].change().meant(members))) is not None
    ):
        return fields | {"away_on": days}
    if stretch.people and stretch.meals_joined and not fields:
        if read_days(said) and {*read_days(said)} <= {*WEEKDAYS[5:]}:
            statement.guess()
            return {"weekend_slots": tuple(stretch.meals_joined)}
        held = (s for m in members if m.name == stretch.people[0].name for s in m.slots)
        return {"slots": tuple(dict.fromkeys((*stretch.meals_joined, *held, "dinner")))}
    if not fields and any(one.called for one in stretch.people) and not stated:
        return {}
    if not (stretch.people and stated):
        return fields or None
    if _GONE.search(said):
        return {"gone": True}
    foods = tuple(food for food in foods_in(said, statement.catalogue) if food not in DIETS)
    diet = next((d for d, words in _DIET_WORDS.items() if re.search(rf"\b(?:{words})", said)), None)
    if _AGAIN.search(said) and not re.search(
        r"\b(?:doesnt|wont|dont|cant) (?:eat|like|have)", said
    ):
        if diet or "meat" in foods:
            return {"diet_type": "omnivore"}
        return {"welcome": foods} if foods else None
    if {"fish", "meat"} <= {*foods} and affirmed("fish", said):
        return {"diet_type": "pescatarian"}
    if diet and "diet_type" not in fields and (affirmed(_DIET_WORDS[diet], said) or "meat" in said):
        fields = {"diet_type": diet}
    size = next((n for words, n in _SIZES.items() if re.search(words, said)), None)
    if size and re.search(r"portion|serving|as much|helping|times what", said):
        fields["servings"] = size
    if not fields and foods and not re.search(r"allerg|\b(?:loves?|only eats?)\b", said):
        statement.guess()
        fields["avoid"] = tuple(statement.catalogue.terms.name(food) or food for food in foods)
    return fields if fields or _ARRIVED.search(said) or stretch.people[0].called else None
