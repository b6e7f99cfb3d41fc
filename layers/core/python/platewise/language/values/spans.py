"""The words of a clause that a write must account for, by their kind."""

import re
from dataclasses import dataclass
from typing import Literal

from platewise.domain.food.catalogue import Catalogue
from platewise.language.food.names import foods_in
from platewise.language.text.corrections import SECOND_THOUGHT
from platewise.language.text.normaliser import N
from platewise.language.text.phrases import RELATIVE, Phrase
from platewise.language.values.dates import DATES, TIME_WORDS

SpanKind = Literal[
    "date", "number", "food", "person", "denial", "negation", "second_thought", "question"
]

_PATTERNS: dict[SpanKind, Phrase] = {
    # Company is no subject: "pizza with the kids" is still the speaker's pizza.
    "person": Phrase(
        rf"(({RELATIVE}|hubby)s?|s?he|they) (just |also |only |has |have )?"
        r"(had|ate|eaten|drank|did|ran|walked|weighs?|weighed|lifted|benched|squatted|finished)"
    ),
    "denial": Phrase(
        r"(didnt|havent|never|not|wont)( yet| actually| really| ever| even)? "
        r"(eat|ate|eaten|have|had|drink|drank|drunk|do|did|done|train\w*|workout|go|weigh\w*|buy|"
        r"bought|run|walk|get|got)"
    ),
    "negation": Phrase(
        r"(dont|not|never|no need to)( want to| actually| you)? "
        r"(log|delete|remove|change|swap|move|tick|skip|undo|record|add|lock|count)"
    ),
    "second_thought": Phrase(SECOND_THOUGHT),
    # A person who asks when or whether has not decided. "Can you" and "how about" are requests.
    "question": Phrase(
        r"(should|shall) i|what if|if i (were|was|had|ate)|would it be (bad|better)",
        r"^(when|why|which|does|what(?! about)|whats|how (many|much|do|long)|is(?! (fine|ok)))",
    ),
}
# The normaliser writes "one" as a digit, and it is far more often a pronoun than a count.
_NUMBER = re.compile(rf"(?<!\S)(?:[$£€₹] )?(?!1(?!\S)){N}(?!\S)")


@dataclass(frozen=True)
class Span:
    kind: SpanKind
    text: str


def spans_in(said: str, catalogue: Catalogue) -> list[Span]:
    spans = [Span("date", found[0]) for found in DATES.finditer(said)]
    timeless = DATES.sub("", TIME_WORDS.pattern.sub("", said))
    spans += [Span("number", found[0].replace(" ", "")) for found in _NUMBER.finditer(timeless)]
    spans += [Span("food", name) for name in foods_in(said, catalogue)]
    for kind, phrase in _PATTERNS.items():
        spans += [Span(kind, found[0]) for found in phrase.pattern.finditer(said)]
    return spans
