"""Plays a labelled conversation through the API, as the person who wrote it."""

import json
import re
import zlib
from functools import cache

from tests.conversations.match_log import total
from tests.conversations.scene import every, finished, new_user, sign_up_with_plan
from tests.conversations.scoring import merged, score
from tests.conversations.snapshot import describe_meal, take_snapshot
from tests.conversations.turn import Turn

_MOST_ANSWERS = 8
_ASKS_CALORIES = re.compile(r"about how many calories", re.IGNORECASE)


def _reply(api, response):
    """One shape for the replies of POST /chat and POST /runs/{id}/answer."""
    if response.is_error:
        return {"response": response.text, "error": response.status_code}
    reply = response.json()
    run = reply.get("run")
    if run and (run["status"] == "running" or "response" not in reply):
        run = finished(api, run)
        said = (reply.get("response"), run["message"], (run["question"] or {}).get("text"))
        tools = [*reply.get("toolsUsed", ()), *(step["tool"] for step in run["steps"])]
        reply |= {"run": run, "response": "\n".join(filter(None, said)), "toolsUsed": tools}
        # A chat run ends even when the workflow that it started has a question.
        for step in run["steps"][-1:]:
            if step.get("runId") and not run["question"]:
                work = finished(api, api.get(f"/runs/{step['runId']}").raise_for_status().json())
                reply["run"] = work if work["question"] else run
    return reply


def say(api, message):
    return _reply(api, api.post("/chat", json={"message": message}))


def _question(reply):
    return (reply.get("run") or {}).get("question") or {}


def offer_in(reply):
    if (kind := _question(reply).get("kind")) in ("confirm", "plan_failure"):
        return kind
    return "confirm" if reply.get("quickReplies") == ["Yes", "No"] else None


def tap(api, reply, yes):
    if _question(reply).get("kind") not in ("confirm", "plan_failure"):
        return say(api, "yes" if yes else "no")
    options = [option["id"] for option in _question(reply)["options"]]
    option = options[0] if yes else "no" if "no" in options else "cancel"
    return _reply(api, api.post(f"/runs/{reply['run']['id']}/answer", json={"optionId": option}))


def _labelled_kcal(turn):
    """The midpoint of the first outcome that logs food, or None."""
    for outcome in turn.expect:
        if ranges := [e["food"] for e in merged(outcome.get("stores", ())) if "food" in e]:
            return sum(map(sum, ranges)) / 2
    return None


def _asks_calories(reply):
    text = _question(reply).get("text") or reply["response"]
    # Asking about a meal that is not planned is a misreading, not a gap in the food table.
    return bool(_ASKS_CALORIES.search(text)) and "planned" not in text


def _kcal_logged(api, turn):
    new = (e for e in every(api, "/log") if e["id"] not in turn.before.log and not e["mealId"])
    return total(new, "food")


def _answer_questions(api, turn):
    owed = _labelled_kcal(turn)
    for _ in range(_MOST_ANSWERS):
        reply = turn.replies[-1]
        if offer := offer_in(reply):
            # One tap is allowed. The planner's own doubts after it are free.
            yes = bool(turn.effects) and (not turn.offers or offer == "plan_failure")
            turn.offers.append(offer)
            if not yes:
                tap(api, reply, yes=False)
                return
            turn.before_tap = turn.before_tap or take_snapshot(api)
            turn.replies.append(tap(api, reply, yes=True))
        elif owed is not None and _asks_calories(reply):
            # The first unknown food takes all that is owed, and any others next to nothing.
            kcal = 1 if turn.asked_calories else max(1, round(owed - _kcal_logged(api, turn)))
            turn.asked_calories = True
            turn.replies.append(say(api, f"{kcal} calories"))
        else:
            return


@cache
def _food_names(stack):
    with new_user(stack) as api:
        return tuple(food["name"] for food in every(api, "/foods"))


def _details(turn):
    commands = [
        f"{one.get('tool') or one.get('name')} {json.dumps(one.get('arguments', one.get('text')))}"
        for one in turn.commands
    ]
    lines = {
        "before": turn.earlier[-1].say if turn.earlier else "",
        "message": turn.say,
        "expected": json.dumps(turn.expect, ensure_ascii=False),
        "commands": "; ".join(commands) or ", ".join(sorted(turn.tools)),
        "offers": ", ".join(turn.offers),
        "reply": turn.text.replace("\n", " / ")[:400],
        "stored": "; ".join(map(str, turn.changes))[:600] or "nothing",
    }
    return "\n".join(f"  {name:<9}{value}" for name, value in lines.items() if value)


def play_chat(stack, conversation):
    """Each turn's score, and the lines that would explain it."""
    turns = []
    with new_user(stack) as api:
        # The same week at every run, and a different one for each conversation.
        seed = zlib.crc32(conversation["turns"][0]["say"].encode())
        sign_up_with_plan(api, conversation["profile"], seed)
        state = take_snapshot(api)
        for label in conversation["turns"]:
            turn = Turn(label["say"], label["expect"], state, state, earlier=tuple(turns))
            turn.foods = _food_names(stack)
            turn.replies.append(say(api, turn.say))
            _answer_questions(api, turn)
            state = turn.after = take_snapshot(api)
            if any("with" in effect for effect in turn.effects):
                swaps = turn.changed("meal", "swap")
                turn.dishes = {one.key: describe_meal(api, state, one.key) for one in swaps}
            turns.append(turn)
    return [(score(turn), _details(turn)) for turn in turns]
