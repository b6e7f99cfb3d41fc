"""Fits every head, sets the thresholds on held-out voices, and writes the weights."""

import sys
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from platewise.language.classifier.encoder import Encoder, available_encoder
from platewise.language.classifier.features import clause_features, context_features, word_features
from platewise.language.classifier.scoring import FIRST, INSIDE, OUTSIDE, TextClassifier
from platewise.language.classifier.weights import Head, Weights, softmax
from platewise.services.chat.registry import as_context, registry, writes
from platewise_infra.reader_training.examples import Example, digest, read_examples
from platewise_infra.reader_training.fitting import Array, Rows, fit, rows_of
from platewise_infra.reader_training.red_flags import fit_red_flags
from platewise_infra.reader_training.seams import fit_seams

# The lines of these say which facts they state. Other lines are taken to state none.
_OF_FACTS = ("update_profile", "note_disclosures", "decline", "answers", "change_plan")
_OF_UNKNOWN_FACTS = ("suggest_meals", "make_plan", "log_weight", "check_food", "topics", "several")
_MOST_WRONG = 0.025  # of the writes that are called sure, on the held-out voices
_LEAST_SURE = 0.7
_HELD_OUT = ("british", "typos", "talk_uk", "talk_hurried")


def _is_held_out(example: Example) -> bool:
    """So that the mix and the thresholds are fitted as if to strangers."""
    return example.voice in _HELD_OUT


def _facts(example: Example) -> set[str]:
    if example.source == "change_plan":
        return set(example.tags[1:])
    return set(example.tags) if example.source in _OF_FACTS else set()


def _topic(example: Example) -> set[str]:
    if example.source == "topics":
        return set(example.tags)
    command = registry().get(example.source)
    return {topic} if command and (topic := command.topic_of("".join(example.tags[:1]))) else set()


def _phrase_rows(examples: Sequence[Example], encoder: Encoder) -> Rows:
    features, vectors, wanted, held_out = [], [], [], []
    for example in (one for one in examples if one.has_marks):
        words, tags = zip(*example.tagged_words(), strict=True)
        features += [word_features(words, at) for at in range(len(words))]
        vectors.append(encoder.encode(words).words)
        wanted += [{tag} for tag in tags]
        held_out += [_is_held_out(example)] * len(words)
    return rows_of((OUTSIDE, FIRST, INSIDE), features, np.vstack(vectors), wanted, held_out)


def _threshold(head: Head, rows: Rows, *, offline: bool) -> float:
    """The lowest confidence from which few enough writes are another command."""
    names = sorted({label.partition(" ")[0] for label in head.labels})
    member = np.array(
        [[label.partition(" ")[0] == name for name in names] for label in head.labels]
    )
    pairs = zip(rows.features, rows.vectors, strict=True)
    chances = (
        np.array([softmax(head.logits(row, None if offline else v)) for row, v in pairs]) @ member
    )
    right = chances.argmax(axis=1) == (rows.targets @ member).argmax(axis=1)
    writing: Array = np.array([writes(name) for name in names])[chances.argmax(axis=1)]
    for least in np.arange(_LEAST_SURE, 0.995, 0.01):
        sure = writing & (chances.max(axis=1) >= least)
        if 1 - right[sure].mean() <= _MOST_WRONG:
            break
    print(
        f"{'N-grams alone' if offline else 'With the encoder'}: {right.mean():.1%} of "
        f"{len(right):,} "
        f"held-out lines get their command; {sure.sum() / writing.sum():.0%} of writes are sure, "
        f"from {least:.2f}"
    )
    return round(float(least), 2)


def train(encoder: Encoder) -> Weights:
    examples = read_examples()
    features = [clause_features(one.words) for one in examples]
    in_context = [
        row | context_features(one.words, after) if (after := as_context(one.after)) else row
        for row, one in zip(features, examples, strict=True)
    ]
    vectors = [encoder.encode(one.words).sentence for one in examples]
    held_out = [_is_held_out(one) for one in examples]
    commands = [{one.label} if one.source in registry() else set() for one in examples]
    topics = [_topic(one) for one in examples]
    of_facts = [
        one.source in _OF_FACTS or (one.source not in _OF_UNKNOWN_FACTS and n % 3 == 0)
        for n, one in enumerate(examples)
    ]
    heads, trials, rows = dict[str, Head](), dict[str, Head](), dict[str, Rows]()
    for name, wanted, used in (
        ("intent", commands, list(map(bool, commands))),
        ("topic", topics, list(map(bool, topics))),
        ("facts", [_facts(one) for one in examples], of_facts),
    ):
        labels = sorted(set().union(*wanted))
        grams = in_context if name == "intent" else features
        rows[name] = rows_of(labels, grams, vectors, wanted, held_out).where(np.array(used))
        heads[name], trials[name] = fit(labels, rows[name], exclusive=name != "facts")
    heads["phrase"], _ = fit(
        (OUTSIDE, FIRST, INSIDE), _phrase_rows(examples, encoder), exclusive=True
    )
    held = rows["intent"].where(rows["intent"].held_out)
    weights = Weights(
        trials,
        sure=_threshold(trials["intent"], held, offline=False),
        sure_offline=_threshold(trials["intent"], held, offline=True),
        digest=digest(),
    )
    unseen = [one for one in examples if _is_held_out(one) and one.source in registry()]
    several = [one for one in examples if one.source == "several"]
    seams = fit_seams(TextClassifier(weights, None), unseen, several)
    return replace(
        weights, heads=heads | {"seam": seams, "red_flag": fit_red_flags(encoder, examples)[0]}
    )


if __name__ == "__main__":
    if (found := available_encoder()) is None:
        sys.exit("Training needs the sentence encoder. Fetch it with: make encoder")
    train(found).save()
