"""Where a goal pulls against the goal weight or a typed target."""

from collections.abc import Iterator

from platewise.domain.food.units import body_weight
from platewise.domain.people.energy import deficit_bars
from platewise.domain.people.profile import Profile

_NEAR_KG = 1.0
_HOLDS_STEADY = 0.1  # of what a person uses


def contradictions(profile: Profile, expenditure: float) -> Iterator[str]:
    """Each is a question. Nothing is refused, since the person may mean it."""
    if profile.hides_numbers:
        return
    goal, sign = profile.goal, {"lose": -1, "maintain": 0, "gain": 1}[profile.goal]
    aim = f"Your goal is to {goal} {'your ' * (not sign)}weight"
    if profile.goal_weight_kg:
        apart = profile.goal_weight_kg - profile.weight_kg
        if sign * apart < -_NEAR_KG or (not sign and abs(apart) > 3 * _NEAR_KG):
            weights = (profile.goal_weight_kg, profile.weight_kg)
            wanted, now = (body_weight(kg, profile.units) for kg in weights)
            side = "above" if apart > 0 else "below"
            yield f"{aim}, but your goal weight of {wanted} is {side} your {now}. Which is right?"
    if profile.calorie_target and not deficit_bars(profile):
        off = profile.calorie_target / expenditure - 1
        if sign * off < 0 or (not sign and abs(off) > _HOLDS_STEADY):
            yield (
                f"{aim}, but your own target of {profile.calorie_target:,} kcal is "
                f"{'above' if off > 0 else 'below'} the {expenditure:,.0f} or so that you use. "
                "Should the goal change, or the target be worked out for you?"
            )
