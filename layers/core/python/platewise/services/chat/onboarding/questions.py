"""What onboarding asks next, and the quick replies to it."""

from collections.abc import Callable
from dataclasses import dataclass

from platewise.domain.people.onboarding import Ask, Onboarding
from platewise.domain.people.profile import ADULT_AGE, Profile
from platewise.domain.people.targets import assess, water_target_ml
from platewise.domain.text import listed
from platewise.services.chat.profile_wording import term_label, value_text
from platewise.services.chat.wording import for_a_person

SIMPLER_AFTER = 2  # misses
# A part of these answers that was not understood is asked for once, and then takes its default.
FOLLOWED_UP: tuple[Ask, ...] = ("kit", "targets", "meals", "workouts", "water")

_CHECKLIST = (
    "pregnancy or breastfeeding, an eating disorder now or in the past, diabetes, kidney, liver or "
    "heart disease, cancer treatment, stomach surgery, or insulin, a blood thinner or a medicine "
    "such as Ozempic"
)
_EXTRAS = "You can also give me a weekly budget, who you cook for, when you cook, or any meals out."
_BODY: dict[str, tuple[str, str, tuple[str, ...]]] = {  # in a list; alone; quick replies
    "goal": ("goal", "What's your main goal?", ("Lose weight", "Maintain", "Build muscle")),
    "age": ("age", "How old are you?", ()),
    "sex": (
        "sex",
        "Should I use the female or the male formula for your energy needs?",
        ("Female", "Male", "Prefer not to say"),
    ),
    "height_cm": ("height", "How tall are you? Either 170 cm or 5 ft 7 is fine.", ()),
    "weight_kg": ("weight", "What do you weigh, roughly? Say it like 70 kg, 154 lb or 11 st.", ()),
}


@dataclass(frozen=True)
class InterviewQuestion:
    text: str
    options: tuple[str, ...] = ()
    # For someone who has missed twice.
    simpler: str = ""


def question_for(state: Onboarding) -> InterviewQuestion:
    if state.removing:
        names = listed(map(term_label, state.removing))
        return InterviewQuestion(
            f"Just to be sure: shall I take {names} off your record? Your meals would no longer "
            "allow for it.",
            ("Yes, remove it", "No, keep it"),
        )
    if state.proposed:
        return InterviewQuestion("Have I got that right?", ("Yes", "No"))
    if state.ask is None:
        return InterviewQuestion("You're all set. Ask me about your meals or your training.")
    if state.ask in FOLLOWED_UP and state.ask in state.doubts:
        return _follow_up(state)
    question = _QUESTIONS[state.ask](state)
    if state.misses < SIMPLER_AFTER or not question.simpler:
        return question
    choices = "; ".join(f"{n} for “{option}”" for n, option in enumerate(question.options, 1))
    return InterviewQuestion(f"{question.simpler} Just send a number: {choices}.", question.options)


def body_wanted(state: Onboarding) -> list[str]:
    """The fields that the body question asks for now: one at a time after two misses."""
    missing = state.missing_body
    if state.hides_numbers:
        missing = [name for name in missing if name not in ("goal", "weight_kg")]
    return missing[:1] if state.misses >= SIMPLER_AFTER else missing


def _follow_up(state: Onboarding) -> InterviewQuestion:
    if state.ask == "meals" and "time_zone" not in state.answers:
        return InterviewQuestion("Which big city shares your clock?", ("Skip",))
    if state.ask == "kit":
        return InterviewQuestion(
            "Which of these can you use: dumbbells, a barbell, a kettlebell, bands, a bench, a "
            "pull-up bar or gym machines?",
            ("None of them", "Dumbbells", "Full gym"),
        )
    return InterviewQuestion("Could you put that part another way?", ("Skip",))


def _fitness(state: Onboarding) -> InterviewQuestion:
    if "fitness_level" in state.answers and "activity" not in state.answers:
        return InterviewQuestion(
            "And how active is an ordinary day, work included?",
            ("Mostly sitting", "Lightly active", "Moderately active", "Very active"),
            "How much do you move in a day?",
        )
    return InterviewQuestion(
        "How much training have you done (beginner, intermediate or advanced), and how active is "
        "an ordinary day for you?",
        (
            "Beginner, mostly sitting",
            "Beginner, lightly active",
            "Intermediate, moderately active",
            "Advanced, very active",
        ),
        "Which is most like you?",
    )


def _body(state: Onboarding) -> InterviewQuestion:
    wanted = body_wanted(state)
    if not wanted:
        return InterviewQuestion(
            "What would you like to change about your details?", ("Keep them",)
        )
    _, alone, options = _BODY[wanted[0]]
    if len(wanted) == 1:
        return InterviewQuestion(alone, options, alone if options else "")
    rest = listed(_BODY[name][0] for name in wanted if name != "goal")
    if wanted[0] != "goal":
        return InterviewQuestion(f"Could you tell me your {rest}? Any units are fine.")
    return InterviewQuestion(
        f"What's your goal: to lose weight, maintain or build muscle? Tell me your {rest} too, "
        "in any units.",
        options,
    )


def _health(state: Onboarding) -> InterviewQuestion:
    known = [*state.listed("health"), *state.listed("medicines")]
    if "diabetes" in known and not state.listed("medicines"):
        options = ("No other conditions or medicines", "I take insulin", "I take metformin")
        text = "Do you take insulin or any other medicine, or have any other condition?"
        return InterviewQuestion(text, options, "Which is true for you?")
    other = "other " if known else ""
    text = f"Do you have any {other}health conditions, or take any medicines? What matters most is"
    if "health" in state.doubts:
        text = "I don't want to guess about your health. Do any of these apply:"
    return InterviewQuestion(
        f"{text} {_CHECKLIST}{'?' if 'health' in state.doubts else '.'}",
        (
            "None of these" if "health" in state.doubts else f"No {other}conditions or medicines",
            "I'm pregnant",
            "I have diabetes",
            "I have kidney disease",
            "I've had an eating disorder",
        ),
        "I need this one to keep you safe. Name any condition or medicine, or pick one.",
    )


def _kit(state: Onboarding) -> InterviewQuestion:
    if "equipment" in state.answers and "injuries" not in state.answers:
        text = "Do you have any injuries or sore joints that I should work around?"
        return InterviewQuestion(
            text, ("No injuries", "Bad knee", "Bad back", "Sore shoulder"), text
        )
    if state.listed("injuries") and "equipment" not in state.answers:
        text = "What equipment can you train with?"
        return InterviewQuestion(text, ("No equipment", "Dumbbells", "Full gym"), text)
    return InterviewQuestion(
        "What equipment can you train with, and do you have any injuries I should work around?",
        ("No equipment, no injuries", "Dumbbells, no injuries", "Full gym, no injuries"),
        "What can you train with?",
    )


def _diet(state: Onboarding) -> InterviewQuestion:
    other = "other " if state.listed("allergens") else ""
    options = (f"No {other}food allergies", "Allergic to nuts", "Allergic to milk", "Coeliac")
    simpler = "I never assume this one. Name any food that you're allergic to, or pick one."
    if state.unsure_foods:
        foods = listed(state.unsure_foods[:5])
        return InterviewQuestion(
            f"Are you allergic to {foods}, or would you just rather not eat it?",
            (f"Allergic to {foods}", "I'd just rather not", f"No {other}food allergies"),
            simpler,
        )
    if "diet" in state.doubts:
        return InterviewQuestion(
            "I don't want to guess about an allergy. Which foods exactly? Name each one plainly, "
            "like “kiwi, sesame”. If it isn't a food, or I still don't know it, say "
            f"“no {other}food allergies” and check labels for it yourself.",
            options,
            simpler,
        )
    if "diet_type" in state.answers or "avoid_ingredients" in state.answers:
        return InterviewQuestion(
            f"Do you have any {other}food allergies or intolerances?", options, simpler
        )
    return InterviewQuestion(
        "Now for food. Do you follow a diet, such as vegetarian, vegan, halal or keto? And do you "
        f"have any {other}allergies, or foods that you can't stand?",
        tuple(
            f"{diet}, no {other}allergies" for diet in ("I eat everything", "Vegetarian", "Vegan")
        ),
        simpler,
    )


def why_no_targets(profile: Profile) -> str:
    if profile.age < ADULT_AGE:
        return (
            "you're under 18 and still growing, so your needs are for a doctor or dietitian to set"
        )
    return "needs differ with each stage of kidney disease, so they're for your clinician to set"


def _targets(state: Onboarding) -> InterviewQuestion:
    profile = state.profile()
    assert profile, "the body and health questions come first"
    found = assess(profile)
    advice = "".join(f" {line}" for line in found.advice)
    options = ("Looks good", "Looks good, and I like to batch cook", "Looks good, cooking for 2")
    if profile.hides_numbers:
        text = f"I'll plan regular, satisfying meals and keep figures out of it.{advice}"
        return InterviewQuestion(
            f"{text} Does that sound right? {_EXTRAS}", options, "Shall we go on?"
        )
    if found.targets is None:
        return InterviewQuestion(
            f"I won't set targets or plan meals for you yet: {why_no_targets(profile)}. If they "
            "have given you daily calories and protein, tell me both. Otherwise we can carry on.",
            ("Carry on",),
            "Shall we go on without targets?",
        )
    t, opening = found.targets, "That gives" if profile.calorie_target else "I suggest"
    if state.misses:  # the reasons have been given
        text = f"Shall we go with {t.kcal:,} kcal and {t.protein} g of protein a day?"
        return InterviewQuestion(f"{text} You can give me other numbers.", options, text)
    why = f"{found.reasons['kcal']} {found.reasons['protein']}"
    why = for_a_person(why.replace("until you set `trimester`", "unless you tell me otherwise"))
    return InterviewQuestion(
        f"{opening} {t.kcal:,} kcal a day, with {t.protein} g of protein, {t.carbs} g of "
        f"carbohydrate and {t.fat} g of fat. {why}{advice}\nHappy with that, or would you like "
        f"other numbers? {_EXTRAS}",
        options,
        f"Shall we go with {t.kcal:,} kcal a day?",
    )


def _meals(state: Onboarding) -> InterviewQuestion:
    city = "" if "time_zone" in state.answers else " Tell me your city too, for the time zone."
    return InterviewQuestion(
        "Which meals do you eat, and when? The usual is breakfast at 07:30, lunch at 12:30, a "
        f"snack at 16:00 and dinner at 19:00.{city}",
        # Each number means the same as an option and as a count of meals.
        ("The usual", "Lunch and dinner only", "Three meals, no snacks"),
        "Which meals do you eat?",
    )


def _workouts(state: Onboarding) -> InterviewQuestion:
    return InterviewQuestion(
        "Which days would you like to work out, and at what time? Monday, Wednesday and "
        "Friday is a good start, and “none” is fine too.",
        ("Once a week", "Twice a week", "3 days a week", "4 days a week", "5 days a week"),
        "How often would you like to work out?",
    )


def _water(state: Onboarding) -> InterviewQuestion:
    profile = state.profile()
    ml = water_target_ml(profile) if profile else None
    amount = value_text("water_target_ml", round(ml or 0, -2), state.answers)
    return InterviewQuestion(
        f"For water, I suggest about {amount} of drinks a day. Does that suit "
        "you, and would you like reminders?",
        ("Yes, with reminders", "Yes, no reminders"),
        "Would you like reminders to drink?",
    )


def _supplements(state: Onboarding) -> InterviewQuestion:
    return InterviewQuestion(
        "Last one: do you take any supplements, or would you like suggestions? Most people "
        "need none.",
        ("No supplements", "I'd like suggestions"),
        "Would you like suggestions for supplements?",
    )


_QUESTIONS: dict[Ask, Callable[[Onboarding], InterviewQuestion]] = {
    "fitness": _fitness,
    "body": _body,
    "health": _health,
    "kit": _kit,
    "diet": _diet,
    "targets": _targets,
    "meals": _meals,
    "workouts": _workouts,
    "water": _water,
    "supplements": _supplements,
}
