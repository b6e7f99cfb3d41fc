"""From a clause to an edit of the profile, for chat and onboarding alike.

The classifier says which facts the words state, and each subject's reader finds their values. A
fact that is expected needs only its value. Any other needs the classifier's word too.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.people.routine import RoutineEntry
from platewise.domain.people.schedule import WEEKDAYS
from platewise.language.classifier.scoring import Verdict
from platewise.language.classifier.splitting import trimmed
from platewise.language.clause import Clause
from platewise.language.person.eating import forbidden_foods
from platewise.language.person.members import members_of, people_in, rules_of, stretches_by_person
from platewise.language.person.routines import cook_days_around
from platewise.language.person.statement import RETAKEN, STATED, Fields, ListEdit, Statement, as_set
from platewise.language.person.subjects import APART, PERSONAL, SUBJECT_OF, SUBJECTS, ProfileSubject
from platewise.language.text.digits import numbers_in, with_digits
from platewise.language.text.normaliser import KCAL, WEEKDAY, N
from platewise.language.text.utterance import Utterance
from platewise.language.values.dates import continues_the_days

_PLAINLY = 0.8
_BEYOND_DOUBT = 0.97
# These go on with a list, and state nothing by themselves.
_ONLY_VALUES = re.compile(rf"(?:(?:{WEEKDAY}|sat|sun|[\d:.]+|[ap]m|and|or|to|at|then|[,.]) )+")
_LAST_OF_THE_DAYS = re.compile(rf"(?:{WEEKDAY} ,|\S+ {WEEKDAY}) (?:and )?{WEEKDAY} for ")
_OF_EXERCISE = re.compile(
    r"\b(?:(?:days|times|mornings|sessions) a week|walk|gym|train|work ?out|exercis)"
)
_A_MEASURE = re.compile(rf"[$£€₹] {N}|\b{N} (?:{KCAL}|kg|lbs?|cm|litres?)\b")
_A_FORMER_VALUE = r"(?:from|not|instead of|rather than|was|of) (?:[$£€₹] ?)?"
_COUNTS = frozenset({"extra_servings", "members", "meal_slots"})
_OF_ONE_FOOD = {"calorie_target": 800, "protein_target": 50}
_A_MEALS_TIME = re.compile(r"\b(?:breakfast|lunch|dinner) (?:is )?at\b")
_OF_FOOD = re.compile(
    r"cal\b|cals|calori|carb|\beat|food|fuel|meal|cook|breakfast|lunch|dinner|feed|cheat|\d{4}|"
    r"takeaw"
)
_OF_WORK = re.compile(r"shift|\bi work (?!out)")
_LONG = 7  # pieces, in which the classifier loses any one fact
_MOST_CHECKED = 6


@dataclass
class ProfileEdit:
    fields: Fields = field(default_factory=dict)
    unstorable: list[str] = field(default_factory=list)  # facts that no field can hold
    chances: dict[str, float] = field(default_factory=dict)  # of each fact, anywhere in the clause
    rest: Utterance = field(default_factory=lambda: Utterance(()))  # what no other subject took
    aside: Utterance = field(default_factory=lambda: Utterance(()))  # what is unstorable
    sources: list[tuple[ProfileSubject, Statement]] = field(default_factory=list)

    def take(self, subject: ProfileSubject, statement: Statement) -> Fields:
        if found := subject.read(statement):
            self.fields |= {
                name: _merged(self.fields.get(name), new) for name, new in found.items()
            }
            self.sources.append((subject, statement))
        return found

    def keep_a_lone_figure_for(self, own: Fields, clause: Clause) -> None:
        """One number sets one thing: a calorie "target" of 300 is not a goal weight too."""
        if len(numbers_in(clause.text)) == 1 and any(map(_is_a_figure, own.values())):
            self.fields = {k: v for k, v in self.fields.items() if k in own or not _is_a_figure(v)}


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, ListEdit) and isinstance(new, ListEdit):
        return ListEdit((*old.add, *new.add), (*old.remove, *new.remove))
    return new


def _is_a_figure(value: object) -> bool:
    return type(value) in (int, float)


@dataclass(frozen=True)
class _Run:
    """Pieces that state something together."""

    words: Utterance
    chances: Mapping[str, float]

    def chance(self, facts: Collection[str]) -> float:
        return max((self.chances.get(fact, 0) for fact in facts), default=0)


def _runs(clause: Clause, *, logs: bool) -> list[_Run]:
    *first, last = clause.utterance.pieces
    # The last piece of a long message holds all that is left of it.
    pieces = (*first, *Utterance.of(last.text).pieces) if len(first) > _LONG else (*first, last)
    starts = [
        at
        for at, piece in enumerate(pieces)
        if not at
        or pieces[at - 1].words[-1:] == (".",)
        or not (
            _ONLY_VALUES.fullmatch(" ".join((*piece.words, "")))
            or continues_the_days(pieces[at - 1].words, piece.words)
            or _LAST_OF_THE_DAYS.match(" ".join((*pieces[at - 1].words[-2:], *piece.words)))
        )
    ]
    parts = map(Utterance(pieces).part, starts, [*starts[1:], len(pieces)])
    verdicts = ((part, clause.classifier.read(trimmed(part.words))) for part in parts)
    return [_Run(part, verdict.facts if logs else _unlogged(verdict)) for part, verdict in verdicts]


def _unlogged(verdict: Verdict) -> dict[str, float]:
    """Until there is a log, what sounds like an entry for it is about the profile."""
    facts = verdict.facts
    return facts | {f: max(facts[f], verdict.commands[f"log_{f}"]) for f in ("water", "weight")}


def _joined(runs: Sequence[_Run]) -> Utterance:
    return Utterance(tuple(piece for run in runs for piece in run.words.pieces))


def _highest(*chances: Mapping[str, float]) -> dict[str, float]:
    return {fact: max(one.get(fact, 0) for one in chances) for fact in chances[0]}


def _stated_with(facts: Collection[str], whole: _Run) -> list[str]:
    """A workout's days, time and length are said in one breath, with one name for them all."""
    of_workouts = any(fact.startswith("workout") for fact in facts)
    others = ("workout_days", "workout_time", "workout_length") if of_workouts else ()
    own = {fact for one in SUBJECTS if set(facts) & set(one.facts) for fact in one.facts}
    return [fact for fact in others if fact not in own and whole.chances[fact] >= STATED]


def _may_state(fact: str, clause: Clause, expected: Collection[str]) -> bool:
    """Days and times that are about workouts sound like other weekly arrangements."""
    if fact == "day_targets":
        return _OF_FOOD.search(clause.said) is not None
    of_workouts = any(one.startswith("workout") for one in expected)
    weekly = fact in ("shifts", "routine", "cook_days")
    return not (of_workouts and weekly) or bool(
        _OF_FOOD.search(clause.said) or _OF_WORK.search(clause.said)
    )


def read_profile_edit(
    clause: Clause,
    expected: Collection[str],
    known: Mapping[str, Any],
    catalogue: Catalogue,
) -> ProfileEdit:
    """`expected` are the facts of the open question, or the one that the command is about."""
    certain = dict.fromkeys(expected, 1.01) if len(expected) == 1 else {}
    runs, whole = _runs(clause, logs=bool(certain)), _Run(clause.utterance, clause.verdict.facts)
    expected = {*expected, *_stated_with(certain, whole)}
    edit = ProfileEdit(chances=_highest(whole.chances, *(run.chances for run in runs)))

    of_others = [
        piece
        for stretch in stretches_by_person(clause.utterance, members_of(known))
        if stretch.people and (stretch.meals_joined or rules_of(stretch, catalogue.terms))
        for piece in stretch.words.pieces
    ]

    def statement(subject: ProfileSubject, own: Sequence[_Run]) -> Statement:
        # A piece may mislead out of its context, and a long message may drown it: both count.
        best = _highest(whole.chances, *(run.chances for run in own))
        asked = frozenset(expected) if set(expected) & set(subject.facts) else frozenset()
        chances = {
            fact: (3 * p + whole.chances[fact]) / 4 if asked or is_borne_out(fact, p) else 0
            for fact, p in best.items()
        }
        words = _joined(own)
        if set(PERSONAL) & set(subject.facts):
            words = Utterance(tuple(piece for piece in words.pieces if piece not in of_others))
        named = clause.every_food_phrase if "routine" in subject.facts else ()
        dishes = tuple(phrase.text for phrase in named)
        return Statement(words, chances | certain, asked, known, catalogue, dishes)

    def is_borne_out(fact: str, chance: float) -> bool:
        beyond_doubt = chance >= (STATED if len(runs) > _LONG else _BEYOND_DOUBT) and not certain
        return beyond_doubt or whole.chances[fact] >= (STATED / 2 if certain else STATED / 5)

    free = list(runs)
    for fact in (one for one in APART if one not in expected and _may_state(one, clause, expected)):
        own = [
            run
            for run in free
            if run.chances.get(fact, 0) >= max(_PLAINLY, run.chance(APART))
            if whole.chances[fact] >= (STATED / 5 if len(run.words.words) > 3 else STATED)
            if run.chance(expected) < run.chances[fact]
        ]
        if own and fact in SUBJECT_OF:
            # Its days or its figure may stand in a piece that says nothing by itself.
            bare = [run for run in free if run not in own and max(run.chances.values()) < STATED]
            wider = [run for run in free if run in own or run in bare]
            tries = (
                replace(statement(SUBJECT_OF[fact], one), expected=frozenset([fact]))
                for one in (own, wider)
            )
            if not any(edit.take(SUBJECT_OF[fact], one) for one in tries):
                if fact == "shifts" and any(_A_MEALS_TIME.search(run.words.said) for run in own):
                    continue  # with no days named, it is every day's
                edit.unstorable.append(fact)
        elif own:
            edit.unstorable.append(fact)
        free = [run for run in free if run not in own]
    rest, table = list(free), SUBJECT_OF["household"]
    if of_others and not set(expected) & set(table.facts):
        edit.take(table, statement(table, runs))
    for subject in (one for one in SUBJECTS if not set(expected) & set(one.facts)):
        if any(subject is taken for taken, _ in edit.sources):
            continue
        own = [run for run in free if run.chance(subject.facts) >= STATED]
        # What fits the open question as well is an answer to it.
        own = [run for run in own if run.chance(subject.facts) > run.chance(expected) - STATED / 2]
        if not own and whole.chance(subject.facts) >= _PLAINLY:
            own = free
        if not own:
            continue
        if subject is table:  # a name and an age state nothing by themselves
            own = own if own is free else [r for r in free if r in own or people_in(r.words.said)]
        stated = statement(subject, own)
        if stated.likeliest(*subject.facts) and edit.take(subject, stated) and own is not free:
            rest = [run for run in rest if run not in own or run.chance(expected) >= STATED]
    for subject in (one for one in SUBJECTS if set(expected) & set(one.facts)):
        found = edit.take(subject, statement(subject, rest)) if rest else {}
        if found and subject.has_figures:
            edit.keep_a_lone_figure_for(found, clause)
    _drop_a_foods_figures(edit, clause)
    if any(one.weekend_slots or one.away_on for one in edit.fields.get("members", ())):
        edit.fields.pop("routine", None)  # the days are theirs, and not the speaker's
    if _OF_EXERCISE.search(clause.said) and not re.search(r"cook|recipe|dinner|meal", clause.said):
        edit.fields.pop("weeknight_minutes", None)
    if isinstance(shifts := edit.fields.get("routine"), ListEdit):
        entries = [RoutineEntry.model_validate(one) for one in shifts.add]
        if free_days := cook_days_around(clause.said, entries, known.get("cook_days", WEEKDAYS)):
            edit.fields |= free_days
            edit.unstorable = [fact for fact in edit.unstorable if fact != "cook_days"]
    if forbidden := forbidden_foods(clause.said, catalogue):
        edit.fields["avoid_ingredients"] = _merged(
            edit.fields.get("avoid_ingredients"), ListEdit(forbidden, ())
        )
    if edit.fields.get("currency") == "£" and known.get("currency") != "£":
        edit.fields.setdefault("region", "uk")
    edit.rest, edit.aside = _joined(rest), _joined([run for run in runs if run not in free])
    return edit


def _drop_a_foods_figures(edit: ProfileEdit, clause: Clause) -> None:
    """ "A shake a day, 120 calories and 25 g of protein" sets no target."""
    small = [
        n
        for n, most in _OF_ONE_FOOD.items()
        if _is_a_figure(edit.fields.get(n)) and edit.fields[n] < most
    ]
    for name in small if small and clause.food_phrases else ():
        del edit.fields[name]


def _other_than(number: str) -> str:
    return re.sub(r"\d$", lambda digit: str(abs(int(digit[0]) - 1)), number)


def unused_figures(clause: Clause, edit: ProfileEdit) -> list[str]:
    """The numbers that make no difference to the edit. "Ten years of lifting" is no figure."""
    sources = [(subject, one) for subject, one in edit.sources if subject.has_figures]
    if not sources:
        return _A_MEASURE.findall(clause.said) * ("equipment" not in edit.fields)
    text = with_digits(clause.text)
    numbers = list(dict.fromkeys(re.findall(r"\d+(?:[.:]\d+)?", text)))
    kept = set(re.findall(r"\d+(?:[.:]\d+)?", as_set(RETAKEN.sub("", clause.said))))
    unused = []
    for number in numbers[:_MOST_CHECKED]:
        alone = rf"(?<![\d.:]){re.escape(number)}(?![.:]?\d)"
        former = re.search(rf"{_A_FORMER_VALUE}{alone}|{alone} ?\w* to \d", text)
        # A count of people or meals may be given twice over, in other words.
        small = float(number.replace(":", ".")) <= 12 and not re.search(rf"{alone} ?[ap]m", text)
        if (
            (small and _COUNTS & edit.fields.keys())
            or number == "1"
            or former
            or number not in kept
        ):
            continue
        altered = (
            (subject, one, Utterance.of(re.sub(alone, _other_than(number), with_digits(one.text))))
            for subject, one in sources
        )
        if all(s.read(replace(one, utterance=less)) == s.read(one) for s, one, less in altered):
            unused.append(number)
    return unused
