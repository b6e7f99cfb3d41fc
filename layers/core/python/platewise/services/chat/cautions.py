"""Changes to a profile that are always asked about first."""

from platewise.domain.food.diets import EXCLUDED
from platewise.domain.people.health import phrase
from platewise.domain.people.profile import Profile
from platewise.domain.text import listed, spoken

# More than this at once is likelier a misreading or a slip than news.
_JUMPS = {"age": ("age", 2.0), "height_cm": ("height", 5.0), "weight_kg": ("weight", 0.1)}


def loosening(before: Profile, after: Profile) -> str | None:
    """Why the change lets food into the plans that the profile kept out."""
    lost = [f"your {spoken(one)} allergy" for one in before.allergens if one not in after.allergens]
    lost += [phrase(one) for one in before.health if one not in after.health]
    old, new = before.diet_type, after.diet_type
    # Keto and kosher have rules of their own, which any other diet drops.
    if old != new and (old in ("keto", "kosher") or not EXCLUDED[new] >= EXCLUDED[old]):
        lost.append(f"a {old} diet")
    return f"Your meals would no longer allow for {listed(lost)}." if lost else None


def jump(before: Profile, after: Profile) -> str | None:
    far = [
        label
        for name, (label, most) in _JUMPS.items()
        if abs(getattr(after, name) - (was := getattr(before, name)))
        > (most * was if most < 1 else most)
    ]
    return f"That is a big change in your {listed(far)}." if far else None
