"""`platewise chat` on a yes-or-no question, against the local stack."""

import io
from contextlib import redirect_stdout

import pytest

from platewise_infra.cli.api import Api
from platewise_infra.cli.chat import _Conversation
from tests.support.people import ok, sign_up

DOUBTFUL = "I weigh 60 kg"


@pytest.fixture
def talk(api, monkeypatch):
    """Gives what was printed, and the kinds of entry that were logged."""
    sign_up(api)

    def run(*lines):
        typed = io.BytesIO("\n".join(lines).encode())
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(typed, encoding="utf-8"))
        # Not capsys: the handlers' logger would keep its stream, which is closed after the test.
        with redirect_stdout(io.StringIO()) as out:
            _Conversation(Api(api), voice=False).hold()
        printed = " ".join(out.getvalue().split())
        return printed, sorted(entry["kind"] for entry in ok(api.get("/api/v1/log"))["items"])

    return run


@pytest.mark.parametrize(("answer", "kinds"), [("y", ["weight"]), ("Yes!", ["weight"]), ("n", [])])
def test_it_is_asked_once_and_takes_a_short_answer(talk, answer, kinds):
    printed, logged = talk(DOUBTFUL, answer)
    assert printed.count("Shall I log 60 kg") == 1
    assert "Type yes or no" in printed
    assert ("Type undo" in printed) == bool(kinds)
    assert logged == kinds


def test_another_request_is_not_taken_for_the_answer(talk):
    assert talk(DOUBTFUL, "I drank 300 ml of water", "yes")[1] == ["water", "weight"]
