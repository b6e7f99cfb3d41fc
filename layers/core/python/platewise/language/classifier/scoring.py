"""What the trained weights say of a clause."""

import copy
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, cast

from platewise.language.classifier.features import clause_features, context_features, word_features

if TYPE_CHECKING:  # they need NumPy, which only the functions that read text have
    from platewise.language.classifier.encoder import Encoded, Encoder, Vectors
    from platewise.language.classifier.weights import Weights

Topic = Literal["workout", "diet", "scheduler", "supplement", "tracker", "general"]
Words = tuple[str, ...]

REMARK = "reply"  # the command for all that asks for nothing
OUTSIDE, FIRST, INSIDE = "outside", "first", "inside"  # of a phrase that names a food
_MOST_TAGGED = 200


@dataclass(frozen=True)
class Verdict:
    """Each answer is worked out when it is first asked for."""

    weights: "Weights"
    words: Words
    encode: "Callable[[Words], Encoded] | None"
    after: str | None = None  # the command before it in the conversation

    @cached_property
    def _features(self) -> dict[str, float]:
        return clause_features(self.words)

    @cached_property
    def _encoded(self) -> "Encoded | None":
        return self.encode(self.words) if self.encode else None

    @property
    def _vector(self) -> "Vectors | None":
        return self._encoded.sentence if self._encoded else None

    @cached_property
    def labels(self) -> dict[str, float]:
        """The chance of each "command" or "command tag"."""
        context = context_features(self.words, self.after) if self.after else {}
        return self.weights.heads["intent"].shares(self._features | context, self._vector)

    @cached_property
    def commands(self) -> dict[str, float]:
        """The chance of each command, likeliest first."""
        totals: dict[str, float] = {}
        for label, chance in self.labels.items():
            name = label.partition(" ")[0]
            totals[name] = totals.get(name, 0) + chance
        return dict(sorted(totals.items(), key=lambda item: -item[1]))

    @property
    def command(self) -> str:
        return next(iter(self.commands))

    @property
    def confidence(self) -> float:
        return self.commands[self.command]

    def tag(self, command: str) -> str:
        """The likeliest kind of that command; empty for its plain kind."""
        own = (label for label in self.labels if label.partition(" ")[0] == command)
        return max(own, key=self.labels.__getitem__, default="").partition(" ")[2]

    @cached_property
    def facts(self) -> dict[str, float]:
        """The chance that it states each fact about a person, or each wish. Many can be high."""
        return self.weights.heads["facts"].chances(self._features, self._vector)

    @cached_property
    def topics(self) -> dict[str, float]:
        return self.weights.heads["topic"].shares(self._features, self._vector)

    @property
    def topic(self) -> tuple[Topic, float]:
        best = max(self.topics, key=self.topics.__getitem__)
        return cast(Topic, best), self.topics[best]

    @cached_property
    def red_flags(self) -> dict[str, float]:
        """The chance of "none", and of each "tier trigger"."""
        return self.weights.heads["red_flag"].shares(self._features, self._vector)

    @cached_property
    def _word_tags(self) -> list[dict[str, float]]:
        head, encoded = self.weights.heads["phrase"], self._encoded
        return [
            head.shares(word_features(self.words, at), encoded.words[at] if encoded else None)
            for at in range(min(len(self.words), _MOST_TAGGED))
        ]

    def food_phrases(self, least: float = 0.4) -> list[range]:
        """The runs of words that name the foods or dishes that it is about, amounts included."""
        found: list[range] = []
        for at, chances in enumerate(self._word_tags):
            if 1 - chances[OUTSIDE] < least:
                continue
            if found and found[-1].stop == at and chances[FIRST] < 1.5 * chances[INSIDE]:
                found[-1] = range(found[-1].start, at + 1)
            else:
                found.append(range(at, at + 1))
        return found


class TextClassifier:
    def __init__(self, weights: "Weights", encoder: "Encoder | None") -> None:
        self.weights = weights
        self.sure = weights.sure if encoder else weights.sure_offline
        self._encode = lru_cache(maxsize=32)(encoder.encode) if encoder else None
        self._after: str | None = None
        self._verdict = lru_cache(maxsize=128)(lambda *given: Verdict(weights, *given))

    def after(self, command: str | None) -> "TextClassifier":
        """For what follows that command, which is given as its feature and its name."""
        leaning = copy.copy(self)
        leaning._after = command
        return leaning

    def read(self, words: Sequence[str]) -> Verdict:
        return self._verdict(tuple(words), self._encode, self._after)

    def skim(self, words: Sequence[str]) -> Verdict:
        """By n-grams alone, which is quick enough to try many cuts of one message."""
        return self._verdict(tuple(words), None)


def packaged_classifier() -> TextClassifier:
    """It takes up the encoder as soon as that has been fetched."""
    from platewise.language.classifier.encoder import available_encoder

    return _packaged(available_encoder())


@cache
def _packaged(encoder: "Encoder | None") -> TextClassifier:
    from platewise.language.classifier.weights import Weights

    return TextClassifier(Weights.load(), encoder)


def log_odds(chance: float) -> float:
    return max(-9, min(9, math.log((chance + 1e-6) / (max(1 - chance, 0) + 1e-6))))
