"""Stand-ins for a model, for agents that are tested with no server."""

import json
import random

from platewise.adapters.clock import SystemClock
from platewise.ports.clock import Deadline
from platewise.ports.model import Prompt, Said, ToolCall


def soon(seconds=30):
    return Deadline.after(SystemClock(), seconds)


class Scripted:
    """Answers with a dict, with a function of the prompt's data, or by raising an error."""

    name = "scripted-model"

    def __init__(self, answer):
        self._answer, self.prompts, self.discarded = answer, [], []

    def discard(self, error):
        self.discarded.append(error.code)

    def ask(self, prompt, reply, deadline):
        return reply.model_validate(self._reply(prompt))

    def converse(self, dialogue, deadline):
        """Calls the only tool."""
        given = self._reply(Prompt(dialogue.instructions, dialogue.messages[-1].text))
        return Said("assistant", "", (ToolCall("1", dialogue.tools[0].name, json.dumps(given)),))

    def _reply(self, prompt):
        self.prompts.append(prompt)
        if isinstance(self._answer, Exception):
            raise self._answer
        data = json.loads(prompt.data)
        return self._answer(data) if callable(self._answer) else self._answer


def offered(data):
    """For each meal of a Coach prompt, its candidates as (number, name)."""
    return [
        [(c["id"], c["name"]) if isinstance(c, dict) else tuple(c[:2]) for c in meal["candidates"]]
        for day in data["candidateRecipes"]["days"]
        for meal in day["meals"]
    ]


def at_random(seed=0):
    """Picks any candidate, at any portion."""
    rng = random.Random(seed)
    return lambda data: {
        "picks": [
            {"id": rng.choice(candidates)[0], "portion": rng.randint(2, 10) / 4}
            for candidates in offered(data)
        ]
    }
