import io
from unittest.mock import Mock

from platewise_infra.cli.chat import _Conversation


def test_piped_lines_go_to_onboarding_then_to_a_runs_question_then_to_chat(monkeypatch, capsys):
    question = {
        "kind": "plan_failure",
        "text": "Raise the budget?",
        "options": [{"label": "Raise it"}],
    }
    waiting = {"id": "r1", "kind": "generate", "status": "waiting", "question": question}
    api = Mock(settled=lambda run: run)
    api.call.side_effect = [
        {"progress": {"prompt": "Supplements?", "quickReplies": ["None"], "isComplete": False}},
        {"response": "Set.", "quickReplies": [], "run": waiting, "progress": {"isComplete": True}},
        {"run": {"id": "r1", "status": "succeeded", "message": "Planned."}},
        {"response": "Hello!", "quickReplies": [], "run": None},
    ]
    lines = io.TextIOWrapper(io.BytesIO(b"none\n\n1\nhi\nquit\nunread\n"), encoding="utf-8")
    monkeypatch.setattr("sys.stdin", lines)
    _Conversation(api, voice=False).hold()
    paths = [call.args[1] for call in api.call.call_args_list]
    assert paths == ["/onboarding", "/chat/onboarding", "/runs/r1/answer", "/chat"]
    assert "Raise the budget?\n  1. Raise it" in capsys.readouterr().out
