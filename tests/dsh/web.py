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

PATIENCE_SECONDS = 120
_PRINT_FRAMES = """
const socket = new WebSocket(process.argv[1])
socket.onopen = () => console.log('open')
socket.onmessage = (frame) => console.log(frame.data)
"""


class Page:
    def __init__(self, address, frames, folder):
        self._address, self._frames, self._folder = address, frames, folder

    def have_agent_call(self, **arguments):
        """In a new session."""
        session = self._request("session.create", {"cwd": str(self._folder)})["sessionId"]
        content = [{"type": "text", "text": prompt_for(arguments)}]
        self._request("session.prompt", {"sessionId": session, "mode": "queue", "content": content})

    def next_question(self):
        return json.loads(_wait_for(self._frames, '"question/requested"').string)

    def answer(self, frame, *selected, **more):
        (question,) = frame["payload"]["questions"]
        answers = [{"id": question["id"], "selected": selected, **more}]
        value = {"sessionId": frame["payload"]["sessionId"], "answer": {"answers": answers}}
        result = {"ok": True, "value": value}
        self._post("respond", {"type": "client-response", "rpcId": frame["rpcId"], "result": result})

    def _request(self, method, payload):
        message = {"type": "client-request", "rpcId": str(uuid.uuid4()), "method": method, "payload": payload}
        return self._post(method, message)["result"]["value"]

    def _post(self, path, message):
        response = httpx.post(f"{self._address}/api/{path}", json=message, timeout=PATIENCE_SECONDS)
        return response.raise_for_status().json()


@contextmanager
def open_web(folder):
    with _running(["dsh", "web", "--no-open", "--port", "0"], folder) as output:
        address = _wait_for(output, r"http://127\.0\.0\.1:\d+")[0]
        events = f"{address.replace('http', 'ws')}/api/events.mux"
        with _running(["node", "--eval", _PRINT_FRAMES, events], folder) as frames:
            _wait_for(frames, "^open")
            yield Page(address, frames, folder)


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
