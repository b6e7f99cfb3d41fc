"""A handler that loads the real one, then encodes the event's words with the function's layers."""

import os
import re
from importlib import import_module
from pathlib import Path

from platewise.language.classifier.encoder import available_encoder

import_module(os.environ["_HANDLER"].removesuffix(".handler"))


def handler(event, context):
    import_module("openai.resources.chat")
    sentence = available_encoder().encode(event["words"]).sentence
    peak_kb = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    return {"sentence": sentence.tolist(), "peakMb": int(peak_kb) / 1024}
