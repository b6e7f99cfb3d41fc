"""The example lines, read from the files that hold them.

A line `## tag tag` starts a section. Each line under it is `voice | text`, with the phrases that
name a food in square brackets. A line from a conversation is `voice after command | text`. In
`several.txt`, ` || ` stands where one request ends and the next begins.
"""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from platewise.language import safety
from platewise.language.classifier.encoder import CHECKSUMS
from platewise.language.classifier.scoring import FIRST, INSIDE, OUTSIDE
from platewise.language.classifier.splitting import trimmed
from platewise.language.text.utterance import Utterance
from platewise.services import chat

_FOLDER = Path(chat.__file__).parent
_RED_FLAGS = Path(safety.__file__).with_name("red_flags.txt")


@dataclass(frozen=True)
class Example:
    source: str  # its file's name: a command's, or `answers`, `topics` or `several`
    tags: tuple[str, ...]
    voice: str
    after: str | None  # the command before it in its conversation
    marked: str
    has_marks: bool  # whether the foods of its section are marked

    @property
    def text(self) -> str:
        return re.sub(r"[\[\]]", "", self.marked)

    @property
    def label(self) -> str:
        return " ".join((self.source, *self.tags[:1]))

    @cached_property
    def words(self) -> tuple[str, ...]:
        return trimmed(Utterance.of(self.text).words)

    def tagged_words(self) -> list[tuple[str, str]]:
        tagged = []
        for number, part in enumerate(re.split(r"[\[\]]", self.marked)):
            for at, word in enumerate(Utterance.of(part).words):
                tagged.append((word, OUTSIDE if number % 2 == 0 else INSIDE if at else FIRST))
        return tagged


def example_files() -> list[Path]:
    return sorted(_FOLDER.rglob("*.txt"), key=lambda path: path.name)


def read_examples() -> list[Example]:
    return [example for path in example_files() for example in _in_file(path)]


def read_red_flags() -> list[Example]:
    """Their tags are `none`, or a tier and a trigger."""
    return list(_in_file(_RED_FLAGS))


def _in_file(path: Path) -> Iterator[Example]:
    for section in f"\n{path.read_text('utf-8')}".split("\n##")[1:]:
        heading, *lines = section.split("\n")
        for line in filter(None, lines):
            speaker, text = line.split(" | ", 1)
            voice, _, after = speaker.partition(" after ")
            tags = tuple(heading.split())
            yield Example(path.stem, tags, voice, after or None, text, "[" in section)


def digest() -> str:
    """Of all that the weights depend on, but for code."""
    texts = (f"{path.stem}\n{path.read_text('utf-8')}" for path in (*example_files(), _RED_FLAGS))
    return hashlib.sha256("\n".join((*CHECKSUMS.values(), *texts)).encode()).hexdigest()
