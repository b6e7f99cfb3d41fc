"""One turn of onboarding: from the record and a message to the next record and a reply."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from platewise.domain.food.terms import FoodTerms
from platewise.domain.people.onboarding import STATE_OF, Ask, Onboarding, Specialist
from platewise.domain.people.schedule import SLOTS
from platewise.domain.people.supplements import refusal
from platewise.domain.people.targets import assess
from platewise.domain.text import listed
from platewise.language.person.fitness import spread
from platewise.language.person.supplements import find_banned
from platewise.language.person.water import USUAL_REMINDERS
from platewise.language.text.short_replies import Reply, agrees, read_option, read_reply, tidy
from platewise.services.chat import guidance as knowledge
from platewise.services.chat.onboarding.hearing import Fields, Heard, hear
from platewise.services.chat.onboarding.noting import FIELDS_OF, has_no_water_target, note
from platewise.services.chat.onboarding.questions import body_wanted, question_for
from platewise.services.chat.onboarding.readback import label, read_back

# Given the question and a message that was not understood, the message in plainer words.
Restate = Callable[[str, str], str | None]

WELCOME = (
    "Hi, I'm your Platewise coach. A few questions and I'll plan your first week. "
    "Answer in your own words, and say “back” or “skip” whenever you like."
)
_DEFAULT_AFTER = 3  # misses
_NEVER_ASSUMED: tuple[Ask, ...] = ("body", "health", "diet")
_OPENERS = ("Got it", "Noted")
_DEFAULTS: dict[Ask, Fields] = {
    "fitness": {"fitness_level": "beginner", "activity": "light"},
    "kit": {"equipment": [], "injuries": []},
    "diet": {"diet_type": "omnivore"},
    "meals": {"meal_slots": list(SLOTS[:4]), "time_zone": "UTC"},
    "workouts": {"workout_days": list(spread(3)), "workout_time": "18:00"},
    "water": {"water_reminders": []},
    "supplements": {"supplements": []},
}
_BY_NO: dict[Ask, Fields] = {
    "fitness": {"fitness_level": "beginner", "activity": "sedentary"},
    "health": {"health": []},
    "kit": {"equipment": [], "injuries": []},
    "diet": {"allergens": []},
    "workouts": {"workout_days": []},
    "water": {"water_reminders": []},
    "supplements": {"supplements": [], "supplement_interest": False},
}
_BY_YES: dict[Ask, Fields] = {
    "water": {"water_reminders": USUAL_REMINDERS},
    "supplements": {"supplement_interest": True},
}
_NEEDED = {
    "body": "I do need this to size your meals, and a rough answer is fine.",
    "health": "I can't skip this one, because it decides what is safe for you. “None” is fine.",
    "diet": "Allergies are the one thing that I can't assume. “None” is fine.",
}


@dataclass
class Turn:
    state: Onboarding
    lines: list[str] = field(default_factory=list)  # all that comes before the next question
    understood: Fields = field(default_factory=dict)
    specialist: Specialist | None = None  # who answered a side question

    def saying(self, *lines: str) -> "Turn":
        self.lines += lines
        return self


@dataclass(frozen=True)
class Interview:
    terms: FoodTerms
    topic: str = "general"  # of any side question
    restate: Restate | None = None

    def reply(self, state: Onboarding, message: str) -> Turn:
        message = read_option(message, question_for(state).options) or message
        reply = read_reply(message)
        if state.removing:
            turn = self._confirm(state, message, reply)
        elif state.ask is None:
            turn = Turn(state)
        else:
            turn = _steer(state, reply) or self._answer(state, state.ask, message, reply)
        return skipping_water(turn)

    def overhear(self, state: Onboarding, message: str) -> Turn:
        """Keeps what a message plainly states, without taking it as an answer."""
        return self._noting(state, hear(message, state, self.terms, None), None)

    def _confirm(self, state: Onboarding, message: str, reply: Reply | None) -> Turn:
        names, kept = listed(map(label, state.removing)), state.but(removing=())
        if re.fullmatch(
            r"(?:(?:y|yes|yeah|yep|sure|confirm|please|remove|it|them)\W*)+", tidy(message)
        ):
            fields = {
                name: [term for term in state.listed(name) if term not in state.removing]
                for name in ("allergens", "health")
                if set(state.listed(name)) & set(state.removing)
            }
            return Turn(kept.knowing(fields), [f"Done: I've taken off {names}."], fields)
        turn = Turn(kept) if reply else self.overhear(kept, message)
        turn.lines.insert(0, f"I've kept {names} on your record.")
        return turn

    def _answer(self, state: Onboarding, ask: Ask, message: str, reply: Reply | None) -> Turn:
        if reply == "skip" and ask == "supplements" and re.search("recommend|suggest", message):
            reply = "yes"
        if reply in ("yes", "no", "skip"):
            return self._short_answer(state, ask, message, reply)
        heard = hear(message, state, self.terms, ask)
        if not (heard.fields or heard.doubts or heard.denied or heard.question or agrees(message)):
            heard.fields = self._restated(state, ask, message)
        turn = self._noting(state, heard, ask)
        still_open = turn.state.ask == ask and not turn.state.removing
        if still_open and ask in ("targets", "meals", "water") and agrees(message):
            turn = _accepting(turn, ask)
        if profile := turn.state.profile():
            turn.saying(*knowledge.supplement_warnings(message, profile))
        if heard.question:
            return self._side_answer(turn, heard.question)
        if banned := find_banned(message):
            turn.saying(refusal(banned))
            turn.state = turn.state.settling(ask) if ask == "supplements" else turn.state
            return turn
        if ask == "supplements" and (wondered := knowledge.wondered_about(message)):
            return self._side_answer(turn, wondered)
        if turn.state.answers != state.answers or turn.state.ask != ask or turn.state.removing:
            return turn
        line = "I have that." if turn.understood else "Sorry, I didn't catch that."
        return _missed(turn, state, ask, "" if heard.doubts else line)

    def _short_answer(self, state: Onboarding, ask: Ask, message: str, reply: Reply) -> Turn:
        turn, known = Turn(state), state.answers
        been_here = all(name in known for name in FIELDS_OF[ask][:2]) and ask not in state.doubts
        if ask == "body":
            return self._short_body(state, reply)
        if reply == "no" and ask == "diet" and ask in state.doubts:
            # After an allergy that was not understood, one bare "no" is not enough.
            return Turn(
                state.but(doubts=tuple(d for d in state.doubts if d != ask)), ["To be sure:"]
            )
        if reply == "no" and ask in _BY_NO:
            fields = {k: v for k, v in _BY_NO[ask].items() if k not in known} or _BY_NO[ask]
            return self._noting(state, Heard(fields, well=ask == "health"), ask)
        if reply == "yes" and ask in _BY_YES:
            return self._noting(state, Heard(_BY_YES[ask]), ask)
        if reply == "no" and not state.misses and re.match(r"(?:no|nope|nah|not)\b", tidy(message)):
            return _missed(turn, state, ask, "No problem: tell me what you'd like instead.")
        if reply == "yes" and ask in ("health", "diet") and not re.search("keep", tidy(message)):
            if re.match(r"(?:im |all )+(?:good|fine)", tidy(message)) and ask == "health":
                return self._noting(state, Heard({"health": []}, well=True), ask)
            return _missed(turn, state, ask, "Tell me which, or say “none”.")
        if ask in _NEVER_ASSUMED and not been_here:
            return _missed(turn, state, ask, _NEEDED[ask])
        if reply == "yes" and ask in ("fitness", "kit") and not been_here:
            return _missed(turn, state, ask, WELCOME if not known else "Tell me a little more.")
        return _defaulting(turn, ask)

    def _short_body(self, state: Onboarding, reply: Reply) -> Turn:
        wanted = body_wanted(state)
        if not wanted:
            return Turn(state.settling("body"), ["Kept as they were."])
        optional = {"goal": "maintain", "sex": "unspecified"}
        if reply != "yes" and wanted[0] in optional:
            return self._noting(state, Heard({wanted[0]: optional[wanted[0]]}), "body")
        return _missed(Turn(state), state, "body", _NEEDED["body"])

    def _restated(self, state: Onboarding, ask: Ask, message: str) -> Fields:
        """A model's rewording goes through the same readers, and never speaks for safety."""
        if self.restate is None or ask in ("health", "diet"):
            return {}
        plainer = self.restate(question_for(state).text, message)
        fields = hear(plainer, state, self.terms, ask).fields if plainer else {}
        return {name: value for name, value in fields.items() if name in FIELDS_OF[ask]}

    def _noting(self, state: Onboarding, heard: Heard, ask: Ask | None) -> Turn:
        noted = note(state, heard, ask)
        turn = Turn(noted.state, understood=noted.fields)
        if noted.state.answers != state.answers or noted.state.answered != state.answered:
            turn.state = turn.state.but(misses=0)
        # "Nothing else" adds nothing to read back.
        news = {
            k: v
            for k, v in noted.fields.items()
            if heard.fields.get(k) or not state.answers.get(k) or v != state.answers[k]
        }
        if said := read_back(news, noted.state.answers):
            turn.saying(f"{_OPENERS[len(state.answered) % len(_OPENERS)]}: {said}.")
        if noted.state.hides_numbers and not state.hides_numbers:
            turn.saying("Thank you for telling me. I'll keep figures and scales out of this.")
        turn.saying(*noted.problems, *_new_target(state, noted.state))
        if ask == "body" and not noted.fields:
            turn.saying(*heard.queries)
        if ask and ask in noted.state.answered:
            turn = _defaulting(turn, ask)
        return turn

    def _side_answer(self, turn: Turn, question: str) -> Turn:
        state = turn.state
        found = knowledge.answer(
            question, state.profile(), self.topic, hide_numbers=state.hides_numbers
        )
        if found is None:
            return turn.saying("I can't answer that one, but I can help with food and training.")
        turn.specialist = found.specialist
        return turn.saying(found.text)


def _steer(state: Onboarding, reply: Reply | None) -> Turn | None:
    """Replies that are about the conversation itself."""
    match reply:
        case "hello":
            return Turn(
                state, ["Good to see you. Here's where we were." if state.answers else WELCOME]
            )
        case "help" | "thanks":
            lines = ["Answer in your own words, or pick a reply."] if reply == "help" else []
            return Turn(state.but(misses=state.misses + 1), lines)
        case "recap":
            said = read_back(state.answers, state.answers)
            return Turn(state, [f"So far I have: {said}." if said else "I have nothing yet."])
        case "restart":
            kept = {k: v for k, v in state.answers.items() if k in ("allergens", "health") and v}
            fresh = Onboarding(started_at=state.started_at, answers=kept, doubts=state.doubts)
            note = " I've kept your allergies and health, to be safe." if kept else ""
            return Turn(fresh, [f"Let's start again.{note}"])
        case "back":
            order = list(STATE_OF)
            earlier = order[: order.index(state.ask or "supplements")]
            if has_no_water_target(state):
                earlier = [ask for ask in earlier if ask != "water"]
            if not earlier:
                return Turn(state, ["This is the first question."])
            before = {k: v for k, v in state.answers.items() if k in FIELDS_OF[earlier[-1]]}
            said = read_back(before, state.answers)
            line = f"Going back. I have: {said}. Say “keep” to leave it." if said else "Going back."
            return Turn(state.reopening(earlier[-1]).but(misses=0), [line])
    return None


def _missed(turn: Turn, before: Onboarding, ask: Ask, line: str) -> Turn:
    turn.state = turn.state.but(misses=before.misses + 1)
    if turn.state.misses >= _DEFAULT_AFTER and ask not in _NEVER_ASSUMED:
        return _defaulting(turn.saying("Let's not get stuck on this."), ask)
    return turn if turn.lines or not line else turn.saying(line)


def _accepting(turn: Turn, ask: Ask) -> Turn:
    """A yes that comes with new numbers stands, unless a rule has changed those numbers."""
    profile = turn.state.profile()
    targets = assess(profile).targets if profile else None
    for name, nutrient in (("calorie_target", "kcal"), ("protein_target", "protein")):
        if name in turn.understood and turn.understood[name] != getattr(targets, nutrient, None):
            return turn
    return _defaulting(turn, ask)


def _defaulting(turn: Turn, ask: Ask) -> Turn:
    """Settles a question, and says what is assumed for the parts that got no answer."""
    known = turn.state.answers
    assumed = {k: v for k, v in _DEFAULTS.get(ask, {}).items() if k not in known}
    if known.get("workout_days") == []:
        assumed.pop("workout_time", None)
    if ask == "supplements" and known.get("supplement_interest"):
        assumed = {}
    turn.state = turn.state.knowing(assumed).settling(ask).but(misses=0)
    if said := read_back(assumed, turn.state.answers):
        city = " (name your city any time to change that)" if "time_zone" in assumed else ""
        return turn.saying(f"I'll go with {said}{city}.")
    return turn if turn.lines else turn.saying("Great.")


def _new_target(before: Onboarding, after: Onboarding) -> list[str]:
    """Says so when a later fact moves a target that was accepted."""
    old, new = before.profile(), after.profile()
    if "targets" not in before.answered or not old or not new or new.hides_numbers:
        return []
    was, now = assess(old).targets, assess(new).targets
    if now is None or (was and (was.kcal, was.protein) == (now.kcal, now.protein)):
        return []
    return [f"That makes your target {now.kcal:,} kcal and {now.protein} g of protein a day."]


def skipping_water(turn: Turn) -> Turn:
    if turn.state.ask == "water" and has_no_water_target(turn.state):
        turn.state = turn.state.settling("water")
        turn.saying("How much to drink is for your doctor to say, so I set no water target.")
    return turn
