"""A scripted OpenAI-compatible server on loopback, for the real SDK to talk to."""

import json
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from agents.core.model import Model

TOKENS = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}


@dataclass
class Say:
    """A completion, streamed if the request asks for that."""

    text: str | None
    finish_reason: str = "stop"
    refusal: str | None = None
    usage: bool = True
    # Called with each piece's number before it is sent. It may block, or return False to end the stream there.
    before_piece: Callable[[int], object] = lambda _: True


@dataclass
class Fail:
    status: int
    message: str = "scripted failure"
    code: str | None = None
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Raw:
    """A 200 whose body is sent as it is."""

    body: str
    content_type: str = "application/json"


class Hang:
    """No answer until the server stops."""


class ModelServer:
    """Answers with the script's steps in turn, and repeats the last one.

    A step is a Say, Fail, Raw or Hang; a string to say; a dict to say as JSON; or a function from the request's body
    to any of these. `rejects` names the `response_format` types and request keys that get a 400.
    """

    def __init__(self) -> None:
        self.requests: list[dict] = []
        self.rejects: set[str] = set()
        self.stopping = threading.Event()
        self._steps = deque([Fail(400, "nothing is scripted")])
        self._lock = threading.Lock()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.scripted = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self) -> "ModelServer":
        threading.Thread(target=self._http.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_) -> None:
        self.stopping.set()
        self._http.shutdown()
        self._http.server_close()

    def script(self, *steps) -> None:
        self._steps = deque(steps)

    def model(self, **settings) -> Model:
        """A model on this server that does not wait between attempts."""
        return Model("scripted", **{"base_url": self.url, "api_key": "test", "backoff": 0, **settings})

    def prompt(self, request: int = -1) -> str:
        """The last message of a request."""
        return self.requests[request]["messages"][-1]["content"]

    def step_for(self, request: dict):
        with self._lock:
            self.requests.append(request)
            if unknown := self.rejects & {*request, request.get("response_format", {}).get("type")}:
                return Fail(400, f"Unsupported: {', '.join(unknown)}")
            step = self._steps.popleft() if len(self._steps) > 1 else self._steps[0]
        step = step(request) if callable(step) else step
        step = json.dumps(step, ensure_ascii=False) if isinstance(step, dict) else step
        return Say(step) if isinstance(step, str) else step


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path != "/v1/chat/completions":
            step = Fail(404, "no such path")
        else:
            step = self.server.scripted.step_for(request)
        with suppress(ConnectionError):  # The client may have given up.
            match step:
                case Hang():
                    self.server.scripted.stopping.wait()
                case Fail(status, message, code, headers):
                    self._send(json.dumps({"error": {"message": message, "code": code}}), status, headers)
                case Raw(body, content_type):
                    self._send(body, headers={"Content-Type": content_type})
                case Say() if request.get("stream"):
                    self._stream(step, request.get("stream_options", {}).get("include_usage"))
                case Say():
                    message = {"role": "assistant", "content": step.text, "refusal": step.refusal}
                    choice = {"index": 0, "message": message, "finish_reason": step.finish_reason}
                    self._send(json.dumps({"choices": [choice], "usage": TOKENS if step.usage else None}))

    def _send(self, body: str, status: int = 200, headers: dict[str, str] | None = None) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def _stream(self, say: Say, include_usage: bool) -> None:
        self._send("", headers={"Content-Type": "text/event-stream"})
        text = say.text or ""
        for number, start in enumerate(range(0, len(text), 8)):
            if say.before_piece(number) is False:
                return
            self._event({"choices": [{"index": 0, "delta": {"content": text[start : start + 8]}}]})
        self._event({"choices": [{"index": 0, "delta": {"refusal": say.refusal}, "finish_reason": say.finish_reason}]})
        if include_usage and say.usage:
            self._event({"choices": [], "usage": TOKENS})
        self.wfile.write(b"data: [DONE]\n\n")

    def _event(self, chunk: dict) -> None:
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def log_message(self, *_) -> None:
        pass
