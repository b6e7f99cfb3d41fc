"""One turn of onboarding: from the record and a message to the next record and a reply."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from platewise.domain.people.onboarding import Ask, Onboarding
from platewise.domain.people.supplements import refusal
from platewise.domain.people.targets import assess
from platewise.domain.text import listed
from platewise.language.person.statement import Fields
from platewise.language.person.supplements import find_banned
from platewise.language.person.water import USUAL_REMINDERS
from platewise.language.text.short_replies import ShortReply, read_option, read_reply
from platewise.language.text.utterance import Utterance
from platewise.services.chat import guidance
from platewise.services.chat.onboarding.hearing import PROPOSED, Heard, Hearing
from platewise.services.chat.onboarding.noting import FIELDS_OF, has_no_water_target, note
from platewise.services.chat.onboarding.precautions import Precautions
from platewise.services.chat.onboarding.questions import FOLLOWED_UP, body_wanted, question_for
from platewise.services.chat.onboarding.readback import not_stored, read_back
from platewise.services.chat.onboarding.side_questions import side_answer
from platewise.services.chat.onboarding.steering import WELCOME, InterviewTurn, steer
from platewise.services.chat.profile_wording import term_label

# Given the question, a message that was not understood and the fields that it may fill.
AskAModel = Callable[[str, str, tuple[str, ...]], Fields]

_DEFAULT_AFTER = 3  # misses
_NEVER_ASSUMED: tuple[Ask, ...] = ("body", "health", "diet")
_PROPOSING: tuple[Ask, ...] = ("targets", "meals", "workouts", "water")
_NEVER_DENIED = ("health", "allergens", "supplements")
_OPENERS = ("Got it", "Noted")
_DEFAULTS: dict[Ask, Fields] = {
    "fitness": {"fitness_level": "beginner", "activity": "light"},
    "kit": {"equipment": [], "injuries": []},
    "diet": {"diet_type": "omnivore"},
    "meals": {"meal_slots": PROPOSED["meal_slots"], "time_zone": "UTC"},
    "workouts": {"workout_days": PROPOSED["workout_days"], "workout_time": "18:00"},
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


@dataclass(frozen=True)
class Interview:
    hearing: Hearing
    topic: str = "general"  # of any side question
    ask_a_model: AskAModel | None = None

    def reply(self, state: Onboarding, message: Utterance) -> InterviewTurn:
        if option := read_option(message.text, question_for(state).options):
            message = Utterance.of(option)
        reply = read_reply(message.text)
        proposed, state = state.proposed, state.but(proposed={})
        if state.removing:
            turn = self._confirm(state, message, reply)
        elif proposed and reply == "yes":
            turn = self._noting(state, Heard(proposed), state.ask)
        elif proposed and reply == "no":
            turn = InterviewTurn(state, ["Sorry. Please put it another way."])
        elif state.ask is None:
            turn = InterviewTurn(state)
        else:
            turn = steer(state, reply) or self._answer(state, state.ask, message, reply)
        return skipping_water(turn)

    def overhear(self, state: Onboarding, message: Utterance) -> InterviewTurn:
        """Keeps what a message plainly states, without taking it as an answer."""
        return self._noting(state, self.hearing.hear(message, state, None), None)

    def _confirm(
        self, state: Onboarding, message: Utterance, reply: ShortReply | None
    ) -> InterviewTurn:
        names, kept = listed(map(term_label, state.removing)), state.but(removing=())
        if re.fullmatch(
            r"(?:(?:y|yes|yeah|yep|sure|confirm|please|remove|it|them)\W*)+", message.said
        ):
            fields = {
                name: [term for term in state.listed(name) if term not in state.removing]
                for name in ("allergens", "health")
                if set(state.listed(name)) & set(state.removing)
            }
            return InterviewTurn(kept.knowing(fields), [f"Done: I've taken off {names}."], fields)
        turn = InterviewTurn(kept) if reply else self.overhear(kept, message)
        turn.lines.insert(0, f"I've kept {names} on your record.")
        return turn

    def _answer(
        self, state: Onboarding, ask: Ask, message: Utterance, reply: ShortReply | None
    ) -> InterviewTurn:
        if (
            reply == "skip"
            and ask == "supplements"
            and re.search("recommend|suggest", message.said)
        ):
            reply = "yes"
        if reply in ("yes", "no", "skip") and not (ask == "diet" and state.unsure_foods):
            return self._short_answer(state, ask, message, reply)
        heard = self.hearing.hear(message, state, ask)
        if heard == Heard(query=heard.query) and (fields := self._proposed(state, ask, message)):
            said = read_back(fields, state.answers | fields)
            return InterviewTurn(state.but(proposed=fields), [f"I take that as: {said}."])
        turn = self._noting(state, heard, ask)
        waits = turn.state.removing or ask in turn.state.doubts
        if turn.state.ask == ask and not waits and ask in _PROPOSING:
            # What was said instead cannot be stored, and would only be said again.
            passed_over = heard.unstorable and (ask == "targets" or state.misses)
            if (heard.accepts or passed_over) and not heard.question:
                turn = _accepting(turn, ask)
        if profile := turn.state.profile():
            turn.saying(*guidance.supplement_warnings(message.text, profile))
        if heard.question:
            return self._side_answer(turn, heard.question)
        if banned := find_banned(message.text):
            turn.saying(refusal(banned))
            turn.state = turn.state.settling(ask) if ask == "supplements" else turn.state
            return turn
        if ask == "supplements" and (wondered := guidance.wondered_about(message.text)):
            return self._side_answer(turn, wondered)
        if turn.state.answers != state.answers or turn.state.ask != ask or turn.state.removing:
            return turn
        line = "I have that." if turn.understood else "Sorry, I didn't catch that."
        return _missed(turn, state, ask, "" if heard.precautions.doubts else line)

    def _short_answer(
        self, state: Onboarding, ask: Ask, message: Utterance, reply: ShortReply
    ) -> InterviewTurn:
        turn, known = InterviewTurn(state), state.answers
        been_here = all(name in known for name in FIELDS_OF[ask][:2]) and ask not in state.doubts
        if ask == "body":
            return self._short_body(state, reply)
        if ask in FOLLOWED_UP and ask in state.doubts:
            return _defaulting(turn, ask)
        if reply == "no" and ask == "diet" and ask in state.doubts:
            # After an allergy that was not understood, one bare "no" is not enough.
            return InterviewTurn(
                state.but(doubts=tuple(d for d in state.doubts if d != ask)), ["To be sure:"]
            )
        if reply == "no" and ask in _BY_NO:
            # "Nothing else" takes away nothing that was told earlier.
            fields = {k: v for k, v in _BY_NO[ask].items() if k not in known} or _BY_NO[ask]
            fields = fields | {k: known[k] for k in _NEVER_DENIED if k in fields and k in known}
            return self._noting(state, Heard(fields, Precautions(well=ask == "health")), ask)
        if reply == "yes" and ask in _BY_YES:
            return self._noting(state, Heard(dict(_BY_YES[ask])), ask)
        if reply == "no" and not state.misses and re.match(r"(?:no|nope|nah|not)\b", message.said):
            return _missed(turn, state, ask, "No problem: tell me what you'd like instead.")
        if reply == "yes" and ask in ("health", "diet") and not re.search("keep", message.said):
            if re.match(r"(?:im |all )+(?:good|fine)", message.said) and ask == "health":
                return self._noting(state, Heard({}, Precautions({"health": []}, well=True)), ask)
            return _missed(turn, state, ask, "Tell me which, or say “none”.")
        if ask in _NEVER_ASSUMED and not been_here:
            return _missed(turn, state, ask, _NEEDED[ask])
        if reply == "yes" and ask in ("fitness", "kit") and not been_here:
            return _missed(turn, state, ask, WELCOME if not known else "Tell me a little more.")
        return _defaulting(turn, ask)

    def _short_body(self, state: Onboarding, reply: ShortReply) -> InterviewTurn:
        wanted = body_wanted(state)
        if not wanted:
            return InterviewTurn(state.settling("body"), ["Kept as they were."])
        optional = {"goal": "maintain", "sex": "unspecified"}
        if reply != "yes" and wanted[0] in optional:
            return self._noting(state, Heard({wanted[0]: optional[wanted[0]]}), "body")
        return _missed(InterviewTurn(state), state, "body", _NEEDED["body"])

    def _proposed(self, state: Onboarding, ask: Ask, message: Utterance) -> Fields:
        """A model never speaks for safety."""
        if self.ask_a_model is None or ask in ("health", "diet"):
            return {}
        fields = self.ask_a_model(question_for(state).text, message.text, FIELDS_OF[ask])
        # What cannot be shown cannot be agreed to.
        return {k: v for k, v in fields.items() if read_back({k: v}, state.answers | fields)}

    def _noting(self, state: Onboarding, heard: Heard, ask: Ask | None) -> InterviewTurn:
        noted = note(state, heard, ask)
        turn = InterviewTurn(noted.state, understood=noted.fields)
        if noted.state.answers != state.answers or noted.state.answered != state.answered:
            turn.state = turn.state.but(misses=0)
        # "Nothing else" adds nothing to read back.
        news = {
            k: v
            for k, v in noted.fields.items()
            if (heard.fields | heard.precautions.fields).get(k)
            or not state.answers.get(k)
            or v != state.answers[k]
        }
        if said := read_back(news, noted.state.answers):
            turn.saying(f"{_OPENERS[len(state.answered) % len(_OPENERS)]}: {said}.")
        if noted.state.hides_numbers and not state.hides_numbers:
            turn.saying("Thank you for telling me. I'll keep figures and scales out of this.")
        turn.saying(*noted.problems, *not_stored(heard), *_new_target(state, noted.state))
        turn.saying(*filter(None, [heard.query]))
        if ask in FOLLOWED_UP and ask in state.doubts:
            turn.state = turn.state.but(doubts=tuple(d for d in turn.state.doubts if d != ask))
            return _accepting(turn, ask)
        settled = ask in noted.state.answered
        if ask and (heard.unknown_place or (heard.unread and (settled or heard.accepts))):
            turn.state = turn.state.doubting(ask)
            if heard.unknown_place:
                return turn.saying("I don't know that place.")
            return turn.saying(f"I didn't follow {listed(heard.unread)}.")
        if ask and settled:
            turn = _defaulting(turn, ask)
        return turn

    def _side_answer(self, turn: InterviewTurn, question: str) -> InterviewTurn:
        found = side_answer(question, turn.state, self.hearing.classifier, self.topic)
        turn.specialist = found.specialist
        return turn.saying(found.text)


def _missed(turn: InterviewTurn, before: Onboarding, ask: Ask, line: str) -> InterviewTurn:
    turn.state = turn.state.but(misses=before.misses + 1)
    if turn.state.misses >= _DEFAULT_AFTER and ask not in _NEVER_ASSUMED:
        return _defaulting(turn.saying("Let's not get stuck on this."), ask)
    return turn if turn.lines or not line else turn.saying(line)


def _accepting(turn: InterviewTurn, ask: Ask) -> InterviewTurn:
    """A yes that comes with new numbers stands, unless a rule has changed those numbers."""
    profile = turn.state.profile()
    targets = assess(profile).targets if profile else None
    for name, nutrient in (("calorie_target", "kcal"), ("protein_target", "protein")):
        if name in turn.understood and turn.understood[name] != getattr(targets, nutrient, None):
            return turn
    return _defaulting(turn, ask)


def _defaulting(turn: InterviewTurn, ask: Ask) -> InterviewTurn:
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


def skipping_water(turn: InterviewTurn) -> InterviewTurn:
    if turn.state.ask == "water" and has_no_water_target(turn.state):
        turn.state = turn.state.settling("water")
        turn.saying("How much to drink is for your doctor to say, so I set no water target.")
    return turn
