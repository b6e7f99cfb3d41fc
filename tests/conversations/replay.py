"""Replies that a model wrote to the real prompts, played back as a step for `ModelServer`."""

import json
from pathlib import Path

from tests.support.model_server import calls, says, status
from tests.support.plausible_model import plausible

REPLIES = Path(__file__).parent / "model_replies.jsonl"


def place_of(asked):
    """The person's message, and how many rounds the model has had on it."""
    messages = asked.body["messages"]
    theirs = (n for n, m in enumerate(messages) if m["role"] == "user" and m["content"][0] != "[")
    last = max(theirs)
    return messages[last]["content"], sum(m["role"] == "assistant" for m in messages[last:])


class Replay:
    def __init__(self):
        lines = REPLIES.read_text(encoding="utf-8").splitlines()
        self._replies = {(r["message"], r["round"]): r for r in map(json.loads, lines)}
        self.unanswered = {}

    def __call__(self, asked):
        if asked.reply_name != "chat":
            return plausible(asked)
        if (reply := self._replies.get(place := place_of(asked))) is None:
            self.unanswered[place] = asked.body
            return status(404)
        made = [(call["name"], call["arguments"]) for call in reply.get("calls", ())]
        return calls(*made, text=reply.get("text")) if made else says(reply.get("text", ""))
