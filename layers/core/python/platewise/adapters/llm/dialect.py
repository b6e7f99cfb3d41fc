"""What to send to an endpoint: its provider's quirks, less whatever it has rejected."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import BaseModel

from platewise.adapters.llm.providers import Provider
from platewise.adapters.llm.replies import strict_schema
from platewise.ports.model import Prompt

_OTHER_LIMIT = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
_ABOUT_FORMAT = re.compile(r"response.?format|schema|json.?(object|mode)|grammar|structured|strict")
_ABOUT_THINKING = re.compile(r"reasoning|think")
_THINKING_TOKENS = 1_024


@dataclass(frozen=True)
class Dialect:
    provider: Provider
    format: Literal["json_schema", "json_object", "text"] = "json_schema"
    limit_renamed: bool = False

    def request(self, model: str, prompt: Prompt, reply: type[BaseModel]) -> dict[str, Any]:
        schema, instructions = strict_schema(reply), prompt.instructions
        request = dict(self.provider.options)
        if self.format == "json_schema":
            named = {"name": re.sub(r"\W", "_", reply.__name__), "strict": True, "schema": schema}
            request["response_format"] = {"type": "json_schema", "json_schema": named}
        else:
            compact = json.dumps(schema, separators=(",", ":"))
            instructions += f"\n\nReply with only a JSON object that fits this schema: {compact}"
            if self.format == "json_object":
                request["response_format"] = {"type": "json_object"}
        return request | {
            "model": model,
            "messages": [
                {"role": "system", "content": instructions},
                {"role": "user", "content": prompt.data},
            ],
            self.provider.token_limit: prompt.max_tokens + self.provider.thinking_tokens,
        }

    def without(self, complaint: str) -> "Dialect | None":
        """One that leaves out what an endpoint complains of; None if it names nothing of ours."""
        provider, complaint = self.provider, complaint.lower()
        if provider.token_limit in complaint and not self.limit_renamed:
            renamed = replace(provider, token_limit=_OTHER_LIMIT[provider.token_limit])
            return replace(self, provider=renamed, limit_renamed=True)
        named = {name for name in provider.options if re.search(rf"\b{name}\b", complaint)}
        if "reasoning_effort" in provider.options and _ABOUT_THINKING.search(complaint):
            named.add("reasoning_effort")
            provider = replace(provider, thinking_tokens=_THINKING_TOKENS)
        if named:
            options = {k: v for k, v in provider.options.items() if k not in named}
            return replace(self, provider=replace(provider, options=options))
        if self.format != "text" and _ABOUT_FORMAT.search(complaint):
            return replace(self, format="json_object" if self.format == "json_schema" else "text")
        return None
