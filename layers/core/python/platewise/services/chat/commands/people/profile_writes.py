"""From an `update_profile` command to the profile that it makes."""

from typing import Any

from pydantic.alias_generators import to_camel

from platewise.domain.errors import InvalidError, NotFoundError
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.edits.standing import BUDGET, wish_names
from platewise.domain.meals.profile_checks import refuse_unfit_routine, with_what_follows
from platewise.domain.people.allergies import understood_allergens
from platewise.domain.people.member_changes import changed_household
from platewise.domain.people.profile import Profile
from platewise.domain.text import listed
from platewise.domain.validation import validated
from platewise.language.food.names import dishes_named
from platewise.language.person.statement import ListEdit
from platewise.services.chat import guidance
from platewise.services.chat.cautions import jump, loosening
from platewise.services.chat.command import MissingFieldError, PendingWrite, Result
from platewise.services.chat.commands.meals.change_plan import ChangePlan
from platewise.services.chat.commands.meals.lookup import dish_meant
from platewise.services.chat.commands.people.differences import moved
from platewise.services.chat.commands.people.profile_arguments import (
    LISTS,
    FavouriteChoice,
)
from platewise.services.chat.commands.people.profile_changes import (
    preview,
    receipt,
    stated,
    with_an_offer_to_clear,
    with_an_offer_to_cut_costs,
)
from platewise.services.chat.commands.people.update_profile import UpdateProfile
from platewise.services.chat.limits import LIMITS
from platewise.services.chat.profile_wording import LABELS, shown
from platewise.services.chat.session import Session
from platewise.services.chat.wording import OUT_OF_RANGE
from platewise.services.runs.safeguards import patch_profile

_IF_MISREAD = "If you meant something else, put it another way, or use Settings."
_BY_KEY = ("meal_times", "workout_times", "prices")  # those that are not named stay
# For a value that was not given, by the first word of its fact.
_QUESTIONS = {
    "age": "How old are you?",
    "sex": "Should I use the female or the male formula?",
    "height": "How tall are you?",
    "weight": "What do you weigh?",
    "goal": "What weight are you aiming for?",
    "equipment": "Which equipment? I plan with dumbbells, a barbell, a kettlebell, bands, a bench, "
    "a pull-up bar and gym machines.",
    "injury": "Where is it? I can spare a knee, hip, ankle, lower back, shoulder, elbow, wrist "
    "or neck.",
    "diet": "Which diet: vegetarian, vegan, pescatarian, halal, kosher, keto, paleo or none?",
    "dislike": "Which food shall I leave out?",
    "like": "Which food is welcome again?",
    "allergy": "Which allergy shall I take off?",
    "condition": "Which condition or medicine shall I take off?",
    "calories": "How many calories a day?",
    "protein": "How many grams of protein a day?",
    "budget": "How much a week?",
    "cook": "How many minutes do you have to cook?",
    "repeats": "How many times a week may a dish come up?",
    "household": "How many people do you cook for, yourself included?",
    "meal": "Which meal, and at what time?",
    "meals": "Which meals?",
    "zone": "Which big city shares your clock?",
    "workout_time": "At what time?",
    "workout_length": "How many minutes a workout?",
    "workout": "Which days?",
    "water": "How much water a day?",
    "supplements": "Which supplement?",
    "units": "Metric, or pounds and feet?",
    "week": "On which day should your week start?",
}


def prepared(update: UpdateProfile, session: Session) -> PendingWrite | Result:
    if lift := _lifting(update, session):
        return lift.prepare(session)
    notes = [f"I can't {LIMITS[fact][0]}." for fact in update.unstorable if fact in LIMITS]
    before, changes = session.profile, _changes(update, session)
    if not changes:
        fact = update.missing or ""
        if fact in LIMITS:
            return Result(f"I can't {LIMITS[fact][0]}, so I've stored nothing. {LIMITS[fact][1]}")
        question = _QUESTIONS.get(fact) or _QUESTIONS.get(fact.partition("_")[0])
        question = question or "What shall I change, and to what?"
        raise MissingFieldError("missing", " ".join((*notes, question)))
    after = with_what_follows(_changed(before, changes), before, changes)
    refuse_unfit_routine(after, before, session.catalogue)
    names = [n for n in LABELS if getattr(before, n) != getattr(after, n)]
    if not names:
        held = (
            stated(session, before, name)
            for name in shown(changes, dict(before))
            if name != "disliked_recipes" or before.disliked_recipes
        )
        said = " ".join(("I've changed nothing. As it stands:", *held, *notes, _IF_MISREAD))
        if changes.get("weekly_budget") and session.coming_plans:
            return with_an_offer_to_cut_costs(session, said)
        return with_an_offer_to_clear(session, said, getattr(update.add, "avoid_ingredients", ()))

    def apply() -> Result:
        person = session.person
        patch = after.model_dump(mode="json", by_alias=False, include=set(names))
        patch["confirm_removals"] = bool({"allergens", "health", "household"} & set(names))
        session.changing_profile(names, lambda: patch_profile(session.ctx, session.user_id, patch))
        done = receipt(session, person, names)
        warnings = guidance.supplement_warnings(update.doses, session.profile)
        text = " ".join(
            (*warnings, *notes, done.text) if done.offers else (done.text, *warnings, *notes)
        )
        return Result(text, offers=done.offers, quick_replies=done.quick_replies)

    caution = " ".join(filter(None, (loosening(before, after), jump(before, after))))
    return PendingWrite(preview(session, before, after, names), apply, caution or None)


def _lifting(update: UpdateProfile, session: Session) -> ChangePlan | None:
    """To allow a food or drop a limit is about the week, if the week has that wish."""
    profile, given = session.profile, update.model_fields_set
    words = list(getattr(update.remove, "avoid_ingredients", ())) if given == {"remove"} else []
    words = [] if set(words) & set(profile.avoid_ingredients) else words
    unlimited = update.model_dump(by_alias=False, exclude_unset=True) == {"weekly_budget": None}
    for plan in session.coming_plans if words or unlimited else ():
        held = wish_names(plan.wishes, "")
        if lifted := [word for word in words or [BUDGET] if word in held]:
            return ChangePlan(action="lift", lifted=lifted, week_of=plan.days[-1].date)
    return None


def _changes(update: UpdateProfile, session: Session) -> dict[str, Any]:
    """Each field with its whole new value, worked out from the profile as it is now."""
    profile, terms = session.profile, session.catalogue.terms
    changes = {n: getattr(update, n) for n in Profile.model_fields if n in update.model_fields_set}
    for figure, by in update.move.items():
        changes[figure] = moved(figure, by, profile, session.person.assessment())
        if changes[figure] is None:
            raise MissingFieldError(
                "missing", f"You have no {LABELS[figure]} to move. What shall it be?"
            )
    for name in _BY_KEY:
        if changes.get(name):
            changes[name] = getattr(profile, name) | changes[name]
    if given := changes.get("limits"):
        changes["limits"] = profile.limits.but(
            **given.model_dump(by_alias=False, exclude_unset=True)
        )
    if update.members:
        changes["household"], changes["extra_servings"] = changed_household(
            changes.get("household", profile.household) or (),
            changes.get("extra_servings", profile.extra_servings) or {},
            update.members,
        )
    if changes.get("allergens"):
        new = [word for word in changes["allergens"] if word not in profile.allergens]
        kept = [word for word in changes["allergens"] if word not in new]
        changes["allergens"] = (*kept, *understood_allergens(new, terms))
    for name in LISTS:
        add, remove = (tuple(getattr(way, name, ())) for way in (update.add, update.remove))
        if name == "allergens":
            add = tuple(understood_allergens(add, terms))
            remove += tuple(term for word in remove for term in terms.allergy(word))
        if name in ("favourites", "disliked_recipes") and (choice := update.favourite):
            chosen = (_dish_id(choice, session),)
            liked = choice.wanted and not choice.never
            wanted = liked if name == "favourites" else choice.never
            add, remove = (add + chosen, remove) if wanted else (add, remove + chosen)
        if add or remove:
            held = changes.get(name, getattr(profile, name)) or ()
            changes[name] = ListEdit(add, remove).applied(held)
    if "pregnant" not in (changes.get("health", ("pregnant",)) or ()) and profile.trimester:
        changes["trimester"] = None
    return changes


def _dish_id(choice: FavouriteChoice, session: Session) -> str:
    dishes = session.catalogue.dishes
    starred = ((key, dishes[key].name) for key in session.profile.favourites if key in dishes)
    if choice.dish and not choice.wanted and (named := dishes_named(choice.dish, starred)):
        return named[0]
    focus = session.focus
    if not (choice.dish or choice.date or choice.slot or focus.recipe_id or focus.slot):
        raise MissingFieldError("favourite", "Which dish? Name it, or its meal.")
    found = dish_meant(session, choice.dish, choice.date, choice.slot)
    if found is None:
        raise NotFoundError("recipe_not_found", f"I have no recipe called “{choice.dish}”.")
    return found.id if isinstance(found, Dish) else found.meal.recipe_id


def _changed(before: Profile, changes: dict[str, Any]) -> Profile:
    merged = {k: v for k, v in (dict(before) | changes).items() if v is not None}
    try:
        return validated(Profile, merged)
    except InvalidError as error:
        needed = [LABELS[n] for n in changes if f"{to_camel(n)} is required" in error.detail]
        if needed:
            reason = f"I can't plan without your {listed(needed)}."
        elif "goalWeightKg is under" in error.detail:
            reason = "That goal is under a healthy weight for your height, so I won't aim for it."
        elif changes.get("meal_slots") == []:
            reason = "I need at least one meal to plan."
        else:
            reason = OUT_OF_RANGE
        raise InvalidError(error.code, reason) from None
