"""Learn where a message holds two requests, from examples joined in pairs."""

import random
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from sklearn.linear_model import LogisticRegression

from platewise.language.classifier.scoring import REMARK, TextClassifier
from platewise.language.classifier.splitting import seam_features
from platewise.language.classifier.weights import Head
from platewise.language.text.utterance import Utterance
from platewise_infra.reader_training.examples import Example
from platewise_infra.reader_training.fitting import matrix, quantised

_JOINTS = (" and ", " and ", ". ", ". ", ", ", ", and ", " also ", ". Also ", " then ", ", also ")
_PAIRS_AN_EXAMPLE = 0.25
_LONGEST = 14  # words of each, in a pair


def fit_seams(trial: TextClassifier, unseen: Sequence[Example], several: Sequence[Example]) -> Head:
    """`trial` has not learnt from these, so it is as unsure of them as of real messages."""
    chance = random.Random(0)
    short = [one for one in unseen if one.source != REMARK and len(one.words) <= _LONGEST]
    # Settings and advice are a large share of the examples, and a small one of real messages.
    weights = list(
        accumulate(0.25 if one.source in ("update_profile", "advise") else 1 for one in short)
    )
    messages = [(example.text, -1) for example in unseen]
    for example in several:
        first, second = example.text.split(" || ")[:2]
        messages.append((f"{first} {second}", len(first.rstrip(".?!,"))))
    for _ in range(round(_PAIRS_AN_EXAMPLE * len(unseen))):
        one, other = chance.choices(short, cum_weights=weights, k=2)
        lead, joint = one.text.rstrip(".?! "), chance.choice(_JOINTS)
        messages.append((lead + joint + other.text, len(lead)))
    rows, cuts = [], []
    for text, joined_at in messages:
        message = Utterance.of(text)
        starts = list(accumulate(len(piece.text) for piece in message.pieces))
        for seam in range(1, len(message.pieces)):
            is_the_cut = 0 <= joined_at < starts[seam - 1] <= joined_at + 3
            if features := seam_features(trial, message, 0, seam):
                rows.append(features)
                cuts.append(is_the_cut)
            if is_the_cut:
                break
    names, inputs = matrix(rows)
    model = LogisticRegression(C=1, max_iter=500).fit(inputs, cuts)
    weights_and_bias = np.array([*model.coef_[0], model.intercept_[0]])[:, None]
    return quantised(["cut"], names, weights_and_bias, np.zeros((1, 1)))
