"""`platewise chat`."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from platewise_infra.cli.options import DEFAULT_USER, DataDir, Token, Url, User
from platewise_infra.cli.terminal import console, printable

if TYPE_CHECKING:
    from platewise_infra.cli.api import Api

Json = dict[str, Any]
_GOODBYES = ("quit", "exit", "bye", "/quit", "/exit")
_YES_OR_NO = dict.fromkeys(("y", "yes", "1"), "yes") | dict.fromkeys(("n", "no", "2"), "no")


def chat(
    user: User = DEFAULT_USER,
    data_dir: DataDir = None,
    url: Url = None,
    token: Token = None,
    voice: Annotated[
        bool, typer.Option("--voice", help="Short replies, fit to be spoken.")
    ] = False,
) -> None:
    """Talk to the coach: onboarding first, then anything. Type quit to leave."""
    from platewise_infra.cli.connection import connect
    from platewise_infra.encoder_setup import fetch_encoder

    if url is None:
        fetch_encoder()  # now, since a download in the background would end with a short chat
    with connect(user, data_dir, url, token) as api:
        _Conversation(api, voice).hold()


class _Conversation:
    def __init__(self, api: "Api", voice: bool) -> None:
        self.api, self.voice, self.out = api, voice, console()
        self.progress: Json = api.call("POST", "/onboarding")["progress"]
        self.asking: Json | None = None  # the run whose question was the last thing shown

    def hold(self) -> None:
        from platewise_infra.cli.api import ApiError

        self.say(self.progress["prompt"], self.progress["quickReplies"])
        refused = False
        while (line := self.read()) is not None:
            try:
                self.send(line)
            except ApiError as error:
                if error.status in (401, 403):
                    raise
                if "run" in error.body or error.status in (404, 409):
                    self.asking = None
                closed = error.code == "no_question"
                reason = "That question has already been answered." if closed else str(error)
                console(stderr=True).print(f"Error: {printable(reason)}")
                refused = True
        if refused and not sys.stdin.isatty():
            raise typer.Exit(1)

    def read(self) -> str | None:
        while True:
            if sys.stdin.isatty():
                self.out.print("> ", end="", style="bold green")
            raw = sys.stdin.buffer.readline()
            line = raw.decode(sys.stdin.encoding, errors="replace").strip("\ufeff \t\r\n")
            if not raw or line.lower() in _GOODBYES:
                return None
            if line:
                if not sys.stdin.isatty():
                    self.out.print(f"> {printable(line)}")
                return line

    def send(self, line: str) -> None:
        if self.asking and (answer := _answer_in(line, self.asking)):
            run = self.api.call("POST", f"/runs/{self.asking['id']}/answer", answer)["run"]
            self.follow(run)
            return
        path = "/chat" if self.progress["isComplete"] else "/chat/onboarding"
        reply = self.api.call("POST", path, {"message": line, "voiceMode": self.voice})
        self.progress = reply.get("progress", self.progress)
        text, free = reply["response"], reply.get("modelText")
        text = text.replace(free, f"{free} [written by the model]") if free else text
        self.show(text, reply["run"], reply.get("changeId"), reply["quickReplies"])
        if reply["run"] and reply["run"]["status"] == "running":
            self.follow(reply["run"])

    def follow(self, run: Json) -> None:
        """Shows how a run went on, and then any workflow that it left under way."""
        run = self.api.settled(run)
        asks = run["status"] == "waiting"
        text = run["message"] or ("" if asks else f"That has {run['status']}.")
        started = run["steps"][-1]["runId"] if run.get("steps") and not asks else None
        work = self.api.call("GET", f"/runs/{started}") if started else None
        if work and work["status"] == "waiting":
            self.show(text, work)
            return
        self.show(text, run, run.get("changeId"))
        if work and work["status"] == "running":
            self.follow(work)

    def show(
        self, text: str, run: Json | None, change_id: str | None = None, offers: Sequence[str] = ()
    ) -> None:
        """A reply with its question, each said once."""
        self.asking = run if run and run["status"] == "waiting" else None
        hint = "Type undo to take that back." if change_id else None
        options = [offer for offer in offers if offer != "Undo"]
        if self.asking:
            question = self.asking["question"]
            if question["text"] not in text:
                text = f"{text}\n{question['text']}".strip()
            options = [option["label"] for option in question["options"]]
            if question["kind"] == "confirm":
                options, hint = [], "Type yes or no, or go on to something else."
            elif f"\n1. {options[0]}" in text:  # the reply has numbered them itself
                options = []
        self.say(text, options, hint)

    def say(self, text: str, options: Sequence[str], hint: str | None = None) -> None:
        for line in text.splitlines():
            self.out.print(printable(line))
        for number, option in enumerate(options, 1):
            self.out.print(f"  {number}. {printable(option)}", style="dim")
        if hint:
            self.out.print(f"  {hint}", style="dim")
        self.out.print()


def _answer_in(line: str, run: Json) -> Json | None:
    """None if the line goes to chat, which tells an answer from a new request."""
    if run["question"]["kind"] == "confirm":
        option = _YES_OR_NO.get(line.lower().rstrip(".!"))
        return {"optionId": option} if option else None
    if run["kind"] == "chat":
        return None
    return {"text": line}
