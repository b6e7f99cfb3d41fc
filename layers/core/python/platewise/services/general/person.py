"""Tools for the profile and targets, and those that only talk."""

import re
from typing import Any

from platewise.agents.general.tools import SPECS, NeedsPersonError, Result
from platewise.agents.tracker import mass
from platewise.domain.coaching import Call, Offer
from platewise.domain.food.units import money
from platewise.domain.people.profile import Profile
from platewise.domain.runs import ACCEPT, Option
from platewise.domain.text import listed, spoken
from platewise.language.food.allergies import WHICH_ALLERGY, read_allergies
from platewise.language.person.settings import read_settings
from platewise.language.requests import cues, lookalikes
from platewise.language.requests.intents import Request, read_tentative
from platewise.language.text.normaliser import LONG_AGO, asks, reports
from platewise.language.text.short_replies import read_option, read_reply
from platewise.language.topics import read_topic
from platewise.language.values.lifts import find_activity
from platewise.services.chat import guidance as knowledge
from platewise.services.general.desk import Desk, capital
from platewise.services.runs.safeguards import patch_profile

ABILITIES = (
    "I can show and change your meals, shopping and workouts, log food, water, weight and sets, "
    "change your profile, and tell you how it's going."
)
_TRY = ("What am I eating today?", "What's left today?", "What do I need to buy?")
_CONFIRM = Option(id=ACCEPT, label="Yes, remove it")
# Each field as it is called in a reply, and the words that ask for it.
_FIELDS = {
    "goal_weight_kg": ("goal weight", "goal weight"),
    "goal": ("goal", "goal$"),
    "age": ("age", r"\bage|old"),
    "height_cm": ("height", "height|tall"),
    "weight_kg": ("weight", "bmi"),
    "activity": ("activity", "activity"),
    "diet_type": ("diet", "diet"),
    "allergens": ("allergies", "allerg"),
    "avoid_ingredients": ("foods to avoid", "dislike|avoid"),
    "health": ("health", "condition|health"),
    "medicines": ("medicines", "medic"),
    "supplements": ("supplements", "supplement"),
    "weekly_budget": ("weekly budget", "budget"),
    "cooking_style": ("cooking style", "style"),
    "favourites": ("favourites", "favourite"),
    "time_zone": ("time zone", "zone"),
    "fitness_level": ("fitness level", "level"),
    "equipment": ("equipment", "equipment"),
    "injuries": ("injuries", "injur"),
    "workout_days": ("workout days", "workout days"),
}
_LABELS = {name: label for name, (label, _) in _FIELDS.items()} | {
    "water_target_ml": "water target",
    "extra_servings": "extra servings for others",
    "meal_slots": "meals",
    "max_difficulty": "hardest recipes",
    "auto_plan": "automatic planning",
}
_UNITS = {
    "height_cm": " cm",
    "calorie_target": " kcal",
    "protein_target": " g",
    "water_target_ml": " ml",
}
_NUMBERS = ("weight_kg", "goal_weight_kg", "calorie_target", "protein_target", "goal")
_GUIDANCE = (
    (r"plateau|not losing|stalled",
     "Water can hide a change for a week or two, so go by the trend. If you log your food and "
     "weight for three weeks, I measure what you really use and adjust your target."),
    (r"how (?:do|can) i lose",
     "Fat can't be lost from one chosen place. Keep to your planned meals, strength workouts and "
     "regular sleep, and judge by the trend over weeks."),
    (r"how (?:do|can) i (?:gain|build)",
     "Train each muscle twice a week, add reps or load when you can, and reach your protein "
     "target."),
    (r"\bsleep", "Most adults do best on seven to nine hours, at regular times."),
    (r"motivat", "Make the next step small: one planned meal, or ten minutes of a workout."),
)  # fmt: skip
_REMARKS = (
    (r"\b(?:delete|export|download)\b.*\b(?:account|data)\b",
     "I can't do that from chat. Your account page exports or deletes everything."),
    (r"^(?:bye|goodbye|good ?night|see you)", "Bye for now."),
    (r"who are you|what are you|are you",
     f"I'm Platewise, a coaching program, not a person. {ABILITIES}"),
)  # fmt: skip


def _shown(desk: Desk, profile: Profile, name: str, before: Profile | None = None) -> str:
    value, label = getattr(profile, name), capital(_LABELS.get(name, spoken(name)))
    if name == "meal_times":
        moved = [slot for slot in value if not before or before.time_of(slot) != value[slot]]
        return (
            capital(listed(f"{spoken(slot)} is at {value[slot]}" for slot in moved)) + " every day."
        )
    if name == "favourites":
        value = tuple(
            desk.catalogue.dishes[key].name for key in value if key in desk.catalogue.dishes
        )
    if isinstance(value, dict):
        value = tuple(f"{spoken(key)} {amount:g}" for key, amount in value.items())
    if isinstance(value, tuple):
        text = listed(map(str.title if name == "workout_days" else spoken, value)) or "none"
    elif value is None:
        text = "worked out for you" if name in _UNITS else "none"
    elif isinstance(value, bool):
        text = "on" if value else "off"
    elif name.endswith("_kg"):
        text = mass(value, profile)
    elif name == "weekly_budget":
        text = money(value, profile.currency)
    else:
        text = spoken(value) if isinstance(value, str) else f"{value:,g}{_UNITS.get(name, '')}"
    return f"{label}: {text.title() if name == 'week_starts_on' else text}."


def get_profile(desk: Desk) -> Result:
    asked = [name for name, (_, words) in _FIELDS.items() if re.search(words, desk.said)]
    names = asked or [
        name for name in _FIELDS if getattr(desk.profile, name) or name == "allergens"
    ]
    lines = [_shown(desk, desk.profile, n) for n in names if not (desk.hidden and n in _NUMBERS)]
    if "bmi" in desk.said and not desk.hidden:
        lines.append(f"That is a BMI of {desk.profile.bmi:.1f}, which is only a rough screen.")
    return Result("\n".join(lines) or knowledge.NO_NUMBERS)


def get_targets(desk: Desk) -> Result:
    found = desk.person.assessment()
    if desk.hidden or found.targets is None:
        return Result(knowledge.NO_NUMBERS if desk.hidden else found.reasons["kcal"])
    words = {"protein": "protein", "carbs": "carb", "fat": r"\bfat\b", "fiber": "fibre"}
    asked = [name for name, word in words.items() if re.search(word, desk.said)] or ["kcal"]
    targets = found.targets
    lines = [
        f"Your daily targets are {targets.kcal:,} kcal, {targets.protein} g protein, "
        f"{targets.carbs} g carbs, {targets.fat} g fat and {targets.fiber} g fibre.",
        *(found.reasons[name] for name in asked),
    ]
    if re.search("sodium|salt", desk.said):
        lines.append(f"Keep sodium under {targets.sodium:,} mg.")
    if re.search(r"\b(?:why|low|high|too)\b", desk.said):
        lines.append("If that feels wrong, tell me a new goal, activity level or target.")
    return Result(" ".join(lines))


def _changes(desk: Desk) -> dict[str, Any]:
    profile = desk.profile
    if not cues.FAVOURITE.occurs(desk.said):
        return read_settings(desk.step.text, profile, desk.catalogue.terms)
    named = desk.sitting_named()
    key = desk.focus.recipe_id if not (named or desk.when.slots) else None
    key = key or (named or desk.sitting_meant()).meal.recipe_id
    others = [one for one in profile.favourites if one != key]
    return {"favourites": others if re.search("remove|take|unfav", desk.said) else [*others, key]}


def update_profile(desk: Desk) -> Result:
    before, changes = desk.profile, _changes(desk)
    if not changes:
        return Result("Tell me what to change and its new value, such as “set my budget to 80”.",
                      wrote=False)  # fmt: skip
    guarded = ((name, one) for name in ("allergens", "health") for one in getattr(before, name))
    if removed := [spoken(one) for name, one in guarded if one not in changes.get(name, [one])]:
        if desk.step.answers[-1:] != (ACCEPT,):
            raise NeedsPersonError(
                f"If I remove {listed(removed)} from your allergies and health, your meals will no "
                "longer allow for it. Are you sure?",
                _CONFIRM,
            )
        changes["confirm_removals"] = True
    view = patch_profile(desk.ctx, desk.user_id, changes)
    names = [name for name in changes if name in Profile.model_fields]
    moved = [name for name in names if getattr(view, name) != getattr(before, name)]
    lines = ["Saved." if moved else "Nothing needed changing."]
    shown = (name for name in moved or names if not (view.hide_numbers and name in _NUMBERS))
    lines += [_shown(desk, view, name, before if moved else None) for name in shown]
    was = desk.person.assessment().targets
    same = (
        was
        and view.targets
        and (was.kcal, was.protein) == (view.targets.kcal, view.targets.protein)
    )
    if view.targets and not same and not view.hide_numbers:
        targets = f"{view.targets.kcal:,} kcal and {view.targets.protein} g of protein"
        lines.append(f"Your targets are now {targets} a day.")
    if view.targets and not view.hide_numbers and "calorie_target" in names:
        lines += (
            [view.reasons["kcal"]] if view.calorie_target not in (None, view.targets.kcal) else []
        )
    if "supplements" in moved:
        lines += knowledge.supplement_review(view.but(supplement_interest=False))
    lines += knowledge.supplement_warnings(desk.text, view) if "supplements" in names else []
    offers = _offer_to_clear(
        desk, [f for f in view.avoid_ingredients if f not in before.avoid_ingredients]
    )
    lines += ["Some of your planned meals have that. Shall I change them?"] if offers else []
    return Result(" ".join(lines), offers=offers, quick_replies=("Yes", "No") if offers else ())


def _offer_to_clear(desk: Desk, foods: list[str]) -> tuple[Offer, ...]:
    plan = desk.plan_on(desk.week_meant()) if foods else None
    ids = {food_id for food in foods for food_id in desk.catalogue.terms.disliked(food)}
    if plan is None or not any(f.id in ids for _, m in plan.meals() for f in plan.dish(m).foods):
        return ()
    call = Call(tool="change_plan", text=f"no {listed(foods, 'or')} this week", key=desk.key(0))
    return (Offer(label="Change them", call=call, on_yes=True),)


def advise(desk: Desk) -> Result:
    found = knowledge.answer(desk.text, desk.profile, read_topic(desk.text).topic)
    text = found.text if found else None
    if not found or found.specialist != "supplement":
        own = next((text for words, text in _GUIDANCE if re.search(words, desk.said)), None)
        text = (knowledge.NO_NUMBERS if desk.hidden else own) if own else text
    lines = [*knowledge.supplement_warnings(desk.text, desk.profile), text]
    unknown = (
        "I have no reliable guidance on that. A doctor, dietitian or pharmacist can advise you."
    )
    return Result(" ".join(filter(None, lines)) or unknown)


def _not_logged(desk: Desk) -> str | None:
    """Why a remark about food, training or weight is not in the log."""
    request = Request(desk.text, desk.setting)
    if request.has(cues.UNTRACKED):
        return "I don't track sleep, steps or mood, but I can log a walk: “I walked 30 minutes”."
    if re.search(r"\bburn(?:ed|t)\b", desk.said):
        return "Your target already allows for exercise. Tell me what you did, and I'll log that."
    if request.has(lookalikes.OPINION) and not asks(desk.text):
        return "Thanks for telling me. I can make a meal a favourite, or swap one you didn't enjoy."
    if request.has(lookalikes.MUSING) and not asks(desk.text):
        return "I've changed nothing. Tell me once you've decided."
    ours = request.food or request.exercise or find_activity(desk.text)
    if asks(desk.text) or not (ours or request.has(cues.EDIBLE) or request.has(cues.WEIGHED)):
        return None
    if request.has(LONG_AGO):
        return "I've logged nothing. To log an earlier day, name it, such as “last Tuesday”."
    if reports(desk.text) and not request.has(lookalikes.STORY):
        return None
    return "Understood. I've logged nothing: I only log what you tell me you've had or done."


def reply(desk: Desk) -> Result:
    said, short = desk.said, read_reply(desk.text)
    if tentative := read_tentative(desk.text, desk.setting):
        call = Call(tool=tentative[0], text=tentative[1], key=desk.key(0))
        offer = Offer(label=SPECS[call.tool].does, call=call, on_yes=True)
        opening = "That's your call, though regular meals help." if "should i skip" in said else ""
        text = f"{opening} I can do that: “{call.text[:100]}”. Shall I?"
        return Result(text.strip(), offers=(offer,), quick_replies=("Yes", "No"))
    if cues.UNDO.occurs(said):
        return Result("I can undo a change to your meals or a new log entry, but not that. "
                      "Tell me what it should be, and I'll set it.")  # fmt: skip
    if reports(desk.text) and Request(desk.text, desk.setting).lists_food(all_known=True):
        call = Call(tool="log_food", text=desk.text, key=desk.key(0))
        offer = Offer(label="Log it", call=call, on_yes=True)
        return Result("Shall I log that as eaten?", offers=(offer,), quick_replies=("Yes", "No"))
    if short == "thanks" or re.search(r"(?i)\bthank|\bthx|\bcheers", desk.text):
        return Result("You're welcome.", offers=())
    if short in ("yes", "no") or cues.LEAVE_IT.occurs(said):
        return Result("Good." if short == "yes" else "All right, I've changed nothing.", offers=())
    if read_option(desk.text, list("1234567")):
        return Result("I have no such option open. Ask for “options for dinner” to get some.")
    if read_allergies(desk.text, desk.catalogue.terms).unclear:
        return Result(f"I couldn't save that. {WHICH_ALLERGY}")
    if remark := next((text for words, text in _REMARKS if re.search(words, said)), None):
        return Result(remark)
    if cues.MISSED.occurs(said):
        return Result("That happens, and one day changes little. Carry on with your next meal or "
                      "workout as usual: there's nothing to make up for.")  # fmt: skip
    if short in ("hello", "help") or not said or cues.ABOUT_THE_COACH.occurs(said):
        return Result(f"{'Hello! ' * (short == 'hello')}{ABILITIES}", quick_replies=_TRY)
    if noted := _not_logged(desk):
        return Result(noted)
    topic = read_topic(desk.text)
    if topic.topic == "general":
        return Result(f"That's outside what I do. {ABILITIES}", quick_replies=_TRY)
    if (
        topic.sure
        and asks(desk.text)
        and (found := knowledge.answer(desk.text, desk.profile, topic.topic))
    ):
        return Result(found.text)
    return Result(f"I didn't follow that, so I've changed nothing. {ABILITIES}", quick_replies=_TRY)
