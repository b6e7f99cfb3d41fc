"""One request of a message: its words, what the classifier makes of them, and what goes unread."""

from dataclasses import dataclass, field
from functools import cached_property

from platewise.language.classifier.scoring import TextClassifier, Verdict
from platewise.language.classifier.splitting import trimmed
from platewise.language.text.corrections import settled
from platewise.language.text.utterance import Utterance


@dataclass(frozen=True)
class FoodPhrase:
    text: str
    start: int  # in the clause's `said`
    end: int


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
    def food_phrases(self) -> tuple[FoodPhrase, ...]:
        words, phrases = self.said.split(), []
        for run in self.classifier.read(words).food_phrases:
            text = " ".join(words[run.start : run.stop])
            start = sum(len(word) + 1 for word in words[: run.start])
            if any(letter.isalpha() for letter in text):
                phrases.append(FoodPhrase(text.strip(" ,.?"), start, start + len(text)))
        return tuple(phrases)

    def states(self, fact: str, least: float = 0.5) -> bool:
        return self.verdict.facts.get(fact, 0) >= least

    def doubt(self, *words: str) -> None:
        """Makes a write ask first. An empty string does so with no words to name."""
        self.doubts += words
