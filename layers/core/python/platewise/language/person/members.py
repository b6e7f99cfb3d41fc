"""What a message says of the people who live with the speaker."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from platewise.domain.food.terms import FoodTerms
from platewise.domain.people.household import Member
from platewise.domain.people.member_changes import CHILDREN, MemberChange
from platewise.domain.people.profile import ADULT_AGE
from platewise.domain.people.schedule import SLOTS, Slot
from platewise.language.food.allergies import read_allergies
from platewise.language.food.diet import read_diet
from platewise.language.food.names import is_food_name
from platewise.language.text.utterance import Piece, Utterance

_CHILDREN = {
    CHILDREN: r"kids|kiddos|children|boys|girls|twins|little (?:1s|ones)|bairns|teens|teenagers|"
    r"sons|daughters|toddlers",
    "Son": r"(?:step ?)?son|boy|lad",
    "Daughter": r"(?:step ?)?daughter|(?:little|baby) girl",
    "Teenager": r"teen(?:ager)?",
    "Toddler": r"toddler",
    "Youngest": r"youngest",
    "Eldest": r"eldest|oldest",
    "Child": r"kid|kiddo|child|little 1|\d\d? (?:year old|yr old|yo)|grand(?:son|daughter|child)",
}
_ADULTS = {
    "Wife": r"wife|wifey|missus",
    "Husband": r"husband|hubby",
    "Partner": r"partner|spouse|fiancee?|other half|better half",
    "Girlfriend": r"girlfriend|(?<!the )gf(?! (?:1s|ones?|bread|pasta|oats|flour|food|diet))|girl",
    "Boyfriend": r"boyfriend|bf|fella",
    "Housemate": r"(?:house|flat|room) ?mate|roomie|lodger",
    "Mother-in-law": r"mother in law|mil",
    "Father-in-law": r"father in law|fil",
    "Mother": r"mum|mom|mother|mam|amma",
    "Father": r"dad|father|papa",
    "Sister": r"sister|sis",
    "Brother": r"brother",
    "Grandmother": r"gran|nan|nana|granny|grandma|grandmother",
}
_NO_NAME = re.compile(
    r"Is|Has|And|Can|Cant|Does\w*|Wont|Hates|Eats|Veg\w+|Jain|Muslim|Jewish|\w+days?"
)
_OWNER = r"(?:(?:my|our|the|me) )?(?:(?P<count>[1-9]) )?(?:(?:young|lil|little|teenage|small) )?"
_NAME_AND_AGE = re.compile(
    r"(?:^|(?<=, )|(?<=and ))(?!(?:and|1|another|some\w+|me|i)\b)([a-z]{2,15}) (?:, )?"
    r"(?:whos|who is|aged) (\d\d?)\b"
)
# Whoever is the subject of a rule about food is a person, whether or not the name is known.
_NAME_AND_RULE = re.compile(
    r"(?:^|(?<=[,.] )|(?<=^and )|(?<= and )|(?<=but )|(?<=also )|(?<=oh )|(?<=that ))"
    r"(?P<name>[a-z]{3,15}?)(?:(?:s| is| has (?:gone|become|turned)) (?:\w+ly |also |now |very )*"
    r"(?:allergic|(?:\w+ )?intolerant|c?o?eliac|vegetarian|vegan|veggie|pescatarian)\b|"
    r" has (?:got )?an? (?:\w+ ){1,2}(?:allergy|intolerance)|"
    r" (?:wont|doesnt|cant) (?:eat|have|like|stand|touch)\b| hates\b| refuses\b)"
)
_GOING_TO = re.compile(r"\b(?:to|at|round) (?:his |her |their )?$")  # "we go to my mother's"
_NO_PERSON = re.compile(
    r"s?he|they|you|who|wh(?:at|ich)|th(?:at|is|ere|en)|(?:every|some|no|any)\w*|each|both|and|but|"
    r"also|just|still|now|def+o|\w+ly|\w*day|tonight|tomorrow|breakfast|lunch|dinner|snack|meal|"
    r"plan|diet|week|food|body|stomach|tummy|gut|family|house\w*|mine|yes|yeah|sorry|too|"
    r"note|plus|well|however|though|friend|mate|guest|colleague|dog|cat|doc\w*|sometimes|alway|wa"
)
_SPEAKER = re.compile(r"\b(?:i|im|ive|id|me|myself|we|were|us|both|all of us|everyone)\b")
_OPENS_ON_THE_SPEAKER = re.compile(
    r"(?:(?:and|but|so|though|also|oh|whereas|while) )*(?:i|im|ive|id|me|myself|we|were|no allerg|"
    r"none for me|my(?! (?:partner|wife|husband|son|daughter|kid)))\b"
)


@dataclass(frozen=True)
class Mention:
    name: str
    child: bool
    count: int
    start: int
    end: int
    called: str | None = None
    guessed: bool = False  # nothing says that they live there, or who they are

    @property
    def is_a_name(self) -> bool:
        return self.name not in _CHILDREN | _ADULTS

    def change(self, **fields: Any) -> MemberChange:
        return MemberChange(
            name=self.name, child=self.child, count=self.count, called=self.called, **fields
        )


def members_of(known: Mapping[str, Any]) -> list[Member]:
    return [Member.model_validate(member) for member in known.get("household", ())]


def people_in(said: str, members: Sequence[Member] = ()) -> list[Mention]:
    named = {m.name: re.escape(m.called.casefold()) for m in members if not m.is_kin}
    children = {*_CHILDREN, *(member.name for member in members if member.child)}
    found: list[Mention] = []
    for name, words in (named | _CHILDREN | _ADULTS).items():
        for one in re.finditer(rf"\b{_OWNER}(?:{words})s?\b(?! (?:fr[ie]{{2}}nd|party))", said):
            # "My 7 year old son" is one person.
            near = (m for m in found if one.start() <= m.end + 1 and m.start <= one.end() + 1)
            a_place = (
                one[0].endswith("s") and name in _ADULTS and _GOING_TO.search(said[: one.start()])
            )
            if not (any(near) or a_place):
                count = int(one["count"] or 2 * ("twins" in one[0])) if name == CHILDREN else 0
                found.append(Mention(name, name in children, count, *one.span()))
    for one in _NAME_AND_AGE.finditer(said):
        if not any(m.start < one.end(1) and one.start() <= m.end + 3 for m in found):
            found.append(Mention(one[1].title(), int(one[2]) < ADULT_AGE, 0, *one.span(1)))
    for one in _NAME_AND_RULE.finditer(said):
        known = any(m.start <= one.end("name") and one.start() <= m.end for m in found)
        if not (known or _is_no_person(one["name"])):
            found.append(_newly_named(one["name"].title(), one.span("name"), members))
    return sorted(found, key=lambda mention: mention.start)


def _is_no_person(word: str) -> bool:
    return bool(_NO_PERSON.fullmatch(word)) or is_food_name([word])


def _newly_named(name: str, span: tuple[int, int], members: Sequence[Member]) -> Mention:
    """If just one of those at home has no name yet, it is likely to be theirs."""
    nameless = [member for member in members if member.is_kin]
    if any(member.key.startswith("child ") for member in members):
        return Mention(name, True, 0, *span, guessed=True)
    if len(nameless) == 1:
        return Mention(nameless[0].name, nameless[0].child, 0, *span, called=name, guessed=True)
    return Mention(name, False, 0, *span, guessed=True)


@dataclass(frozen=True)
class Stretch:
    """Pieces of a message that are about the same people. With none, it is about the speaker."""

    people: tuple[Mention, ...]
    words: Utterance

    @property
    def meals_joined(self) -> list[Slot]:
        said = self.words.said
        joins = re.search(
            r"\b(?:eats?|ha(?:ve|s)|joins?|home)\b.*\b(?:with (?:me|us)|too|also|as well|at "
            r"home)\b|"
            r"joins?|(?:home|here) for",
            said,
        )
        return [slot for slot in SLOTS[:3] if joins and re.search(rf"\b{slot}", said)]

    @property
    def as_the_speakers(self) -> str:
        """The readers of diets and allergies take what the speaker says of themselves."""
        said = self.words.said
        for one in (one for one in self.people if one.guessed):
            name = (one.called or one.name).lower()
            said = re.sub(rf"\b{name}\b", "she", re.sub(rf"\b{name}s\b", "shes", said))
        for name in (one.called for one in self.people if one.called and not one.guessed):
            said = re.sub(rf"\b(?:is called |named )?{name.lower()}\b ?", "", said)
        named = [one for one in people_in(said) if one.name in {p.name for p in self.people}]
        for one in reversed(named or [one for one in self.people[:1] if not one.guessed]):
            said = f"{said[: one.start]}i{said[one.end :]}"
        said = re.sub(r"\b(?:s?he|they)\b", "i", re.sub(r"\b(?:s?hes|theyre)\b", "im", said))
        said = re.sub(r"\bi (?:is|are)\b", "im", re.sub(r"\bi (?:who|that)\b", "i", said))
        return re.sub(
            r"\b(hate|dislike|refuse|like|eat|detest|avoid|keep)s\b", r"\1", said
        ).replace("doesnt", "dont")


def _with_their_name(mention: Mention, text: str, said: str) -> Mention:
    """Only its capital tells a name, so it is looked for as it was typed."""
    if mention.guessed:
        return mention
    kin = re.escape(said[mention.start : mention.end].split()[-1])
    found = re.search(rf"(?i:\b{kin},? (?:is called |named |\()?)([A-Z][a-z]{{1,15}})\b", text)
    if not found or mention.name not in _CHILDREN | _ADULTS or _NO_NAME.fullmatch(found[1]):
        return mention
    return replace(mention, called=found[1])


def _stretches(message: Utterance, members: Sequence[Member]) -> Iterator[Stretch]:
    people: tuple[Mention, ...] = ()
    pieces: list[Piece] = []
    for piece in message.pieces:
        said = " ".join(piece.words)
        named = tuple(people_in(said, members))
        with_the_speaker = named and _SPEAKER.search(said[: named[0].start] + " ")
        if named and not (with_the_speaker and not re.search(r"cook|feed|live|have|got", said)):
            now = tuple(_with_their_name(one, piece.text, said) for one in named)
        elif named or _OPENS_ON_THE_SPEAKER.match(said):
            now = ()
        else:
            now = people
        if now is not people and pieces:
            yield Stretch(people, Utterance(tuple(pieces)))
            pieces = []
        people, pieces = now, [*pieces, piece]
    yield Stretch(people, Utterance(tuple(pieces)))


def stretches_by_person(message: Utterance, members: Sequence[Member] = ()) -> list[Stretch]:
    """In "my wife and I are vegan" the rule is the speaker's, and so holds at every meal."""
    found: list[Stretch] = []
    for stretch in _stretches(message, members):
        last = found[-1] if found else None
        dangling = last and last.people and len(last.words.words) <= 3
        if last and dangling and stretch.words.said.startswith("and ") and len(found) == 1:
            people = (*last.people, *stretch.people) if stretch.people else ()
            found[-1] = Stretch(people, Utterance((*last.words.pieces, *stretch.words.pieces)))
        else:
            found.append(stretch)
    return found


def rules_of(stretch: Stretch, terms: FoodTerms) -> dict[str, Any]:
    """The fields of a `MemberChange` for a diet and dislikes."""
    facts = read_diet(stretch.as_the_speakers, terms, asked=False)
    diet = {"diet_type": facts.diet_type} if facts.diet_type not in (None, "omnivore") else {}
    avoided = (*facts.avoid_ingredients, *["lactose"] * facts.lactose_intolerant)
    return diet | ({"avoid": avoided} if avoided else {})


def members_allergies(
    message: Utterance, allergens: Sequence[str], members: Sequence[Member], terms: FoodTerms
) -> tuple[tuple[str, ...], list[MemberChange]]:
    """Shares out `allergens`. Whichever is not plainly another's alone stays the speaker's."""
    own, theirs, changes = set[str](), set[str](), []
    people = people_in(message.said, members)
    if len(people) == 1 and re.search(r"\bnot (?:me|mine)\W*$", message.said):
        return (), [people[0].change(allergens=tuple(allergens))]
    for stretch in stretches_by_person(message, members) if allergens else ():
        texts = (stretch.words.text, stretch.as_the_speakers)
        told = {term for text in texts for term in read_allergies(text, terms).allergens}
        told |= set(read_diet(stretch.words.text, terms, asked=False).allergens)
        held = tuple(term for term in allergens if term in told)
        shared = _SPEAKER.search(
            re.sub(r"\bi (?:cook|feed|live|have|got)\b", "", stretch.words.said)
        )
        (theirs if stretch.people and not shared else own).update(held)
        changes += [one.change(allergens=held) for one in stretch.people if held]
    return tuple(term for term in allergens if term in own or term not in theirs), changes
