"""What runs, as the API gives them, put in a row of tool_performance.csv."""

from collections.abc import Sequence
from typing import Any

from platewise.domain.runs import NO, RETRY

Json = dict[str, Any]
_WORKFLOW_TOOLS = {"generate": "make_plan", "refill": "refill_plan", "action": "change_plan"}
# Such a run succeeds, and only its step's result tells. That is never in a model's words.
_AT_A_LOSS = (
    "That's outside what I do",
    "I didn't follow that",
    "I have no such option open",
    "I have no reliable guidance",
    "I couldn't save that",
)
# A spreadsheet's cell holds 32,767 characters.
_TEXT_CHARACTERS = 1_000


def steps_of(run: Json, action: str | None = None) -> list[Json]:
    """A chat run's tool steps. A run of the workflow is one step, named for what it does."""
    if run["kind"] == "chat":
        taken = [
            {name: step[name] for name in ("tool", "status", "attempts")}
            | ({"errors": step["errors"]} if step["errors"] else {})
            for step in run["steps"]
        ]
        untaken = run["plan"][len(taken) :]
        return taken + [{"tool": c["tool"], "status": "skipped", "attempts": 0} for c in untaken]
    if action in (None, "freeform") and run["reviewInstruction"]:
        action = run["reviewInstruction"]["action"]
    again = sum(answer["optionId"] == RETRY.id for answer in run["answers"])
    tool = action or _WORKFLOW_TOOLS[run["kind"]]
    return [{"tool": tool, "status": run["status"], "attempts": 1 + again}]


def last_tool(steps: Sequence[Json]) -> str:
    return str(steps[-1]["tool"]) if steps else ""


def retries_in(steps: Sequence[Json]) -> int:
    return sum(max(step["attempts"] - 1, 0) for step in steps)


def understood(run: Json) -> bool:
    """False for a message that the coach could only say it does not handle."""
    if run["error"] and run["error"]["code"] == "not_understood":
        return False
    if any(step["shown"] and not (step["sure"] or step["confirmed"]) for step in run["steps"]):
        return False  # a guess, which nobody agreed to
    return not any((step["result"] or "").startswith(_AT_A_LOSS) for step in run["steps"])


def fault_of(run: Json) -> str | None:
    """Why a run does not count as a success. The reason comes before the colon."""
    if not understood(run):
        return f"Not understood: {run['message']}"
    if run["status"] == "failed":
        error = run["error"] or {"code": "unknown", "detail": run["message"]}
        return f"Run failed ({error['code']}): {error['detail']}"
    refused = any(answer["optionId"] == NO.id and not answer["text"] for answer in run["answers"])
    if refused or (run["status"] == "cancelled" and run["answers"]):
        return f"Cancelled at a question: {run['answers'][-1]['question']}"
    if run["status"] == "cancelled":
        return f"Cancelled: {run['message']}"
    if run["status"] == "waiting":
        return f"Waiting for an answer: {run['question']['text']}"
    return "Still running" if run["status"] == "running" else None


def final_state(runs: Sequence[Json]) -> Json:
    """Of the runs that one query led to, its own first."""
    if not runs:
        return {"answers": [], "changes": []}
    waiting = [run["question"]["text"] for run in runs if run["status"] == "waiting"]
    changes = {(c["mealId"], c["kind"]): _change(c) for run in runs for c in run["changes"]}
    state = {
        "runIds": [run["id"] for run in runs],
        "status": runs[0]["status"],
        "reply": cut(runs[0]["message"]),
        "answers": [_answer(answer) for run in runs for answer in run["answers"]],
        "changes": list(changes.values()),
    }
    optional = {
        "openQuestion": waiting and waiting[0],
        "referral": runs[0]["referral"] and runs[0]["referral"]["tier"],
        "modelCalls": sum(run["usage"]["calls"] for run in runs),
        "fallbacks": [fallback["reason"] for run in runs for fallback in run["fallbacks"]],
    }
    return state | {name: value for name, value in optional.items() if value}


def cut(text: str | None) -> str:
    text = text or ""
    return text if len(text) <= _TEXT_CHARACTERS else f"{text[:_TEXT_CHARACTERS]}..."


def _answer(answer: Json) -> Json:
    given = {name: answer[name] for name in ("optionId", "text", "result") if answer[name]}
    return {"kind": answer["kind"], "question": cut(answer["question"]), **given}


def _change(change: Json) -> Json:
    names = {side: change[side] and change[side]["name"] for side in ("before", "after")}
    return {"mealId": change["mealId"], "kind": change["kind"], **names}
