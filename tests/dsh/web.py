"""A person at `dsh web`, through the API that its page uses."""

import json
import queue
import re
import subprocess
import threading
import uuid
from contextlib import contextmanager

import httpx

from tests.dsh.model import prompt_for
from tests.dsh.tools import OLD, PATIENCE_SECONDS

_PRINT_FRAMES = """
const [address, cookie, greeting] = process.argv.slice(1)
const socket = new WebSocket(address, { headers: { cookie } })
socket.onopen = () => (greeting ? socket.send(greeting) : console.log('"ready"'))
socket.onmessage = (frame) => console.log(frame.data)
"""


class _Page:
    def __init__(self, url, client, frames, folder):
        self.url = url  # for a browser
        self._client, self._frames, self._folder = client, frames, folder
        self._greeting = _wait_for(frames, '"ready"').string

    def have_agent_call(self, **arguments):
        """In a new session, whose id is returned."""
        session = self._request("create", cwd=str(self._folder))["sessionId"]
        self._prompt(sessionId=session, mode="queue", content=[{"type": "text", "text": prompt_for(arguments)}])
        return session

    def cancel(self, session):
        self._request("cancel", sessionId=session)

    def next_question(self):
        """With `question`, `options` and perhaps `detail`."""
        frame = json.loads(_wait_for(self._frames, self.QUESTION).string)
        (question,) = self._questions(frame)
        return question | {"frame": frame}

    def answer(self, question, *selected, **more):
        self._answer(question["frame"], {"answers": [{"id": question["id"], "selected": selected, **more}]})

    def _call(self, method, payload):
        message = {"type": "client-request", "rpcId": str(uuid.uuid4()), "method": method, "payload": payload}
        result = self._client.post(f"/api/{method}", json=message).raise_for_status().json()["result"]
        assert result["ok"], result
        return result.get("value")


class _OldPage(_Page):
    SOCKET, GREETING, QUESTION = "events.mux", "", '"question/requested"'

    def _request(self, verb, **fields):
        return self._call(f"session.{verb}", fields)

    def _prompt(self, **fields):
        self._request("prompt", **fields)

    def _questions(self, frame):
        return frame["payload"]["questions"]

    def _answer(self, frame, answer):
        result = {"ok": True, "value": {"sessionId": frame["payload"]["sessionId"], "answer": answer}}
        message = {"type": "client-response", "rpcId": frame["rpcId"], "result": result}
        self._client.post("/api/respond", json=message).raise_for_status()


class _NewPage(_Page):
    SOCKET, QUESTION = "remote.mux", '"user-questions/request"'
    GREETING = json.dumps({"type": "open", "streamId": "events", "endpoint": "$events", "payload": {"args": {}}})

    def _request(self, verb, **fields):
        return self._call(f"session/{verb}", {"args": {"request": fields}})

    def _prompt(self, **fields):
        self._request("prompt", requestId=str(uuid.uuid4()), **fields)

    def _questions(self, frame):
        return frame["value"]["request"]["questions"]

    def _answer(self, frame, answer):
        ids = {"clientId": json.loads(self._greeting)["value"]["clientId"], "eventId": frame["value"]["eventId"]}
        self._call("$events/result", {"args": ids | {"outcome": {"kind": "result", "value": answer}}})


@contextmanager
def open_web(version, folder):
    page = _OldPage if version == OLD else _NewPage
    with _running(["dsh", "--profile", "web", "--no-open", "--port", "0"], folder) as output:
        url, host = _wait_for(output, r"http://(127\.0\.0\.1:\d+)\S*").group(0, 1)
        with httpx.Client(base_url=f"http://{host}", timeout=PATIENCE_SECONDS, trust_env=False) as client:
            client.get(url)  # 0.2 trades the token in it for a cookie
            cookie = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
            listen = ["node", "--eval", _PRINT_FRAMES, f"ws://{host}/api/{page.SOCKET}", cookie, page.GREETING]
            with _running(listen, folder) as frames:
                yield page(url, client, frames, folder)


@contextmanager
def _running(command, folder):
    """Yields a queue of the lines that it prints, which ends with None."""
    lines = queue.Queue()
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=folder, **options) as process:

        def read():
            for line in process.stdout:
                lines.put(line)
            lines.put(None)

        reader = threading.Thread(target=read, daemon=True)
        reader.start()
        try:
            yield lines
        finally:
            process.terminate()
            reader.join(PATIENCE_SECONDS)


def _wait_for(lines, pattern):
    while (line := lines.get(timeout=PATIENCE_SECONDS)) is not None:
        if match := re.search(pattern, line):
            return match
    raise AssertionError(f"The process ended before it printed {pattern}")
