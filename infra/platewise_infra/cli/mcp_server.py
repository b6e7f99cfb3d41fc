"""The API's commands as MCP tools. No tool answers a question: only the person can."""

import secrets
from dataclasses import dataclass, field
from typing import Any

import anyio
import mcp_types as types
from anyio import to_thread
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from platewise_infra.cli.api import Api, ApiError
from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.terminal import stdout

Json = dict[str, Any]
Request = ServerRequestContext[Any, Any]
Outcome = types.CallToolResult | types.InputRequiredResult

_INSTRUCTIONS = (
    "Platewise plans this person's meals, shopping and workouts, and keeps their log. Take its "
    "figures as they are. Ask check_food before you suggest a food, and pass any allergy or "
    "condition to note_disclosures. Dates are YYYY-MM-DD, and amounts are metric."
)
_SMALL_TALK = ("reply", "decline")
# These only add to what is stored.
_ADDING = ("log_", "repeat_log")
_KEY = "answer"


@dataclass
class Commands:
    api: Api
    _asked: dict[str, Json] = field(default_factory=dict)  # waiting runs, by a state of our making

    def server(self) -> Server[Any]:
        return Server(
            "platewise", instructions=_INSTRUCTIONS, on_list_tools=self.list, on_call_tool=self.call
        )

    async def list(self, *_: Any) -> types.ListToolsResult:
        listed = await to_thread.run_sync(self.api.call, "GET", "/commands?limit=200")
        tools = (_tool(one) for one in listed["items"] if one["name"] not in _SMALL_TALK)
        return types.ListToolsResult(tools=[*tools])

    async def call(self, request: Request, params: types.CallToolRequestParams) -> Outcome:
        try:
            if run := self._asked.pop(params.request_state or "", None):
                given = (params.input_responses or {}).get(_KEY)
                return await self._concluded(request, await self._answered(run, given))
            if params.request_state or params.name in _SMALL_TALK or not params.name.isidentifier():
                return _result("There is no such tool, or its question has lapsed.", failed=True)
            return await self._concluded(request, await to_thread.run_sync(self._sent, params))
        except CommandError as error:
            unready = isinstance(error, ApiError) and "onboarding" in (error.code or "")
            return _result(
                f"Sign up first. {self._web_app}" if unready else str(error), failed=True
            )

    @property
    def _web_app(self) -> str:
        return f"The web app is at {self.api.http.base_url}"

    def _sent(self, params: types.CallToolRequestParams) -> Json:
        reply = self.api.call("POST", f"/commands/{params.name}", params.arguments or {})
        if reply["run"]["status"] == "running":
            return self.api.settled(reply["run"])
        return {**reply["run"], "message": reply["response"], "changeId": reply["changeId"]}

    async def _concluded(self, request: Request, run: Json) -> Outcome:
        while (question := run["question"]) and question["kind"] != "tool_failure":
            if not _can_elicit(request):
                where = f"Only the person can answer that, under Coach. {self._web_app}"
                return _result(f"{_text(run)}\nThat is not done yet. {where}")
            form = _form(question)
            if not request.session.can_send_request:  # the client comes back with the answer
                self._asked[state := secrets.token_urlsafe()] = run
                asks = {_KEY: types.ElicitRequest(params=form)}
                return types.InputRequiredResult(input_requests=asks, request_state=state)
            given = await request.session.elicit_form(
                form.message, form.requested_schema, request.request_id
            )
            run = await self._answered(run, given)
        undo = f"\nchangeId, for undo: {run['changeId']}" if run.get("changeId") else ""
        if question and undo:  # an error would have the whole of it sent again
            return _result(f"{_text(run)}\nSend only what was left out.{undo}")
        return _result(_text(run) + undo, failed=run["status"] == "failed" or bool(question))

    async def _answered(self, run: Json, given: object) -> Json:
        """Anything but a form that was accepted is a no."""
        question, content = run["question"], None
        if isinstance(given, types.ElicitResult) and given.action == "accept":
            content = given.content or {}
        if question["kind"] == "confirm":
            option = "yes" if content is not None and content.get("confirm", True) is True else "no"
        else:
            ids = {one["label"]: one["id"] for one in question["options"]}
            option = ids.get(str((content or {}).get("choice")), "cancel")

        def send() -> Json:
            answered = self.api.call("POST", f"/runs/{run['id']}/answer", {"optionId": option})
            return self.api.settled(answered["run"])

        return await to_thread.run_sync(send)


def _tool(command: Json) -> types.Tool:
    name, writes = command["name"], command["writes"]
    return types.Tool(
        name=name,
        description=command["description"],
        input_schema=command["schema"],
        annotations=types.ToolAnnotations(
            read_only_hint=not writes,
            destructive_hint=writes and not name.startswith(_ADDING),
            open_world_hint=False,
        ),
    )


def _can_elicit(request: Request) -> bool:
    offered = request.session.client_capabilities
    modes = offered.elicitation if offered else None
    return modes is not None and (modes.form is not None or modes.url is None)


def _form(question: Json) -> types.ElicitRequestFormParams:
    labels = [option["label"] for option in question["options"]]
    fields: Json = (
        {"confirm": {"type": "boolean", "title": "Yes, do it"}}
        if question["kind"] == "confirm"
        else {"choice": {"type": "string", "title": "Your choice", "enum": labels}}
    )
    schema = {"type": "object", "properties": fields, "required": [*fields]}
    return types.ElicitRequestFormParams(message=question["text"], requested_schema=schema)


def _text(run: Json) -> str:
    said, asked = run["message"] or "", (run["question"] or {}).get("text", "")
    return (said if asked in said else f"{said}\n{asked}").strip() or f"That has {run['status']}."


def _result(text: str, *, failed: bool = False) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)


async def serve_stdio(api: Api) -> None:
    server, out = Commands(api).server(), stdout()
    out.reconfigure(encoding="utf-8")  # type: ignore[attr-defined]
    async with stdio_server(stdout=anyio.wrap_file(out)) as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())
