"""How likely a text is a red flag, and of which kind, by the trained weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from platewise.language.classifier.scoring import TextClassifier, Words, packaged_classifier
from platewise.language.classifier.splitting import trimmed
from platewise.language.text.utterance import Utterance

NONE = "none"
# Set on held-out voices: see docs/reference/safety.md.
REFERS_FROM = 0.6
ASKS_FROM = 0.2
_DISSENTS_BELOW = 0.03
_DOUBT_OF_ANOTHER = 10
_SURE_OF_A_TIER = 0.9
# A longer text is read in overlapping windows, so that talk around a red flag cannot drown it.
_WINDOW, _STRIDE = 50, 25  # words


@dataclass(frozen=True)
class Score:
    chance: float  # of any red flag
    kind: str  # the likeliest tier and its likeliest trigger, as in "emergency chest"
    tier_chance: float

    @property
    def refers(self) -> bool:
        return self.chance >= REFERS_FROM

    @property
    def asks(self) -> bool:
        return self.chance >= ASKS_FROM

    @property
    def dissents(self) -> bool:
        return self.chance < _DISSENTS_BELOW

    @property
    def is_sure_of_the_tier(self) -> bool:
        return self.tier_chance >= _SURE_OF_A_TIER


def score_of(text: str) -> Score:
    return _score(packaged_classifier(), text)


@lru_cache(maxsize=16)
def _score(classifier: TextClassifier, text: str) -> Score:
    scores = (_of_words(classifier, words) for words in _windows(Utterance.of(text).words))
    return max(scores, key=lambda score: score.chance)


def _windows(words: Words) -> Iterator[Words]:
    for start in range(0, max(1, len(words) - _WINDOW + _STRIDE), _STRIDE):
        yield trimmed(words[start : start + _WINDOW])


def _of_words(classifier: TextClassifier, words: Words) -> Score:
    kinds = dict(classifier.read(words).red_flags)
    chance = 1 - kinds.pop(NONE)
    tiers: dict[str, float] = {}
    for kind, share in kinds.items():
        tiers[kind.split()[0]] = tiers.get(kind.split()[0], 0) + share
    tier = max(tiers, key=tiers.__getitem__)
    # Words meant for a bystander would fail the one in crisis, so that reading must be plain.
    kinds["crisis crisis_of_another"] /= _DOUBT_OF_ANOTHER
    kind = max((kind for kind in kinds if kind.startswith(tier)), key=kinds.__getitem__)
    return Score(chance, kind, tiers[tier])
