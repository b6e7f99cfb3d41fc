"""How a person eats, read from their own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import cast

from platewise.domain.food.diets import Diet
from platewise.domain.food.foods import ALLERGENS
from platewise.domain.food.terms import FoodTerms
from platewise.domain.text import listed, normalise, singular
from platewise.language.food.allergies import WHICH_ALLERGY, allergies_in
from platewise.language.food.diet_doubts import WHICH_DIET, doubted_foods, question_about
from platewise.language.food.lists import REFUSALS, FoodMention
from platewise.language.food.negation import read_tokens
from platewise.language.food.retractions import as_meant
from platewise.language.food.stances import mentions
from platewise.language.food.tokens import BREAKS, PLACES, Token, at, clause, seek

_NAMES = frozenset({"food", "dish", "unknown"})
_ANIMALS = frozenset({"goat", "lamb", "sheep", "cow", "horse", "deer", "rabbit", "crab", "duck"})
_FISH = frozenset({"fish", "seafood", "salmon", "tuna", "shrimp", "shellfish"})
_MEAT = frozenset({"meat", "chicken", "beef", "pork", "lamb", "turkey", "poultry", "bacon"})
_OTHERS = frozenset(
    {"wife", "husband", "partner", "son", "daughter", "girlfriend", "boyfriend", "friend", "sister",
     "brother", "mum", "mom", "dad", "roommate", "flatmate"}
)  # fmt: skip
_GRAVE = frozenset(
    {"severe", "mild", "serious", "doctor", "doc", "gp", "allergist", "consultant", "trace",
     "cross contamination", "dangerous", "medical", "medically", "diagnosed"}
)  # fmt: skip
# Named together, the first of these is meant: a vegetarian who eats fish is pescatarian.
_COVERS = {
    "vegan": {"vegetarian", "pescatarian", "omnivore"},
    "pescatarian": {"vegetarian", "omnivore"},
}
_IMPLIED = {
    "pescatarian": {"meat"},
    "vegetarian": {"meat", "fish"},
    "vegan": {"meat", "fish", "egg", "dairy"},
}


@dataclass(frozen=True)
class DietFacts:
    diet_type: Diet | None = None
    allergens: tuple[str, ...] = ()
    avoid_ingredients: tuple[str, ...] = ()
    lactose_intolerant: bool = False
    no_allergies: bool = False  # said so outright
    understood: bool = True
    question: str | None = None
    free_of: tuple[str, ...] = ()  # the avoided foods that were said as in "dairy free"
    doubted: tuple[str, ...] = ()  # the foods that the question is about


def read_diet(text: str, terms: FoodTerms, *, asked: bool = True) -> DietFacts:
    """`asked`: the text answers a question about diet and allergies, so "nuts" is an answer."""
    # Or "no allergies, no pork" would hold the answer "allergies, no".
    text = re.sub(r"(?i)(\bno (?:\w+ )?allerg\w+),(?= (?:just |but )?no \w)", r"\1.", text)
    tokens = read_tokens(as_meant(text, terms), terms)
    if not asked and re.fullmatch(r"\W*\w+\s*\?+\s*", text):  # "vegan?"
        return DietFacts()
    tokens = [_veggie(at(tokens, n - 1), token, asked) for n, token in enumerate(tokens)]
    tokens = [
        token.as_a("plain") if token.text == "meat" and _narrows(at(tokens, n - 1)) else token
        for n, token in enumerate(tokens)
    ]
    found, taken = mentions(tokens)
    if asked:
        found = [m for m in found if not _is_about_lactose(tokens, m)]
        found = [_as_an_answer(tokens, mention, terms) for mention in found]
    allergies = allergies_in(tokens, found, taken, terms)
    refused = [m for m in found if m.stance in REFUSALS and (asked or _habitual(tokens, m))]
    avoid = [food for mention in refused for food in mention.foods(tokens)]
    lactose = "lactose" in avoid
    diets = _diets(tokens, found, avoid, asked)
    if diets and diets[0] in _IMPLIED:
        avoid = [food for food in avoid if food not in _IMPLIED[diets[0]]]
    avoid = [
        f
        for f in dict.fromkeys(avoid)
        if f != "lactose" and not set(terms.dislike(f)) <= set(allergies.allergens)
    ]
    facts = DietFacts(diets[0] if diets else None, allergies.allergens, tuple(avoid), lactose)
    none = _says_none(tokens, found, asked)
    question = WHICH_ALLERGY if allergies.unclear else None
    if asked and not question:
        question = question_about(tokens, found, terms)
        facts = replace(facts, doubted=doubted_foods(tokens, found, terms))
        if len(diets) > 1:
            question = question or f"I can plan by one diet. Should it be {listed(diets, 'or')}?"
        if facts == DietFacts() and not (none or allergies.denied or _answers(tokens, found)):
            question = question or WHICH_DIET
    free = (m for m in refused if m.cue_in(tokens).kind == "free")
    facts = replace(facts, free_of=tuple(f for m in free for f in m.foods(tokens) if f in avoid))
    clear = none and not question and not facts.allergens
    return replace(facts, no_allergies=clear, understood=not question, question=question)


def _narrows(before: Token) -> bool:
    """Neither "goat meat" nor "not much meat" is about all meat."""
    return before.text in _ANIMALS or before.text.endswith(("much", "little", "lot of"))


def _veggie(before: Token, token: Token, asked: bool) -> Token:
    """In an answer about diet, "veggie" is a person; "veggies" are still vegetables."""
    counted = before.text.isdigit() or before.text in ("two", "three")  # "meat and two veg"
    if asked and token.text in ("veggie", "veg") and not (token.definite or counted):
        if before.kind in ("not", "no", "dislike", "or", "more"):
            return token.as_a("not_diet") if before.kind == "not" else token
        return replace(token, kind="diet", value="vegetarian")
    return token


def _as_an_answer(tokens: Sequence[Token], mention: FoodMention, terms: FoodTerms) -> FoodMention:
    """Asked about allergies, people just name them: "peanuts and kiwi", "can't have sesame"."""
    named = {term for food in mention.foods(tokens) for term in terms.allergy(food)}
    declared = bool(named & set(ALLERGENS)) or tokens[mention.first].text == "alpha gal"
    added = (
        at(tokens, mention.first - 1).text in ("plus", "with")
        and at(tokens, mention.first - 2).kind == "diet"
    )
    if added and mention.stance in ("unstated", "want"):  # "vegetarian plus fish"
        return replace(mention, stance="fine")
    if mention.stance == "unstated" and _follows_no_allergies(tokens, mention):
        return replace(mention, stance="fine")
    around = [tokens[i] for i in clause(tokens, mention.first)]
    if mention.stance == "unstated":
        if named == {"lactose"}:
            return replace(mention, stance="intolerant")
        if around[0].kind == "not" and around[-1].text in ("person", "fan", "eater", "lover"):
            return replace(mention, stance="dislike")
        if around[-1].kind == "fine" and not any(t.kind in ("no", "not") for t in around):
            return replace(mention, stance="fine")  # "milk curd paneer all ok"
        # Where words that were not understood say what it does, it is asked about.
        denies = any(token.kind == "not_allergic" for token in tokens)
        if named == {"milk"} and not denies and any(t.kind == "unknown" for t in around):
            return mention
    # Gluten is given up for a medical reason often enough that the safe reading is the right one.
    gluten = named == {"gluten"} and mention.stance in ("avoid", "remove")
    refused = mention.stance in ("avoid", "remove", "dislike") and _on_advice(tokens, mention)
    if mention.stance == "unstated" and at(tokens, mention.last + 1).kind in ("yes", "only"):
        meaty = not _MEAT.isdisjoint(mention.foods(tokens))
        if meaty or at(tokens, mention.last + 1).kind == "yes":
            return replace(mention, stance="fine")  # "fish yes, meat no", "chicken and fish only"
    if gluten or (declared and (refused or mention.stance in ("unstated", "cant_eat"))):
        return replace(mention, stance="allergic")
    return mention


def _is_about_lactose(tokens: Sequence[Token], mention: FoodMention) -> bool:
    """As the milk is in "milk messes me up, I'm lactose intolerant"."""
    milk = mention.stance == "unstated" and mention.foods(tokens) in (["milk"], ["dairy"])
    around = [tokens[i] for i in clause(tokens, mention.first)]
    described = any(token.kind == "unknown" for token in around)
    return milk and described and any(token.value == "lactose" for token in tokens)


def refused_by_name(text: str, terms: FoodTerms) -> list[str]:
    """Dishes, and foods that no table has, that are said to be disliked: as they were typed."""
    tokens, names = read_tokens(as_meant(text, terms), terms), []
    for cue, token in enumerate(tokens):
        if token.kind not in ("dislike", "tired", "no", "avoid"):
            continue
        step = 1 if at(tokens, cue + 1).kind in _NAMES else -1
        if step < 0 and (token.kind != "dislike" or at(tokens, cue + 1).kind in ("to", "topic")):
            continue
        start = cue + step - (step < 0 and at(tokens, cue - 1).text == "i")
        end = start
        while at(tokens, end).kind in _NAMES | ({"and", "or", "comma"} if step > 0 else set()):
            end += step
        run = tokens[start:end] if step > 0 else tokens[end + 1 : start + 1]
        items = [list(item) for named, item in groupby(run, lambda t: t.kind in _NAMES) if named]
        closed = at(tokens, end).kind in BREAKS or at(tokens, end).text in ("at", "much", "either")
        for number, item in enumerate(items):
            # A list's last item may be the first words of the next statement.
            whole = closed or number < len(items) - 1 or run[-1].kind not in _NAMES
            whole = whole or (not number and step > 0 and item[0].kind == "dish")
            if whole and len(item) < 3 and all(t.kind != "food" and not t.definite for t in item):
                names.append(normalise(" ".join(t.text for t in item)))
    return [name for name in names if name.replace(" ", "").isalpha() and 2 < len(name) < 30]


def _follows_no_allergies(tokens: Sequence[Token], mention: FoodMention) -> bool:
    """After "no allergies", a food in a new statement of the person's own is no exception."""
    denial = next((n for n, t in enumerate(tokens) if t.kind == "not_allergic"), len(tokens))
    between = tokens[denial + 1 : mention.first]
    turned = any(token.kind in ("but", "except", "only", "reaction", "upset") for token in between)
    last = at(tokens, mention.last + 1).kind in BREAKS
    return last and not turned and any(token.text in ("i", "we") for token in between)


def _on_advice(tokens: Sequence[Token], mention: FoodMention) -> bool:
    """Whether the food is refused in a doctor's terms: "no shellfish, not even traces"."""
    if any(token.kind == "not_allergic" for token in tokens):
        return False
    near = tokens[clause(tokens, mention.first).start : mention.last + 5]
    return any(singular(token.text) in _GRAVE for token in near)


def _habitual(tokens: Sequence[Token], mention: FoodMention) -> bool:
    """Unasked, only a standing dislike counts: "no rice tonight" says nothing of the person."""
    kinds = {tokens[i].kind for i in clause(tokens, mention.first)}
    if tokens[mention.first].asked or kinds & (PLACES | {"once", "past"}):
        return False
    free = mention.cue_in(tokens).kind == "free" and at(tokens, mention.first - 1).text in (
        "i",
        "we",
    )
    return mention.stance in ("dislike", "intolerant", "cant_eat") or "always" in kinds or free


def _diets(
    tokens: Sequence[Token], found: Sequence[FoodMention], avoid: Sequence[str], asked: bool
) -> list[Diet]:
    """The diets that are claimed, less those that another implies."""
    named: list[str] = []
    for index, token in enumerate(tokens):
        if token.kind == "diet" and _claimed(tokens, index, asked):
            named.append(token.value)
    eaten = {food for m in found if m.stance in ("fine", "want") for food in m.foods(tokens)}
    if "meat" in avoid and not eaten & _MEAT and not set(named) - {"omnivore"}:
        animal_free = {"egg", "fish"} <= set(avoid) and {"dairy", "milk"} & set(avoid)
        named = ["vegan" if animal_free else "vegetarian"]
    if eaten & _FISH and not eaten & _MEAT:
        if not named and asked and any(token.text == "plants" for token in tokens):
            named = ["pescatarian"]
        named = ["pescatarian" if diet in ("vegetarian", "vegan") else diet for diet in named]
    elif eaten & {"egg", "dairy", "cheese", "milk"}:
        named = ["vegetarian" if diet == "vegan" else diet for diet in named]
    if not named and asked and (_eats_anything(tokens) or "meat" in eaten):
        named = ["omnivore"]
    covered = {other for diet in named for other in _COVERS.get(diet, {"omnivore"} - {diet})}
    return [cast(Diet, diet) for diet in dict.fromkeys(named) if diet not in covered]


def _claimed(tokens: Sequence[Token], index: int, asked: bool) -> bool:
    span = clause(tokens, index, BREAKS | {"and"})
    before = [tokens[i] for i in span if i < index]
    words = {word for token in before for word in token.text.split()}
    past = any(
        t.kind in ("outgrown", "no", "tired", "dislike", "meh") for t in before[-2:]
    ) or words & {"ex", "former", "formerly", "tried", "stopped", "thinking", "considering"}
    words = set(map(singular, words))
    if past or (words & _OTHERS and not words & {"i", "we"}):
        return False
    if asked:
        return True
    wondering = words & {"if", "maybe", "might", "should", "would", "try", "whether"} or any(
        t.kind == "unsure" for t in before
    )
    # With no subject, only the bare word is a claim: "keto sounds hard" is none.
    bare = not before and at(tokens, seek(tokens, index, 1, frozenset({"plain"}))).kind in BREAKS
    about_a_meal = at(tokens, index + 1).kind in ("food", "dish", "slot", "topic") or at(
        tokens, index + 1
    ).text.startswith(("recipe", "meal", "option"))
    wish = any(t.kind in ("something", "want") for t in before)
    return (
        not tokens[index].asked
        and not about_a_meal
        and not wish
        and not wondering
        and (bool(words & {"i", "we"}) or bare)
    )


def _eats_anything(tokens: Sequence[Token]) -> bool:
    for index, token in enumerate(tokens):
        before, after = at(tokens, seek(tokens, index, -1)), at(tokens, seek(tokens, index, 1))
        everything = token.kind == "anything" or (
            token.kind == "except" and token.text.endswith(" but")
        )
        if (
            everything
            and token.text != "anything else"
            and after.kind not in ("with", "food", "different")
            and (before.kind in ("eat", "like") or before.kind in BREAKS)
        ):
            return True
        if (token.kind == "none" and "restriction" in token.text) or token.text in (
            "not fussy",
            "not picky",
        ):
            return True
    return False


def _says_none(tokens: Sequence[Token], found: Sequence[FoodMention], asked: bool) -> bool:
    about_a_food = {mention.cue for mention in found if mention.stance == "not_allergic"}
    for index, token in enumerate(tokens):
        if token.kind == "not_allergic" and index not in about_a_food:
            # After a food, "but I'm not allergic" speaks of that food alone.
            aside = (
                found
                and found[0].first < index
                and not token.text.endswith(("ies", "ens"))
                and at(tokens, index + 2).kind != "anything"
            )
            if not aside and at(tokens, index + 2).kind != "unknown":
                return True
        alone = all(
            tokens[i].kind in ("no", "not", "plain", "allergy") for i in clause(tokens, index)
        )
        if asked and (
            token.kind == "none"
            or token.text == "no thanks"
            or (token.kind in ("no", "not") and alone)
        ):
            return True
    return asked and _eats_anything(tokens) and not found


def _answers(tokens: Sequence[Token], found: Sequence[FoodMention]) -> bool:
    """An answer can give nothing to store: "not vegan", "only hay fever", "I eat eggs"."""
    nothing = ("not_diet", "not_food", "not_coeliac", "not_intolerant")
    return any(t.kind in nothing for t in tokens) or any(m.stance == "fine" for m in found)
