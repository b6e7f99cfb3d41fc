"""Look up the profile."""

import re
from typing import Self

from pydantic import Field
from pydantic.alias_generators import to_camel, to_snake

from platewise.domain.people.profile import Profile, Word
from platewise.language.clause import Clause
from platewise.language.person.members import people_in
from platewise.services.chat.command import Query, Result
from platewise.services.chat.commands.people.profile_changes import stated
from platewise.services.chat.profile_wording import LABELS, shown
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import NO_NUMBERS

# The words that name each field of the whole profile's listing.
_NAMES = {
    "goal": r"goal(?! weight)", "goal_weight_kg": "(goal|target) weight", "age": r"age\b|old\b",
    "sex": "sex|gender", "height_cm": "height|tall",
    "weight_kg": "bmi|body mass|(?<!l )(?<!t )weigh",
    "activity": "activ", "fitness_level": "(?<!activity )level", "health": r"condition|health\b",
    "medicines": "medic|meds", "diet_type": "diet|vegan|vegetarian",
    "allergens": "allerg|intoleran", "avoid_ingredients": "dislik|avoid|hate|dont like",
    "weekly_budget": "budget", "cooking_style": "style", "favourites": "favourite",
    "extra_servings": "household|people|serving", "household": "household|people|family|cook for",
    "routine": "routine|shift|habit", "cook_days": "cook(ing)? days?|days.*cook|prep",
    "limits": "limit|cap", "day_targets": "training days|cycl", "region": "region|prices",
    "meal_slots": "meal time|meals",
    "time_zone": "(time)?zone", "equipment": r"equipment|kit\b", "injuries": "injur",
    "workout_days": "(workout|training|gym) days", "water_reminders": "reminder",
    "supplements": "supplement", "units": "units", "cuisines": "cuisine",
    "kitchen": "kitchen|applian", "loads": "dumbbell|plates", "programme": "split|program",
}  # fmt: skip
_FEEDS = r"\b(?:cook\w* for|feed)"


def _is_set(profile: Profile, name: str) -> bool:
    value = getattr(profile, name)
    unusual = name in ("cook_days", "limits", "region", "programme")
    return value != Profile.model_fields[name].default if unusual else value or name == "allergens"


class GetProfile(Query):
    name = "get_profile"
    does = "look up your profile"
    topic = None

    fields: tuple[Word, ...] = Field(default=(), max_length=50, description="All, if none is named")
    bmi: bool = False

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        named = [n for n, words in _NAMES.items() if re.search(rf"\b(?:{words})", clause.said)]
        if people_in(clause.said, scene.profile.household) or re.search(_FEEDS, clause.said):
            named = ["household", *["extra_servings"] * bool(scene.profile.extra_servings)]
        bmi = bool(re.search(r"\b(?:bmi|body mass)\b", clause.said))
        return cls(fields=tuple(map(to_camel, named)), bmi=bmi)

    def answer(self, session: Session) -> Result:
        profile = session.profile
        names = [name for name in map(to_snake, self.fields) if name in LABELS]
        names = names or [n for n in _NAMES if _is_set(profile, n)]
        lines = [stated(session, profile, n) for n in shown(dict.fromkeys(names), dict(profile))]
        if self.bmi and not session.hidden:
            lines.append(f"That is a BMI of {profile.bmi:.1f}, which is only a rough screen.")
        return Result("\n".join(lines) or NO_NUMBERS)
