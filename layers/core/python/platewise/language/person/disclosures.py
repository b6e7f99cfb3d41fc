"""The allergies and health that a message discloses, and whose they are."""

import re
from dataclasses import dataclass
from typing import Literal

from platewise.domain.food.terms import FoodTerms
from platewise.domain.people.health import Condition
from platewise.language.food.allergies import read_allergies
from platewise.language.food.diet import read_diet
from platewise.language.person.health import read_health
from platewise.language.text.phrases import Phrase
from platewise.language.text.utterance import Utterance

# A relative may or may not live with the person. "Nobody" is an allergy in general.
Whose = Literal["mine", "household", "relative", "visitor", "nobody"]

_PEOPLE: dict[Whose, Phrase] = {
    "household": Phrase(
        r"(wife|husband|hubby|partner|spouse|fiancee?|(girl|boy)friend|gf|bf|missus|son|daughter|"
        r"kid|kiddo|child|children|teen|teenager|toddler|baby|boy|girl|lad|youngest|eldest|oldest|"
        r"little 1|year old|yo|(room|flat|house)mate|roomie|other half|lodger)s?"
    ),
    "relative": Phrase(
        r"(mum|mom|mother|dad|father|parent|sis|sister|brother|gran|nan|nana|granny|"
        r"grand(ma|pa|d?ad|mother|father|son|daughter|child|kid))s?"
    ),
    "visitor": Phrase(
        r"(guest|visitor|friend|mate|buddy|colleague|coworker|neighbou?r|boss|client|patient|"
        r"classmate|aunt|auntie|uncle|cousin|niece|nephew|someone|somebody|anyone|person|dog|cat|"
        r"lady|guy|bloke)s?|people|those"
    ),
}
_SPEAKER = Phrase(
    r"(im|i am|i have|ive got|ive|i got|i get|we are|were|we have|me)( (also|both|a|an|now|just|"
    r"really|very|been|developed|found out|severely|diagnosed|as|with|to|mildly|badly))*"
    r"( \w+){0,3} (allerg\w*|intoleran\w+|c(o)?eliac|anaphyla\w+)",
    r"my( \w+){0,2} (allerg\w*|intoleran\w+|throat|lips|mouth|tongue|face)|(gives?|makes?) me",
)
_ALLERGY = Phrase(r"allerg\w*|intoleran\w+|c(o)?eliac|anaphyla\w+|epi ?pen|reacts?|reaction|cant")
_LIVES_HERE = Phrase(
    r"(lives?|living|moved in|moving in) with (me|us)|live with|in (the|our) house"
)
_PASSING = Phrase(
    r"coming (over|round|to|for)|visiting|staying|(sons?|daughters?|kids?) \w*friends?"
)


@dataclass(frozen=True)
class Disclosure:
    allergens: tuple[str, ...] = ()
    whose: Whose = "mine"  # the allergies'
    unclear: bool = False  # an allergy is mentioned that was not fully understood
    denied: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    medicines: tuple[str, ...] = ()
    trimester: int | None = None

    @property
    def is_at_home(self) -> bool:
        return self.whose in ("mine", "household")


def whose_allergy(utterance: Utterance) -> Whose:
    said = utterance.said
    named = [
        (found.start(), whose)
        for whose, phrase in _PEOPLE.items()
        for found in phrase.pattern.finditer(said)
    ]
    marked = _ALLERGY.pattern.search(said)
    before = [one for one in sorted(named) if not marked or one[0] < marked.start()]
    for claim in _SPEAKER.pattern.finditer(said):
        if not any(claim.start() <= at < claim.end() for at, _ in named):
            return "mine"
    if not before:
        in_general = re.search(r"\b(?:with|for|if|to) an? (?:\w+ ){1,2}allergy", said)
        return "nobody" if in_general and utterance.asks else "mine"
    if _LIVES_HERE.occurs(said):
        return "household"
    return "visitor" if _PASSING.occurs(said) else before[-1][1]


def read_disclosure(utterance: Utterance, terms: FoodTerms) -> Disclosure:
    text = utterance.text
    allergies, health = read_allergies(text, terms), read_health(text)
    diet, whose = read_diet(text, terms, asked=False), whose_allergy(utterance)
    lactose = diet.lactose_intolerant and whose in ("mine", "household")
    conditions: tuple[Condition, ...] = ("lactose_intolerance",) if lactose else ()
    return Disclosure(
        tuple(dict.fromkeys((*allergies.allergens, *diet.allergens))),
        whose,
        allergies.unclear,
        allergies.denied,
        tuple(dict.fromkeys((*health.conditions, *conditions))),
        health.medicines,
        health.trimester,
    )
