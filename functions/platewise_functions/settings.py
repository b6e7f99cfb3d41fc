"""A function's settings, read from its environment."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from platewise.domain.limits import DEFAULT_MAX_RETRIES, DEFAULT_MAX_STEPS

Provider = Literal["builtin", "openai", "ollama", "google"]


class UserSettings(BaseSettings):
    """What the person who runs Platewise may set, in the environment or in `.env`."""

    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")

    llm_provider: Annotated[Provider, BeforeValidator(lambda v: str(v).strip().lower())] = "builtin"
    llm_model: str | None = None
    llm_timeout: float | None = Field(None, gt=0, le=100)  # seconds for a call and its retries
    openai_api_key: SecretStr | None = None
    openai_base_url: str | None = None
    ollama_base_url: str | None = None
    gemini_api_key: SecretStr | None = None
    max_steps: int = Field(DEFAULT_MAX_STEPS, ge=1, le=20)
    max_retries: int = Field(DEFAULT_MAX_RETRIES, ge=1, le=10)


class Settings(UserSettings):
    """The user's settings, and the resources that the stack gives to one function."""

    table_name: str = ""
    state_machine_arn: str = ""
    model_secret_arn: str = ""
    cognito_domain: str = ""
    cognito_client_id: str = ""
    test_agent_enabled: bool = False
    log_level: str = "INFO"

    @classmethod
    def from_variables(cls, variables: Mapping[str, str]) -> Self:
        """From one function's variables; the local stack's functions all share `os.environ`."""
        given = {name.lower(): value for name, value in variables.items() if value != ""}
        # Every field is given, so that none falls back to the process's own environment.
        defaults = {name: field.default for name, field in cls.model_fields.items()}
        values: dict[str, Any] = defaults | {k: v for k, v in given.items() if k in defaults}
        return cls(**values)
