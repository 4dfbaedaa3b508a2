"""A scripted model: it calls our tool with the JSON in the user's message, and records what comes back."""

import json
import queue
import re

TOOL_NAME = "mcp__advisor__plugin_advisor"


def prompt_for(arguments):
    return f"CALL {json.dumps(arguments)} END"


class Model:
    def __init__(self):
        self.tools = {}  # as last offered
        self.results = queue.Queue()

    def respond(self, request):
        body = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
        delta, reason = self._answer(body) if body.get("tools") else ({"content": "A title"}, "stop")
        chunks = [{"index": 0, "delta": delta}, {"index": 0, "delta": {}, "finish_reason": reason}]
        events = [*(json.dumps({"choices": [chunk]}) for chunk in chunks), "[DONE]"]
        request.reply(body="".join(f"data: {event}\n\n" for event in events).encode(), Content_Type="text/event-stream")

    def _answer(self, body):
        self.tools = {tool["function"]["name"]: tool["function"] for tool in body["tools"]}
        results = [message["content"] for message in body["messages"] if message["role"] == "tool"]
        said = " ".join(str(message["content"]) for message in body["messages"] if message["role"] == "user")
        if results:
            self.results.put(results[-1])
        elif script := re.search("CALL (.*?) END", said):
            call = {"name": TOOL_NAME, "arguments": script[1]}
            return {"tool_calls": [{"index": 0, "id": "call-1", "type": "function", "function": call}]}, "tool_calls"
        return {"content": "All done."}, "stop"
