"""The specialists' short answers to questions on their topics."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from platewise.domain.people import supplements
from platewise.domain.people.onboarding import Specialist
from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import assess, water_target_ml
from platewise.domain.text import listed
from platewise.language.person.supplements import find_banned, find_supplements
from platewise.language.text.short_replies import tidy

NO_NUMBERS = "I keep figures out of it, and plan regular meals that keep you well fed."
_TOO_EARLY = "I work that out once I know about your body and your health."


@dataclass(frozen=True)
class Answer:
    specialist: Specialist
    text: str


@dataclass(frozen=True)
class _Fact:
    specialist: Specialist
    about: str  # a pattern
    text: str | Callable[[Profile], str]
    on_numbers: bool = False


def _target(nutrient: str, unit: str) -> Callable[[Profile], str]:
    def say(profile: Profile) -> str:
        found = assess(profile)
        if found.targets is None:
            return "That figure should come from your doctor or dietitian, so I don't set one."
        amount = getattr(found.targets, nutrient)
        return f"Your target is {amount:,} {unit} a day. {found.reasons[nutrient]}"

    return say


def _water(profile: Profile) -> str:
    if (ml := water_target_ml(profile)) is None:
        return "With your health, how much to drink is for your doctor to say."
    return (
        f"Aim for about {ml / 1000:.2g} litres of drinks a day, and a little more when you train."
    )


def _worth_taking(profile: Profile) -> str:
    return " ".join(
        ["Most people need few supplements or none.", *supplements.suggestions(profile)]
    )


_FACTS = (
    _Fact("workout", r"why .*\b(?:age|old|sex|gender|height|tall|weigh\w*)\b",
          "Those set how much energy your body uses, and so the size of your meals."),
    _Fact("workout", r"why .*\b(?:health|medic\w+|conditions?)\b",
          "Some conditions and medicines change what is safe to eat, so I check before I plan."),
    _Fact("diet", r"why .*\ballerg",
          "I leave out every recipe that lists something you're allergic to. Still check labels."),
    _Fact("scheduler", r"why .*\b(?:zone|city)\b", "It puts your days and reminders on your "
    "clock."),
    _Fact("workout", r"\b(?:data|privacy|private|stored?)\b",
          "What you tell me is kept with your account and used for your plans. "
          "You can clear this chat, or delete everything."),
    _Fact("workout", r"how (?:long|many)\b.*\b(?:this|questions|steps|setup)\b",
          "There are nine short steps, about three minutes in all."),
    _Fact("workout", r"\b(?:beginner|intermediate|advanced|fitness level)\b",
          "A beginner has trained steadily for under six months, an intermediate for up to a few "
          "years, and advanced is beyond that. If in doubt, go lower."),
    _Fact("workout", r"\b(?:sedentary|activity|active)\b",
          "Sedentary is mostly sitting, light adds walks or a workout or two, moderate is three to "
          "five workouts or a job on your feet, and very active is hard physical work most days."),
    _Fact("supplement", r"\b(?:supplements?|vitamins)\b", _worth_taking),
    _Fact("diet", r"\b(?:eat|food|meal|snack)\b.*\b(?:before|after)\b.*(?:work|train|gym|run)",
          "Have a meal two to three hours before training, or a light snack an hour before, "
          "and a meal with protein within a few hours after."),
    _Fact("diet", r"protein.*\b(?:sources?|foods?|get)\b|(?:sources?|foods?|get)\b.*protein",
          "Your plan spreads protein over the day, from the foods that your diet and allergies "
          "allow. Each recipe shows how much it has."),
    _Fact("diet", r"\bprotein\b", _target("protein", "g of protein"), True),
    _Fact("diet", r"\bketo\b", "Keto keeps carbohydrate under 50 g a day. It isn't needed for good "
          "results, and is unsafe in pregnancy and with some diabetes medicines."),
    _Fact("diet", r"\bpaleo\b", "Paleo leaves out grains, pulses, dairy and refined sugar."),
    _Fact("diet", r"\b(?:pescatarian|vegan|vegetarian)\b", "Pescatarians eat fish but no meat, "
          "vegetarians eat neither, and vegans also leave out dairy, eggs and honey."),
    _Fact("diet", r"\b(?:halal|kosher)\b",
          "I plan with compatible ingredients, but can't vouch for certification: check the "
          "label."),
    _Fact("diet", r"\bcarb", _target("carbs", "g of carbohydrate"), True),
    _Fact("diet", r"\bfib(?:re|er)\b", _target("fiber", "g of fibre"), True),
    _Fact("diet", r"\b(?:salt|sodium)\b", "Plans aim for under 2,300 mg of sodium a day."),
    _Fact("diet", r"how (?:fast|quickly|soon|long).*\b(?:lose|gain)|safe rate",
          "Up to 1% of your weight a week is a steady loss, and muscle comes more slowly "
          "still.", True),
    _Fact("diet", r"\b(?:k?cal\w*|tdee|deficit|targets?|macros?|so (?:low|high))\b",
          _target("kcal", "kcal"), True),
    _Fact("diet", r"how much fat", _target("fat", "g of fat"), True),
    _Fact("diet", r"\bbmi\b", "BMI is weight over height squared: a rough screen and no "
    "more.", True),
    _Fact("diet", r"\b(?:leftovers?|batch)\b", "With leftovers you cook once and eat twice; batch "
          "cooking means as few cooks as possible. Chill food within two hours, and keep it three "
          "days at most, or one for rice."),
    _Fact("diet", r"\b(?:budget|cost|expensive)\b",
          "Give me a weekly budget and I keep the shopping inside it, or tell you why I can't."),
    _Fact("scheduler", r"\b(?:water|drink|hydrat\w+)\b", _water),
    _Fact("scheduler", r"\bfasting\b|skip\w* breakfast|eat\w* late|when .*\beat\b|many meals",
          "When you eat matters much less than what you eat, so pick regular times that you can "
          "keep. With diabetes medicines or in pregnancy, don't fast.", True),
    _Fact("scheduler", r"best time|morning or|(?:when|what time) .*(?:train|work ?out|exercis)",
          "The best time to train is the one that you can keep to."),
    _Fact("workout", r"\b(?:knees?|back|shoulders?|joints?|injur\w+|pain|hurts?)\b",
          "I pick exercises that spare a sore joint. Mild discomfort that settles in a day is "
          "fine; "
          "swelling, locking or giving way means stop and see a doctor or physio."),
    _Fact("workout", r"\b(?:sore|soreness|doms|rest|recover\w*)\b",
          "Soreness for a day or two is normal. Leave 48 hours before you train the same muscles."),
    _Fact("workout", r"how (?:often|many (?:days|times))|enough",
          "Two or three strength workouts a week are plenty to start, with about 150 minutes of "
          "brisk walking or the like."),
    _Fact("workout", r"\b(?:sets?|reps?|heavy|progress\w*)\b", "Start with one to three sets of 8 "
          "to 12, stopping two or three short of failure. Add reps first, then a little load."),
    _Fact("workout", r"\b(?:cardio|running|walking)\b", "Aim for 150 minutes a week at a pace "
    "where "
          "you can still talk, alongside two days of strength work."),
    _Fact("workout", r"\b(?:warm\w*|stretch\w*)\b",
          "Warm up with five minutes of easy movement, then a light set of your first exercise."),
    _Fact("workout", r"\b(?:equipment|gym|dumbbells?|at home)\b",
          "You need no gym: I build workouts from whatever you have, even nothing."),
)  # fmt: skip


def answer(
    question: str, profile: Profile | None, topic: str = "general", *, hide_numbers: bool = False
) -> Answer | None:
    """None if no specialist knows. `profile` is None until health and medicines are known."""
    if banned := find_banned(question):
        return Answer("supplement", supplements.refusal(banned))
    if mentions := find_supplements(question):
        said = (supplements.advice(mention.supplement, profile) for mention in mentions[:3])
        return Answer("supplement", " ".join(dict.fromkeys(said)))
    plain = tidy(question)
    facts = [fact for fact in _FACTS if re.search(fact.about, plain)]
    if not facts:
        return None
    fact = next((fact for fact in facts if fact.specialist == topic), facts[0])
    if fact.on_numbers and (hide_numbers or (profile and profile.hides_numbers)):
        return Answer(fact.specialist, NO_NUMBERS)
    if isinstance(fact.text, str):
        return Answer(fact.specialist, fact.text)
    return Answer(fact.specialist, fact.text(profile) if profile else _TOO_EARLY)


def wondered_about(text: str) -> str:
    """The supplements that an answer names without taking them: "curious about creatine"."""
    return ", ".join(m.supplement.name for m in find_supplements(text, asked=True) if not m.taken)


def supplement_warnings(text: str, profile: Profile) -> list[str]:
    """Doses in a message that are over their limits."""
    doses = ((m.supplement, m.dose) for m in find_supplements(text, asked=True) if m.dose)
    return [w for s, dose in doses if dose and (w := supplements.over_limit(s, *dose, profile))]


def supplement_review(profile: Profile) -> list[str]:
    """Cautions on what a person takes and, if they want them, suggestions."""
    taken = [m.supplement for m in find_supplements(", ".join(profile.supplements))]
    if taken and "warfarin" in profile.health:
        names = listed(supplement.name for supplement in taken)
        return [f"Many supplements change how warfarin works, so tell your clinic about {names}."]
    cautions = [warning for s in taken if (warning := supplements.caution(s, profile))]
    return cautions + (supplements.suggestions(profile) if profile.supplement_interest else [])
