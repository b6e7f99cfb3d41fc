"""A loopback server that speaks the OpenAI chat protocol, and misbehaves on request.

    with ModelServer(fenced({"topic": "diet"}), status(500)) as server:
        LocalStack(variables=server.variables)

Each request takes the next step of the script, and the last step repeats. A step is a dict (the
model's JSON, or the arguments of its only tool), a string (its raw text), a `Response`, or a
function from the `Asked` to any of them.
"""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODEL = "scripted-model"
INPUT_TOKENS, OUTPUT_TOKENS = 100, 20


@dataclass(frozen=True)
class Asked:
    path: str
    headers: dict
    body: dict

    @property
    def instructions(self):
        return self.body["messages"][0]["content"]

    @property
    def data(self):
        return json.loads(self.body["messages"][-1]["content"])

    @property
    def format(self):
        return self.body.get("response_format", {}).get("type")

    @property
    def reply_name(self):
        """The name of the reply's type or of its only tool, which tells the agents apart."""
        named = self.body.get("response_format", {}).get("json_schema", {}).get("name")
        return named or (self.tools[0] if len(self.tools) == 1 else "chat" if self.tools else None)

    @property
    def tools(self):
        return [tool["function"]["name"] for tool in self.body.get("tools", ())]

    @property
    def last(self):
        return self.body["messages"][-1]


@dataclass(frozen=True)
class Response:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0  # before anything is sent
    drip: float = 0  # between bytes
    hang_up: bool = False


def says(content, finish_reason="stop", **message):
    text = json.dumps(content) if isinstance(content, dict) else content
    message = {"role": "assistant", "content": text, **message}
    body = {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "model": MODEL,
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS},
    }
    return Response(json.dumps(body).encode())


def calls(*pairs, text=None):
    """Each pair is a tool's name and its arguments."""
    made = [
        {
            "id": f"c{n}",
            "type": "function",
            "function": {"name": name, "arguments": json.dumps(given)},
        }
        for n, (name, given) in enumerate(pairs)
    ]
    return says(text, "tool_calls", tool_calls=made)


def fenced(value):
    return says(f"```json\n{json.dumps(value, indent=2)}\n```")


def in_prose(value):
    return says(f"Sure {{happy to help}}! Here it is: {json.dumps(value)} Anything else?")


def cut_off(value):
    text = json.dumps(value)
    return says(text[: len(text) * 2 // 3], "length")


def refusal():
    return says(None, refusal="I cannot help with that.")


def status(code, /, message="Something went wrong.", retry_after=None, **error):
    headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
    return Response(json.dumps({"error": {"message": message, **error}}).encode(), code, headers)


def stall(seconds=600):
    return Response(delay=seconds, hang_up=True)


def drip(seconds=0.05):
    """Never silent for long enough to trip a read timeout, and never done."""
    return Response(b" " * 100_000, drip=seconds)


def hang_up():
    return Response(hang_up=True)


class ModelServer:
    def __init__(self, *steps):
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self.script(*steps)

    def script(self, *steps):
        """Starts a new script, and forgets the requests so far."""
        with self._lock:
            self._steps = list(steps) or [status(500)]
            self.requests = []

    @property
    def variables(self):
        """The settings that point Platewise here."""
        return {"LLM_PROVIDER": "openai", "LLM_MODEL": MODEL, "OPENAI_BASE_URL": self.url}

    def __enter__(self):
        respond = self._respond

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                with suppress(ConnectionError):
                    respond(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _respond(self, http):
        body = json.loads(http.rfile.read(int(http.headers["Content-Length"])))
        asked = Asked(http.path, {k.lower(): v for k, v in http.headers.items()}, body)
        with self._lock:
            self.requests.append(asked)
            step = self._steps.pop(0) if len(self._steps) > 1 else self._steps[0]
        step = step(asked) if callable(step) else step
        if isinstance(step, dict) and len(asked.tools) == 1:
            step = calls((asked.tools[0], step))
        response = step if isinstance(step, Response) else says(step)
        if self._closing.wait(response.delay) or response.hang_up:
            return
        http.send_response(response.status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(response.body))}
        for name, value in (usual | response.headers).items():
            http.send_header(name, value)
        http.end_headers()
        if not response.drip:
            http.wfile.write(response.body)
            return
        for byte in response.body:
            http.wfile.write(bytes([byte]))
            if self._closing.wait(response.drip):
                return
