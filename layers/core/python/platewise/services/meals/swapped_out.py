"""The dishes that a person keeps swapping out, which later weeks do without."""

import datetime as dt
from collections import Counter

from platewise.domain.people.profile import Profile
from platewise.services.context import Context
from platewise.services.meals.versions import history_of
from platewise.services.meals.weeks import active_weeks

_REMEMBERED = dt.timedelta(weeks=6)
_SHUNNED = -4.0  # as `Lean.bonus`, for each time


def shunned(ctx: Context, user_id: str, start: dt.date, profile: Profile) -> dict[str, float]:
    """Once may be a mood, so a dish counts from the second time."""
    weeks = active_weeks(ctx, user_id, start - _REMEMBERED, start)
    times = Counter(one for w in weeks for one in history_of(ctx, user_id, w.plan_id).swapped_out)
    return {
        key: _SHUNNED * n for key, n in times.items() if n > 1 and key not in profile.favourites
    }
