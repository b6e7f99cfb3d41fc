"""A handler that stands for the real one, and reports on the process around a snapshot."""

import gc
import os
import random
import time
from importlib import import_module

from snapshot_restore_py import register_after_restore, register_before_snapshot

_real = import_module(os.environ["_HANDLER"].removesuffix(".handler")).handler
_luck = []


@register_before_snapshot
def _note_luck():
    _luck.append(random.getstate())


@register_after_restore
def _wake_a_day_later(monotonic=time.monotonic):
    _luck.append(random.getstate())
    time.monotonic = lambda: monotonic() + 86_400


def handler(event, context):
    return {
        "answer": _real(event, context),
        "reseeded": len(set(_luck)) == 2,
        "collecting": gc.isenabled(),
    }
