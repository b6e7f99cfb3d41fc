"""Changes to a profile that are always asked about first."""

import math

from platewise.domain.food.diets import EXCLUDED, Diet
from platewise.domain.people.allergies import lost_by_members
from platewise.domain.people.health import phrase
from platewise.domain.people.profile import Profile
from platewise.domain.people.routine import amount_of
from platewise.domain.text import listed, spoken

# More than this at once is likelier a misreading or a slip than news.
_JUMPS = {"age": ("age", 2.0), "height_cm": ("height", 5.0), "weight_kg": ("weight", 0.1)}


def loosening(before: Profile, after: Profile) -> str | None:
    """Why the change lets food into the plans that the profile kept out."""
    lost = [f"your {spoken(one)} allergy" for one in before.allergens if one not in after.allergens]
    lost += [phrase(one) for one in before.health if one not in after.health]
    lost += lost_by_members(before, after)
    if _is_looser(before.diet_type, after.diet_type):
        lost.append(f"a {before.diet_type} diet")
    now = {member.kinship: member.diet_type for member in after.household}
    lost += [
        f"{member.whose} {member.diet_type} diet"
        for member in before.household
        if _is_looser(member.diet_type, now.get(member.kinship, "omnivore"))
    ]
    limits = after.limits.a_day | after.limits.a_meal
    lost += [
        f"your limit of {amount_of(name, most)}"
        for name, most in (before.limits.a_day | before.limits.a_meal).items()
        if limits.get(name, math.inf) > most
    ]
    return f"Your meals would no longer allow for {listed(lost)}." if lost else None


def _is_looser(old: Diet, new: Diet) -> bool:
    """Keto and kosher have rules of their own, which any other diet drops."""
    return old != new and (old in ("keto", "kosher") or not EXCLUDED[new] >= EXCLUDED[old])


def jump(before: Profile, after: Profile) -> str | None:
    far = [
        label
        for name, (label, most) in _JUMPS.items()
        if abs(getattr(after, name) - (was := getattr(before, name)))
        > (most * was if most < 1 else most)
    ]
    return f"That is a big change in your {listed(far)}." if far else None
