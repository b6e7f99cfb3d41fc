"""What the log says of a nutrient, of eating too little, and of a weight that has stalled."""

import datetime as dt
import statistics
from collections.abc import Iterator, Sequence
from typing import Literal, Self, cast

from pydantic import Field

from platewise.domain.people.energy import calorie_floor, deficit_bars
from platewise.domain.people.typed import KG_A_POUND
from platewise.domain.text import listed
from platewise.domain.tracking.check_in import too_little
from platewise.domain.tracking.entries import DayLog, Name
from platewise.domain.tracking.nutrients import MICRONUTRIENTS, UNITS, Intake
from platewise.language.clause import Clause
from platewise.language.values.nutrients import nutrient_label, nutrients_named, others_named
from platewise.services.chat.command import Query, Result
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import NO_NUMBERS, capital, counted
from platewise.services.people.log_days import days_between
from platewise.services.tracking.intakes import intakes_of, planned_intakes
from platewise.services.tracking.progress import progress

Aspect = Literal["enough", "too_little", "stalled"]

_DAYS = 14
_ENOUGH = 0.9  # of the reference
_WELL_KNOWN = 0.8  # of the calories
_FLAT_KG_A_WEEK = 0.1
_RICH_IN = {
    "protein": "meat, fish, eggs, yogurt, tofu and pulses",
    "fiber": "beans, oats, whole grains and vegetables",
    "iron": "lentils, beans, red meat, tofu and fortified cereal",
    "calcium": "milk, yogurt, cheese, tofu and fortified drinks",
    "potassium": "potatoes, beans, bananas and greens",
    "magnesium": "nuts, seeds, beans and whole grains",
    "zinc": "meat, beans, seeds and cheese",
    "folate": "greens, lentils and beans",
    "vitamin_a": "carrots, sweet potato and greens",
    "vitamin_c": "peppers, citrus, berries and broccoli",
    "vitamin_d": "oily fish, eggs and fortified foods",
    "vitamin_b12": "meat, fish, eggs, dairy and fortified foods",
}


class GetIntake(Query):
    name = "get_intake"
    does = "check your log for a nutrient, too little food or a stall"
    topic = "tracker"
    agent = "tracker"

    of: Aspect = "enough"
    nutrients: tuple[Name, ...] = Field(default=(), max_length=13, description="Such as iron")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        named = (*nutrients_named(clause.said), *others_named(clause.said))
        return cls(of="enough" if named else cast(Aspect, clause.tag), nutrients=named[:13])

    def answer(self, session: Session) -> Result:
        first = session.today - dt.timedelta(_DAYS)
        logs = days_between(session.ctx, session.user_id, first, session.today).values()
        eaten = [log for log in logs if log.eaten]
        whole = [log for log in eaten if log.date < session.today and not log.partial]
        if self.of == "enough":
            return Result(" ".join(self._enough(session, whole, eaten)))
        if session.hidden:
            return Result(f"{NO_NUMBERS} If eating feels hard, please tell your doctor.")
        return Result(" ".join((_stalled if self.of == "stalled" else _too_little)(session, whole)))

    def _enough(self, session: Session, whole: list[DayLog], eaten: list[DayLog]) -> Iterator[str]:
        if lacking := [name for name in self.nutrients if name not in UNITS]:
            yield f"I have no figures for {listed(lacking, 'or')}."
            if len(lacking) == len(self.nutrients):
                return
        plan = session.plan_on(session.first_planned_day)
        if eaten:
            found = intakes_of(whole or eaten, session.person)
            yield f"Over {counted(found.days, 'logged day')}:" if whole else "So far today:"
        elif plan:
            found = planned_intakes(session.ctx, session.user_id, plan.id)
            yield "No food is logged yet, so this is from your plan:"
        else:
            yield "No food is logged yet. Log a few days, and I can tell you."
            return
        asked = [one for one in found.items if one.nutrient in self.nutrients]
        if self.nutrients and not asked:
            yield NO_NUMBERS
        elif not self.nutrients:
            asked = [one for one in found.items if _is_short(one) and one.coverage >= _WELL_KNOWN]
            yield from ["Nothing that I have figures for is short."] * (not asked)
        restricted = session.profile.house_allergens or session.profile.diet != "omnivore"
        for one in asked:
            yield _judged(one, finished=bool(whole or not eaten))
            if _is_short(one) and self.nutrients and not (restricted or session.profile.health):
                yield f"Good sources are {_RICH_IN[one.nutrient]}."
        if any(one.nutrient in MICRONUTRIENTS and _is_short(one) for one in asked):
            yield "Only a blood test shows a deficiency."


def _is_short(intake: Intake) -> bool:
    known = intake.per_day is not None and intake.nutrient != "sodium"
    return known and (intake.per_day or 0) < _ENOUGH * (intake.reference or 0)


def _judged(intake: Intake, *, finished: bool) -> str:
    name, unit = capital(nutrient_label(intake.nutrient)), intake.unit
    if intake.per_day is None:
        return f"{name} is unknown, since what you logged has no figures for it."
    known = intake.coverage >= _WELL_KNOWN
    amount = f"{intake.per_day:,.{int(intake.per_day < 20)}f} {unit}{' a day' * finished}"
    text = f"{name} is {'about' if known else 'at least'} {amount}"
    if intake.reference:
        kind = "limit" if intake.nutrient == "sodium" else "reference" if unit != "g" else "target"
        text += f", against a {kind} of {intake.reference:,g} {unit}"
        if intake.nutrient != "sodium" and (not _is_short(intake) or (known and finished)):
            text += f", which is {'short' if _is_short(intake) else 'enough'}"
    return text + (
        "." if known else f". I have figures for only {intake.coverage:.0%} of that food."
    )


def _mean_kcal(days: Sequence[DayLog]) -> float:
    return statistics.mean(day.eaten.kcal for day in days if day.eaten)


def _too_little(session: Session, days: list[DayLog]) -> Iterator[str]:
    targets, floor = session.person.assessment().targets, calorie_floor(session.profile)
    if not days:
        yield f"I can't tell until you have logged a whole day. I never plan under {floor:,} kcal."
        return
    mean = _mean_kcal(days)
    yield f"Over {counted(len(days), 'logged day')} you averaged {mean:,.0f} kcal."
    if mean < floor:
        yield too_little(session.profile, sum(_mean_kcal([day]) < floor for day in days))
    elif targets and mean < _ENOUGH * targets.kcal:
        yield f"If that was everything, it is less than your {targets.kcal:,}: you can eat more."
    elif targets:
        yield f"Your target is {targets.kcal:,}, so that is not too little."


def _stalled(session: Session, days: list[DayLog]) -> Iterator[str]:
    found, profile = progress(session.ctx, session.user_id), session.profile
    targets, rate = found.today.targets, found.kg_a_week
    if rate is None:
        yield "It takes three weigh-ins over two weeks to tell a stall from water and salt."
    else:
        size = abs(rate) / (KG_A_POUND if profile.units == "us" else 1)
        moving = (
            f"{'down' if rate < 0 else 'up'} {size:.1f} {'lb' if profile.units == 'us' else 'kg'}"
        )
        flat = abs(rate) < _FLAT_KG_A_WEEK
        yield f"Your trend is {'flat' if flat else f'still moving, {moving} a week'}."
    if not (days and targets):
        yield "Log your food for a week or two, and I can compare it with your target."
        return
    mean = _mean_kcal(days)
    yield f"Over {counted(len(days), 'logged day')} you averaged {mean:,.0f} kcal."
    yield f"Your target is {targets.kcal:,}."
    if mean < calorie_floor(profile):
        yield "That is already under the least that I would plan, so please don't eat less."
    elif deficit_bars(profile) and profile.goal == "lose":
        yield f"I plan no deficit, because of {listed(deficit_bars(profile))}."
    elif abs(mean / targets.kcal - 1) > 1 - _ENOUGH and (mean > targets.kcal) == (
        profile.goal == "lose"
    ):
        yield "That gap would explain it."
    elif found.expenditure.basis == "measured":
        yield f"Your log shows that you use about {found.expenditure.kcal:,} kcal."
        yield "Your target follows that each week."
    else:
        yield found.expenditure.reason.replace("Measuring it", "Fitting your target to your log")
