"""The person's own settings, from the environment and from `.env` in the working directory."""

import os
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from pydantic import SecretStr, ValidationError

from platewise.formats.text import decode
from platewise_functions.settings import UserSettings
from platewise_infra.cli.errors import CommandError
from platewise_infra.local.functions import explain_settings


def user_settings() -> UserSettings:
    path = Path(".env")
    try:
        text = decode(path.read_bytes()) if path.is_file() else ""
        in_the_file = dotenv_values(stream=StringIO(text))
        return UserSettings.model_validate(
            {k.lower(): v for k, v in [*in_the_file.items(), *os.environ.items()] if v}
        )
    except ValidationError as error:
        raise CommandError(f"{explain_settings(error)}\nCheck the environment and .env.") from None
    except OSError as error:
        raise CommandError(f"Cannot read .env: {error.strerror}.") from None
    except ValueError:
        raise CommandError("Cannot read .env: it is not a text file.") from None


def user_variables() -> dict[str, str]:
    """Those that are set, as the variables that override the functions' own."""
    return {
        name.upper(): value.get_secret_value() if isinstance(value, SecretStr) else str(value)
        for name, value in user_settings().model_dump(exclude_unset=True).items()
    }
