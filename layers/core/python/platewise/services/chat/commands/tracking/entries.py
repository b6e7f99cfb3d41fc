"""What the commands that write to the log share: drafting, adding and finding entries."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, ClassVar, Literal

from platewise.domain.coaching import Call, Offer
from platewise.domain.errors import ConflictError, InvalidError
from platewise.domain.people.schedule import Slot
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.entries import Date, Entry, EntryKind, LogRequest
from platewise.domain.validation import validated
from platewise.language.classifier.scoring import Topic
from platewise.language.clause import Clause
from platewise.language.food.names import dish_words
from platewise.language.text.phrases import Phrase
from platewise.language.values.dates import DATES
from platewise.language.values.lifts import find_activity, find_exercise
from platewise.services.chat.change_parts import EntryEdited
from platewise.services.chat.command import PendingWrite, Result, Write
from platewise.services.chat.commands.tracking.standing import water_standing, what_is_left
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import described
from platewise.services.people.log_days import day_log, days_between
from platewise.services.tracking import log
from platewise.services.tracking.log_entries import entry_for
from platewise.services.tracking.today import refit_day_offer

MOST_ITEMS = 20
_UNUSUAL_KCAL = 1_500
_AS_WELL = Phrase(r"^(and|oh and|plus|then)|also|as ?well|too|after(wards)?|with (it|that)")
_KIND_WORDS: dict[EntryKind, Phrase] = {
    "water": Phrase(r"water|(?<!my )glass\w*|litres?|bottles?"),
    "weight": Phrase(r"weighin|weighed|(my|the|that) weight|weight entry|stone|scales?"),
    "measurement": Phrase(r"waist|body fat|blood (pressure|sugar)|bp|glucose"),
    "workout": Phrase(r"workout|training|lift(ed)?|session|sets?|reps|\d+ x \d+"),
}


_A_BODY_WEIGHT = re.compile(r"\bweight (?:was|is|should be) \d+\.\d")
_WHOSE = re.compile(r"(?: s)? left ?overs?\b")  # "last night's leftovers" are eaten today
_BEFORE_A_NEW_DAY = re.compile(
    r"(?:\b(?:was|were)(?: \w+ly| all)?(?: on| for| from)?|^move .* to) $"
)


class LogWrite(Write):
    agent: ClassVar[Literal["general", "tracker"]] = "tracker"
    topic: ClassVar[Topic | None] = "tracker"

    date: Date | None = None


def only_redates(said: str) -> bool:
    """As "the wings were Thursday, not today" and "move that to the 28th" do."""
    day = DATES.search(said)
    return bool(
        day
        and _BEFORE_A_NEW_DAY.search(said[: day.start()])
        and re.fullmatch(r"(?: [,.])?(?: not .*)?", said[day.end() :])
    )


def day_reported(clause: Clause, scene: Scene) -> dt.date | None:
    """The day that a report is about. Of several, the one that is no comparison."""
    when = scene.when(clause, past=True)
    compared = (["from"], ["than"], ["since"], ["as"], ["like"], ["not"])
    days = [one for one in when.mentions if one.dates and not _WHOSE.match(clause.said, one.end)]
    own = [one for one in days if clause.said[: one.start].split()[-1:] not in compared]
    dates = list(dict.fromkeys(date for one in own for date in one.dates))
    if len(dates) > 1 or (when.period == "last_week" and not days and "from" not in clause.said):
        clause.doubt(*(found[0] for found in DATES.finditer(clause.said)))
        clause.unsure()
    last = scene.memory.last
    earlier = (last.arguments or {}).get("date") if last and last.tool.startswith("log_") else None
    if (
        not when.dates
        and earlier not in (None, str(scene.today))
        and _AS_WELL.occurs(clause.utterance.said)
    ):
        clause.unsure()  # "and chips on the way home", after last night's drinks
        return dt.date.fromisoformat(str(earlier))
    return next(iter(dates), None)


def drafted(session: Session, date: dt.date | None, fields: Mapping[str, Any]) -> LogRequest:
    date = date or session.today
    if date > session.today:
        raise InvalidError("invalid_field", f"I can't log for {session.day(date)} until it comes.")
    given = {name: value for name, value in fields.items() if value is not None}
    return validated(LogRequest, given | {"date": date})


def adding(
    session: Session,
    requests: Sequence[LogRequest | None],
    *remarks: str | None,
    caution: str | None = None,
) -> PendingWrite:
    """A None keeps its place, so that the others keep their ids when it is filled in."""
    ctx, user_id = session.ctx, session.user_id
    numbered = [(session.key(n), request) for n, request in enumerate(requests) if request]
    drafts = [entry_for(ctx, user_id, session.profile, request, key) for key, request in numbered]

    def apply() -> Result:
        entries, notes = [], list(remarks)
        for key, request in numbered:
            if session.attempt > 1 and (earlier := log.find_entry(ctx, user_id, key)):
                logged = log.Logged(**dict(earlier))
            else:
                try:
                    logged = log.add_entry(ctx, user_id, request, key)
                except ConflictError as error:
                    if error.code != "already_logged":
                        raise
                    notes.append(f"Your {spoken(request.meal_slot or 'meal')} was logged already.")
                    continue
            entries.append(as_stored(logged))
            notes.append(logged.message)
            # The screen has read the words already, and a reading is not among them.
            notes += [logged.referral.text] if logged.referral and logged.measure else []
            session.parts.append(EntryEdited(after=entries[-1]))
        if not entries:
            return Result(" ".join(filter(None, notes[len(remarks) :])))
        return receipt(session, "Logged", entries, *notes)

    if any(entry.food_id and (entry.kcal or 0) > _UNUSUAL_KCAL for entry in drafts):
        caution = caution or "That is a great deal of one food."
    return PendingWrite(f"log {summary(session, drafts)}", apply, caution)


def as_stored(logged: log.Logged) -> Entry:
    return Entry(**{name: getattr(logged, name) for name in Entry.model_fields})


def summary(scene: Scene, entries: Sequence[Entry]) -> str:
    return listed(
        f"{listed(described(entry, scene.profile) for entry in some)} for {scene.day(date)}"
        for date, some in groupby(entries, lambda entry: entry.date)
    )


def receipt(session: Session, verb: str, entries: Sequence[Entry], *remarks: str | None) -> Result:
    date, kinds = entries[-1].date, {entry.kind for entry in entries}
    lines = [f"{verb} {summary(session, entries)}.", *dict.fromkeys(remarks)]
    if "food" in kinds:
        lines.append(what_is_left(session, date))
    elif kinds == {"water"}:
        lines.append(water_standing(session, date))
    ids = tuple(entry.id for entry in entries)
    unplanned = date == session.today and any(e.kind == "food" and not e.meal_id for e in entries)
    plan = session.plan_on(date) if unplanned else None
    if plan and (
        why := refit_day_offer(
            session.ctx, session.user_id, plan, day_log(session.ctx, session.user_id, date)
        )
    ):
        lines.append(f"{why} Shall I refit the rest of today?")
        call = Call(
            tool="change_plan", arguments={"action": "refit_day"}, key=session.key(MOST_ITEMS * 4)
        )
        offer = Offer(label="Refit today", call=call, on_yes=True)
        text = " ".join(filter(None, lines))
        return Result(text, offers=(offer,), entry_ids=ids, quick_replies=(offer.label, "No"))
    return Result(" ".join(filter(None, lines)), offers=(), entry_ids=ids)


def recent(session: Session, date: dt.date | None = None) -> tuple[list[Entry], list[Entry]]:
    """What the last message logged; and the entries of that day, or of the last two days."""
    today = session.today
    days = days_between(
        session.ctx, session.user_id, min(date or today, today - dt.timedelta(7)), today
    )
    entries = sorted((e for day in days.values() for e in day.entries), key=lambda e: e.logged_at)
    last = [entry for entry in entries if entry.id in session.memory.entry_ids]
    return last, [e for e in entries if e.date == date or (not date and (today - e.date).days < 2)]


def kind_named(said: str) -> EntryKind | None:
    """Of two, the later, which is nearer the new figure."""
    named = ((m.start, kind) for kind, phrase in _KIND_WORDS.items() for m in phrase.mentions(said))
    last = max(named, default=None)
    if find_exercise(said) or find_activity(said):
        return "workout"
    return last[1] if last else "weight" if _A_BODY_WEIGHT.search(said) else None


def entries_meant(
    entries: Sequence[Entry], words: str, kind: EntryKind | None, slot: Slot | None
) -> list[Entry]:
    """Those that are named by food, exercise, meal or kind; none if it names none of them."""
    wanted = dish_words(words) - {"g", "oz", "ml", "cup", "slice"}
    exercise = find_exercise(words, [one.id for e in entries for one in e.exercises or ()])
    wanted |= {find_activity(words) or ""}
    scores = [
        len(
            wanted
            & dish_words(f"{entry.name or ''} {spoken(entry.food_id or entry.measure or '')}")
        )
        + any(one.id == exercise for one in entry.exercises or ())
        for entry in entries
    ]
    if any(scores):
        best = [e for e, score in zip(entries, scores, strict=True) if score == max(scores)]
        # "The roast" is the roast dinner before it is the roast potatoes.
        spare = [len(dish_words(entry.name or "") - wanted) for entry in best]
        return [e for e, n in zip(best, spare, strict=True) if e.kind != "food" or n == min(spare)][
            -1:
        ]
    if slot and (meal := [entry for entry in entries if entry.meal_slot == slot]):
        return meal
    return [entry for entry in entries if entry.kind == kind][-1:]
