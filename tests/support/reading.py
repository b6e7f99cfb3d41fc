"""The built-in reader, with no stack behind it."""

import datetime as dt
from functools import cache

from platewise.data import packaged_catalogue
from platewise.domain.coaching import Memory
from platewise.language.classifier.scoring import TextClassifier, packaged_classifier
from platewise.language.classifier.weights import Weights
from platewise.language.text.utterance import Utterance
from platewise.services.chat.reader import Reader
from platewise.services.chat.registry import writes
from platewise.services.chat.scene import Scene
from tests.support.people import profile

WEDNESDAY = dt.datetime(2027, 1, 6, 12, 30, tzinfo=dt.UTC)


@cache
def offline_classifier():
    return TextClassifier(Weights.load(), None)


def reader(person=None, last=None, *, offline=False, now=WEDNESDAY):
    """`last` is the call before, which logged something if its command does."""
    classifier = offline_classifier() if offline else packaged_classifier()
    memory = Memory(last=last, entry_ids=("entry",) if last and "log_" in last.tool else ())
    scene = Scene(person or profile(), packaged_catalogue(), memory, now)
    return Reader(classifier.after(last.tool if last else None), scene)


def calls(message, *arguments, **options):
    return reader(*arguments, **options).read(Utterance.of(message))


def sure_writes(found):
    return [call.tool for call in found if writes(call.tool) and call.sure]


def said(text):
    return Utterance.of(text).said
