"""A step for `ModelServer` that answers each agent as a sensible model would, at a like length."""

import json

from platewise.agents.prompts import tokens_needed
from platewise.ports.model import Prompt
from tests.support.model_server import Response, calls, says
from tests.support.scripted_models import offered


def plausible(asked):
    body = json.loads(_reply_to(asked).body) | {"usage": usage_of(asked)}
    return Response(json.dumps(body).encode())


def usage_of(asked):
    """The messages, the tools and the reply's schema are paid for as input."""
    sent = [message["content"] or "" for message in asked.body["messages"]]
    schemas = asked.body.get("tools") or asked.body.get("response_format", "")
    sent.append(json.dumps(schemas, separators=(",", ":")))
    said = json.loads(_reply_to(asked).body)["choices"][0]["message"]
    return {
        "prompt_tokens": sum(map(tokens_in, sent)),
        "completion_tokens": tokens_in(said["content"] or json.dumps(said["tool_calls"])),
    }


def _reply_to(asked):
    if asked.reply_name == "chat":
        return _turn(asked)
    if asked.tools:
        return calls((asked.tools[0], {}))
    reply = _picks(asked) if asked.reply_name == "Picks" else _least(asked)
    return says(json.dumps(reply, separators=(",", ":")))


def tokens_in(text):
    """By the estimate that keeps prompts within a context, which errs high."""
    return tokens_needed(Prompt("", text)) - tokens_needed(Prompt("", ""))


def _picks(asked):
    return {"picks": [{"id": meal[0][0], "portion": 1.25} for meal in offered(asked.data)]}


def _turn(asked):
    """It always looks something up first, which is the dearer way."""
    if asked.last["role"] == "tool":
        return says(json.loads(asked.last["content"])["result"])
    message = asked.last["content"]
    return calls((next((t for word, t in _TOOLS.items() if word in message), "get_progress"), {}))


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
