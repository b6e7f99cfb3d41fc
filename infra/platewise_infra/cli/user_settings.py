"""The person's own settings, from the environment and from `.env` in the working directory."""

from pathlib import Path

from pydantic import SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from platewise.formats.text import encoding_of
from platewise_functions.settings import UserSettings
from platewise_infra.cli.errors import CommandError
from platewise_infra.local.functions import explain_settings


# Only here, since a function has no `.env` and would pay for the import at each cold start.
class _FromEnvironment(UserSettings, BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")


def user_settings() -> UserSettings:
    path = Path(".env")
    try:
        encoding = encoding_of(path.read_bytes()) if path.is_file() else None
        return _FromEnvironment(_env_file=path if encoding else None, _env_file_encoding=encoding)
    except ValidationError as error:
        raise CommandError(f"{explain_settings(error)}\nCheck the environment and .env.") from None
    except OSError as error:
        raise CommandError(f"Cannot read .env: {error.strerror}.") from None
    except UnicodeError:
        raise CommandError("Cannot read .env: it is not a text file.") from None


def user_variables() -> dict[str, str]:
    """Those that are set, as the variables that override the functions' own."""
    return {
        name.upper(): value.get_secret_value() if isinstance(value, SecretStr) else str(value)
        for name, value in user_settings().model_dump(exclude_unset=True).items()
    }
