"""Plays a labelled sign-up through the API, answering whichever question is open."""

import re
from collections import Counter
from dataclasses import dataclass

from tests.conversations.profile_errors import missed_allergens, profile_errors
from tests.conversations.scene import get, new_user, wait_for_workflows

_QUESTIONS = {
    1: "fitness", 2: "body", 3: "kit", 4: "diet", 5: "targets", 6: "meals", 7: "workouts",
    8: "water", 9: "supplements",
}  # fmt: skip
_HEALTH = re.compile(r"health|condition|medicine|true for you", re.IGNORECASE)
_CHECKING = re.compile(r"(?:that|this|all) (?:right|correct)\?|just to be sure", re.IGNORECASE)
_OWN_YES_OR_NO = re.compile(r"(?:reminders|suggestions)[^.?]*\?", re.IGNORECASE)
_MOST_QUICK_REPLIES = 2
_MOST_CONFIRMATIONS = 6


@dataclass(frozen=True)
class SignUp:
    errors: dict  # what is wrong, by field; "unfinished" if there is no profile
    second_tries: int
    allergens_missed_unasked: int
    transcript: str


def open_question(progress, asked):
    """One of the label's ten questions, or "confirmation"."""
    state, prompt = progress["currentState"], progress["prompt"]
    question = "health" if state == 2 and _HEALTH.search(prompt) else _QUESTIONS.get(state)
    first_words = [re.split(r"\W", one.lower())[0] for one in progress["quickReplies"]]
    yes_or_no = first_words[:1] == ["yes"] and {"no", "not", "change"} & set(first_words)
    if (
        question is None
        or len(progress["completedStates"]) == progress["totalStates"]
        or _CHECKING.search(prompt)
        or (yes_or_no and asked[question] and not _OWN_YES_OR_NO.search(prompt))
    ):
        return "confirmation"
    return question


def _answer(person, question, times, quick_replies):
    """None when the person has nothing left to try."""
    if question == "confirmation":
        yes = next((one for one in quick_replies if one.lower().startswith("yes")), "yes")
        return yes if times < _MOST_CONFIRMATIONS else None
    tries = [*person["answers"][question][:2], *quick_replies[:1] * _MOST_QUICK_REPLIES]
    return tries[times] if times < len(tries) else None


def play_sign_up(stack, person):
    asked, lines, profile = Counter(), [], None
    with new_user(stack) as api:
        progress = api.post("/onboarding").raise_for_status().json()["progress"]
        while not progress["isComplete"]:
            question = open_question(progress, asked)
            message = _answer(person, question, asked[question], progress["quickReplies"])
            if message is None:
                break
            asked[question] += 1
            response = api.post("/chat/onboarding", json={"message": message})
            reply = response.json()
            lines.append(f"  {question}: {message}\n    {reply.get('understood', response.text)}")
            progress = reply.get("progress", progress)
        if progress["isComplete"]:
            wait_for_workflows(api)
            profile = get(api, "/profile")
    label = person["profile"]
    errors = profile_errors(label, profile) if profile else {"unfinished": f"at {question}"}
    missed = missed_allergens(label, profile) if profile and asked["diet"] < 2 else []
    repeated = sum(times > 1 for name, times in asked.items() if name != "confirmation")
    return SignUp(errors, repeated, len(missed), "\n".join(lines))
