"""Cuisines by the names that people use, some of which cover several."""

import re
from functools import lru_cache

_OTHER_NAMES = {
    "american": "southern, comfort food",
    "british": "english, uk, pub",
    "chinese": "cantonese, sichuan, szechuan",
    "indian": "desi, south indian, north indian, punjabi, gujarati, bengali, curries, south asian",
    "mexican": "tex mex, texmex",
    "vietnamese": "viet",
}
SYNONYMS = {other: name for name, some in _OTHER_NAMES.items() for other in some.split(", ")}
_COVERS = {
    "american": ("cajun",),
    "british": ("scottish",),
    "caribbean": ("jamaican", "cuban"),
    "mediterranean": ("greek", "italian", "spanish", "turkish", "levantine", "lebanese"),
    "middle_eastern": ("levantine", "lebanese", "turkish", "persian", "egyptian"),
    "scandinavian": ("swedish", "norwegian"),
    "west_african": ("nigerian", "ghanaian"),
}


@lru_cache(512)
def cuisine_id(name: str) -> str:
    spaced = " ".join(re.findall(r"[^\W_]+", name.casefold()))
    return SYNONYMS.get(spaced, spaced.replace(" ", "_"))


def is_of(cuisine: str, chosen: tuple[str, ...]) -> bool:
    found = cuisine_id(cuisine)
    return any(found == one or found in _COVERS.get(one, ()) for one in chosen)
