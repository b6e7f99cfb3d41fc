"""The daily targets, and the reasons for them."""

import re
from typing import Literal, Self

from pydantic import Field

from platewise.language.clause import Clause
from platewise.services.chat.command import Query, Result
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import NO_NUMBERS, for_a_person

Nutrient = Literal["kcal", "protein", "carbs", "fat", "fiber", "sodium"]

_WORDS: dict[Nutrient, str] = {
    "protein": "protein", "carbs": "carb", "fat": r"\bfats?\b", "fiber": "fibre",
    "sodium": "sodium|salt",
}  # fmt: skip


class GetTargets(Query):
    name = "get_targets"
    does = "explain your daily targets"
    topic = "diet"
    may_be_reworded = True

    nutrients: tuple[Nutrient, ...] = Field(default=(), max_length=6, description="To explain")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        return cls(
            nutrients=[name for name, word in _WORDS.items() if re.search(word, clause.said)]
        )

    def answer(self, session: Session) -> Result:
        found = session.person.assessment()
        if session.hidden or found.targets is None:
            return Result(NO_NUMBERS if session.hidden else for_a_person(found.reasons["kcal"]))
        targets = found.targets
        reasons = found.reasons | {"sodium": f"Keep sodium under {targets.sodium:,} mg."}
        lines = [
            f"Your daily targets are {targets.kcal:,} kcal, {targets.protein} g protein, "
            f"{targets.carbs} g carbs, {targets.fat} g fat and {targets.fiber} g fibre.",
            *(for_a_person(reasons[name]) for name in self.nutrients or ("kcal",)),
            "If that feels wrong, tell me a new goal, activity level or target.",
        ]
        return Result(" ".join(lines))
