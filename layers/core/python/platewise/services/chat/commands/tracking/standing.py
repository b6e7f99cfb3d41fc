"""How a day stands against its targets, in a sentence."""

import datetime as dt

from platewise.domain.food.units import drink
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital
from platewise.services.people.log_days import day_log
from platewise.services.tracking.today import Balance, balance


def standing(scene: Scene, now: Balance) -> str:
    if scene.hidden:
        return ""
    day, kcal = capital(scene.day(now.date)), now.eaten.kcal if now.eaten else None
    if now.targets is None or now.left is None:
        return "" if kcal is None else f"{day} you've had {kcal:,.0f} kcal."
    left, target = now.left, now.targets
    if kcal is None:
        aim = f"Your target is {target.kcal:,} kcal and {target.protein} g of protein."
        return f"No food is logged for {scene.day(now.date)}. {aim}"
    had = f"{day} comes to {kcal:,.0f} of {target.kcal:,} kcal"
    if left.kcal < 0:
        return f"{had}, which is {-left.kcal:,.0f} over. It's the week that counts."
    protein = f" and {left.protein:.0f} g of protein" if left.protein > 0 else ""
    return f"{had}, which leaves {left.kcal:,.0f} kcal{protein}."


def what_is_left(session: Session, date: dt.date | None = None) -> str:
    """Nothing where numbers are hidden."""
    log = day_log(session.ctx, session.user_id, date or session.today)
    return standing(session, balance(session.person, log, None))


def water_standing(session: Session, date: dt.date) -> str:
    log, units = day_log(session.ctx, session.user_id, date), session.profile.units
    water = balance(session.person, log, session.workouts(date).get(date)).water
    had = f"{drink(water.logged_ml or 0, units)} {session.on(date)}"
    if water.target_ml is None:
        logged = f"You've logged {had}. " if water.logged_ml else ""
        return f"{logged}With your health, how much to drink is for your doctor to say."
    target = drink(water.target_ml, units)
    if not water.logged_ml:
        return f"Aim for about {target} {session.on(date)}. No water is logged yet."
    left = f"{drink(water.left_ml, units)} to go" if water.left_ml else "you're there"
    return f"You've had {had}, of a target of {target}, so {left}."
