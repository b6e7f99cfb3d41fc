"""How it is going: the week, the weight trend, best lifts and measured expenditure."""

import datetime as dt
from typing import Literal, Self, cast

from platewise.domain.food.units import body_weight, in_stones
from platewise.domain.tracking.entries import Name
from platewise.domain.training.loads import load_text, unit_of
from platewise.language.clause import Clause
from platewise.language.values.lifts import find_exercise
from platewise.services.chat.command import Query, Result
from platewise.services.chat.commands.tracking.standing import standing
from platewise.services.chat.commands.training.get_lift_history import GetLiftHistory
from platewise.services.chat.commands.training.prescriptions import lift_meant
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import NO_NUMBERS
from platewise.services.tracking.progress import Progress, personal_bests, progress

Aspect = Literal["week", "weight", "best", "expenditure"]

_FORESEEN = 104  # weeks


class GetProgress(Query):
    name = "get_progress"
    does = "look up your progress"
    topic = "tracker"
    agent = "tracker"
    may_be_reworded = True

    of: Aspect = "week"
    exercise: Name | None = None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self | GetLiftHistory:
        if find_exercise(clause.said) and (clause.tag != "best" or "max" in clause.said):
            return GetLiftHistory.read(clause, scene)
        named = clause.tag == "best" and find_exercise(clause.said)
        return cls(
            of=cast(Aspect, clause.tag or "week"), exercise=clause.said[:200] if named else None
        )

    def answer(self, session: Session) -> Result:
        if self.of == "best":
            return self._bests(session)
        found, units = progress(session.ctx, session.user_id), session.profile.units
        if self.of == "expenditure":
            burn = found.expenditure
            text = f"You use about {burn.kcal:,} kcal a day. {burn.reason}" if burn.kcal else ""
            return Result(text or NO_NUMBERS)
        lines = [found.check_in]
        weights = [(p.date, body_weight(p.weight_kg, units)) for p in found.series if p.weight_kg]
        kilos = [p.weight_kg for p in found.series if p.weight_kg]
        if weights and found.trend_weight_kg:
            (since, first), (date, latest) = weights[0], weights[-1]
            latest += f" ({in_stones(kilos[-1])})" * (session.profile.region == "uk")
            line = f"Your last weigh-in was {latest}, {session.on(date)}"
            if since != date:
                line += f", from {first} {session.on(since)}"
                moved = kilos[-1] - kilos[0]
                line += (
                    f": {body_weight(abs(moved), units)} {'up' if moved > 0 else 'down'}"
                    * bool(moved)
                )
                line += f". The trend is {body_weight(found.trend_weight_kg, units)}"
            lines.insert(0 if self.of == "weight" else 1, f"{line}.")
        elif not session.hidden and self.of == "weight":
            held = body_weight(session.profile.weight_kg, units)
            lines = [
                f"You have no recent weigh-ins, so there is no trend. Your profile says {held}."
            ]
        lines.append(_to_the_goal(session, found))
        if (week := found.adherence).workouts_planned:
            lines.append(
                f"Days with training in the last week: {week.workouts_done}, for "
                f"{week.workouts_planned} planned."
            )
        lines += [standing(session, found.today)] if found.today.eaten else []
        return Result(" ".join(filter(None, lines)), offers=())

    def _bests(self, session: Session) -> Result:
        bests = personal_bests(session.ctx, session.user_id, session.today)
        units = session.profile.units
        named = lift_meant(session, self.exercise or "")
        said = "; ".join(
            f"{best.name}, {best.reps} reps"
            + (f" at {load_text(best.load_kg, unit_of(units))}" if best.load_kg else "")
            for best in bests
            if named in (None, best.exercise_id)
        )
        return Result(f"Your best: {said}." if said else "No sets of that are logged yet.")


def _to_the_goal(scene: Scene, found: Progress) -> str:
    goal, now, pace = scene.profile.goal_weight_kg, found.trend_weight_kg, found.kg_a_week
    if scene.hidden or not (goal and now):
        return ""
    aim = body_weight(goal, scene.profile.units)
    if pace is None:
        return f"With two weeks of weigh-ins I can say when you'd reach {aim}."
    if not (pace and 0 < (weeks := (goal - now) / pace) <= _FORESEEN):
        return ""
    return f"At this pace you'd reach {aim} around {scene.today + dt.timedelta(weeks=weeks):%B %Y}."
