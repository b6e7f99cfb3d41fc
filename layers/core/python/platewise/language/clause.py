"""One request of a message: its words, what the classifier makes of them, and what goes unread."""

from dataclasses import dataclass, field
from functools import cached_property

from platewise.language.classifier.scoring import TextClassifier, Verdict
from platewise.language.classifier.splitting import trimmed
from platewise.language.food.phrase_bounds import known_foods, phrases_among
from platewise.language.text.corrections import settled
from platewise.language.text.utterance import Utterance

_FAINTLY = 0.08


@dataclass(frozen=True)
class FoodPhrase:
    text: str
    start: int  # in the clause's `said`
    end: int


def _overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop


@dataclass
class Clause:
    """As read for one command."""

    utterance: Utterance
    classifier: TextClassifier
    command: str
    doubts: list[str] = field(default_factory=list)  # words that the command could not use

    @property
    def text(self) -> str:
        """As it was typed."""
        return self.utterance.text

    @cached_property
    def verdict(self) -> Verdict:
        return self.classifier.read(trimmed(self.utterance.words))

    @cached_property
    def tag(self) -> str:
        """Which kind of the command it is, as its examples are tagged."""
        return self.verdict.tag(self.command)

    @cached_property
    def said(self) -> str:
        """The words that values are read from: what was taken back is gone."""
        return settled(" ".join(self.verdict.words))

    @cached_property
    def _marked(self) -> list[range]:
        words = self.said.split()
        return phrases_among(words, self.classifier.read(words).food_phrases())

    @cached_property
    def food_phrases(self) -> tuple[FoodPhrase, ...]:
        """The foods and dishes that it is about, each with its amount."""
        return self._phrases(self._marked)

    @cached_property
    def every_food_phrase(self) -> tuple[FoodPhrase, ...]:
        """With the known foods that the classifier passed over, and the words that lean on them."""
        words, verdict = self.said.split(), self.classifier.read(self.said.split())
        runs, faint = [*self._marked], verdict.food_phrases(least=_FAINTLY)
        for name in known_foods(words, runs):
            free = (run for run in faint if not any(_overlap(run, taken) for taken in runs))
            wider = next((run for run in free if name.start in run), name)
            if not any(name.start in run for run in runs):
                runs.append(range(wider.start, max(wider.stop, name.stop)))
        return self._phrases(phrases_among(words, sorted(runs, key=lambda run: run.start)))

    def _phrases(self, runs: list[range]) -> tuple[FoodPhrase, ...]:
        words, phrases = self.said.split(), []
        for run in runs:
            text = " ".join(words[run.start : run.stop])
            start = sum(len(word) + 1 for word in words[: run.start])
            phrases.append(FoodPhrase(text, start, start + len(text)))
        return tuple(phrases)

    def states(self, fact: str, least: float = 0.5) -> bool:
        return self.verdict.facts.get(fact, 0) >= least

    def doubt(self, *words: str) -> None:
        """Makes a write ask first if there are any such words, and name them as unread."""
        self.doubts += words

    def unsure(self) -> None:
        """Makes a write ask first, with no words to name."""
        self.doubts.append("")

    def unsure_if(self, condition: bool) -> None:
        if condition:
            self.unsure()
