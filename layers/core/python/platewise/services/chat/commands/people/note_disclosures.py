"""Saving a new allergy, condition or medicine. It never removes one."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Self

from pydantic import Field

from platewise.domain.coaching import Call
from platewise.domain.model import Model
from platewise.domain.people.allergies import understood_allergens
from platewise.domain.people.health import Condition, phrase
from platewise.domain.people.member_changes import MemberChange
from platewise.domain.people.profile import Word
from platewise.domain.text import listed, spoken
from platewise.language.classifier.scoring import REMARK
from platewise.language.clause import Clause
from platewise.language.food.allergies import read_allergies
from platewise.language.food.names import foods_in
from platewise.language.person.disclosures import read_disclosure
from platewise.language.person.members import members_allergies, people_in, stretches_by_person
from platewise.language.text.utterance import Utterance
from platewise.services.chat.command import Command, MissingFieldError, PendingWrite, Result, Write
from platewise.services.chat.commands.people.update_profile import UpdateProfile
from platewise.services.chat.commands.talk.reply import Reply
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.runs.disclosures import Facts, allergy_of, new_to, store_facts

_FIELDS = ("allergens", "health", "medicines", "trimester", "household", "extra_servings")
_WHICH = "Which food is the allergy to? Name each one, such as “peanuts and kiwi”."
# "Amma is diabetic": whoever it opens with, the speaker is nowhere in it.
_OF_ANOTHER = re.compile(
    r"(?!.*\b(?:i|im|ive|me|we)\b)(?!my |it |that |this |bp |blood |doc)\w+ (?:is|has|takes) "
)
_CLAIM = re.compile(r"\b(?:im|my|i (?:have|take|was|got|use)|ive (?:got|been|had)|as an?)\b")
_OF_AN_ALLERGY = re.compile(
    r"allerg|alerg|intoleran|eliac|anaphyla|epi ?pen|react|swell|swollen|\bitch|hives|rash|throat|"
    r"cant (?:have|eat|do)|free\b|sick|\bill\b"
)
WITHDRAWN = re.compile(
    r"\b(?:take|remove) \w+ (?:off|from) (?:my |the )?allerg|\bim not allergic to"
)
_FAINTLY = 0.05
_ANOTHERS = 0.9  # the classifier's confidence from which it overrules the words' own reader


class TheirAllergy(Model):
    name: str = Field(min_length=1, max_length=40, description="Such as Son, or a member's name")
    child: bool = False
    called: str | None = Field(default=None, max_length=20, description="Their own name")
    allergens: tuple[Word, ...] = Field(max_length=40)


def _shared_out(clause: Clause, allergens: Sequence[str], scene: Scene) -> dict[str, Any]:
    household, terms = scene.profile.household, scene.catalogue.terms
    own, changes = members_allergies(clause.utterance, allergens[:40], household, terms)
    theirs = [
        TheirAllergy(name=m.name, child=m.child, called=m.called, allergens=m.allergens)
        for m in changes
    ]
    return {"allergens": own, "theirs": theirs[:12]}


def stops_a_medicine(said: str, scene: Scene) -> bool:
    stopped = re.findall(r"\b(?:stop\w*|discontinu\w+|off) (?:taking )?(?:the |my )?(\w+)", said)
    return any(name.lower() in stopped for name in scene.profile.medicines)


def _only_of_others(
    clause: Clause, conditions: Sequence[Condition], scene: Scene
) -> list[Condition]:
    """Those that are named only where the message is about someone else."""
    stretches = stretches_by_person(clause.utterance, scene.profile.household) if conditions else []
    if not any(one.people for one in stretches):
        return []
    own = Utterance(tuple(p for one in stretches if not one.people for p in one.words.pieces))
    mine = read_disclosure(own, scene.catalogue.terms).conditions
    claimed = any(
        re.search(r"\b(?:i|im|ive|me|we|both)\b", s.words.said) for s in stretches if s.people
    )
    return [] if claimed else [one for one in conditions if one not in mine]


def _their_intolerance(clause: Clause, scene: Scene) -> UpdateProfile:
    """Only the account's owner has conditions, so for another it is a food to avoid."""
    person = people_in(clause.said, scene.profile.household)[-1]
    fields: dict[str, Any] = {"members": [person.change(avoid=("lactose",))]}
    if "lactose_intolerance" in scene.profile.health and re.search(
        r"\bnot (?:me|lactose)", clause.said
    ):
        fields["remove"] = {"health": ["lactose_intolerance"]}
    return UpdateProfile.model_validate(fields)


def medicines_replaced(message: Utterance, scene: Scene) -> list[Call]:
    """The one that a new medicine takes the place of, to come off once that is agreed."""
    named = re.findall(
        r"\b(?:from|instead of|replac\w+|swapped|changed|switched|off|stopped) (?:the |my )?(\w+)",
        message.said,
    )
    gone = [name for name in scene.profile.medicines if name.lower() in named]
    removal = UpdateProfile.model_validate({"remove": {"medicines": gone}})
    return [removal.call(text=message.text, sure=False)] if gone else []


class NoteDisclosures(Write):
    name = "note_disclosures"
    does = "note an allergy, a condition or a medicine"
    topic = None
    reads = Write.reads | {"denial", "negation", "person", "question", "second_thought"}

    allergens: tuple[Word, ...] = Field(default=(), max_length=40)
    conditions: tuple[Condition, ...] = Field(default=(), max_length=40)
    medicines: tuple[Word, ...] = Field(default=(), max_length=40)
    trimester: int | None = Field(default=None, ge=1, le=3)
    theirs: tuple[TheirAllergy, ...] = Field(
        default=(), max_length=12, description="Of people at home"
    )
    incomplete: bool = Field(default=False, description="An allergy is still to be named")

    @classmethod
    def overheard(cls, clause: Clause, scene: Scene) -> Call | None:
        """What any message plainly discloses, whatever else it asks."""
        told, verdict = read_disclosure(clause.utterance, scene.catalogue.terms), clause.verdict
        theirs = {term for member in scene.profile.household for term in member.allergens}
        if (
            theirs & {*told.denied}
            and told.whose != "mine"
            and not told.allergens
            and verdict.command != UpdateProfile.name
        ):
            return UpdateProfile.about("allergy_gone", clause, scene).call(text=clause.text)
        anothers = verdict.labels[f"{REMARK} someone_else"] + verdict.labels[f"{REMARK} off_topic"]
        allergens = told.allergens if told.whose not in ("visitor", "nobody") else ()
        if told.whose == "relative" and anothers > 0.5:
            allergens = ()
        doubtful = verdict.facts["allergy"] < _FAINTLY and not _OF_AN_ALLERGY.search(clause.said)
        allergens = () if doubtful else allergens  # "a chicken roll from the hospital"
        if WITHDRAWN.search(clause.said):
            allergens = tuple(one for one in allergens if one not in scene.profile.allergens)
        ended = any(clause.states(fact) for fact in ("allergy_gone", "condition_gone"))
        if (
            ended and verdict.command == "update_profile"
        ):  # "remove my peanut allergy" tells of none
            allergens = tuple(one for one in allergens if one not in scene.profile.house_allergens)
        own = anothers < _ANOTHERS and not (ended and verdict.command == "update_profile")
        own = own and not _OF_ANOTHER.match(clause.said)
        own = own and (
            verdict.command == cls.name
            or not clause.utterance.asks
            or bool(_CLAIM.search(clause.said))
        )
        conditions, medicines = (told.conditions, told.medicines) if own else ((), ())
        of_others = _only_of_others(clause, conditions, scene)
        if "lactose_intolerance" in of_others:
            return _their_intolerance(clause, scene).call(text=clause.text, sure=False)
        command = cls(
            **_shared_out(clause, allergens, scene),
            conditions=conditions,
            medicines=medicines[:40],
            trimester=told.trimester,
            incomplete=told.unclear and bool(allergens),
        )
        facts = command._facts(tuple)
        if new_to(scene.profile, facts) == Facts() and (
            verdict.command != cls.name or facts == Facts() or stops_a_medicine(clause.said, scene)
        ):
            return None
        stranger = any(one.guessed for one in people_in(clause.said, scene.profile.household))
        at_home = told.is_at_home and not (stranger and command.theirs)
        return command.call(text=clause.text, sure=(at_home or not allergens) and not of_others)

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Command:
        """Only what `overheard` did not find, so its foods are a guess."""
        told, terms = (
            read_disclosure(clause.utterance, scene.catalogue.terms),
            scene.catalogue.terms,
        )
        people = people_in(clause.said, scene.profile.household)
        if people and "lactose" in clause.said and not clause.utterance.asks and told.is_at_home:
            clause.unsure()
            return _their_intolerance(clause, scene)
        if clause.tag == "condition":
            return Reply(kind="unknown_condition")
        if clause.utterance.asks or told.denied or re.search(r"\b(?:nobody|no 1)", clause.said):
            return Reply(kind="story")
        if told.whose in ("visitor", "nobody"):
            return Reply(kind="someone_else")
        named = (
            term for name in foods_in(clause.said, scene.catalogue) for term in terms.allergy(name)
        )
        allergens = [term for term in dict.fromkeys(named) if term not in told.denied][:40]
        clause.unsure_if(bool(allergens))
        opens_on_them = people and not re.search(r"\b(?:i|im|ive|me|we)\b", clause.said)
        theirs = [
            TheirAllergy(name=one.name, child=one.child, called=one.called, allergens=allergens)
            for one in (people[:1] if told.whose != "mine" or opens_on_them else ())
        ]
        return cls(allergens=[] if theirs else allergens, theirs=theirs, incomplete=not allergens)

    def _facts(self, understood: Callable[[Iterable[str]], tuple[str, ...]]) -> Facts:
        members = tuple(
            MemberChange(**dict(one) | {"allergens": understood(one.allergens)})
            for one in self.theirs
            if one.allergens
        )
        allergens = understood(self.allergens)
        return Facts(allergens, self.conditions, None, self.trimester, self.medicines, members)

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        found = read_allergies(f"I am allergic to {answer.text}", scene.catalogue.terms)
        named = found.allergens or read_allergies(answer.text, scene.catalogue.terms).allergens
        if named and self.theirs and not self.allergens:
            theirs = tuple(one.but(allergens=(*one.allergens, *named)) for one in self.theirs)
            return self.but(theirs=theirs, incomplete=False)
        allergens = tuple(dict.fromkeys((*self.allergens, *named)))
        return self.but(allergens=allergens, incomplete=False) if named else None

    def prepare(self, session: Session) -> PendingWrite:
        facts = self._facts(partial(understood_allergens, terms=session.catalogue.terms))
        if facts == Facts():
            raise MissingFieldError("allergens", _WHICH)

        def apply() -> Result:
            told = session.changing_profile(
                _FIELDS, lambda: store_facts(session.ctx, session.user_id, facts)
            )
            result = Result(told.message or "Your profile has that already.")
            if self.incomplete:
                raise MissingFieldError("allergens", f"I didn't catch every food. {_WHICH}", result)
            return result

        what = [f"an allergy to {listed(map(spoken, facts.allergens))}"] * bool(facts.allergens)
        what += [*map(allergy_of, facts.members), *map(phrase, self.conditions), *self.medicines]
        return PendingWrite(f"add {listed(dict.fromkeys(what)) or 'that'} to your profile", apply)
