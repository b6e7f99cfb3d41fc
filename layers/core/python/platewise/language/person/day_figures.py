"""Targets for some days of the week, and limits on a nutrient."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from pydantic import ValidationError

from platewise.domain.people.profile import Profile
from platewise.domain.people.routine import DayTarget, EatingLimits
from platewise.domain.people.schedule import DAYS_A_WEEK, Weekday
from platewise.domain.people.targets import Targets, assess
from platewise.language.person.routines import days_in
from platewise.language.person.statement import Fields, Statement, direction, list_edit
from platewise.language.text.normaliser import KCAL, N

_SODIUM_IN_SALT = 400  # mg a gram
_A_STEP = {"kcal": 0.12, "carbs": 0.25}  # for "more" or "fewer" with no figure
_REST = (
    r"(?:rest|off|recovery|non ?(?:training|gym|lifting|workout)) days?|days? off|"
    r"(?:dont|not) (?:train|lift|work|at the gym|go|exercis)\w*|when i dont$"
)
_TRAINING = r"train\w*|gym|lift\w*|workouts?|work(?:ing)? out|exercis\w+|leg days?"
_LIFTED = re.compile(
    r"\b(?:remove|lift|drop the|scrap|forget|rid of|no longer|no more(?! than)|stop\w*|cancel|"
    r"delete|any ?more|no (?:\w+ ){0,2}(?:limit|cap)|take .* off|(?:dont|no) need)\b"
)
_NUTRIENTS = {
    "sodium": r"sod[iu]+m|salt|\bna\b|\bmg\b|milligram",
    "sat_fat": r"sat\w* ?fats?|saturates",
    "carbs_per_meal": r"carb\w*",
    "kcal_per_meal": KCAL,
}
_ONLY_DAYS = re.compile(r"(?:on )?(?:\w+days? ?)+(?:\.|please)?")
_A_MEAL = r"\b(?:meals?|sitting|plate|at a time|at once|1 go)\b"


def _parts(said: str) -> list[str]:
    return re.split(r"(?: (?:[,.]|and|but|then|so|because))+ ", said)


def _has_an_amount(part: str) -> bool:
    return bool(re.search(r"\d\d|high|low|easier|cheat|refeed|treat", part) or direction(part))


def read_day_targets(statement: Statement) -> Fields:
    said, held = statement.said, list(statement.known.get("day_targets", ()))
    if held and re.search(r"\bsame\b|\bflat\b|stop|no more|scrap|cancel|remove|rid of", said):
        return list_edit("day_targets", remove=held)
    try:
        usual = assess(Profile.model_validate(statement.known)).targets
    except ValidationError:  # too early in onboarding for "more" to have a meaning
        usual = None
    parts: list[str] = []
    for part in _parts(re.sub(r"(days?|ends?) (?=\d+ (?:\w+ ){0,2}on |low )", r"\1 , ", said)):
        # An amount takes the days beside it, and a day that has no amount is only a reason.
        joins = parts and not (_days(parts[-1], statement) and _has_an_amount(parts[-1]))
        if (
            joins
            and _days(part, statement)
            and _has_an_amount(part)
            and not _has_an_amount(parts[-1])
            and not _ONLY_DAYS.fullmatch(parts[-1])
        ):
            parts.pop()
            joins = False
        listed = parts and _ONLY_DAYS.fullmatch(part)
        parts.append(f"{parts.pop()} and {part}" if joins or listed else part)
    found = [one for part in parts for one in _target(part, said, usual, statement)]
    if usual and statement.guesses and [one.days for one in found] == ["training"]:
        found = _evened_out(found[0], usual, len(statement.listed("workout_days")))
    olds = ((raw, DayTarget.model_validate(raw)) for raw in held)
    stale = [raw for raw, old in olds if old not in found and old.days in {t.days for t in found}]
    return list_edit("day_targets", found, stale)


def _evened_out(training: DayTarget, usual: Targets, days: int) -> list[DayTarget]:
    """Rest days give what training days get, so that the week's calories stay as they were."""
    more: float = (
        training.kcal - usual.kcal if training.kcal else 4 * ((training.carbs or 0) - usual.carbs)
    )
    if not 0 < days < DAYS_A_WEEK:
        return [training]
    more = min(more, _A_STEP["kcal"] * usual.kcal * (DAYS_A_WEEK - days) / days)
    return [
        DayTarget(
            days=kind,
            kcal=10 * round((usual.kcal + kcal) / 10),
            carbs=training.carbs and round(usual.carbs + kcal / 4),
        )
        for kind, kcal in (("training", more), ("rest", -more * days / (DAYS_A_WEEK - days)))
    ]


def _days(said: str, statement: Statement) -> tuple[Weekday, ...] | Literal["training", "rest"]:
    if named := days_in(re.sub(r"\b(?:training|gym|workout|lifting) days?", "", said), statement):
        return named
    if re.search(rf"\b(?:{_REST})\b", said):
        return "rest"
    return "training" if re.search(rf"\b(?:{_TRAINING})\b", said) else ()


def _target(
    part: str, said: str, usual: Targets | None, statement: Statement
) -> Iterator[DayTarget]:
    if not (days := _days(part, statement)):
        return
    of_carbs = "carb" in (part if re.search(rf"carb|{KCAL}", part) else said)
    way = direction(
        re.sub(
            r"\b(high|low)\b",
            r"\1er",
            re.sub(r"days? off|off days?", "", part.replace("easier", "less")),
        )
    )
    figures: dict[str, float] = {}
    for found in re.finditer(
        rf"(\d{{2,4}}) ?(g\b|grams?|{KCAL}|(?:of )?carb\w*)?(?! (?:g )?protein)", part
    ):
        amount, unit = int(found[1]), found[2] or ""
        carbs = not re.fullmatch(KCAL, unit) and amount < 800 and (of_carbs or bool(unit))
        name = "carbs" if carbs else "kcal"
        by = re.search(
            rf"(?:by|extra|add|another|plus) {amount}|{amount} (?:\w+ ){{0,2}}(?:more|extra|less|"
            r"fewer|higher|lower)",
            part,
        )
        if not (by or (name == "kcal" and amount < 800)):
            figures[name] = amount
        elif usual:
            figures[name] = max(0, getattr(usual, name) + (way or 1) * amount)
    if (
        not figures
        and usual
        and (way := way or bool(re.search(r"cheat|refeed|treat|bigger|larger", part)))
    ):
        statement.guess()
        name = "carbs" if of_carbs else "kcal"
        figures[name] = 10 * round(getattr(usual, name) * (1 + way * _A_STEP[name]) / 10)
    if figures:
        yield DayTarget(days=days, **figures)


def read_limits(statement: Statement) -> Fields:
    said, limits = statement.new, dict[str, Any]()
    named = [name for name, words in _NUTRIENTS.items() if re.search(words, said)]
    if _LIFTED.search(said) and not re.search(r"\b(?:to|under|than|below|at) \d", said):
        return {"limits": dict.fromkeys(named or EatingLimits.model_fields)}
    for found in re.finditer(rf"(?<!\S)({N}) ?(mg|milligram|g\b|gm|gram|{KCAL})?", said):
        amount, unit = float(found[1]), found[2] or ""
        if (name := _nearest(said, found, named)) is None or (amount == 1 and not unit):
            continue
        near = re.split(r" (?:[,.]|and) ", said[found.end() :])[0]
        each = re.search(_A_MEAL, near if len(named) > 1 else said)
        if name.endswith("per_meal"):
            if not each and (re.search(r"\b(?:day|daily)\b", near) or not re.search(_A_MEAL, said)):
                continue
        elif each:
            continue
        elif name == "sodium" and amount < 20:
            amount *= _SODIUM_IN_SALT if "salt" in said and "sod" not in said else 1000
        limits[name] = round(amount) if name in ("sodium", "kcal_per_meal") else amount
    return {"limits": limits} if limits else {}


def _nearest(said: str, figure: re.Match[str], named: list[str]) -> str | None:
    """Its unit may say which nutrient a figure is of. Else it is the one in its own clause."""
    unit = figure[2] or ""
    if re.fullmatch(KCAL, unit):
        return "kcal_per_meal"
    if unit.startswith("m"):
        return (
            "sodium"
            if re.search("sodium|salt", said) or (len(named) == 1 and "potass" not in said)
            else None
        )
    before = re.split(r" (?:[,.]|and) ", said[: figure.start()])[-1]
    clause = before + re.split(r" (?:[,.]|and) ", said[figure.start() :])[0]
    own = [name for name in named if re.search(_NUTRIENTS[name], clause)]
    others = re.search(r"sugar|protein|fibre|years?|type \d|\bim \d", clause) and not own
    return None if others else next(iter(own or (named if len(named) == 1 else ())), None)
