"""Fit one head: a linear model on n-grams, another on the encoder's vector, and their mix."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from platewise.language.classifier.weights import Head

Array = NDArray[Any]

_LEAST_COUNT = 3  # a rarer n-gram is left out
_PRUNED_BELOW = 0.016  # of the largest weight: this keeps the file small, and costs nothing
_COMMAND_SHARE = 0.25  # of a score for the whole command, added to that of each of its tags


@dataclass(frozen=True)
class Rows:
    features: Sequence[Mapping[str, float]]
    vectors: Array
    targets: Array  # a row of 0 and 1 for each example, a column for each label
    held_out: Array

    def where(self, kept: Array) -> "Rows":
        features = [row for row, keep in zip(self.features, kept, strict=True) if keep]
        return Rows(features, self.vectors[kept], self.targets[kept], self.held_out[kept])


def rows_of(
    labels: Sequence[str],
    features: Sequence[Mapping[str, float]],
    vectors: Any,
    wanted: Sequence[set[str]],
    held_out: Sequence[bool],
) -> Rows:
    targets = np.array([[label in one for label in labels] for one in wanted], np.int8)
    return Rows(features, np.asarray(vectors, np.float32), targets, np.array(held_out))


def fit(labels: Sequence[str], rows: Rows, *, exclusive: bool) -> tuple[Head, Head]:
    """The head from every row; and the one from all but the held-out voices, which set the mix."""
    trial, held = _linear(labels, rows.where(~rows.held_out), exclusive), rows.where(rows.held_out)
    grams = np.array([trial.gram_scores(row) for row in held.features])
    dense = held.vectors @ trial.dense + trial.dense_bias
    mixes: dict[str, Any] = {
        "mix": _mix(grams, dense, held.targets, exclusive),
        "mix_offline": _mix(grams, dense * 0, held.targets, exclusive),
    }
    return replace(_linear(labels, rows, exclusive), **mixes), replace(trial, **mixes)


def matrix(features: Sequence[Mapping[str, float]]) -> tuple[tuple[str, ...], Any]:
    counts = Counter(name for row in features for name in row)
    names = tuple(sorted(name for name, count in counts.items() if count >= _LEAST_COUNT))
    column = {name: at for at, name in enumerate(names)}
    cells = [
        (r, column[n], v) for r, row in enumerate(features) for n, v in row.items() if n in column
    ]
    row_at, column_at, values = zip(*cells, strict=True)
    places = np.array(row_at, np.int32), np.array(column_at, np.int32)
    return names, sparse.csr_matrix((values, places), shape=(len(features), len(names)))


def _one_against_the_rest(model: Any, inputs: Any, targets: Array) -> Array:
    """The weights with the bias as their last row. A label with no example never wins."""
    weights = np.zeros((inputs.shape[1] + 1, targets.shape[1]))
    weights[-1] = -1
    for at in np.flatnonzero(targets.any(axis=0)):
        model.fit(inputs, targets[:, at])
        weights[:, at] = [*model.coef_[0], model.intercept_[0]]
    return weights


def _linear(labels: Sequence[str], rows: Rows, exclusive: bool) -> Head:
    names, inputs = matrix(rows.features)
    machine = LinearSVC(C=0.5 if len(labels) > 3 else 0.1, random_state=0, dual=True, tol=1e-2)
    grams = _one_against_the_rest(machine, inputs, rows.targets)
    commands = sorted({label.partition(" ")[0] for label in labels})
    if len(commands) < len(labels):
        member = np.array([[label.partition(" ")[0] == c for c in commands] for label in labels])
        whole = _one_against_the_rest(machine, inputs, (rows.targets @ member > 0).astype(int))
        grams += _COMMAND_SHARE * whole @ member.T
    spread = float(np.linalg.norm(rows.vectors, axis=1).mean())
    regression = LogisticRegression(C=20 / spread**2, max_iter=150, tol=3e-4 if exclusive else 1e-5)
    if exclusive:
        regression.fit(rows.vectors, rows.targets.argmax(axis=1))
        dense = np.zeros((rows.vectors.shape[1] + 1, len(labels)))
        dense[:, regression.classes_] = [*regression.coef_.T, regression.intercept_]
    else:
        dense = _one_against_the_rest(regression, rows.vectors, rows.targets)
    return quantised(labels, names, grams, dense)


def quantised(labels: Sequence[str], names: Sequence[str], grams: Array, dense: Array) -> Head:
    weights, largest = grams[:-1], float(np.abs(grams[:-1]).max())
    steps = np.round(127 * weights / largest) * (np.abs(weights) >= _PRUNED_BELOW * largest)
    used = steps.any(axis=1)
    return Head(
        labels=tuple(labels),
        features=tuple(name for name, keep in zip(names, used, strict=True) if keep),
        grams=steps[used].astype(np.int8),
        step=largest / 127,
        bias=grams[-1].astype(np.float32),
        dense=dense[:-1].astype(np.float32),
        dense_bias=dense[-1].astype(np.float32),
        mix=(1, 0, 0),
        mix_offline=(1, 0, 0),
    )


def _mix(grams: Array, dense: Array, targets: Array, exclusive: bool) -> tuple[float, ...]:
    def loss(mix: Array) -> float:
        logits = mix[0] * grams + mix[1] * dense + mix[2]
        if exclusive:
            return float(-(log_softmax(logits, axis=1) * targets).sum() / len(targets))
        return float((np.logaddexp(0, logits) - logits * targets).sum() / len(targets))

    return tuple(round(float(one), 4) for one in minimize(loss, [3, 0.5, 0], method="BFGS").x)
