"""Saying, by name, that something which was understood is not what Platewise does."""

from pydantic import Field

from platewise.language.clause import Clause
from platewise.language.food.feedback import read_feedback
from platewise.language.person.disclosures import whose_allergy
from platewise.services.chat.command import Command, Query, Result
from platewise.services.chat.commands.people.update_profile import UpdateProfile
from platewise.services.chat.limits import LIMITS
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session


class Decline(Query):
    name = "decline"
    does = "say what I can't do"
    topic = None

    what: str = Field(default="outside", json_schema_extra={"enum": list(LIMITS)}, max_length=40)

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Command:
        """Where part of it can be done, that part is offered, to be confirmed."""
        if clause.tag == "others_diet" and whose_allergy(clause.utterance) == "household":
            avoided = read_feedback(clause.text, scene.catalogue.terms).wishes
            if avoided.avoid_ingredients and not avoided.diet_type:
                clause.unsure()
                return UpdateProfile(add={"avoid_ingredients": avoided.avoid_ingredients})
        if clause.tag in ("kitchen", "cuisine"):
            change = UpdateProfile.about(clause.tag, clause, scene)
            if not change.missing:
                clause.unsure()
                return change
        return cls(what=clause.tag)

    def answer(self, session: Session) -> Result:
        what, instead = LIMITS.get(self.what, ("do that", ""))
        return Result(f"I can't {what}, so I've stored nothing of that. {instead}".strip())
