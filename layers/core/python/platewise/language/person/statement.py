"""The words of a message that are about one subject, as its value reader gets them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from platewise.domain.food.catalogue import Catalogue
from platewise.language.text.corrections import settled
from platewise.language.text.phrases import Speller
from platewise.language.text.utterance import Utterance

Fields = dict[str, Any]  # of a profile: each with its new value, a ListEdit or a Difference

STATED = 0.5
_HINTED = 0.2  # is enough for what was asked

_SPELLER = Speller(
    """beginner intermediate advanced sedentary moderate moderately lightly active dumbbells barbell
    kettlebell machines equipment bodyweight resistance injuries shoulder weekdays weekends
    snacks evening afternoon except leftovers nothing bands ankle elbow wrist knees
    husband people gallon ounces batch budget different simple meals hours minutes treadmill
    weights sciatica meniscus reminders""".split(),  # noqa: SIM905
    known="beginner: begginer begginner beginer; dumbbells: dumbells dumbels; knee: nee kne; "
    "litres: litrs leters liter; days: dyas; snacks: snaks; "
    "snack: snak; twice: twise; weekends: wknds; weekend: wknd; breakfast: brekkies brek brekk "
    "brkfst bkfst breaky",
    real="bath bunches males advance slightly weekday weekend machine dumbbell evenings afternoons "
    "noting leftover minute reminder remainder weight weighs",
)
_VALUE = r"(?:[$£€₹] )?\d[\d.:]*(?: (?:[ap]m|k?cal\w*|g|l|litres?|ml|min\w*|days?|people))?"
_REPLACED = re.compile(rf" (?:, )?(?:not|instead of|rather than) (?:{_VALUE}|noon)(?!\S)")
RETAKEN = re.compile(r"\b\d[\d.:]*,? (?:, )?no,? (?:, )?(?=\d)")  # "34, no, 35"
_FORMER = re.compile(
    rf"\b(?:from|change) {_VALUE}(?: \w+){{0,2}}? (?=(?:up |down )?to (?:[$£€₹] )?\d)"
)
_SET_INSTEAD = re.compile(
    r"(\D*)\d[\d.:]*(\D*?)\b(?:make (?:it|that|them|my)|should be|change (?:it|that|my)|call it|"
    r"(?:it'?s|i am|i'?m)(?= \d))(?: [a-z]+){0,2} [$£€₹]? ?(\d+(?:[.:]\d+)?)[ .!]*"
)
_DOWN = r"less|fewer|lower|shorte\w+|down|off|minus|cut|drop|reduce|decrease|trim|shave"
_UP = r"more|extra|higher|longer|up|add|another|plus|raise|increase|bump|boost|extend|lengthen"
_SOME = r"(?:about |around |like |another )?(?P<amount>(?:[$£€₹] )?(?:\d|half |an? (?:hour|lit)).*)"
_DIFFERENCES = (
    rf"\b(?:by|add|another|an extra|minus) {_SOME}",
    r"(?P<amount>(?:[$£€₹] )?(?<!\S)(?:\d[\d.]*|half an?)(?: (?!or\b|and\b|is\b|but\b)[a-z]+){0,2} "
    r"(?:more|extra|higher|longer|less|fewer|lower|shorter|off)\b(?! (?:like|than \d|or)\b).*)",
    rf"\b(?:up|down) (?=\d{{1,3}}(?!\S)){_SOME}",
)


def as_set(text: str) -> str:
    """The new figure in the old one's place, unit and all: "8 glasses is a lot, make it 5"."""
    found = _SET_INSTEAD.fullmatch(text)
    return (
        f"{found[1]}{found[3]}{re.split(r'[,.]| (?:is|was|isnt) ', found[2])[0]}" if found else text
    )


@dataclass(frozen=True)
class ListEdit:
    add: tuple[Any, ...] = ()
    remove: tuple[Any, ...] = ()

    def applied(self, items: Iterable[Any]) -> list[Any]:
        gone, all_ = [*map(_folded, self.remove)], [*items, *self.add]
        return [x for at, x in enumerate(all_) if x not in all_[:at] and _folded(x) not in gone]


def _folded(item: Any) -> Any:
    return item.casefold() if isinstance(item, str) else item


@dataclass(frozen=True)
class Difference:
    """What a figure is to be moved by, in the field's own unit."""

    by: float
    guessed: bool = False  # only the direction was said


def direction(said: str) -> int:
    """1 for more and -1 for less, by the last word that says which. 0 if none does."""
    ways = re.findall(rf"\b(?:({_DOWN})|{_UP})\b", said)
    return (-1 if ways[-1] else 1) if ways else 0


def list_edit(name: str, add: Iterable[Any] = (), remove: Iterable[Any] = ()) -> Fields:
    edit = ListEdit(tuple(add), tuple(remove))
    return {name: edit} if edit != ListEdit() else {}


@dataclass(frozen=True)
class Statement:
    utterance: Utterance
    chances: Mapping[str, float]  # of each fact, by the classifier
    expected: frozenset[str]  # this subject's facts that the question or the command is about
    known: Mapping[str, Any]  # the profile so far
    catalogue: Catalogue
    dishes: tuple[str, ...] = ()  # the phrases that name a food
    guesses: list[bool] = field(default_factory=list)

    def guess(self) -> None:
        """Marks that a value was filled in that the words do not give, so it is shown first."""
        self.guesses.append(True)

    def guess_if(self, condition: bool) -> None:
        if condition:
            self.guess()

    @property
    def text(self) -> str:
        return self.utterance.text

    @property
    def asked(self) -> bool:
        """Unless it was, a value counts only with its name or its unit."""
        return bool(self.expected)

    @cached_property
    def said(self) -> str:
        """Without the values that were taken back."""
        said = self.utterance.said
        for thousands, rest in re.findall(r"\b(\d\d?),(\d{3})\b", self.text):
            said = said.replace(f"{thousands} , {rest}", thousands + rest)
        return _REPLACED.sub("", RETAKEN.sub("", settled(_SPELLER.mend(said))))

    @property
    def new(self) -> str:
        """Also without the old value of "from 90 to 60"."""
        return _FORMER.sub("", as_set(self.said) if len(self.expected) == 1 else self.said)

    @cached_property
    def difference(self) -> tuple[int, str]:
        """The direction of "up by 300 kcal", and its words from the amount on."""
        for part in re.split(r" (?:[,.]|and|but) ", self.said):
            found = next(filter(None, (re.search(one, part) for one in _DIFFERENCES)), None)
            way = direction(part) or direction(self.said)
            if found and way and not re.search(r"\bto (?:[$£€₹] )?\d", part):
                return way, found["amount"]
        return 0, ""

    def states(self, fact: str) -> bool:
        return fact in self.expected or self.chances.get(fact, 0) >= STATED

    def likeliest(self, *facts: str) -> str | None:
        """Which of these alternatives it states, if any."""
        best = max(facts, key=lambda fact: self.chances.get(fact, 0))
        least = _HINTED if best in self.expected else STATED
        return best if self.chances.get(best, 0) >= least else None

    def denies(self, fact: str, names: str) -> bool:
        """Whether it says that there is none. A bare "none" counts only for what was asked."""
        named = fact in self.expected or re.search(rf"\b(?:{names})", self.said)
        return bool(named and self.likeliest(fact))

    def names(self, words: str) -> bool:
        """Whether it has a word for a subject that is often left out, or is about no other."""
        return len(self.expected) == 1 or bool(re.search(rf"\b(?:{words})", self.said))

    def choice(self, facts: Mapping[str, Any]) -> Any:
        """The value that goes with the likeliest of these facts, or None."""
        return facts.get(self.likeliest(*facts) or "")

    def listed(self, name: str) -> list[str]:
        return list(self.known.get(name, ()))
