"""Ids that sort by when they were made."""

import hashlib
import secrets
from datetime import datetime


def new_id(now: datetime) -> str:
    return _stamp(now) + secrets.token_hex(5)


def derived_id(moment: datetime, name: str) -> str:
    """The same id each time, for work that may be asked for twice and is to be done once."""
    return _stamp(moment) + hashlib.sha256(name.encode()).hexdigest()[:10]


def _stamp(moment: datetime) -> str:
    return f"{round(moment.timestamp() * 1_000_000):014x}"
