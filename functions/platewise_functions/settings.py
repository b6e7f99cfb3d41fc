"""A function's settings, read from its environment."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, SecretStr

from platewise.domain.limits import DEFAULT_MAX_RETRIES, DEFAULT_MAX_STEPS

Provider = Literal["builtin", "openai", "ollama", "google"]


class UserSettings(BaseModel):
    """What the person who runs Platewise may set, in the environment or in `.env`."""

    model_config = ConfigDict(extra="ignore", defer_build=True)

    llm_provider: Annotated[Provider, BeforeValidator(lambda v: str(v).strip().lower())] = "builtin"
    llm_model: str | None = None
    llm_timeout: float | None = Field(None, gt=0, le=100)  # seconds for a call and its retries
    openai_api_key: SecretStr | None = None
    openai_base_url: str | None = None
    ollama_base_url: str | None = None
    ollama_api_key: SecretStr | None = None  # for one behind a proxy, or Ollama's own service
    gemini_api_key: SecretStr | None = None
    max_steps: int = Field(DEFAULT_MAX_STEPS, ge=1, le=20)
    max_retries: int = Field(DEFAULT_MAX_RETRIES, ge=1, le=10)
    # Seconds, after each of the simulator's queries and after every tenth.
    simulator_sleep_min: float | None = Field(None, ge=0, le=3600)
    simulator_sleep_max: float | None = Field(None, ge=0, le=3600)
    simulator_batch_sleep_min: float | None = Field(None, ge=0, le=3600)
    simulator_batch_sleep_max: float | None = Field(None, ge=0, le=3600)


class Settings(UserSettings):
    """The user's settings, and the resources that the stack gives to one function."""

    table_name: str = ""
    state_machine_arn: str = ""
    model_secret_arn: str = ""
    weekly_queue_url: str = ""
    app_url: str = "http://127.0.0.1:8000"  # for the links in mail
    mail_from: str = ""
    mail_folder: str = ""  # the local stack's, in place of SES
    user_pool_id: str = ""
    cognito_domain: str = ""
    cognito_client_id: str = ""
    test_agent_enabled: bool = False
    log_level: str = "INFO"

    @classmethod
    def from_variables(cls, variables: Mapping[str, str]) -> Self:
        """From one function's variables; the local stack's functions all share `os.environ`."""
        return cls.model_validate({k.lower(): v for k, v in variables.items() if v != ""})
