"""Trained linear weights, and the file that holds them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from platewise.language.classifier.encoder import Vectors

PACKAGED = Path(__file__).with_name("weights.npz")
_ARRAYS = ("grams", "bias", "dense", "dense_bias")


@dataclass(frozen=True)
class Head:
    """One question's weights: for n-grams and for the encoder's vector, a column for each label."""

    labels: tuple[str, ...]
    features: tuple[str, ...]
    grams: NDArray[np.int8]  # in units of `step`
    step: float
    bias: Vectors
    dense: Vectors
    dense_bias: Vectors
    # What the n-grams' score, the encoder's score and 1 count for, fitted on held-out voices.
    mix: tuple[float, float, float]
    mix_offline: tuple[float, float, float]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {feature: row for row, feature in enumerate(self.features)}

    def gram_scores(self, features: Mapping[str, float]) -> Vectors:
        known = {self._rows[name]: value for name, value in features.items() if name in self._rows}
        values = np.fromiter(known.values(), np.float32, len(known))
        scores: Vectors = values @ self.grams[list(known)] * self.step + self.bias
        return scores

    def logits(self, features: Mapping[str, float], vector: Vectors | None) -> Vectors:
        grams, dense, constant = self.mix_offline if vector is None else self.mix
        scores = grams * self.gram_scores(features) + constant
        if vector is not None:
            scores += dense * (vector @ self.dense + self.dense_bias)
        return scores

    def shares(self, features: Mapping[str, float], vector: Vectors | None) -> dict[str, float]:
        """The chance of each label, where exactly one holds."""
        return dict(zip(self.labels, softmax(self.logits(features, vector)).tolist(), strict=True))

    def chances(self, features: Mapping[str, float], vector: Vectors | None) -> dict[str, float]:
        """The chance of each label, where any number may hold."""
        chances = 0.5 + 0.5 * np.tanh(self.logits(features, vector) / 2)
        return dict(zip(self.labels, chances.tolist(), strict=True))


def softmax(logits: Vectors) -> Vectors:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Vectors = raised / raised.sum(axis=-1, keepdims=True)
    return shares


@dataclass(frozen=True)
class Weights:
    heads: Mapping[str, Head]
    sure: float  # the confidence from which a write needs no confirmation
    sure_offline: float
    digest: str  # of what they were trained on

    def save(self, path: Path = PACKAGED) -> None:
        arrays: dict[str, Any] = {}
        heads = {}
        for name, head in self.heads.items():
            fields = {key: getattr(head, key) for key in Head.__dataclass_fields__}
            for key in _ARRAYS:
                array = fields.pop(key)
                arrays[f"{name}.{key}"] = array if key == "grams" else array.astype(np.float16)
            heads[name] = fields
        index = json.dumps(vars(self) | {"heads": heads}).encode()
        np.savez_compressed(path, index=np.frombuffer(index, np.uint8), **arrays)

    @classmethod
    def load(cls, path: Path = PACKAGED) -> "Weights":
        with np.load(path, allow_pickle=False) as file:
            index = json.loads(file["index"].tobytes())
            heads = {}
            for name, fields in index["heads"].items():
                arrays = {key: file[f"{name}.{key}"] for key in _ARRAYS}
                arrays |= {key: arrays[key].astype(np.float32) for key in _ARRAYS[1:]}
                heads[name] = Head(**fields | arrays | {"labels": tuple(fields["labels"])})
        return cls(**index | {"heads": heads})
