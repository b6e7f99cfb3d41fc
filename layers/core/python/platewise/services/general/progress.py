"""The tracker's tools that read: what is left, what was logged, and how it is going."""

import datetime as dt
import re

from platewise.agents.general.tools import Result
from platewise.agents.tracker import described, mass
from platewise.domain.coaching import Focus
from platewise.domain.people.profile import Profile
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.agenda import meals_on
from platewise.language.requests import cues
from platewise.language.values.lifts import find_exercise
from platewise.services.chat.guidance import NO_NUMBERS
from platewise.services.general.desk import Desk, capital
from platewise.services.general.training import workouts
from platewise.services.people.log_days import day_log, days_between
from platewise.services.tracking.progress import Best, personal_bests, progress
from platewise.services.tracking.today import Balance, balance


def _standing(desk: Desk, now: Balance) -> str:
    if desk.hidden:
        return ""
    day, kcal = capital(desk.day(now.date)), now.eaten.kcal if now.eaten else None
    if now.targets is None or now.left is None:
        return "" if kcal is None else f"{day} you've had {kcal:,.0f} kcal."
    left, target = now.left, now.targets
    if kcal is None:
        aim = f"Your target is {target.kcal:,} kcal and {target.protein} g of protein."
        return f"No food is logged for {desk.day(now.date)}. {aim}"
    had = f"{day} comes to {kcal:,.0f} of {target.kcal:,} kcal"
    if left.kcal < 0:
        return f"{had}, which is {-left.kcal:,.0f} over. It's the week that counts."
    protein = f" and {left.protein:.0f} g of protein" if left.protein > 0 else ""
    return f"{had}, which leaves {left.kcal:,.0f} kcal{protein}."


def what_is_left(desk: Desk, date: dt.date | None = None) -> str:
    """A sentence on the day's calories; nothing where numbers are hidden."""
    log = day_log(desk.ctx, desk.user_id, date or desk.today)
    return _standing(desk, balance(desk.person, log, None))


def get_balance(desk: Desk) -> Result:
    if desk.when.span:
        return get_progress(desk)
    date = desk.log_date
    log = day_log(desk.ctx, desk.user_id, date)
    now = balance(desk.person, log, None)
    lines = [_standing(desk, now) or NO_NUMBERS * desk.hidden]
    if (
        now.eaten
        and now.targets
        and re.search("protein|carb|fat|macro|fibre|sodium|salt", desk.said)
    ):
        names = ["protein", "carbs", "fat", *["fiber"] * ("fibre" in desk.said)]
        parts = (
            f"{getattr(now.eaten, name):.0f} of {getattr(now.targets, name)} g {name}"
            for name in names
        )
        lines.append(f"So far: {listed(parts).replace('fiber', 'fibre')}.")
    if date == desk.today:
        eaten = {entry.meal_slot for entry in log.entries}
        meals = [m for m in meals_on(desk.plan_on(date), date) if m.meal_slot not in eaten]
        if meals:
            lines.append(
                f"Planned and not yet logged: {listed(spoken(m.meal_slot) for m in meals)}."
            )
    return Result(" ".join(filter(None, lines)) or "You have no targets set.", Focus(date=date), ())


def water_standing(desk: Desk, date: dt.date) -> str:
    log = day_log(desk.ctx, desk.user_id, date)
    water = balance(desk.person, log, workouts(desk, date).get(date)).water
    had = f"{water.logged_ml or 0:,.0f} ml {desk.on(date)}"
    if water.target_ml is None:
        logged = f"You've logged {had}. " if water.logged_ml else ""
        return f"{logged}With your health, how much to drink is for your doctor to say."
    if not water.logged_ml:
        return f"Aim for about {water.target_ml:,} ml {desk.on(date)}. No water is logged yet."
    left = f"{water.left_ml:,.0f} ml to go" if water.left_ml else "you're there"
    return f"You've had {had}, of a target of {water.target_ml:,} ml, so {left}."


def get_water(desk: Desk) -> Result:
    return Result(water_standing(desk, desk.log_date), quick_replies=("I drank a glass of water",))


def get_log(desk: Desk) -> Result:
    last = desk.log_date
    first = last - dt.timedelta(6 * bool(desk.when.span))
    days, lines = days_between(desk.ctx, desk.user_id, first, last), []
    trained = cues.WORKOUT_WORD.occurs(desk.said)
    kind = (
        "workout" if trained else "food" if re.search(r"\b(?:eat|ate|eaten)", desk.said) else None
    )
    for date, log in days.items():
        entries = [
            entry
            for entry in log.entries
            if kind in (None, entry.kind) and not (desk.hidden and entry.kind == "weight")
        ]
        entries = [e for e in entries if e.meal_slot in desk.when.slots] or entries
        if entries:
            said = listed(described(entry, desk.profile) for entry in entries)
            lines.append(f"{capital(desk.on(date))} you logged {said}.")
    if not lines:
        span = "the last week" if desk.when.span else desk.day(last)
        return Result(f"You have {f'no {kind}' if kind else 'nothing'} logged for {span}.")
    if first == last and days[last].eaten and not trained:
        lines.append(_standing(desk, balance(desk.person, days[last], None)))
    return Result("\n".join(filter(None, lines)), Focus(date=last), ())


def _best(best: Best, profile: Profile) -> str:
    load = f" at {mass(best.load_kg, profile)}" if best.load_kg else ""
    return f"{best.name}, {best.reps} reps{load}"


def get_progress(desk: Desk) -> Result:
    profile = desk.profile
    if cues.BEST.occurs(desk.said):
        bests = personal_bests(desk.ctx, desk.user_id)
        named = find_exercise(desk.text, [best.exercise_id for best in bests])
        said = "; ".join(_best(b, profile) for b in bests if named in (None, b.exercise_id))
        return Result(f"Your best: {said}." if said else "No sets of that are logged yet.")
    found = progress(desk.ctx, desk.user_id)
    burn = found.expenditure
    if re.search("expenditure|tdee|maintenance|metabolism|burn", desk.said):
        text = f"You use about {burn.kcal:,} kcal a day. {burn.reason}" if burn.kcal else NO_NUMBERS
        return Result(text)
    lines = [found.check_in]
    weights = [(p.date, p.weight_kg) for p in found.series if p.weight_kg]
    if weights and found.trend_weight_kg:
        (since, first), (date, latest) = weights[0], weights[-1]
        line = f"Your last weigh-in was {mass(latest, profile)}, {desk.on(date)}"
        if since != date:
            line += f", from {mass(first, profile)} {desk.on(since)}"
            line += f". The trend is {mass(found.trend_weight_kg, profile)}"
        lines.insert(0 if re.search("weigh|los|gain", desk.said) else 1, f"{line}.")
    elif not desk.hidden and re.search("weigh|los|gain", desk.said):
        held = mass(profile.weight_kg, profile)
        lines = [f"You have no recent weigh-ins, so there is no trend. Your profile says {held}."]
    if (week := found.adherence).workouts_planned:
        lines.append(f"Workouts: {week.workouts_done} done, of {week.workouts_planned} planned.")
    if found.today.eaten:
        lines.append(_standing(desk, found.today))
    return Result(" ".join(filter(None, lines)), offers=())
