"""Goal, age, sex, height and weight, read from a person's own words."""

import datetime as dt
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from platewise.domain.people.profile import Goal, Sex
from platewise.domain.people.typed import CM_AN_INCH, KG_A_POUND
from platewise.language.classifier.scoring import packaged_classifier
from platewise.language.person.body_figures import Figure, Kind, figures_in
from platewise.language.person.body_goal import SPELLER, goals_in, sexes_in
from platewise.language.text.digits import with_digits
from platewise.language.text.phrases import Phrase, plain
from platewise.language.text.utterance import Utterance


@dataclass(frozen=True)
class BodyFacts:
    goal: Goal | None = None
    age: int | None = None
    sex: Sex | None = None
    height_cm: float | None = None
    weight_kg: float | None = None
    goal_weight_kg: float | None = None
    understood: bool = False
    """Something was read and nothing is in doubt. What was clear is given either way."""
    question: str | None = None


_RANGES: dict[Kind, tuple[float, float]] = {
    "age": (10, 120), "height": (100, 250), "weight": (25, 400),
}  # fmt: skip
_EXAMPLES = {"age": "34", "height": "170 cm or 5 ft 7", "weight": "70 kg or 154 lb"}
_LIKELY_BMI = (14, 60)
# With no height to go by, a weight is taken as kilograms below the first, pounds above the second.
_SURELY_KG, _SURELY_LB = 90, 230
_MOST_FIGURES = 24
# A figure beside "I'm" or a sex. Every figure reads "9" once it has been taken out.
_PERSONAL = Phrase(
    r"(im|[mf]|male|female|man|woman|guy) ([.,] )?(\w+ )?9",
    r"9 ([.,] )?(and )?(a )?(\w+ ){0,2}(, )?([mf]|male|female|man|woman)",
)


@dataclass
class _Reading:
    """The figures of one message, as they are given their places."""

    known: dict[Kind, float]
    imperial: bool
    metric: bool
    values: dict[Kind, float] = field(default_factory=dict)
    questions: list[str] = field(default_factory=list)

    def get(self, kind: Kind) -> float | None:
        return self.values.get(kind) or self.known.get(kind)

    def put(self, kind: Kind, value: float, *, corrects: bool = False) -> None:
        low, high = _RANGES[kind]
        earlier = self.values.get(kind, value)
        if not low <= value <= high:
            self.questions.append(
                f"That {kind} doesn't look right. Could you give it again, like {_EXAMPLES[kind]}?"
            )
        elif abs(earlier - value) > 0.025 * value and not corrects:
            del self.values[kind]
            self.questions.append(f"I saw two figures for your {kind}. Which is right?")
        elif corrects or kind not in self.values:
            self.values[kind] = value

    def kilograms(self, number: float) -> float | None:
        """A weight with no unit, if only one unit makes sense."""
        options = [number, number * KG_A_POUND]
        if height := self.get("height"):
            low, high = (bmi * (height / 100) ** 2 for bmi in _LIKELY_BMI)
            options = [kg for kg in options if low <= kg <= high]
        elif number < _SURELY_KG or number > _SURELY_LB:
            options = [options[number > _SURELY_LB]] if number >= 35 else []
        if len(options) == 2 and self.imperial != self.metric:
            return options[self.imperial]
        return options[0] if len(options) == 1 else None

    def place(self, figure: Figure) -> None:
        kind, value = figure.kind, figure.value
        if kind == "height" and not figure.unit:
            value = _centimetres(value)
            self.imperial |= 2.6 <= figure.value < 100
            self.metric |= not 2.6 <= figure.value < 100
        elif kind == "weight" and not figure.unit:
            if (kg := self.kilograms(value)) is None:
                units = "stones" if value < 35 else "kilograms or pounds"
                self.questions.append(f"Is {value:g} in {units}? Please give it with its unit.")
                return
            value = kg
        self.put(kind, value, corrects=figure.corrects)

    def place_bare(self, figures: list[Figure], *, personal: bool) -> None:
        """Figures with no unit or label, by their size and by the order age, height, weight."""
        left = list(figures)

        def take(kind: Kind, fitting: list[Figure]) -> None:
            if fitting and kind not in self.values:
                left.remove(fitting[0])
                self.place(replace(fitting[0], kind=kind))

        take("height", [f for f in left if 1.2 <= f.value <= 2.3 and f.value % 1])
        take("height", [f for f in left if 4.5 <= f.value < 7 and f.value % 1])
        if len(left) > 1 or self.get("weight"):
            take("height", [f for f in left if 135 <= f.value <= 215])
        ages = [f for f in left if 10 <= f.value < 100 and not f.value % 1]
        if len(left) == 1 and "age" in self.known and not self.get("weight"):
            ages = []
        # "I'm 70" is an age, but "70" alone, or beside a height, may as well be a weight.
        doubt = len(left) == 1 and not self.get("weight") and not personal
        if len(ages) > 1 and ages[1].value < 40:
            ages.sort(key=lambda f: f.value)
        take("age", [f for f in ages if not doubt or f.value <= 45])
        if len(left) == 1:
            paired = len(figures) == 2 and figures[0].value >= 135 and left[0].value >= 45
            no_age = self.get("age") or left[0].value >= 100 or paired
            if no_age and (self.get("height") or left[0].value < _SURELY_KG):
                take("weight", [f for f in left if f.value >= 35])
        for figure in left:
            if figure.value >= 10:
                self.questions.append(
                    f"Is {figure.value:g} your age, height or weight? Please add the unit."
                )

    def correct(self, right: Figure, wrong: Figure) -> None:
        """In "68 not 86", the wrong figure says which fact is meant, and in which unit."""
        if wrong.kind in _RANGES and not wrong.unit:
            self.place(replace(right, kind=wrong.kind, corrects=True))
            return
        units: tuple[tuple[Kind, float], ...] = (
            ("age", 1), ("height", 1), ("height", 100), ("weight", 1), ("weight", KG_A_POUND),
        )  # fmt: skip
        if wrong.unit:
            scale = KG_A_POUND if wrong.unit == "lb" else 1
            fits = [(wrong.kind, scale)] if wrong.kind in _RANGES else []
        else:
            fits = [(k, s) for k, s in units if abs((self.get(k) or -9) - wrong.value * s) < 0.3]
        if len(fits) == 1:
            self.put(fits[0][0], right.value * fits[0][1], corrects=True)
        else:
            self.questions.append(f"Is {right.value:g} your age, height or weight?")


def _centimetres(number: float) -> float:
    if number < 2.6:
        return number * 100
    if number < 8:
        feet, _, inches = f"{number:g}".partition(".")
        return (int(feet) * 12 + int(inches or 0)) * CM_AN_INCH
    return number * CM_AN_INCH if 48 <= number <= 84 else number


def _middle(span: re.Match[str]) -> str:
    """A narrow range is its middle. A wide one stays two figures."""
    low, high = int(span[1]), int(span[2])
    return f"{(low + high) / 2:g}" if 0 < high - low <= 0.08 * high else span[0]


def _prepared(text: str) -> str:
    text = with_digits(text).replace("''", '"')
    text = re.sub(r"[a-z]+", lambda word: SPELLER.word(word[0]), text)
    text = re.sub(r"\b(?:a|0\.5) (stone|kilo|pound)\b", lambda f: f[0].replace("a ", "1 "), text)
    text = re.sub(r"\b(?:nearly|almost) \d\d, (\d\d) actually", r"im \1", text)
    text = re.sub(r"\b(\d{2,3})(?= (?:down|up) to \d{2,3} ?(kg|lb))", r"\1 \2", text)
    text = re.sub(r"\bweight ?[:=] ?", "weight is ", text)
    text = re.sub(r",? (?:so )?call it \d+\b(?! ?[a-z])", "", text)
    text = re.sub(r"\ba (met(?:re|er))\b", r"1 \1", text)
    if re.match(r"\D*\b(kg|cm|lbs)\b:? ?\d", text):
        text = re.sub(r"\b(kg|cm|lbs)\b:? ?(\d[\d.]*)", r"\2 \1,", text)
    text = re.sub(
        r"\bborn in '?(\d\d)\b", lambda f: f"born {19 if f[1] > '20' else 20}{f[1]}", text
    )
    text = re.sub(r"\bbetween (\d{2,3}) and (?=\d)", r"\1-", text)
    text = re.sub(
        r"(?<![\d.-])(\d{2,3}) ?(?:-|or) ?(\d{2,3})(?= ?(?:k|lb|pound|cm))", _middle, text
    )
    # "Mum of two" and "a busy dad" are the speaker, not a relative.
    for parent, sex in (
        ("m[uo]m|mother|grandm(?:a|other)", "woman"),
        ("dad|father|grand(?:ad|pa|father)", "man"),
    ):
        text = re.sub(rf"(?<!my )(?<!our )(?<!my step)\b(?:{parent})\b(?!'s| bod)", sex, text)
    text = re.sub(r"\b(man|woman) (?:of|to) [1-9]\b", r"\1", text)
    return re.sub(r"\bi ?'? ?m\b", "im", text)


def _target(reading: _Reading, figures: list[Figure], goal: Goal | None) -> float | None:
    weight = reading.get("weight")
    for figure in (f for f in reversed(figures) if f.kind == "weight"):
        if figure.role == "goal":
            if figure.unit or not weight:
                return figure.value if figure.unit else reading.kilograms(figure.value)
            return min(figure.value, figure.value * KG_A_POUND, key=lambda kg: abs(kg - weight))
        in_pounds = not figure.unit and reading.imperial and not reading.metric  # "drop 50"
        if figure.role == "change" and (figure.unit or in_pounds) and goal in ("lose", "gain"):
            change = figure.value * (KG_A_POUND if in_pounds else 1)
            return weight and weight + (change if goal == "gain" else -change)
    return None


def _read_figures(figures: list[Figure], said: str, earlier: BodyFacts, year: int) -> _Reading:
    before: dict[Kind, float | None] = {
        "age": earlier.age, "height": earlier.height_cm, "weight": earlier.weight_kg,
    }  # fmt: skip
    units = {figure.unit for figure in figures}
    reading = _Reading(
        known={kind: value for kind, value in before.items() if value},
        imperial=bool(units & {"ft", "lb"}),
        metric=bool(units & {"cm", "kg"}),
    )
    current = [figure for figure in figures if figure.role == "current"]
    bare = [figure for figure in current if figure.kind == "bare"]
    # Heights first: they settle the unit of a weight that has none.
    for figure in current:
        if figure.kind == "born":
            reading.put("age", reading.values.get("age", year - figure.value))
        elif figure.kind != "bare" and (figure.kind != "weight" or figure.unit):
            reading.place(figure)
    wrong = [figure for figure in figures if figure.role == "wrong"]
    if wrong and len(bare) == 1:
        reading.correct(bare.pop(), wrong[0])
    apologises = re.search(r"sorry|mean|oops|wait|actually|make that", said)
    for previous, figure in pairwise(current):
        if apologises and figure.corrects and figure in bare and previous.kind != "born":
            bare.remove(figure)
            if previous in bare:
                bare[bare.index(previous)] = figure
            else:
                reading.correct(figure, previous)
    # "Was 90 kg, now 82": a figure that is set against another weight is a weight.
    against = [f for f in figures if f.kind == "weight" and f.role != "current"]
    lately = re.search(r"\b9 (now|at the moment|currently)\b", said)
    if (
        against
        and len(bare) == 1
        and (bare[0].corrects or lately)
        and not reading.values.get("weight")
    ):
        near = any(0.7 < f.value / (bare[0].value or 1) < 1.4 for f in against)
        if near or bare[0].value >= 100 or "currently" in said:
            reading.place(replace(bare.pop(), kind="weight"))
    weights = [f for f in current if f.kind == "weight" and not f.unit]
    # "220 to 195" is pounds, since the larger can't be kilograms.
    reading.imperial |= any(not f.unit and f.value > 200 for f in against)
    # "From 110 kg to 96": a figure that is set against a weight with a unit shares its unit.
    if len(bare) == 1 and "weight" not in reading.values and re.search(r"\bfrom 9 kg to 9", said):
        reading.place(replace(bare.pop(), kind="weight"))
    if weights and len(bare) == 1 and 135 <= bare[0].value <= 215:
        reading.place(replace(bare.pop(), kind="height"))
    for figure in weights:
        reading.place(figure)
    reading.place_bare(bare, personal=_PERSONAL.occurs(said))
    return reading


def read_body(
    text: str,
    earlier: BodyFacts | None = None,
    *,
    today: dt.date | None = None,
    chances: Mapping[str, float] | None = None,
) -> BodyFacts:
    """What this message states. `earlier`, what is known already, settles corrections and units."""
    figures, rest = figures_in(_prepared(text))
    if len(figures) > _MOST_FIGURES:
        return BodyFacts(question="That's a lot of figures. What are your age, height and weight?")
    said = plain(rest)
    year = (today or dt.datetime.now(dt.UTC).date()).year
    reading = _read_figures(figures, said, earlier or BodyFacts(), year)
    values, questions = reading.values, reading.questions

    if chances is None:
        chances = packaged_classifier().read(Utterance.of(text).words).facts
    # A goal weight gives the direction itself, and "I've lost 5 kg" asks for nothing.
    plain_figures = reading.get("weight") and (
        _target(reading, figures, None) or re.search(r"\bive (?:lost|gained) 9", said)
    )
    goals, sexes = goals_in(said, {} if plain_figures else chances), sexes_in(said)
    if len(goals) > 1:
        questions.append("Which matters most for now: to lose, maintain or gain weight?")
    if len(sexes) > 1:
        questions.append("Should I work out your targets as female, male or unspecified?")
    goal = next(iter(goals)) if len(goals) == 1 else None
    target, weight = _target(reading, figures, goal), reading.get("weight")
    if target and not _RANGES["weight"][0] <= target <= _RANGES["weight"][1]:
        target = None
    if target and weight and not goals:
        goal = "maintain" if abs(target - weight) < 0.5 else "lose" if target < weight else "gain"
    if not (values or goal or sexes or target or questions):
        questions.append("Could you tell me your goal, age, sex, height and weight?")
    return BodyFacts(
        goal=goal,
        age=int(values["age"]) if "age" in values else None,
        sex=next(iter(sexes)) if len(sexes) == 1 else None,
        height_cm=_rounded(values.get("height")),
        weight_kg=_rounded(values.get("weight")),
        goal_weight_kg=_rounded(target),
        understood=not questions,
        question=questions[0] if questions else None,
    )


def _rounded(value: float | None) -> float | None:
    return round(value, 1) if value else None
