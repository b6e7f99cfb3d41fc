"""Those at home who will miss a meal that the others still eat."""

import re

from platewise.domain.people.profile import Profile
from platewise.language.food.plan_changes import PlanChange
from platewise.language.person.members import people_in

_IS_AWAY = re.compile(
    r"(?:^|(?<=[,.] )|(?<=only )|(?<=just ))(?P<who>(?:(?:my|the|our) )?\w+(?: and \w+)?) "
    r"(?:(?:is|are|will be) )?(?:out|away|travel\w*|gone|not (?:home|here|in|eating)|"
    r"(?:isnt|arent|wont be) (?:home|here|in|eating|having))\b"
)


def as_an_absence(said: str, change: PlanChange, profile: Profile) -> PlanChange | None:
    """`change` is how the words read when they are taken to be about everyone."""
    if change.action not in ("skip", "out", "guests") or change.guests:
        return None
    for found in _IS_AWAY.finditer(said):
        people = people_in(found["who"], profile.household)
        if re.search(r"\b(?:i|me|we)\b", found["who"]):
            return None
        if people and profile.servings_for_others("dinner"):
            meant = (m for one in people for m in one.change().meant([*profile.household]))
            return PlanChange(
                action="guests",
                meals=tuple(one.but(slot=one.slot or "dinner") for one in change.meals),
                absent=sum(member.servings for member in meant) or len(people),
            )
    return None
