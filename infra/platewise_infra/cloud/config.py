"""What the person who deploys may choose, in cdk.json or with `-c name=value`."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic.alias_generators import to_camel

from platewise.domain.limits import DEFAULT_MAX_RETRIES, DEFAULT_MAX_STEPS
from platewise_functions.settings import Provider

_ADDRESS = r"^[^@\s<>]+@[^@\s<>]+\.[A-Za-z]{2,}$"


class ConfigError(Exception):
    """A context setting is unknown or has an impossible value."""


class Config(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True)

    stage: str = Field("dev", pattern=r"^[a-z][a-z0-9]{0,19}$")
    llm_provider: Annotated[Provider, BeforeValidator(lambda v: str(v).strip().lower())] = "builtin"
    llm_model: str | None = None
    llm_timeout: float | None = Field(None, gt=0, le=100)
    openai_base_url: HttpUrl | None = None
    ollama_base_url: HttpUrl | None = None
    max_steps: int = Field(DEFAULT_MAX_STEPS, ge=1, le=20)
    max_retries: int = Field(DEFAULT_MAX_RETRIES, ge=1, le=10)
    snap_start: bool = False
    self_sign_up: bool = False
    requests_per_second: int = Field(200, ge=1)
    restored_table: str | None = Field(None, pattern=r"^[A-Za-z0-9_.-]{3,255}$")
    mail_from: str | None = Field(None, pattern=_ADDRESS)
    alarm_email: str | None = Field(None, pattern=_ADDRESS)

    @field_validator("stage")
    @classmethod
    def _fits_a_sign_in_domain(cls, stage: str) -> str:
        for word in ("aws", "amazon", "cognito"):
            if word in stage:
                raise ValueError(f"Cognito refuses a sign-in domain that contains {word!r}")
        return stage

    @model_validator(mode="after")
    def _ollama_has_an_address(self) -> Self:
        if self.llm_provider == "ollama" and self.ollama_base_url is None:
            raise ValueError("llmProvider=ollama needs ollamaBaseUrl: Lambda has no local Ollama")
        return self

    @classmethod
    def from_context(cls, context: Mapping[str, object]) -> Self:
        # CDK's own keys all hold punctuation, so a plain word is ours, or a typing slip.
        ours = {key: value for key, value in context.items() if key.isidentifier() and value != ""}
        known = [to_camel(name) for name in cls.model_fields]
        if unknown := [key for key in ours if key not in known]:
            raise ConfigError(f"No setting is named {unknown[0]}. There are: {', '.join(known)}.")
        try:
            return cls.model_validate(ours)
        except ValidationError as error:
            problems = (": ".join([*map(str, e["loc"]), e["msg"]]) for e in error.errors())
            raise ConfigError(f"Bad context setting. {'; '.join(problems)}") from None

    @property
    def name(self) -> str:
        return f"platewise-{self.stage}"

    @property
    def model_variables(self) -> dict[str, str]:
        chosen = {
            "LLM_PROVIDER": self.llm_provider,
            "LLM_MODEL": self.llm_model,
            "LLM_TIMEOUT": self.llm_timeout,
            "OPENAI_BASE_URL": self.openai_base_url,
            "OLLAMA_BASE_URL": self.ollama_base_url,
        }
        return {name: str(value) for name, value in chosen.items() if value is not None}

    @property
    def limit_variables(self) -> dict[str, str]:
        return {"MAX_STEPS": str(self.max_steps), "MAX_RETRIES": str(self.max_retries)}
