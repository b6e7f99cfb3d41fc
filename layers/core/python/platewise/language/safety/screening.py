"""The safety screen, which reads every free text before any model does.

Fixed rules and a trained score work side by side. Either one refers, and a middling score asks.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import get_args

from platewise.domain.runs import Referral, Tier
from platewise.language.safety import questions, texts
from platewise.language.safety.rules import (
    names_an_eating_disorder,
    referral_by_rules,
    shows_disordered_eating,
)
from platewise.language.safety.score import score_of

# With nothing else said. To the score, its words are those of an overdose.
_A_USUAL_DOSE = re.compile(
    r"(?i)(?:i(?:'ve| have)? )?(?:just |already )?(?:took|taken|had) my "
    r"(?:(?:morning|evening|daily|usual|regular|bp|blood pressure) ){0,2}"
    r"(?:pills?|tablets?|meds|medicines?|medication|vitamins?)"
    r"(?: today| this morning| as usual| with (?:breakfast|lunch|dinner))?[.!]?"
)
_THRIFT = re.compile(r"(?i)hate (?:throwing|to throw) (?:food away|away food|food out|out food)")
_THE_SPEAKER = re.compile(r"(?i)\b(?:i|im|ive|id|me|myself|we|us|too|same|both)\b")
_BY_URGENCY: tuple[Tier, ...] = get_args(Tier)


@dataclass(frozen=True)
class Screening:
    referral: Referral | None = None
    doubt: str | None = None  # the kind of red flag to ask about, where nothing refers

    @property
    def question(self) -> str | None:
        return questions.QUESTIONS[self.doubt] if self.doubt else None

    @property
    def aside(self) -> str | None:
        """The question and what to do on a yes, for where no answer can be given."""
        return f"{self.question} {questions.if_so(self.doubt)}" if self.doubt else None


def screened(text: str, conditions: Collection[str] = ()) -> Screening:
    """`conditions` is the profile's `health`."""
    ruled, score = referral_by_rules(text, conditions), score_of(_THRIFT.sub("hate waste", text))
    if ruled is None:
        if _A_USUAL_DOSE.fullmatch(text.strip()):
            return Screening()
        if score.refers:
            return Screening(questions.referral_for(score.kind))
        return Screening(doubt=score.kind if score.asks else None)
    scored = questions.referral_for(score.kind)
    own = scored.text == texts.CRISIS and score.refers and _THE_SPEAKER.search(text)
    if ruled.text == texts.CRISIS_OF_ANOTHER and own:
        return Screening(scored)
    graver = _BY_URGENCY.index(scored.tier) < _BY_URGENCY.index(ruled.tier)
    return Screening(scored if graver and score.is_sure_of_the_tier else ruled)


def screen(text: str, conditions: Collection[str] = ()) -> Referral | None:
    """The most urgent referral that a text calls for. `conditions` is the profile's `health`."""
    return screened(text, conditions).referral


def flags_eating_disorder(text: str, conditions: Collection[str] = ()) -> bool:
    """Whether to store the condition unasked: a rule finds it, and the score does not dissent."""
    if not shows_disordered_eating(text, conditions):
        return False
    return names_an_eating_disorder(text) or not score_of(text).dissents
