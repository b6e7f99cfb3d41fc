"""The sentence encoder: loading it, and turning words into vectors."""

import logging
import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from platewise.language.classifier.encoder_source import (
    CHECKSUMS,
    MODEL,
    TOKENIZER,
    StillFetchingError,
    encoder_files,
    is_promised,
    outcome,
)

__all__ = ["CHECKSUMS", "Encoded", "Encoder", "Vectors", "available_encoder"]

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 4.0  # with a download, for all requests together
_MOST_PIECES = 96

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Encoded:
    sentence: Vectors  # of length one
    words: Vectors  # a row for each word, in its context; zeros past the encoder's reach


class Encoder:
    def __init__(self, model: Path, tokenizer: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, at import
        import onnxruntime
        import tokenizers

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(model), options)
        self._tokenizer = tokenizers.Tokenizer.from_file(str(tokenizer)).compile()
        self._first, self._last = self._pieces("", ends=True)

    def _pieces(self, text: str, *, ends: bool = False) -> list[int]:
        encoding = self._tokenizer.encode(text, add_special_tokens=ends, padding=None)
        return [int(piece) for piece in encoding.ids]

    def encode(self, words: Sequence[str]) -> Encoded:
        """One line at a time: the model is quantised by batch, so padding would move its output."""
        ids, starts = [self._first], []
        for word in words[:_MOST_PIECES]:
            starts.append(len(ids))
            ids += self._pieces(word)
        row = np.array([[*ids[:_MOST_PIECES], self._last]], dtype=np.int64)
        feed = {"input_ids": row, "attention_mask": row * 0 + 1, "token_type_ids": row * 0}
        hidden = self._session.run(None, feed)[0][0]
        by_word = np.zeros((len(words), hidden.shape[1]), np.float32)
        reached = [start for start in starts if start < _MOST_PIECES]
        by_word[: len(reached)] = hidden[reached]
        mean = hidden.mean(axis=0)
        return Encoded(mean / np.linalg.norm(mean), by_word)


_loading = threading.Lock()
_encoder: Encoder | None = None


def available_encoder() -> Encoder | None:
    """None where it cannot be had, and the n-grams then read alone. A deployment raises instead.

    Ask for each line: while its first download is under way, None is not the last word.
    """
    global _encoder
    with _loading:
        if outcome.loaded is None:
            try:
                files = encoder_files(_PATIENCE_SECONDS)
                _encoder = Encoder(files[MODEL], files[TOKENIZER])
            except StillFetchingError:
                return None
            except Exception as error:  # onnxruntime's errors share no base
                if is_promised():
                    raise
                logger.info("No sentence encoder", extra={"reason": str(error)})
            outcome.loaded = _encoder is not None
        return _encoder
