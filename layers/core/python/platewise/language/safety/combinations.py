"""Reads the ideas that are a warning together, in any order and wording, from TOML files."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from platewise.language.person.health_names import BLOOD_THINNER, MEDICINES, NO_REASON, names_for
from platewise.language.safety import texts
from platewise.language.text.phrases import Phrase

_NAMED_ELSEWHERE = {
    "medicine": "|".join(MEDICINES),
    "insulin": names_for("insulin"),
    "thinner": rf"{BLOOD_THINNER}|thinners|anticoag\w*",
    "no_reason": NO_REASON,
}


@dataclass(frozen=True)
class Combination:
    sign: Phrase
    company: tuple[Phrase, ...]
    excuses: tuple[Phrase, ...]


def _table(name: str) -> dict[str, str]:
    return tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))


@cache
def combinations() -> dict[str, list[Combination]]:
    """By the text of their referral."""
    sources = dict(_NAMED_ELSEWHERE)
    written = _table("ideas_body.toml") | _table("ideas_mind.toml")
    for name, source in written.items():
        sources[name] = re.sub(r"\{([a-z_]+)\}", lambda f: sources[f[1]], source.replace("\n", ""))
    ideas = {name: Phrase(source) for name, source in sources.items()}

    def combination(line: str) -> Combination:
        needed, *excuses = line.split(" - ")
        sign, *company = (ideas[name] for name in needed.split(" + "))
        return Combination(sign, tuple(company), tuple(ideas[name] for name in excuses))

    return {
        getattr(texts, name.upper()): [combination(line) for line in lines.strip().splitlines()]
        for name, lines in _table("rules.toml").items()
    }
