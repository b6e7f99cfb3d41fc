"""`platewise chat`."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from platewise_infra.cli.options import DEFAULT_USER, DataDir, Token, Url, User
from platewise_infra.cli.terminal import console, printable

if TYPE_CHECKING:
    from platewise_infra.cli.api import Api

Json = dict[str, Any]
_GOODBYES = ("quit", "exit", "bye", "/quit", "/exit")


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
        self.waiting: str | None = None  # the run whose question the next line answers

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
                    self.waiting = None
                console(stderr=True).print(f"Error: {printable(str(error))}")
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
        if self.waiting:
            answered = self.api.call("POST", f"/runs/{self.waiting}/answer", {"text": line})
            self.follow(answered["run"], told=False)
            return
        path = "/chat" if self.progress["isComplete"] else "/chat/onboarding"
        reply = self.api.call("POST", path, {"message": line, "voiceMode": self.voice})
        self.progress = reply.get("progress", self.progress)
        self.say(reply["response"], reply["quickReplies"])
        if reply["run"]:
            self.follow(reply["run"], told=reply["run"]["status"] != "running")

    def follow(self, run: Json, *, told: bool) -> None:
        run = self.api.settled(run)
        self.waiting = run["id"] if run["status"] == "waiting" else None
        if self.waiting:
            self.say(run["question"]["text"], [o["label"] for o in run["question"]["options"]])
        elif not told:
            self.say(run["message"] or f"That has {run['status']}.", [])

    def say(self, text: str, options: list[str]) -> None:
        for line in text.splitlines():
            self.out.print(printable(line))
        for number, option in enumerate(options, 1):
            self.out.print(f"  {number}. {printable(option)}", style="dim")
        self.out.print()
