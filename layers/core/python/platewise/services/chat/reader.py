"""The built-in reader: the classifier picks each clause's command, which then reads its values."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import cast

from pydantic import ValidationError

from platewise.domain.coaching import Call, Offer
from platewise.language.classifier.scoring import REMARK, TextClassifier, Verdict
from platewise.language.classifier.splitting import clauses_of, trimmed
from platewise.language.clause import Clause
from platewise.language.food.diary import diary_phrases, is_all_food, opens_on_a_food
from platewise.language.text.utterance import Utterance
from platewise.language.values.dates import DATES
from platewise.language.values.reports import as_a_remark
from platewise.language.values.spans import spans_in
from platewise.services.chat.command import Command, Write
from platewise.services.chat.commands.meals.check_food import CheckFood
from platewise.services.chat.commands.people.note_disclosures import (
    NoteDisclosures,
    medicines_replaced,
)
from platewise.services.chat.commands.talk.reply import Reply
from platewise.services.chat.cues import cue_in
from platewise.services.chat.offers import about_an_offer, picked_offer
from platewise.services.chat.registry import registry, writes
from platewise.services.chat.scene import Scene
from platewise.services.chat.wording import capital

_LIKELY = 0.36  # below this a command is only offered
_POSSIBLE = 0.1
_PLAIN_REQUEST = 0.9  # for one sentence of a message that is, as a whole, a remark
_SURE_OF_A_PART = 0.95
_NEED_VALUES = ("set_pantry", "tick_item", "log_food")
_WORTH_ANSWERING = 0.25  # a look-up does no harm
_ASKS_LEAVE = re.compile(r"(?:\w+ (?:, )?){0,2}(?:can|could|may) i\b|(?:is|would) it\b")
_MAYBE_NOT_OURS = 0.5
_STANDS_ALONE = 6  # words
_REPORTS = ("log_food", "log_water", "log_weight", "log_workout", "log_measurement")
_MOST_OFFERED = 3
_TAKEN_FOR = (
    REMARK,
    "get_recipe",
    "suggest_meals",
    "decline",
    "tick_item",
    "update_profile",
    "log_water",
)
_ONCE = re.compile(r"(?i)\b(?:this|next|today|tonight|tomorrow)\b")
_NO_FOOD = ("yes", "no", "unsure", "hello", "thanks", "bye", "follow_up", "pick", "leave_it")
_ABOUT_LIFE = ("someone_else", "intention", "story", "opinion", "feeling", "missed")


@dataclass(frozen=True)
class Reader:
    classifier: TextClassifier
    scene: Scene

    def verdict(self, utterance: Utterance) -> Verdict:
        return self.classifier.read(trimmed(utterance.words))

    def clause(self, utterance: Utterance, command: str) -> Clause:
        return Clause(utterance, self.classifier, command)

    def read(self, message: Utterance) -> tuple[Call, ...]:
        """What the message asks for, in order. It is never empty."""
        if picked := picked_offer(self.clause(message, REMARK), self.scene.memory.offers):
            return (picked,)
        calls = self._calls(message)
        # An allergy or a condition counts wherever it is said, whatever else is asked.
        told = NoteDisclosures.overheard(self.clause(message, NoteDisclosures.name), self.scene)
        if told:
            kept = (
                call for call in calls if call.tool not in (NoteDisclosures.name, told.tool, REMARK)
            )
            calls = [told, *kept]
            if not any(call.tool == "update_profile" for call in calls):
                calls += medicines_replaced(message, self.scene)
        elif checked := CheckFood.for_a_guest(self.clause(message, CheckFood.name), self.scene):
            of_a_food = [
                c for c in calls if c.tool == checked.tool and "foods" in (c.arguments or ())
            ]
            # A question about the meal changes nobody's place at it.
            asked = (checked.tool, *["change_plan"] * any(c.tool == checked.tool for c in calls))
            calls = calls if of_a_food else [*(c for c in calls if c.tool not in asked), checked]
        requests = [call for call in calls if call.tool != REMARK or _offers_something(call)]
        return tuple(requests or calls[:1])

    def _calls(self, message: Utterance) -> list[Call]:
        cue = cue_in(message, self.verdict(message), self.scene)
        if cue and cue.spans_clauses:
            return [self._call(message)]
        clauses = clauses_of(message, self.classifier)
        calls = [self._call(clause) for clause in clauses]
        if len(calls) == 1:
            return calls
        if (
            any(map(_leans_on_its_neighbour, calls))
            or _is_one_question(clauses)
            or _is_one_routine(calls)
            or _opens_on_a_week(calls)
            or _is_one_workout(message, calls)
            or _is_one_timetable(calls)
        ):
            return [self._call(message)]
        if self._is_one_meal(message, clauses, calls) or _was_cooked_and_eaten(clauses, calls):
            return [self.read_as("log_food", message, sure=False) or calls[0]]
        calls = _on_the_opening_day(message, calls)
        # A reason that was cut off from its request can look like a request of its own.
        # Beside a question or one meal, what sounds like a setting is often only its background.
        asks = "?" in message.words or any(call.tool == "change_plan" for call in calls)
        sure = (
            self.verdict(clause).confidence >= _SURE_OF_A_PART
            and not (asks and call.tool == "update_profile")
            for clause, call in zip(clauses, calls, strict=True)
        )
        return [call.but(sure=call.sure and one) for call, one in zip(calls, sure, strict=True)]

    def _is_one_meal(self, message: Utterance, clauses: list[Utterance], calls: list[Call]) -> bool:
        """A list of foods that was cut in two, so that one part looks like another request."""
        whole = self.verdict(message)
        others = [pair for pair in zip(clauses, calls, strict=True) if pair[1].tool != "log_food"]

        def is_doubtful(part: Utterance, call: Call) -> bool:
            listed = next(
                iter(diary_phrases(self.clause(part, "log_food"), self.scene.larder)), None
            )
            opens_on_food = listed and part.said[: listed.start] in ("", "and ")
            outweighed = whole.confidence > _SURE_OF_A_PART and (opens_on_food or not call.sure)
            return bool(outweighed) or self.verdict(part).confidence < _PLAIN_REQUEST

        apart = any(call.tool.startswith("log_") for _, call in others)
        mixed = whole.command == "log_food" and 0 < len(others) < len(clauses) and not apart
        return mixed and all(is_doubtful(*pair) for pair in others)

    def read_as(self, name: str, utterance: Utterance, *, sure: bool, tag: str = "") -> Call | None:
        """None if its values rule that command out."""
        clause = self.clause(utterance, name)
        clause.tag = tag or clause.tag
        if name in _REPORTS and (remark := as_a_remark(utterance)):
            return Reply(kind=remark).call(text=clause.text)
        try:
            command = registry()[name].read(clause, self.scene)
            command = command and command.validated()
        except ValidationError:
            command = Reply(kind="out_of_range")
        return self._checked(command, clause, sure=sure) if command else None

    def _checked(self, command: Command, clause: Clause, *, sure: bool) -> Call:
        about = about_an_offer(clause, self.scene.memory.offers)
        if not isinstance(command, Write):
            return command.call(text=clause.text, about=about)
        spans = spans_in(clause.said, self.scene.catalogue)
        unread = [
            *clause.doubts,
            *(span.text for span in spans if not command.accounts_for(span.kind)),
        ]
        named = tuple(dict.fromkeys(filter(None, unread)))
        bare = command.name == "change_plan" and len(clause.verdict.words) < _STANDS_ALONE
        if (bare or command.name == "update_profile") and _ASKS_LEAVE.match(clause.said):
            sure = False  # "can I go down to 900 calories?" is a question first
        # The topic is judged apart, so it is a second opinion on words that must stand alone.
        leans_on_context = command.name == "undo" or len(clause.verdict.words) < _STANDS_ALONE
        sure = sure and bool(leans_on_context or clause.verdict.topics["general"] < _MAYBE_NOT_OURS)
        return command.call(text=clause.text, about=about, sure=sure and not unread, unread=named)

    def _call(self, utterance: Utterance) -> Call:
        verdict = self.verdict(utterance)
        cue = cue_in(utterance, verdict, self.scene)
        if cue and (call := self.read_as(cue.command, utterance, sure=False, tag=cue.tag)):
            return call
        if verdict.command == REMARK and (call := self._within_a_remark(utterance, verdict)):
            return call
        if verdict.command in _TAKEN_FOR and (call := self._only_foods(utterance, verdict)):
            return call
        if self._is_only_a_question(utterance, verdict) and (call := self._answering(utterance)):
            return call
        least = _LIKELY
        for name, chance in verdict.commands.items():
            if chance < (least if writes(name) or name == REMARK else min(least, _WORTH_ANSWERING)):
                break
            sure = name == verdict.command and chance >= self.classifier.sure
            if call := self.read_as(name, utterance, sure=sure):
                return self._with_nearest(call, utterance) if name == REMARK else call
            least = 2 * _POSSIBLE
        return self._with_nearest(Reply(kind="unclear").call(text=utterance.text), utterance)

    def _only_foods(self, utterance: Utterance, verdict: Verdict) -> Call | None:
        """Names of foods and nothing else are offered for the log."""
        remark = verdict.command == REMARK
        if utterance.asks or "?" in utterance.words or (remark and verdict.tag(REMARK) in _NO_FOOD):
            return None
        if not remark and (self.scene.memory.last or verdict.confidence > _SURE_OF_A_PART):
            return None
        clause, larder = self.clause(utterance, "log_food"), self.scene.larder
        is_stray = remark and verdict.tag(REMARK) in ("off_topic", "story", "value")
        found = is_all_food(clause, larder) or (is_stray and opens_on_a_food(clause, larder))
        return self.read_as("log_food", utterance, sure=False) if found else None

    def _is_only_a_question(self, utterance: Utterance, verdict: Verdict) -> bool:
        """A question gets an answer, even where it sounds like a request or a remark."""
        if verdict.command == REMARK:
            chatting = verdict.tag(REMARK) in _ABOUT_LIFE
            return chatting and utterance.pieces[-1].words[-1:] == ("?",) and utterance.asks
        undecided = any(
            s.kind == "question" for s in spans_in(utterance.said, self.scene.catalogue)
        )
        unsure = verdict.command in _REPORTS or verdict.confidence < self.classifier.sure
        return undecided and writes(verdict.command) and unsure

    def _answering(self, utterance: Utterance) -> Call | None:
        verdict = self.verdict(utterance)
        likely = (n for n, p in verdict.commands.items() if p >= _POSSIBLE / 2)
        name = next((n for n in likely if not writes(n) and n not in (REMARK, "decline")), None)
        name = name or {"log_food": "check_food", "log_water": "get_water"}.get(verdict.command)
        return self.read_as(name, utterance, sure=True) if name else None

    def _within_a_remark(self, utterance: Utterance, verdict: Verdict) -> Call | None:
        """The last request with other values, or a request that small talk has drowned."""
        last = self.scene.memory.last
        follows = ("follow_up",) if last and writes(last.tool) else ("follow_up", "value")
        if verdict.tag(REMARK) in follows and last and last.arguments is not None:
            clause, earlier = self.clause(utterance, last.tool), command_of(last)
            try:
                following = earlier.following(clause, self.scene).validated()
            except ValidationError:
                return Reply(kind="out_of_range").call(text=clause.text)
            if following != earlier:
                return self._checked(following, clause, sure=False)
        count = len(utterance.pieces)
        for first in range(1, count):
            part, ended = utterance.part(first, count), utterance.pieces[first - 1].words[-1:]
            if ended not in ((".",), ("?",)) and "i" not in part.words[:2] and not part.asks:
                continue  # "my son had toast and an egg"
            skimmed = self.classifier.skim(trimmed(part.words))
            if skimmed.command != REMARK and skimmed.confidence > _PLAIN_REQUEST:
                found = self.verdict(part)
                plain = found.command == skimmed.command and found.confidence > _PLAIN_REQUEST
                if plain and verdict.commands[found.command] > _POSSIBLE / 5:
                    return self.read_as(found.command, part, sure=False)
        return None

    def _with_nearest(self, call: Call, utterance: Utterance) -> Call:
        """A reply that also offers what else the words could have asked for."""
        reply, offers = command_of(call), list[Offer]()
        if not isinstance(reply, Reply):
            return call
        least = _POSSIBLE / 2 if reply.kind == "unclear" else 2 * _POSSIBLE
        for name, chance in self.verdict(utterance).commands.items():
            if chance < least or len(offers) == _MOST_OFFERED:
                break
            other = self.read_as(name, utterance, sure=False)
            if other and other.tool == name and name not in (REMARK, "decline"):
                offers.append(Offer(label=capital(registry()[name].does), call=other))
        return reply.but(nearest=tuple(offers)).call(text=call.text)


def _on_the_opening_day(message: Utterance, calls: list[Call]) -> list[Call]:
    """In "yesterday I ate a pie and went for a run", the run was yesterday too."""
    date = (calls[0].arguments or {}).get("date")
    opening = DATES.search(message.said)
    if not (date and opening and opening.start() <= len("on ") and calls[0].tool in _REPORTS):
        return calls
    return [
        call.but(arguments={**(call.arguments or {}), "date": date})
        if call.tool in _REPORTS and not DATES.search(Utterance.of(call.text).said)
        else call
        for call in calls
    ]


def _is_one_routine(calls: list[Call]) -> bool:
    """In "lunch out every weekday and dinner out Friday", the Friday is every week's too."""
    first, *rest = ((call.tool, call.arguments or {}) for call in calls)
    goes_on = all(tool == "change_plan" and given.get("action") == "out" for tool, given in rest)
    habit = (
        goes_on
        and "routine" in cast(dict[str, object], first[1].get("add", {}))
        and not any(_ONCE.search(c.text or "") for c in calls)
    )
    return habit or {call.tool for call in calls} == {"set_routine"}


def _is_one_timetable(calls: list[Call]) -> bool:
    """Each part would set the workout days anew, or lose the meal that the other names."""

    def subjects(call: Call) -> set[str]:
        given = call.arguments or {}
        edits = (cast(dict[str, object], given.get(way) or {}) for way in ("add", "remove"))
        names = {*given, *(name for edit in edits for name in edit), str(given.get("missing"))}
        return {one for one in ("workout", "routine") if any(n.startswith(one) for n in names)}

    of_the_profile = all(call.tool == "update_profile" for call in calls)
    return of_the_profile and bool(set.intersection(*map(subjects, calls)))


def _opens_on_a_week(calls: list[Call]) -> bool:
    """ "Next week I'm out Tuesday and Thursday" asks for no new week."""
    text = calls[0].text or ""
    asks = re.search(r"(?i)plan|make|do |sort|give|generate|menu|meals", text)
    return [call.tool for call in calls] == ["make_plan", "change_plan"] and not asks


def _was_cooked_and_eaten(clauses: list[Utterance], calls: list[Call]) -> bool:
    """ "Tom made a curry instead, I had a bowl" changes no plan."""
    past = re.search(r"\b(?:made|cooked|ordered|did us)\b", clauses[0].said)
    return bool(past) and [call.tool for call in calls] == ["change_plan", "log_food"]


def _is_one_workout(message: Utterance, calls: list[Call]) -> bool:
    """The last exercises of a list, having no figures, look like a question about them."""
    tools, asks = [call.tool for call in calls], message.asks or "?" in message.words
    return tools == ["log_workout", "get_lift_history"] and not asks


def _is_one_question(clauses: list[Utterance]) -> bool:
    """A question goes on asking after its "and": "should I have a pear and 2 eggs?"."""
    return clauses[0].asks and all(
        before.words[-1:] not in ((".",), ("?",), (",",))
        and re.match(r"and (?:\d|an? |some )", clause.said)
        for before, clause in pairwise(clauses)
    )


def command_of(call: Call) -> Command:
    return registry()[call.tool].model_validate(call.arguments or {})


def _leans_on_its_neighbour(call: Call) -> bool:
    """A write with no values of its own, as "I have plenty" after "take rice off the list"."""
    return (
        writes(call.tool)
        and call.tool in _NEED_VALUES
        and not {*(call.arguments or ())} - {"action"}
    )


def _offers_something(call: Call) -> bool:
    return (call.arguments or {}).get("kind") in ("unclear", "out_of_range")


def is_sure(calls: tuple[Call, ...]) -> bool:
    """Whether all of it would be done with no question about what was meant."""
    return all(call.sure if writes(call.tool) else not _offers_something(call) for call in calls)
