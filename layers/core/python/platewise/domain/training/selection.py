"""Which exercises a day of the programme may hold, most important first."""

from collections.abc import Callable

from platewise.domain.people.profile import Profile
from platewise.domain.training.exercises import OLDER_AGE, Exercise, Pattern, grade, level_of
from platewise.domain.training.split import Focus

Options = Callable[[str], list[Exercise]]

_LOWER = (
    "squat hinge core lunge hamstrings glutes calves squat",
    "hinge lunge core squat hamstrings glutes calves",
)
# A focus's workouts alternate. A pattern that comes twice gets a second exercise.
_TEMPLATES = {
    "full_body": (
        "squat push row hinge core press pull hamstrings shoulders triceps glutes calves",
        "hinge pull press lunge core push row biceps hamstrings squat glutes",
    ),
    "upper": (
        "push row press pull chest shoulders biceps triceps row",
        "pull press row push chest shoulders triceps biceps push",
    ),
    "lower": _LOWER,
    "legs": _LOWER,
    "push": (
        "push press push shoulders triceps chest triceps",
        "press push chest shoulders triceps push triceps",
    ),
    "pull": ("pull row row biceps core biceps pull", "row pull pull biceps core biceps row"),
}
_STAND_INS: dict[str, Pattern] = {
    "lunge": "squat", "pull": "row", "press": "push", "chest": "push", "hamstrings": "hinge",
}  # fmt: skip


def candidates(profile: Profile, options_of: Options, focus: Focus, turn: int) -> list[Exercise]:
    level, patterns = level_of(profile), _TEMPLATES[focus][turn % 2].split()
    if profile.age >= OLDER_AGE:
        patterns.insert(3, "balance")
    chosen: list[Exercise] = []
    for pattern in patterns:
        options = [one for one in options_of(pattern) if one not in chosen]
        if not (options and options[0].level) and pattern in _STAND_INS:
            others = [one for one in options_of(_STAND_INS[pattern]) if one not in chosen]
            options = others if others and (others[0].level or not options) else options
        repeats = options and any(one.pattern == options[0].pattern for one in chosen)
        # A second exercise of a pattern is worth its time only if it is as good as the first.
        if options and not (
            repeats and grade(options[0], level) > grade(options_of(options[0].pattern)[0], level)
        ):
            gentle_again = repeats and not options[0].level
            chosen += (
                [] if gentle_again else [_alternate(options, level) if turn % 2 else options[0]]
            )
    # Someone who lifts is not sent to squeeze their shoulder blades while real work is left.
    real = [one for one in chosen if one.level or one.pattern == "balance"]
    chosen = real if level > 1 and len(real) > 2 else chosen
    if len(chosen) < 3:  # injuries leave little, and these need no day of rest
        gentlest = (options_of(pattern)[-1] for pattern in ("balance", "core"))
        chosen += [one for one in gentlest if all(one.pattern != e.pattern for e in chosen)]
    return chosen


def _alternate(options: list[Exercise], level: int) -> Exercise:
    """A second exercise that is as demanding as the best. Beginners repeat a lift to learn it."""
    best = options[0]
    equals = (
        e
        for e in options[1:]
        if grade(e, level) == grade(best, level)
        and bool(e.equipment) == bool(best.equipment)
        and (e.pattern == "core" or (level > 1 and (e.level > 1 or "machines" in e.equipment)))
    )
    return next(equals, best)
