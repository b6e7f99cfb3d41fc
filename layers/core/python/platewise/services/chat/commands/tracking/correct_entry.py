"""Putting a log entry right."""

import re
from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from platewise.domain.errors import InvalidError
from platewise.domain.people.profile import SlotName
from platewise.domain.text import spoken
from platewise.domain.tracking.entries import Entry, EntryKind, Name
from platewise.domain.training.progression import LoggedSet
from platewise.language.clause import Clause
from platewise.language.food.amounts import readings
from platewise.language.food.finder import terms_of
from platewise.language.food.names import dish_words
from platewise.language.food.portions import in_digits
from platewise.language.text.normaliser import N
from platewise.language.values.amendments import Amendment, read_amendment, without_the_wrong
from platewise.language.values.lifts import as_planned, find_activity, find_exercise
from platewise.language.values.measures import read_drinks, read_weights
from platewise.language.values.readings import read_measurement
from platewise.language.values.times import read_duration
from platewise.services.chat.change_parts import EntryEdited
from platewise.services.chat.command import MissingFieldError, PendingWrite, Result
from platewise.services.chat.commands.tracking.entries import (
    LogWrite,
    as_stored,
    day_reported,
    entries_meant,
    kind_named,
    only_redates,
    receipt,
    recent,
    summary,
)
from platewise.services.chat.commands.tracking.food_fields import fields_of
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import described
from platewise.services.tracking import log
from platewise.services.tracking.loggables import in_the_tables

Fields = dict[str, Any]

_MOST_COUNTED = 20
_OF_THE_LOG = ("log_", "correct_entry", "repeat_log", "delete_entry")
_IDLE = ("get_log", "get_balance", "get_water")
_FAR = 4  # times the calories


def _lift_named(words: str, entries: list[Entry]) -> str | None:
    """Of several that are named, the last is the one with the new figure."""
    done = [one.id for entry in entries for one in entry.exercises or ()]
    parts = reversed(re.split(r" (?:[,.]|but) ", words))
    named = [key for part in parts if (key := as_planned(find_exercise(part, done), done))]
    return next((key for key in named if key in done), next(iter(named), None))


def _lift_instead(words: str, wrong: str) -> str | None:
    """The other exercise of "that wasn't a row, it was a pulldown"."""
    named = (find_exercise(part, [wrong]) for part in re.split(r" (?:[,.]|but|not) ", words))
    return next((key for key in named if key and key != wrong), None)


def _with_the_lift(words: str, entries: list[Entry]) -> list[Entry]:
    """The workouts that have the exercise named, which need not be the last one logged."""
    named = _lift_named(words, entries)
    return [entry for entry in entries if any(one.id == named for one in entry.exercises or ())]


class CorrectEntry(LogWrite):
    name = "correct_entry"
    does = "correct a log entry"
    hint = "`date` moves it to that day."
    not_for_a_model = ("to.sets.id", "to.sets.number", "to.sets.note")
    reads = LogWrite.reads | {"denial", "second_thought"}
    repeatable = False

    entry: Name | None = Field(default=None, description="Words for it; by default, the last")
    kind: EntryKind | None = None
    slot: SlotName | None = None
    to: Amendment = Amendment()

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        said, right = clause.said, without_the_wrong(clause.said)
        foods = [
            one.text for one in clause.food_phrases if dish_words(one.text) and one.text in right
        ]
        kind_of = re.search(r"\bthe ([a-z]+) was ([a-z ]+?)(?: [,.]| not|$)", said)
        if kind_of and scene.larder.named(name := f"{kind_of[2]} {kind_of[1]}", exactly=True):
            foods = [name]  # "the milk was skimmed"
        to = read_amendment(said, foods[-1][:200] if foods else None, scene.profile.units)
        # One entry takes one new value, so the rest would be lost.
        clause.unsure_if(not to.sets and len(re.findall(rf"\b(?:{N}|half)\b", right)) > 1)
        return cls(
            entry=" ".join(clause.utterance.words)[:200] or None,
            kind=kind_named(said),
            date=day_reported(clause, scene),
            slot=scene.when(clause).slot,
            to=Amendment() if only_redates(said) else to,
        )

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        to = self.read(answer, scene).to
        return self.but(to=to) if to != Amendment() else None

    def prepare(self, session: Session) -> PendingWrite | Result:
        last, lately = recent(session)
        kind = "food" if self.to.food and not self.kind else self.kind
        last, lately = ([e for e in some if kind in (None, e.kind)] for some in (last, lately))
        holding = _with_the_lift(self.entry or "", lately) if kind in (None, "workout") else []
        if holding:
            last = [entry for entry in last if entry in holding] or holding[-1:]
        named = (self.entry or "", self.kind, self.slot)
        meant = entries_meant(last, *named) or entries_meant(lately, *named)
        by_unit = [e for e in last if self.to.unit and self.to.unit.rstrip("s") in (e.name or "")]
        entries = meant or by_unit or last or lately[-1:]
        is_named = (self.to.food or "").startswith(("the ", "that ", "my ", "those "))
        if not entries or (is_named and not meant and len(last) != 1):
            return Result("I found no recent entry to correct.")
        entry, caution = entries[-1], None
        changes = self._changes(entry, session)
        if not changes:
            changes = {"date": str(self.date)} if self.date not in (None, entry.date) else {}
            movable = entry.kind == "food" and not entry.meal_id and self.slot != entry.meal_slot
            changes |= {"meal_slot": self.slot} if self.slot and movable else {}
            each_named = [one for one in last if entries_meant([one], named[0], None, None)]
            entries = each_named if entry in each_named else entries
            entries = last if entry in last and not meant else entries
        elif not self.to.share:
            caution = "You didn't say which." if len(entries) > 1 else None
            entries = [entry]
        if not changes:
            was = described(entry, session.profile)
            raise MissingFieldError(
                "to", f"What should {was} be? Give me the amount or the calories."
            )
        if self.date and self.date > session.today:
            raise InvalidError("invalid_field", "I can't log for a day that hasn't come.")
        if not meant and (is_named or not last):
            caution = "That is your latest entry."
        before = session.memory.last
        aside = before and not (before.tool.startswith(_OF_THE_LOG) or before.tool in _IDLE)
        if aside and not (meant or self.kind or holding):  # it may be about what came between
            caution = caution or "That is your latest entry."
        ctx, user_id = session.ctx, session.user_id
        each = [
            (one, self._changes(one, session) or changes)
            for one in entries
            if one.kind == entry.kind
        ]
        entries = [one for one, _ in each]
        drafts = [log.corrected(ctx, user_id, session.profile, one, new) for one, new in each]

        if any(
            (new.kcal or 0) > _FAR * (old.kcal or 1e9)
            for old, new in zip(entries, drafts, strict=True)
        ):
            caution = "That is a great deal more."
        elif self.to.food and any(
            _FAR * (new.kcal or 1e9) < (old.kcal or 0)
            for old, new in zip(entries, drafts, strict=True)
        ):
            caution = "That is a great deal less."

        def apply() -> Result:
            fixed = [as_stored(log.correct_entry(ctx, user_id, one.id, new)) for one, new in each]
            pairs = zip(entries, fixed, strict=True)
            session.parts += [
                EntryEdited(before=old, after=new) for old, new in pairs if old != new
            ]
            done = receipt(session, "Corrected it to", fixed)
            return replace(done, entry_ids=None if entry in last else done.entry_ids)

        moved = f" for {spoken(self.slot)}" if self.slot and "meal_slot" in changes else ""
        preview = f"change {summary(session, entries)} to {summary(session, drafts)}{moved}"
        return PendingWrite(preview, apply, caution)

    def _changes(self, entry: Entry, scene: Scene) -> Fields:
        """Empty if none of the new values fits that kind of entry."""
        to, units = self.to, scene.profile.units
        if entry.kind == "water":
            drinks = read_drinks(to.amount, units)
            ml = to.share * (entry.ml or 0) if to.share else drinks[0].ml if drinks else None
            return {"ml": ml} if ml else {}
        if entry.measure:
            found = read_measurement(without_the_wrong(self.entry or ""), entry.measure)
            return {"value": found.value, "unit": found.unit or entry.unit} if found.value else {}
        if entry.kind == "weight":
            weights = read_weights(to.amount, entry.weight_kg or scene.profile.weight_kg)
            return {"weight_kg": weights[0]} if weights else {}
        return (
            self._of_sets(entry, scene) if entry.kind == "workout" else _of_food(to, entry, scene)
        )

    def _of_sets(self, entry: Entry, scene: Scene) -> Fields:
        to, unit = self.to, self.to.unit or ""
        if not entry.exercises and (minutes := read_duration(without_the_wrong(self.entry or ""))):
            return {"minutes": minutes}
        if unit.startswith(("km", "mile")):
            return {"name": f"{to.amount} {find_activity(entry.name or '') or ''}".strip()}
        if not entry.exercises or unit.startswith("min"):
            return {"minutes": round(to.figure)} if to.figure and not to.is_a_load else {}
        named = _lift_named(self.entry or "", [entry])
        old = next((one for one in entry.exercises if one.id == named), entry.exercises[-1])
        if named and old.id != named:  # the figure is not for some other lift
            return {}
        if not (to.figure or to.sets) and (meant := _lift_instead(self.entry or "", old.id)):
            return {
                "exercises": [
                    one.model_dump(exclude={"name"}) | ({"id": meant} if one is old else {})
                    for one in entry.exercises
                ]
            }
        load, count = old.sets[-1].load_kg, int(to.figure or 0)
        if to.sets:
            sets = tuple(one.but(load_kg=one.load_kg or load) for one in to.sets)
        elif unit.startswith("set"):
            sets = old.sets[-1:] * min(count, 31)
        elif count:
            # A bare figure is for whichever it is nearer to: the load or the repetitions.
            as_load = to.load_kg(scene.profile.units) or 0
            nearer = load and abs(as_load / load - 1) < abs(count / max(1, old.sets[-1].reps) - 1)
            heavy = to.is_a_load or (not unit and load and (count > 20 or nearer))
            new = {"load_kg": to.load_kg(scene.profile.units)} if heavy else {"reps": count}
            kept = old.sets[:-1] if to.last_set_only else ()
            sets = (
                *kept,
                *(LoggedSet.model_construct(**dict(s) | new) for s in old.sets[len(kept) :]),
            )
        else:
            return {}
        exercises = [one.but(sets=sets) if one is old else one for one in entry.exercises]
        return {"exercises": [one.model_dump() for one in exercises]}


def _of_food(to: Amendment, entry: Entry, scene: Scene) -> Fields:
    if to.kcal is not None:
        return {"kcal": to.kcal, "partial": None}
    if to.food and to.figure and not entry.food_id and ", " in (entry.name or ""):
        return {}  # its calories were given for several foods together
    counted = re.match(N, in_digits(entry.name or ""))
    bare = to.figure if to.figure and not to.unit else None
    other = scene.larder.whole(to.food) if to.food else None
    # "The pizza" is the pepperoni pizza that was logged, and no other.
    same = other and entry.food_id and {*terms_of(other.food.name)} <= {*terms_of(entry.name or "")}
    other = None if same and to.figure else other
    replaced = other and (other.food.id != entry.food_id or not other.assumed) and not to.share
    if other and replaced and (re.search(r"\d", to.food or "") or not to.figure):
        unmeasured = other.amount.count is None and not (other.amount.unit or other.amount.size)
        return fields_of(replace(other, grams=entry.grams) if unmeasured and entry.grams else other)
    if not entry.food_id:
        if entry.source == "kcal" and bare and bare > 20:
            return {"kcal": bare, "partial": None}
        times = to.share or (
            to.figure and to.figure <= 20 and to.figure / float(counted[0] if counted else 1)
        )
        if times and entry.source == "kcal":
            return {"kcal": times * (entry.kcal or 0), "partial": None}
        return {"portion_multiplier": times * (entry.portion_multiplier or 1)} if times else {}
    if to.share:
        name = f"{to.share:g} x {entry.name}"[:200]
        return {"grams": to.share * (entry.grams or 0), "name": name}
    food = scene.larder.with_id(entry.food_id) or in_the_tables(entry.food_id, scene.catalogue)
    if food is None or not to.figure:
        return {}
    was, now = readings(entry.name or "")[-1], readings(f"{to.amount} food")[-1]
    # A bare figure counts what was counted, or else is a weight.
    unit = now.unit or (was.unit if to.figure <= _MOST_COUNTED else "g")
    amount = replace(now, name=food.name, unit=unit, size=now.size or was.size)
    return fields_of(scene.larder.helping(food, amount, to.amount))
