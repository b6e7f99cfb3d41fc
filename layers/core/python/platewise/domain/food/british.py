"""British packs, prices and words for the catalogue's foods and recipes."""

import re

from platewise.domain.food.foods import Food, Pack
from platewise.domain.food.recipes import Recipe
from platewise.domain.model import Model

_WORDS = {
    "ground beef": "beef mince", "ground turkey": "turkey mince", "ground pork": "pork mince",
    "ground lamb": "lamb mince", "ground chicken": "chicken mince", "zucchini": "courgette",
    "eggplant": "aubergine", "cilantro": "coriander", "arugula": "rocket", "shrimp": "prawns",
    "scallion": "spring onion", "green onion": "spring onion", "bell pepper": "pepper",
    "beet": "beetroot", "beets": "beetroot", "rutabaga": "swede", "cornstarch": "cornflour",
    "snow peas": "mangetout", "bok choy": "pak choi", "tomato paste": "tomato purée",
    "broth": "stock", "canned": "tinned", "whole-wheat": "wholemeal", "whole wheat": "wholemeal",
    "oatmeal": "porridge", "yogurt": "yoghurt", "chili": "chilli", "omelet": "omelette",
    "skillet": "frying pan", "broiler": "grill", "broil": "grill", "sheet pan": "baking tray",
    "sheet-pan": "traybake", "baking sheet": "baking tray", "paper towel": "kitchen towel",
    "plastic wrap": "cling film", "baking soda": "bicarbonate of soda", "pita": "pitta",
    "all-purpose flour": "plain flour", "heavy cream": "double cream", "stovetop": "hob",
    "baked potato": "jacket potato", "fish sticks": "fish fingers",
}  # fmt: skip
_AMERICAN = re.compile(rf"(?i)\b({'|'.join(sorted(_WORDS, key=len, reverse=True))})(?=(?:e?s)?\b)")


class BritishPack(Model):
    """The fields are described in docs/reference/catalogue.md."""

    grams: float
    unit: str
    size: str = ""
    price: float
    ons: str | None = None
    ons_units: float | None = None
    name: str | None = None

    def selling(self, food: Food) -> Food:
        return food.but(
            pack=Pack(grams=self.grams, unit=self.unit, size=self.size, price=self.price),
            price_basis=f"ons: {self.ons}, July 2026" if self.ons else "estimate",
            region="uk",
            local_name=self.name or food.uk,
        )


def _british(text: str, *, title: bool = False) -> str:
    def word(found: re.Match[str]) -> str:
        british = _WORDS[found[0].lower()]
        # "Prawn curry", but "garlic prawns".
        if title and british == "prawns" and not re.match(r"$| with\b", text[found.end() :]):
            british = "prawn"
        return british.capitalize() if found[0][0].isupper() else british

    return _AMERICAN.sub(word, text)


def in_british_words(recipe: Recipe) -> Recipe:
    steps = tuple(map(_british, recipe.steps))
    return recipe.but(name=_british(recipe.name, title=True), steps=steps)
