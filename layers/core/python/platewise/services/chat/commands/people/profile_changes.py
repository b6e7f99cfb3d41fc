"""What a change to the profile would do, and what it did, in a person's words."""

from collections.abc import Collection, Sequence
from typing import Any

from platewise.domain.coaching import Offer
from platewise.domain.meals.instructions import Wishes
from platewise.domain.meals.misfit import REFIT_OFFERED
from platewise.domain.people.day_targets import targets_for
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import WEEKDAYS
from platewise.domain.text import listed
from platewise.language.food.plan_changes import MealPlace
from platewise.services.chat import guidance
from platewise.services.chat.command import Result
from platewise.services.chat.commands.meals.change_plan import ChangePlan
from platewise.services.chat.commands.meals.make_plan import MakePlan
from platewise.services.chat.profile_wording import HIDDEN_WITH_NUMBERS, LABELS, value_text
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital, for_a_person
from platewise.services.people.profiles import Person
from platewise.services.shopping.lists import get_shopping_list

_ITEM_BY_ITEM = (
    "allergens", "health", "medicines", "avoid_ingredients", "favourites", "equipment", "injuries",
    "supplements", "cuisines", "disliked_recipes", "routine", "day_targets",
)  # fmt: skip
_WHAT_IS_REFITTED = frozenset(
    {"extra_servings", "household", "routine", "day_targets", "meal_slots"}
)
_WHAT_IS_COOKED = frozenset(
    {"cuisines", "cuisines_only", "taste", "kid_friendly", "kitchen", "cook_days", "region"}
)


def text_of(session: Session, profile: Profile, name: str, value: Any) -> str:
    dishes = session.catalogue.dishes
    if name in ("favourites", "disliked_recipes"):
        return listed(dishes[key].name for key in value if key in dishes) or "none"
    names = {key: dish.name for key, dish in dishes.items()} if name == "routine" else {}
    return value_text(name, value, dict(profile) | {"recipe_names": names})


def stated(session: Session, profile: Profile, name: str) -> str:
    value = profile.meal_slots if name == "meal_times" else getattr(profile, name)
    line = f"{capital(LABELS[name])}: {text_of(session, profile, name, value)}."
    found = session.person.assessment() if name == "protein_target" and value else None
    if found and found.targets and found.targets.protein != value and not session.hidden:
        line += (
            f" Your plans use {found.targets.protein} g. {for_a_person(found.reasons['protein'])}"
        )
    return line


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
    if name == "household":
        gone = [m.name for m in old if all(m.key != one.key for one in new)]
        changed = text_of(session, after, name, [m for m in new if m not in old])
        ways_ = [f"take {listed(gone)} off your household"] * (len(new) < len(old))
        return " and ".join(ways_ + [f"plan for {changed}"] * (changed != "none"))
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
    if now and "day_targets" in names and not session.hidden:
        kcal = {day: targets_for(profile, now, day).kcal for day in WEEKDAYS}
        lines += [f"That makes an average of {sum(kcal.values()) / len(kcal):,.0f} kcal a day."]
    if {*profile.injuries} - {*before.profile.injuries}:
        lines.append("Your workouts spare it until you tell me that it is better.")
    if "supplements" in names:
        lines += guidance.supplement_review(profile.but(supplement_interest=False))
    avoided = [food for food in _avoided(profile) if food not in _avoided(before.profile)]
    if found.queries and {"goal", "goal_weight_kg", "calorie_target", "weight_kg"} & {*names}:
        return Result(" ".join([*lines, *found.queries]))
    if (
        "day_targets" in names
        and "training" in str(profile.day_targets)
        and not profile.workout_days
    ):
        lines.append("You have no workout days yet, so tell me when you train.")
    diets = [
        {m.diet_type for m in one.household} - {"omnivore"} for one in (before.profile, profile)
    ]
    if session.coming_plans and (diets[1] - diets[0] or "limits" in names):
        lines.append("The meals to come now keep to that.")
    resized = was != now or _WHAT_IS_REFITTED.intersection(names)
    if resized and any(n.code == REFIT_OFFERED for p in session.coming_plans for n in p.notes):
        lines.append("Shall I refit the meals of the days to come?")
        refit = Offer(
            label="Refit them", call=MakePlan(refit=True).call(key=session.key(0)), on_yes=True
        )
        return Result(" ".join(lines), offers=(refit,), quick_replies=("Yes", "No"))
    if (clearing := with_an_offer_to_clear(session, " ".join(lines), avoided)).offers:
        return clearing
    if offer := _offer_to_replace(session, before.profile):
        lines.append("It is in this week's plan. Shall I replace it?")
        return Result(" ".join(lines), offers=(offer,), quick_replies=("Yes", "No"))
    if _WHAT_IS_COOKED.intersection(names) and session.coming_plans:
        lines.append("New weeks will follow that. Shall I redo the meals to come this week?")
        again = MakePlan(week_start_date=session.coming_plans[0].week_start_date, again=True)
        redo = Offer(label="Redo them", call=again.call(key=session.key(0)), on_yes=True)
        return Result(" ".join(lines), offers=(redo,), quick_replies=("Yes", "No"))
    return Result(" ".join(lines), offers=())


def _avoided(profile: Profile) -> list[str]:
    theirs = (food for member in profile.household for food in member.avoid_ingredients)
    return list(dict.fromkeys((*profile.avoid_ingredients, *theirs)))


def _offer_to_replace(session: Session, before: Profile) -> Offer | None:
    disliked = {*session.profile.disliked_recipes} - {*before.disliked_recipes}
    places = [
        MealPlace(date=day.date, slot=meal.meal_slot)
        for plan in (session.coming_plans[:1] if disliked else ())
        for day, meal in plan.meals()
        if meal.recipe_id in disliked and day.date >= session.today
    ]
    call = ChangePlan(meals=places).call(key=session.key(0))
    return Offer(label="Replace it", call=call, on_yes=True) if places else None


def with_an_offer_to_clear(session: Session, text: str, foods: Sequence[str]) -> Result:
    """Where a meal to come, in this week or the next, has one of these foods."""
    ids = {food_id for food in foods for food_id in session.catalogue.terms.disliked(food)}
    places = [
        MealPlace(date=day.date, slot=meal.meal_slot)
        for plan in (session.coming_plans if ids else ())
        for day, meal in plan.meals()
        if day.date >= session.today and any(food.id in ids for food in plan.dish(meal).foods)
    ]
    dates = [place.date for place in places if place.date]
    if not dates:
        return Result(text)
    wishes, one_week = (
        Wishes(avoid_ingredients=tuple(foods)),
        session.week_of(dates[0]) == session.week_of(dates[-1]),
    )
    change = (
        ChangePlan(wishes=wishes, week_of=dates[0])
        if one_week
        else ChangePlan(wishes=wishes, meals=places[:42])
    )
    offer = Offer(label="Change them", call=change.call(key=session.key(0)), on_yes=True)
    text += " Some of your planned meals have that. Shall I change them?"
    return Result(text, offers=(offer,), quick_replies=("Yes", "No"))


def with_an_offer_to_cut_costs(session: Session, text: str) -> Result:
    """A budget that is said again is a complaint about a week that is over it."""
    budget = session.profile.weekly_budget or 0
    for plan in session.coming_plans:
        if get_shopping_list(session.ctx, session.user_id, plan.id).checkout_cost > budget:
            change = ChangePlan(wishes=Wishes(budget=budget), week_of=plan.days[-1].date)
            offer = Offer(label="Cut the cost", call=change.call(key=session.key(0)), on_yes=True)
            text += (
                f" The week from {plan.week_start_date:%-d %B} is over it. Shall I cut its cost?"
            )
            return Result(text, offers=(offer,), quick_replies=("Yes", "No"))
    return Result(text)
