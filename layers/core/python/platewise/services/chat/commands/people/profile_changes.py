"""What a change to the profile would do, and what it did, in a person's words."""

from collections.abc import Collection
from typing import Any

from platewise.domain.coaching import Offer
from platewise.domain.meals.instructions import Wishes
from platewise.domain.meals.misfit import REFIT_OFFERED
from platewise.domain.people.profile import Profile
from platewise.domain.text import listed
from platewise.services.chat import guidance
from platewise.services.chat.command import Result
from platewise.services.chat.commands.meals.change_plan import ChangePlan
from platewise.services.chat.commands.meals.make_plan import MakePlan
from platewise.services.chat.profile_wording import HIDDEN_WITH_NUMBERS, LABELS, value_text
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital, for_a_person
from platewise.services.people.profiles import Person

_ITEM_BY_ITEM = (
    "allergens", "health", "medicines", "avoid_ingredients", "favourites", "equipment", "injuries",
    "supplements", "cuisines",
)  # fmt: skip
_WHAT_IS_COOKED = frozenset({"cuisines", "cuisines_only", "taste", "kid_friendly", "kitchen"})


def text_of(session: Session, profile: Profile, name: str, value: Any) -> str:
    if name == "favourites":
        dishes = session.catalogue.dishes
        return listed(dishes[key].name for key in value if key in dishes) or "none"
    return value_text(name, value, dict(profile))


def stated(session: Session, profile: Profile, name: str) -> str:
    value = profile.meal_slots if name == "meal_times" else getattr(profile, name)
    return f"{capital(LABELS[name])}: {text_of(session, profile, name, value)}."


def preview(session: Session, before: Profile, after: Profile, names: Collection[str]) -> str:
    return listed(_change(session, before, after, name) for name in names)


def _change(session: Session, before: Profile, after: Profile, name: str) -> str:
    label, old, new = LABELS[name], getattr(before, name), getattr(after, name)
    if name in HIDDEN_WITH_NUMBERS and (before.hides_numbers or after.hides_numbers):
        return f"change your {label}"
    if name in _ITEM_BY_ITEM:
        ways = (("add {} to", new, old), ("take {} off", old, new))
        return " and ".join(
            f"{way.format(text_of(session, after, name, items))} your {label}"
            for way, these, those in ways
            if (items := [one for one in these if one not in those])
        )
    if name == "meal_times":
        moved = [slot for slot in after.meal_slots if before.time_of(slot) != after.time_of(slot)]
        return f"put {text_of(session, after, name, moved or new)} every day"
    if name == "prices":
        new = {food: price for food, price in new.items() if old.get(food) != price}
    if isinstance(new, bool):
        return f"turn {label} {text_of(session, after, name, new)}"
    if new is None and name.endswith(("_target", "_target_ml")):
        return f"work out your {label} for you"
    return f"set your {label} to {text_of(session, after, name, new)}"


def receipt(session: Session, before: Person, names: Collection[str]) -> Result:
    """From what is now stored."""
    profile, found = session.profile, session.person.assessment()
    hidden = HIDDEN_WITH_NUMBERS if session.hidden else ()
    repeated = ("meal_times",) if "meal_slots" in names else ()
    lines = [
        "Saved.",
        *(stated(session, profile, n) for n in names if n not in (*hidden, *repeated)),
    ]
    was, now = before.assessment().targets, found.targets
    if now and not session.hidden:
        if not was or (was.kcal, was.protein) != (now.kcal, now.protein):
            lines.append(
                f"Your targets are now {now.kcal:,} kcal and {now.protein} g of protein a day."
            )
        if "calorie_target" in names and profile.calorie_target not in (None, now.kcal):
            lines.append(for_a_person(found.reasons["kcal"]))
    if "supplements" in names:
        lines += guidance.supplement_review(profile.but(supplement_interest=False))
    avoided = [f for f in profile.avoid_ingredients if f not in before.profile.avoid_ingredients]
    if found.queries and {"goal", "goal_weight_kg", "calorie_target", "weight_kg"} & {*names}:
        return Result(" ".join([*lines, *found.queries]))
    resized = was != now or "extra_servings" in names
    if resized and any(n.code == REFIT_OFFERED for p in session.coming_plans for n in p.notes):
        lines.append("Shall I refit the meals of the days to come?")
        refit = Offer(
            label="Refit them", call=MakePlan(refit=True).call(key=session.key(0)), on_yes=True
        )
        return Result(" ".join(lines), offers=(refit,), quick_replies=("Yes", "No"))
    if offer := _offer_to_clear(session, avoided):
        lines.append("Some of your planned meals have that. Shall I change them?")
        return Result(" ".join(lines), offers=(offer,), quick_replies=("Yes", "No"))
    if _WHAT_IS_COOKED.intersection(names) and session.coming_plans:
        lines.append("New weeks will follow that. Shall I redo the meals to come this week?")
        again = MakePlan(week_start_date=session.coming_plans[0].week_start_date, again=True)
        redo = Offer(label="Redo them", call=again.call(key=session.key(0)), on_yes=True)
        return Result(" ".join(lines), offers=(redo,), quick_replies=("Yes", "No"))
    return Result(" ".join(lines), offers=())


def _offer_to_clear(session: Session, foods: list[str]) -> Offer | None:
    day = session.first_planned_day
    plan = session.plan_on(day) if foods else None
    ids = {food_id for food in foods for food_id in session.catalogue.terms.disliked(food)}
    if plan is None:
        return None
    coming = (meal for planned, meal in plan.meals() if planned.date >= day)
    if not any(food.id in ids for meal in coming for food in plan.dish(meal).foods):
        return None
    change = ChangePlan(wishes=Wishes(avoid_ingredients=tuple(foods)), week_of=day)
    return Offer(label="Change them", call=change.call(key=session.key(0)), on_yes=True)
