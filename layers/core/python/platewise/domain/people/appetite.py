"""How a day's food is shared among its meals."""

from collections.abc import Sequence

from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import Slot, course_of

_USUAL = {"breakfast": 0.8, "lunch": 1.0, "dinner": 1.15, "snack": 0.4}
_SMALL_MEALS = {"breakfast": 0.9, "lunch": 1.0, "dinner": 1.05, "snack": 0.55}


def shares(profile: Profile, slots: Sequence[Slot]) -> dict[Slot, float]:
    small = "glp1" in profile.health or profile.limits.a_meal
    sizes = {slot: (_SMALL_MEALS if small else _USUAL)[course_of(slot)] for slot in slots}
    return {slot: size / sum(sizes.values()) for slot, size in sizes.items()}
