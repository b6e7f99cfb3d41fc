"""Ids that sort by when they were made."""

import secrets
from datetime import datetime


def new_id(now: datetime) -> str:
    return f"{round(now.timestamp() * 1_000_000):014x}{secrets.token_hex(5)}"
