"""How the providers differ, as data, and where one is to be reached."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from platewise.ports.model import ModelError


@dataclass(frozen=True)
class Provider:
    base_url: str
    url_setting: str = ""
    key_setting: str | None = None  # None where no key is needed
    default_model: str | None = None
    token_limit: str = "max_tokens"
    # Thinking that cannot be turned off is counted against the reply's limit.
    thinking_tokens: int = 0
    # Sent unless the endpoint rejects them.
    options: Mapping[str, Any] = field(default_factory=dict)
    attempt_seconds: float = 10
    total_seconds: float = 15
    # For a hosted model this caps the cost; for a local one it is what Ollama gives by default.
    context_tokens: int = 6_000


PROVIDERS = {
    "openai": Provider(
        "https://api.openai.com/v1",
        url_setting="OPENAI_BASE_URL",
        key_setting="OPENAI_API_KEY",
        default_model="gpt-6-luna",
        token_limit="max_completion_tokens",
        options={"store": False, "reasoning_effort": "none"},
    ),
    "google": Provider(
        "https://generativelanguage.googleapis.com/v1beta/openai",
        key_setting="GEMINI_API_KEY",
        thinking_tokens=1_024,
        options={"reasoning_effort": "low"},
    ),
    # A slow local model is no quicker the second time, so one attempt may take all the time.
    "ollama": Provider(
        "http://127.0.0.1:11434/v1",
        url_setting="OLLAMA_BASE_URL",
        options={"temperature": 0.2, "reasoning_effort": "none"},
        attempt_seconds=60,
        total_seconds=60,
        context_tokens=4_096,
    ),
}
# `openai` at another address: vLLM, llama.cpp, LM Studio, a gateway.
_COMPATIBLE = replace(
    PROVIDERS["openai"], key_setting=None, token_limit="max_tokens", context_tokens=4_096
)
_OPENAIS_OWN = re.compile(r"https://[\w.-]*\b(?:api\.openai|azure)\.com/")


@dataclass(frozen=True)
class Endpoint:
    """The settings as given. A fault in them is reported by the first call, not at start-up."""

    provider_name: str
    model: str | None = None
    base_url: str | None = None
    key: Callable[[], str | None] = lambda: None
    seconds: float | None = None  # for a whole call, in place of the provider's own figures

    @property
    def provider(self) -> Provider:
        known = PROVIDERS[self.provider_name]
        if self.provider_name == "openai" and not _OPENAIS_OWN.match(self._given_url(known)):
            known = _COMPATIBLE
        if self.seconds:
            known = replace(known, attempt_seconds=self.seconds, total_seconds=self.seconds)
        return known

    @property
    def is_hosted(self) -> bool:
        """Only Ollama on a private address is known not to be: another server may be a gateway."""
        if self.provider_name != "ollama" or (self.model or "").strip().endswith("cloud"):
            return True
        try:
            host = urlsplit(self._given_url(self.provider)).hostname or ""
            return (
                "." in host
                and not host.endswith((".local", ".internal"))
                and ip_address(host).is_global
            )
        except ValueError:
            return True

    def model_name(self) -> str:
        if name := (self.model or "").strip() or self.provider.default_model:
            return name
        raise self._needs("LLM_MODEL, the model's name")

    def url(self) -> str:
        url = self._given_url(self.provider)
        try:
            parts = urlsplit(url)
            sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            sound = False
        if not sound:
            raise self._needs(f"{self.provider.url_setting} to be an http:// or https:// address")
        # Ollama's address is usually written without the path of its OpenAI protocol.
        return f"{url}v1/" if parts.path == "/" else url

    def api_key(self) -> str:
        key = (self.key() or "").strip()
        if not key and self.provider.key_setting:
            raise self._needs(self.provider.key_setting)
        if not (key.isascii() and key.isprintable()):
            raise self._needs("a key of plain characters on one line")
        # The SDK insists on a key, and would otherwise take one from the environment.
        return key or "none"

    def _given_url(self, provider: Provider) -> str:
        return (self.base_url or provider.base_url).strip().rstrip("/") + "/"

    def _needs(self, what: str) -> ModelError:
        return ModelError("not_configured", f"LLM_PROVIDER={self.provider_name} needs {what}.")
