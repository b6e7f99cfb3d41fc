"""Water, body weight and calories, in any usual unit."""

import re

from platewise.domain.food.units import Units
from platewise.domain.people.typed import KG_A_POUND
from platewise.language.text.digits import read_number
from platewise.language.text.normaliser import KCAL, N, form
from platewise.language.values.dates import TIME_WORDS

GLASS_ML = 250
_KJ_A_KCAL = 4.184
_SIZES = {
    r"ml|mls|millilit\w+": 1.0,
    r"l|litres?": 1000.0,
    r"floz|oz|ounces?": 29.57,
    r"gallons?": 3785.0,
}
_VESSELS = {r"glass(?:es)?|cups?|mugs?|waters": GLASS_ML, r"bottles?": 500, r"pints?": 568}
KG = r"(?:kgs?|kilos?|kilograms?)"
LB = r"(?:lbs?|pounds?)"
_STONES = re.compile(rf"({N}) (?:st|stones?)\b(?: ({N}))?")


def read_drink(text: str, units: Units = "metric") -> tuple[float, str] | None:
    """Millilitres, and what was assumed of a glass or a bottle."""
    said = TIME_WORDS.pattern.sub("", form(text))
    said = re.sub(r"\b(?:a )?couple(?: of)?\b", "2", said).replace("a few", "3")
    said = re.sub(r"\bhalf\b", "0.5", said)
    for unit, size in _SIZES.items():
        if found := re.search(rf"(?:\b({N}) (?:x )?)?\b({N}|an?|another) (?:{unit})\b", said):
            each = float(found[2]) if found[2][0].isdigit() else 1
            many = re.search(rf"\b({N}) (?:{'|'.join(_VESSELS)})", said)
            return round(float(found[1] or (many[1] if many else 1)) * each * size), ""
    for vessel, ml in _VESSELS.items():
        if found := re.search(rf"(?:\b({N}) (?:[a-z]+ ){{0,2}})?\b(?:{vessel})\b", said):
            name = vessel.split("|")[0].split("(")[0].removesuffix("s?")
            ml = 473 if name == "pint" and units == "us" else ml
            return round(float(found[1] or 1) * ml), f"I counted {ml} ml a {name}."
    if found := re.search(N, said):
        amount = float(found[0])
        if amount >= 50:
            return amount, ""
        return amount * GLASS_ML, f"I took that as glasses of {GLASS_ML} ml."
    return None


def read_weight(text: str, usual_kg: float) -> tuple[float, bool] | None:
    """Kilos, and whether it was said in pounds. A bare figure is whichever is nearer the usual."""
    said = TIME_WORDS.pattern.sub("", form(text))
    said = re.sub(rf"\b(?:from|not|down|up|lost|gained) {N}(?: {KG}| {LB})?", "", said)
    if found := _STONES.search(said):
        return round((float(found[1]) * 14 + float(found[2] or 0)) * KG_A_POUND, 2), True
    found = re.search(rf"({N}) (?:({KG})|({LB}))\b", said) or re.search(rf"({N})()()", said)
    if not found:
        return None
    figure = float(found[1])
    nearer = abs(figure * KG_A_POUND - usual_kg) < abs(figure - usual_kg)
    pounds = bool(found[3]) or (not found[2] and nearer)
    return round(figure * (KG_A_POUND if pounds else 1), 2), pounds


def stated_calories(said: str) -> tuple[float, str] | None:
    """The calories that a phrase in the plain form states, and the phrase without them."""
    about = r"(?:(?:about|around|roughly|approx\w*|like|maybe|at|was|of|with|worth) )*"
    found = re.search(rf"{about}\b({N})(?: (?:to|or) ({N}))?(?: ish)? ({KCAL}|kj)\b", said)
    found = found or re.search(rf"\b(?:{KCAL}) ({N})()()$", said)
    if not found:
        return None
    kcal = (float(found[1]) + float(found[2] or found[1])) / 2
    rest = f"{said[: found.start()]} {said[found.end() :]}"
    return round(kcal / (_KJ_A_KCAL if found[3] == "kj" else 1), 1), " ".join(rest.split())


def read_calories(text: str) -> float | None:
    """An answer to "about how many calories?"."""
    said = form(text)
    if stated := stated_calories(said):
        return stated[0]
    hedge = r"about|around|roughly|approx\w*|like|maybe|probably|it|its|was|say|i|id|think|guess"
    rest = re.sub(rf"\b(?:{hedge}|ish|or so|lets|call|no|sure|not|dunno|idk|but)\b|,", " ", said)
    if span := re.fullmatch(rf" *({N}) (?:to |or )?({N}) *", rest):
        return (float(span[1]) + float(span[2])) / 2
    return read_number(rest) if re.fullmatch(rf" *{N} *", rest) else None
