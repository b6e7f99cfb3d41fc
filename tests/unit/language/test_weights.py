"""The packaged weights, and the examples that they were trained on."""

import random
import zipfile
from collections import Counter

import numpy as np
import pytest

from platewise.language.classifier.scoring import REMARK, packaged_classifier
from platewise.language.classifier.weights import PACKAGED, Weights
from platewise.services.chat.registry import registry, writes
from platewise_infra.reader_training import examples
from tests.support.reading import offline_classifier

EXAMPLES = [one for one in examples.read_examples() if one.source in registry()]


def test_the_weights_are_not_stale():
    assert Weights.load().digest == examples.digest(), "The examples changed. Run: make train"


def test_the_weights_are_plain_arrays():
    with zipfile.ZipFile(PACKAGED) as archive:
        assert all(name.endswith(".npy") for name in archive.namelist())
    with np.load(PACKAGED, allow_pickle=False) as file:
        assert {file[name].dtype.kind for name in file.files} <= set("iuf")


def test_every_command_has_examples_and_weights():
    labels = Weights.load().heads["intent"].labels
    assert {label.split()[0] for label in labels} == set(registry())
    assert {one.label for one in EXAMPLES} == set(labels)


def test_the_examples_are_many_varied_and_often_change_nothing():
    assert len({one.text.lower() for one in EXAMPLES}) > 6_000
    assert sum(count >= 100 for count in Counter(one.voice for one in EXAMPLES).values()) > 20
    assert sum(not writes(one.source) for one in EXAMPLES) >= len(EXAMPLES) / 4


def test_a_quarter_of_the_least_number_of_examples_are_remarks():
    assert sum(one.source == REMARK for one in EXAMPLES) >= 6_000 / 4


@pytest.mark.parametrize("load", [packaged_classifier, offline_classifier])
def test_the_weights_read_their_own_examples(load):
    classifier, sample = load(), random.Random(1).sample(EXAMPLES, 600)
    right = sum(classifier.after(one.after).read(one.words).command == one.source for one in sample)
    assert right / len(sample) >= 0.95
