"""The model that the settings name."""

from collections.abc import Callable

from platewise.adapters.llm.chat import ChatModel
from platewise.adapters.llm.providers import Endpoint
from platewise.adapters.llm.transport import load_sdk
from platewise.ports.model import ModelProvider
from platewise_functions.settings import Settings, UserSettings


def configured_model(settings: UserSettings) -> ModelProvider | None:
    """None for the built-in engine. No key is fetched before the first call."""
    provider = settings.llm_provider
    if provider == "builtin":
        return None
    load_sdk()
    urls = {"openai": settings.openai_base_url, "ollama": settings.ollama_base_url}
    endpoint = Endpoint(
        provider, settings.llm_model, urls.get(provider), _key(settings), settings.llm_timeout
    )
    return ChatModel(endpoint, settings.max_retries)


def _key(settings: UserSettings) -> Callable[[], str | None]:
    """A key goes only to its own provider."""
    keys = {
        "openai": settings.openai_api_key,
        "google": settings.gemini_api_key,
        "ollama": settings.ollama_api_key,
    }
    if key := keys.get(settings.llm_provider):
        return key.get_secret_value
    arn = settings.model_secret_arn if isinstance(settings, Settings) else ""
    if arn:
        from platewise.adapters.llm.secrets import SecretKey

        return SecretKey(arn)
    return lambda: None
