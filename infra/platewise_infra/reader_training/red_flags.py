"""Fit the head that scores red flags."""

import random
from collections.abc import Sequence
from dataclasses import replace

from platewise.language.classifier.encoder import Encoder
from platewise.language.classifier.features import clause_features
from platewise.language.classifier.weights import Head
from platewise.language.safety.rules import referral_by_rules
from platewise.language.safety.score import NONE
from platewise_infra.reader_training.examples import Example, read_red_flags
from platewise_infra.reader_training.fitting import fit, rows_of

HELD_OUT = ("strangers", "british", "working")
# Ordinary chat is taken as no red flag: all in which people talk of themselves, and some of the
# rest.
_PERSONAL = ("answers", "reply", "advise", "update_profile", "note_disclosures", "get_progress")
_OTHER_SHARE = 0.3
_JOINED_SHARE = 0.3  # of the lines, which are also learnt with an ordinary request beside them


def fit_red_flags(encoder: Encoder, chat: Sequence[Example]) -> tuple[Head, Head]:
    """The head from every line, and the one from all but the held-out voices."""
    chance, written = random.Random(0), read_red_flags()
    ordinary = [
        replace(one, tags=(NONE,), voice="chat")
        for one in chat
        if (one.source in _PERSONAL or chance.random() < _OTHER_SHARE)
        and referral_by_rules(one.text) is None
    ]
    joined = [
        replace(
            one, marked=". ".join(chance.sample([one.marked, chance.choice(ordinary).marked], 2))
        )
        for one in written
        if chance.random() < _JOINED_SHARE
    ]
    lines = [*written, *ordinary, *joined]
    wanted = [{" ".join(one.tags)} for one in lines]
    labels = sorted(set().union(*wanted))
    rows = rows_of(
        labels,
        [clause_features(one.words) for one in lines],
        [encoder.encode(one.words).sentence for one in lines],
        wanted,
        [one.voice in HELD_OUT for one in lines],
    )
    return fit(labels, rows, exclusive=True)
