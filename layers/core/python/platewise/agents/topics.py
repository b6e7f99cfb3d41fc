"""A message's topic: the built-in reader first, and a model only when that is unsure."""

import hashlib
import threading
from collections import OrderedDict
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from platewise.agents.prompts import prompt
from platewise.language.classifier.scoring import Topic, packaged_classifier
from platewise.language.classifier.splitting import trimmed
from platewise.language.text.utterance import Utterance
from platewise.ports.clock import Deadline
from platewise.ports.model import LanguageModel, ModelError

# Routing as a whole has 2 s by voice and 3 s by text.
VOICE_SECONDS = 1.2
TEXT_SECONDS = 2.2
_CACHED = 2_048
_SURE = 0.5


class TopicReply(BaseModel):
    topic: Topic


@dataclass(frozen=True)
class Classification:
    topic: Topic
    source: Literal["builtin", "model", "cache"]
    fallback: bool = False  # nothing was sure, so the topic is the built-in guess
    failed: bool = False  # the model gave no usable reply


class TopicClassifier:
    def __init__(self) -> None:
        self._topics: OrderedDict[bytes, Topic] = OrderedDict()
        self._lock = threading.Lock()

    def classify(
        self, query: Utterance, model: LanguageModel | None, deadline: Deadline, *, voice_mode: bool
    ) -> Classification:
        guess, chance = packaged_classifier().read(trimmed(query.words)).topic
        if chance >= _SURE or model is None:
            return Classification(guess, "builtin", fallback=chance < _SURE)
        # A digest of the whole query: two that begin alike stay apart, and no text is held.
        key = hashlib.sha256(ascii((model.name, voice_mode, query.text)).encode()).digest()
        with self._lock:
            if key in self._topics:
                self._topics.move_to_end(key)
                return Classification(self._topics[key], "cache")
        allowed = deadline.within(VOICE_SECONDS if voice_mode else TEXT_SECONDS)
        try:
            topic = model.ask(
                prompt("classifier", {"query": query.text}, 20), TopicReply, allowed
            ).topic
        except ModelError:
            return Classification(guess, "builtin", fallback=True, failed=True)
        with self._lock:
            self._topics[key] = topic
            if len(self._topics) > _CACHED:
                self._topics.popitem(last=False)
        return Classification(topic, "model")
