"""Turns pydantic's errors into one message that names each field at fault."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import ValidationError

from platewise.domain.errors import InvalidError
from platewise.domain.model import Model

M = TypeVar("M", bound=Model)
_MOST_NAMED = 8


def explain(errors: Sequence[Mapping[str, Any]], known: Iterable[str] = ()) -> InvalidError:
    """`known` are the field names to suggest for a mistyped one."""
    names = list(known)
    sentences = dict.fromkeys(_sentence(error, names) for error in errors[:_MOST_NAMED])
    unknown = any(error["type"] == "extra_forbidden" for error in errors)
    return InvalidError("unknown_field" if unknown else "invalid_field", " ".join(sentences))


def _sentence(error: Mapping[str, Any], known: list[str]) -> str:
    path = [str(part)[:60] for part in error["loc"] if part != "[key]"]
    if path[:1] in (["body"], ["query"], ["path"], ["header"]):
        # A rule across fields names them itself.
        path = path[1:] or ([] if error["type"] == "value_error" else ["The request's body"])
    field = ".".join(path)
    if error["type"] == "missing":
        return f"{field} is required."
    if error["type"] == "extra_forbidden":
        close = get_close_matches(path[-1], known, n=1)
        return f"{field} is not a known field." + (f" Did you mean {close[0]}?" if close else "")
    if error["type"] in ("date_parsing", "date_from_datetime_parsing"):
        return f"{field}: must be a real date, as YYYY-MM-DD."
    if error["type"] in ("too_short", "too_long"):
        short = error["type"] == "too_short"
        count = error["ctx"]["min_length" if short else "max_length"]
        entries = "entry" if count == 1 else "entries"
        return f"{field}: must have at {'least' if short else 'most'} {count:,} {entries}."
    if error["type"] == "tuple_type":
        return f"{field}: must be a list."
    text = str(error["msg"]).removeprefix("Value error, ").replace("Input should", "must")
    text = text if text.endswith((".", "?")) else f"{text}."
    return f"{field}: {text}" if field else text


def field_names(model: type[Model]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def validated(model: type[M], data: Any) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise explain(error.errors(), field_names(model)) from None
