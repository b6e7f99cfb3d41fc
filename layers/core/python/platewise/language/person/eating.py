"""A diet that is taken up or given up, dislikes, and allergies or conditions that have ended."""

import re

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.diets import DIETS
from platewise.domain.people.health import CONDITIONS
from platewise.domain.text import normalise, spoken
from platewise.language.food.allergies import read_allergies
from platewise.language.food.diet import read_diet, refused_by_name
from platewise.language.food.names import foods_in
from platewise.language.person.health import health_named
from platewise.language.person.members import members_of, people_in
from platewise.language.person.statement import Fields, Statement, list_edit
from platewise.language.text.negations import affirmed

_DIET_NAMES = {diet: diet for diet in DIETS} | {
    "vegetarian": r"vegetarian(?:ism)?|veggie|vego|veg",
    "vegan": r"vegan(?:ism)?|plant based",
    "pescatarian": r"pesc[ae]tarian",
    "keto": r"keto(?:genic)?",
}
_MEATLESS = ("vegetarian", "vegan", "pescatarian")


def read_diet_type(statement: Statement) -> Fields:
    """To deny a diet changes only that diet: a halal eater's "I'm not vegetarian" is no news."""
    held = statement.known.get("diet_type", "omnivore")
    said = re.sub(r"\bfrom \w+ to\b|\binstead of \w+", "", statement.said)
    named = [diet for diet, words in _DIET_NAMES.items() if re.search(rf"\b(?:{words})\b", said)]
    claimed = [diet for diet in named if affirmed(_DIET_NAMES[diet], said)]
    kind = statement.likeliest("diet", "diet_quit", "diet_none")
    now = (
        rf"now (?:im |i am |an? |just )*(?:{_DIET_NAMES[d]})|(?:{_DIET_NAMES[d]}) now"
        for d in named
    )
    current = [diet for diet, words in zip(named, now, strict=True) if affirmed(words, said)]
    if len(named) > 1 and len(current) == 1 and statement.asked:  # "was vegan, now vegetarian"
        return {"diet_type": current[0]}
    if kind == "diet_quit":
        others = [diet for diet in claimed if diet != held]
        if held in named and others:
            return {"diet_type": others[-1]}
        ends = held in named or (not named and (held in _MEATLESS or "meat" not in said))
        return {"diet_type": "omnivore" if ends else held}
    diet: str | None = read_diet(
        statement.text, statement.catalogue.terms, asked=statement.asked
    ).diet_type
    if statement.expected == {"diet"}:
        if len(claimed) == 1 and diet != "pescatarian":
            diet = claimed[0]
        elif named and not claimed:
            diet = "omnivore" if held in named else held
    elif diet in (None, "omnivore") and "diet_type" in statement.known and not named:
        diet = None  # "no restrictions" from a vegetarian means no others
    elif not diet and len(claimed) == 1 and kind == "diet" and statement.chances["diet"] > 0.9:
        diet = claimed[0]
    elif not diet and statement.denies("diet_none", "diet|eat") and kind == "diet_none":
        diet = "omnivore"
    return {"diet_type": diet} if diet else {}


_WHAT_GOES_ON = re.compile(
    r"(?i)\b(?:but|and) (?:\w+ ){0,2}(?:carry on|continue|keep|stay|still)\b.*"
)


def forbidden_foods(said: str, catalogue: Catalogue) -> tuple[str, ...]:
    """What a clinician has ruled out. Salt, sugar and the like are limits, and not foods."""
    told = re.search(r"\b(?:doc|doctors?|gp|nurse|pharmacist|dietiti?an|\w+ologist)\b(.*)", said)
    banned = re.findall(
        r"\b(?:no|avoid|stay (?:off|away from)|not to (?:eat|have)) (?:more )?(?!than)((?:\w+ "
        r"?){1,2})",
        told[1] if told else "",
    )
    foods = (food for words in banned for food in foods_in(words, catalogue))
    return tuple(food for food in foods if not re.search(r"salt|sugar|fat|water|carb", food))


def read_dislikes(statement: Statement) -> Fields:
    terms, held = statement.catalogue.terms, statement.listed("avoid_ingredients")
    foods = foods_in(statement.said, statement.catalogue)
    if statement.likeliest("dislike", "like_again") == "like_again" and held:
        meant = {name for food in foods for name in (food, *terms.dislike(food))}
        said = f" {normalise(statement.said)} "
        welcome = [one for one in held if one in meant or f" {normalise(one)} " in said]
        return list_edit("avoid_ingredients", remove=welcome or foods)
    if "like_again" in statement.expected:
        return list_edit("avoid_ingredients", remove=foods)
    avoided = read_diet(statement.text, terms, asked=statement.asked).avoid_ingredients
    if statement.asked and statement.chances.get("dislike", 0) > 0.8:
        avoided += tuple(refused_by_name(statement.text, terms))
    liked = affirmed(r"love|adore|enjoy|favou?rite|keep \w+ in", statement.said)
    if not avoided and statement.expected == {"dislike"} and foods and not liked:
        avoided = read_diet(f"I dislike {' and '.join(foods)}", terms).avoid_ingredients
    # "Low salt" is a limit, and not a food to leave out.
    limited = re.findall(
        r"\b(?:low|less|reduced?|limit\w*|watch\w*) (?:on |my |the )?(\w+)", statement.said
    )
    return list_edit("avoid_ingredients", (food for food in avoided if food not in limited))


def read_ended_allergies(statement: Statement) -> Fields:
    terms, held = statement.catalogue.terms, statement.listed("allergens")
    told, words = read_allergies(statement.text, terms), normalise(statement.said).split()
    pairs = (" ".join(words[at : at + size]) for size in (1, 2) for at in range(len(words)))
    named = told.denied or [term for pair in pairs for term in terms.allergy(pair)]
    named = [*named, *(["gluten"] if re.search(r"\bco?eliac", statement.said) else [])]
    people = people_in(statement.said, members_of(statement.known))
    if statement.asked and named and people and not set(named) & set(held):
        return {"members": [one.change(outgrown=tuple(dict.fromkeys(named))) for one in people]}
    if not named and (len(held) == 1 or re.search(r"\b(?:all|any|allergies)\b", statement.said)):
        named = held
    lactose = ["lactose_intolerance"] * ("lactose" in words)
    if not statement.asked:
        return {}
    return list_edit("allergens", remove=dict.fromkeys(named)) | list_edit("health", remove=lactose)


def read_ended_conditions(statement: Statement) -> Fields:
    if not statement.asked:
        return {}
    stopped = _WHAT_GOES_ON.sub("", statement.text)
    conditions, medicines = health_named(stopped)
    said = f" {normalise(_WHAT_GOES_ON.sub('', statement.said))} "
    ended = [*conditions, *(one for one in CONDITIONS if f" {normalise(spoken(one))} " in said)]
    ended += ["pregnant"] * bool(re.search(r"\b(?:baby|birth)\b", said) and not ended)
    held = [one for one in statement.listed("medicines") if f" {normalise(one)} " in said]
    # Coming off metformin does not end the diabetes that it implied.
    return list_edit("health", remove=dict.fromkeys(ended)) | list_edit(
        "medicines", remove=dict.fromkeys((*held, *medicines))
    )
