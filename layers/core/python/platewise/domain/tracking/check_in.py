"""How the last week went, said without blame."""

from platewise.domain.model import Model
from platewise.domain.people.energy import calorie_floor
from platewise.domain.people.profile import Profile
from platewise.domain.people.typed import KG_A_POUND

_STAYS_UNDER = 3  # days


class Adherence(Model):
    """Over seven days. A share is None where there was nothing to keep to."""

    days_logged: int
    days_on_target: int | None
    meals_planned: int
    meals_logged: int
    meals: float | None
    workouts_planned: int
    workouts_done: int
    workouts: float | None
    days_judged: int = 0  # of `days_logged`: the finished ones, which `days_on_target` is of
    days_under_floor: int = 0


def too_little(profile: Profile, days: int) -> str:
    who = "whoever prescribes your GLP-1 medicine" if "glp1" in profile.health else "a doctor"
    return (
        f"On {days} days your log is under {calorie_floor(profile):,} kcal, the least that I would "
        f"plan. If that was all you ate, please eat more, and tell {who} if you can't."
    )


def check_in(
    profile: Profile, week: Adherence, kg_a_week: float | None, *, losing_fast: bool
) -> str:
    said = []
    if week.days_logged:
        said.append(f"You logged food on {week.days_logged} of the last 7 days.")
    if week.workouts_done:
        said.append(
            f"Walks and runs aside, you trained on {week.workouts_done}."
            if said
            else "You trained."
        )
    if not said:
        said.append("No meals or workouts are logged this week, and that is fine.")
    if profile.hides_numbers:
        return " ".join([*said, "Regular meals and rest matter most. How are you feeling?"])
    if kg_a_week is not None and abs(kg_a_week) < 0.1:
        said.append("Your weight is steady.")
    elif kg_a_week is not None:
        size, unit = (KG_A_POUND, "lb") if profile.units == "us" else (1, "kg")
        way = "up" if kg_a_week > 0 else "down"
        said.append(
            f"Your weight is going {way} by about {abs(kg_a_week) / size:.1f} {unit} a week."
        )
    if losing_fast:
        said.append(
            "That is faster than is safe to keep up, so please eat more. How are you feeling? "
            "See a doctor if you did not mean to lose it, or feel unwell."
        )
    elif week.days_under_floor >= _STAYS_UNDER:
        said.append(too_little(profile, week.days_under_floor))
    elif week.workouts_done < week.workouts_planned:
        said.append("If your workout days no longer fit, they can be moved or made shorter.")
    elif week.days_logged < 4:
        said.append("Days that you do not log are left out, and never count against you.")
    return " ".join(said)
