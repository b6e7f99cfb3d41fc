"""Local access tokens, in place of Cognito's."""

import time
import unicodedata
import uuid
from datetime import timedelta
from typing import Any

import jwt

SCOPE = "platewise/api"
LIFETIME = timedelta(hours=24)
NAME_CHARACTERS = 200

_ISSUER = "platewise-local"
# Changing this would part every local user from their data.
_USERS = uuid.UUID("0c6a5d0e-6a0b-4d57-9d55-5b1f0e7c2a41")


def user_id(name: str) -> str:
    """The `sub` of the user with this name: the same in every folder and at every start."""
    name = unicodedata.normalize("NFC", name).strip()
    if not 1 <= len(name) <= NAME_CHARACTERS or not name.isprintable():
        raise ValueError(f"A user's name is 1 to {NAME_CHARACTERS} printable characters.")
    return str(uuid.uuid5(_USERS, name))


class Tokens:
    def __init__(self, key: bytes) -> None:
        self._key = key

    def issue(self, name: str, lifetime: timedelta = LIFETIME, **claims: Any) -> str:
        """An access token. `claims` replace the usual ones, to try what a handler refuses."""
        now = int(time.time())
        usual = {
            "sub": user_id(name),
            "iss": _ISSUER,
            "token_use": "access",
            "scope": SCOPE,
            "iat": now,
            "exp": now + int(lifetime.total_seconds()),
        }
        return jwt.encode(usual | claims, self._key, algorithm="HS256")

    def claims(self, token: str) -> dict[str, str]:
        """As strings, like API Gateway's. Raises `jwt.InvalidTokenError` for a bad token."""
        claims = jwt.decode(
            token,
            self._key,
            algorithms=["HS256"],
            issuer=_ISSUER,
            options={"require": ["exp", "sub"]},
        )
        return {name: str(value) for name, value in claims.items()}
