"""A step for `ModelServer` that answers each agent as a sensible model would, at a like length."""

import json

from platewise.agents.prompts import tokens_needed
from platewise.ports.model import Prompt
from tests.support.model_server import Response, says
from tests.support.scripted_models import offered


def plausible(asked):
    body = json.loads(says(_reply_to(asked)).body) | {"usage": usage_of(asked)}
    return Response(json.dumps(body).encode())


def usage_of(asked):
    """The messages and the reply's schema are paid for as input."""
    sent = [message["content"] for message in asked.body["messages"]]
    sent.append(json.dumps(asked.body.get("response_format", "")))
    return {
        "prompt_tokens": sum(map(tokens_in, sent)),
        "completion_tokens": tokens_in(_reply_to(asked)),
    }


def _reply_to(asked):
    return json.dumps(_REPLIES.get(asked.reply_name, _least)(asked), separators=(",", ":"))


def tokens_in(text):
    """By the estimate that keeps prompts within a context, which errs high."""
    return tokens_needed(Prompt("", text)) - tokens_needed(Prompt("", ""))


def _picks(asked):
    return {"picks": [{"id": meal[0][0], "portion": 1.25} for meal in offered(asked.data)]}


def _reading(asked):
    return _least(asked) | {"wishes": [{"quote": asked.data["reason"], "wish": "different"}]}


def _tools(asked):
    message = asked.data["message"]
    tool = next((tool for word, tool in _TOOLS.items() if word in message), "get_progress")
    return {"steps": [{"tool": tool, "words": message}]}


def _wording(asked):
    return {"reply": " ".join(asked.data["results"])}


def _least(asked):
    """The least that fits the reply's schema."""
    schema = asked.body["response_format"]["json_schema"]["schema"]

    def value(node):
        if "$ref" in node:
            return value(schema["$defs"][node["$ref"].rpartition("/")[2]])
        if "anyOf" in node:
            return value(node["anyOf"][-1])
        if "enum" in node:
            return node["enum"][-1]
        if node.get("type") == "object":
            return {name: value(field) for name, field in node["properties"].items()}
        empty = {"array": [], "boolean": False, "integer": 0, "number": 0, "string": ""}
        return empty.get(node.get("type"))

    return value(schema)


_TOOLS = {"eating": "get_meals", "water": "get_water"}
_REPLIES = {"Picks": _picks, "ReasonReading": _reading, "ToolChoice": _tools, "Wording": _wording}
