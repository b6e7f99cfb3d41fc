"""The examples in README.md and docs/ are true, and their links lead somewhere.

An `http` block holds requests, parted by blank lines: `METHOD /path`, then any JSON body. A `chat`
block holds `You:` and `Coach:` lines, in which `…` stands for words left out. A page's blocks of
one kind are played in order, by a new user with a planned week. In an `sh` block, each `platewise`
command must parse, and each `make` target must exist.
"""

import json
import re
import shlex
from itertools import takewhile
from pathlib import Path

import pytest
from typer.main import get_command

from platewise.language.classifier.encoder import available_encoder
from platewise.services.chat import conversation, turns, workflow_runs
from platewise_infra.cli.main import app
from tests.support.chatting import menu, say
from tests.support.people import make_plan, sign_up

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

# The person and the week in docs/images/week.png.
TODAY, SEED = "2054-10-12", 7
PERSON = {
    "heightCm": 168,
    "weightKg": 76,
    "goalWeightKg": 70,
    "activity": "moderate",
    "allergens": ["peanut"],
    "taste": "mixed",
    "weeklyBudget": 140,
    "equipment": ["dumbbells", "bench"],
    "workoutDays": ["monday", "wednesday", "friday"],
}


def name(page):
    return page.relative_to(CHECKOUT).as_posix()


def blocks(page, language):
    found = FENCED.findall(page.read_text(encoding="utf-8"))
    return [text.strip() for kind, text in found if kind == language]


def pages_with(language):
    return [page for page in PAGES if blocks(page, language)]


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def links(page):
    """Those within the checkout, each as its file and its anchor."""
    targets = re.findall(r"\]\(([^)\s]+)[^)]*\)", prose(page))
    parts = (target.partition("#") for target in targets if not re.match(r"\w+:", target))
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in parts]


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def calls(program):
    """The arguments of each use of a program in the `sh` blocks."""
    found = []
    for page in PAGES:
        for line in "\n".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
            lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
            lexer.whitespace_split = True
            words = list(lexer)
            for at, word in enumerate(words):
                if word == program and (at == 0 or words[at - 1] in ("|", "&&", ";")):
                    rest = takewhile(lambda one: one.strip("|&;<>"), words[at + 1 :])
                    found.append(pytest.param(list(rest), id=f"{name(page)}-{len(found) + 1}"))
    return found


def parse(arguments):
    """Raises where `platewise` would print its usage, and runs nothing."""
    command, rest = get_command(app), list(arguments)
    while hasattr(command, "commands"):
        assert rest[0] in command.commands, f"There is no command {rest[0]!r}"
        command = command.commands[rest.pop(0)]
    command.make_context("platewise", rest)


@pytest.fixture
def plan(api, clock):
    clock.set(TODAY)
    sign_up(api, **PERSON)
    made = make_plan(api, TODAY, seed=SEED)
    clock.set(TODAY, hour=13)
    return made


def test_there_are_examples_of_every_kind():
    assert pages_with("http")
    assert pages_with("chat")
    assert calls("platewise")
    assert calls("make")
    assert links(PAGES[0])


@pytest.mark.parametrize("page", pages_with("http"), ids=name)
def test_each_request_succeeds(api, plan, page):
    text = "\n\n".join(blocks(page, "http"))
    meal = plan["days"][1]["meals"][-1]
    for key, value in {"planId": plan["id"], "mealId": meal["id"], "today": TODAY}.items():
        text = text.replace(f"{{{key}}}", value)

    for request in re.split(r"\n{2,}", text):
        line, _, body = request.partition("\n")
        method, path = line.split()
        url = "/api/v1" + path.removeprefix("/api/v1")
        response = api.request(method, url, json=json.loads(body) if body else None)

        assert response.is_success, f"{line}: {response.text}"
        # A command that is refused is a 200 too.
        if method == "POST" and response.content and (run := response.json().get("run")):
            assert run["status"] != "failed", f"{line}: {response.text}"


@pytest.mark.parametrize("page", pages_with("chat"), ids=name)
@pytest.mark.usefixtures("plan")
def test_the_coach_replies_as_shown(api, page, monkeypatch):
    if not available_encoder():
        pytest.skip("The sentence encoder has not been fetched")
    # On a slow machine the reply would only say that the change is under way.
    for module in (conversation, turns, workflow_runs):
        monkeypatch.setattr(module, "WAIT_SECONDS", 20.0)
    before, *parts = re.split(
        r"^(You|Coach): ", "\n".join(blocks(page, "chat")), flags=re.MULTILINE
    )
    speakers, words = parts[::2], [" ".join(text.split()) for text in parts[1::2]]
    assert not before
    assert speakers == ["You", "Coach"] * max(1, len(speakers) // 2)

    for message, shown in zip(words[::2], words[1::2], strict=True):
        reply = " ".join(say(api, message)["response"].split())
        menu(api)  # waits for any workflow that the message began

        pattern = ".*".join(re.escape(part.strip()) for part in shown.split("…"))
        assert re.fullmatch(pattern, reply), f"You: {message}\nCoach: {reply}"


@pytest.mark.parametrize("arguments", calls("platewise"))
def test_each_command_line_parses(arguments):
    parse(arguments)


def test_each_mcp_configuration_parses():
    found = [json.loads(b) for page in PAGES for b in blocks(page, "json") if "mcpServers" in b]
    assert found
    for configuration in found:
        parse(configuration["mcpServers"]["platewise"]["args"])


@pytest.mark.parametrize("arguments", calls("make"))
def test_each_make_target_exists(arguments):
    makefile = (CHECKOUT / "Makefile").read_text(encoding="utf-8")
    targets = set(re.findall(r"^([\w-]+):", makefile, re.MULTILINE))
    assert {word for word in arguments if "=" not in word} <= targets


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_each_link_resolves(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_each_page_and_image_is_linked_to():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    assert {*PAGES[1:], *(CHECKOUT / "docs/images").iterdir()} - linked == set()
