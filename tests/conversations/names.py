"""Whether a label's word and the product's word name the same thing.

The product's own tables are not used, or a mistake in them would be scored as right.
"""

import re

# Everyday words that the product stores as several terms.
FAMILIES = {
    "nut": ("peanut", "tree_nut"),
    "shellfish": ("crustacean", "mollusc"),
    "seafood": ("fish", "crustacean", "mollusc"),
    "dairy": ("milk",),
}
_SPELLINGS = {
    "aubergine": "eggplant", "beetroot": "beet", "chile": "chili", "chilli": "chili",
    "chilly": "chili", "coriander": "cilantro", "courgette": "zucchini", "daal": "dal",
    "dhal": "dal", "mince": "ground", "oatmeal": "porridge", "omelette": "omelet",
    "prawn": "shrimp", "yoghurt": "yogurt",
}  # fmt: skip
# A request for the first is met by any of the others.
_KINDS = {
    "fish": "salmon tuna cod sardine mackerel tilapia trout haddock pollock",
    "seafood": "fish salmon tuna cod sardine mackerel tilapia shrimp mussel",
    "meat": "beef pork lamb chicken turkey sausage steak",
    "steak": "sirloin flank",
    "pasta": "spaghetti penne macaroni lasagna orzo linguine fusilli",
    "noodle": "soba udon ramen",
    "cheese": "cheddar feta mozzarella parmesan halloumi paneer ricotta",
    "bread": "toast pita",
    "porridge": "oat",
    "dal": "lentil",
    "curry": "masala korma tikka dal",
    "soup": "chowder minestrone broth",
    "bean": "chickpea",
    "veggie": "vegetarian",
}
_FILLERS = frozenset({"a", "and", "of", "on", "the", "with"})


def _singular(word):
    word = re.sub(r"ies$", "y", word)
    return re.sub(r"(?<=o)es$|(?<=[cs]h)es$|(?<![su])s$", "", word)


def words(text):
    found = map(_singular, re.findall(r"[^\W_]+", text.lower()))
    return {_SPELLINGS.get(word, word) for word in found} - _FILLERS


def mentions(text, name):
    """Whether the text has every word of the name, or a kind of it."""
    found = words(text)
    return all(found & {word, *_KINDS.get(word, "").split()} for word in words(name))


def same_food(label, stored):
    """Either may be the more exact: "rice" and "brown rice", "chicken thigh" and "chicken"."""
    return mentions(stored, label) or words(stored) <= words(label)


def same_term(label, stored):
    """For what a profile rules out, where "olive" is not "olive oil"."""
    return words(label) == words(stored)


def terms_of(names):
    return [term for name in names for term in FAMILIES.get(_singular(name.lower()), (name,))]
