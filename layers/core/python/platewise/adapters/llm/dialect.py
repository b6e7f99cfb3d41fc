"""What to send to an endpoint: its provider's quirks, less whatever it has rejected."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from pydantic import BaseModel

from platewise.adapters.llm.providers import Provider
from platewise.adapters.llm.replies import strict_schema
from platewise.ports.model import Dialogue, Prompt, Said

_OTHER_LIMIT = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
_ABOUT_FORMAT = re.compile(r"response.?format|schema|json.?(object|mode)|grammar|structured|strict")
_ABOUT_THINKING = re.compile(r"reasoning|think")
_THINKING_TOKENS = 1_024
_MOST_THINKING_TOKENS = 4_096


@dataclass(frozen=True)
class Dialect:
    provider: Provider
    format: Literal["json_schema", "json_object", "text"] = "json_schema"
    limit_renamed: bool = False

    def request(self, model: str, prompt: Prompt, reply: type[BaseModel]) -> dict[str, Any]:
        schema, instructions = strict_schema(reply), prompt.instructions
        request: dict[str, Any] = {}
        if self.format == "json_schema":
            named = {"name": re.sub(r"\W", "_", reply.__name__), "strict": True, "schema": schema}
            request["response_format"] = {"type": "json_schema", "json_schema": named}
        else:
            compact = json.dumps(schema, separators=(",", ":"))
            instructions += f"\n\nReply with only a JSON object that fits this schema: {compact}"
            if self.format == "json_object":
                request["response_format"] = {"type": "json_object"}
        return request | self._common(
            model, instructions, [Said("user", prompt.data)], prompt.max_tokens
        )

    def turn(self, model: str, dialogue: Dialogue) -> dict[str, Any]:
        tools = [{"type": "function", "function": asdict(tool)} for tool in dialogue.tools]
        common = self._common(model, dialogue.instructions, dialogue.messages, dialogue.max_tokens)
        return common | {"tools": tools}

    def _common(
        self, model: str, instructions: str, messages: Sequence[Said], max_tokens: int
    ) -> dict[str, Any]:
        return {
            **self.provider.options,
            "model": model,
            "messages": [{"role": "system", "content": instructions}, *map(_message, messages)],
            self.provider.token_limit: max_tokens + self.provider.thinking_tokens,
        }

    def roomier(self) -> "Dialect | None":
        """For a model that spent its whole reply on thinking."""
        tokens = max(_THINKING_TOKENS, 2 * self.provider.thinking_tokens)
        more = replace(self.provider, thinking_tokens=tokens)
        return replace(self, provider=more) if tokens <= _MOST_THINKING_TOKENS else None

    def without(self, complaint: str, *, of_tools: bool) -> "Dialect | None":
        """One that leaves out what an endpoint complains of; None if it names nothing of ours."""
        provider = self.provider
        if provider.token_limit in complaint and not self.limit_renamed:
            renamed = replace(provider, token_limit=_OTHER_LIMIT[provider.token_limit])
            return replace(self, provider=renamed, limit_renamed=True)
        named = {name for name in provider.options if re.search(rf"\b{name}\b", complaint)}
        if "reasoning_effort" in provider.options and _ABOUT_THINKING.search(complaint):
            provider = replace(provider, thinking_tokens=_THINKING_TOKENS)
            if provider.options["reasoning_effort"] == "none":
                options = {**provider.options, "reasoning_effort": "low"}
                return replace(self, provider=replace(provider, options=options))
            named.add("reasoning_effort")
        if named:
            options = {k: v for k, v in provider.options.items() if k not in named}
            return replace(self, provider=replace(provider, options=options))
        if self.format != "text" and not of_tools and _ABOUT_FORMAT.search(complaint):
            return replace(self, format="json_object" if self.format == "json_schema" else "text")
        return None


def _message(said: Said) -> dict[str, Any]:
    message: dict[str, Any] = {"role": said.role, "content": said.text}
    if said.answers:
        message["tool_call_id"] = said.answers
    if said.calls:
        message["content"] = said.text or None
        message["tool_calls"] = [
            {"id": one.id, "type": "function"}
            | {"function": {"name": one.name, "arguments": one.arguments}}
            | ({"extra_content": one.signature} if one.signature else {})
            for one in said.calls
        ]
    return message
