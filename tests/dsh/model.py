"""A scripted model: it calls our tool with the JSON in the user's message, and records what comes back."""

import json
import queue
import re

TOOL_NAME = "mcp__advisor__plugin_advisor"


def prompt_for(arguments):
    return f"CALL {json.dumps(arguments)} END"


class Model:
    """DSH 0.1 talks to it in OpenAI's format, and 0.2 in Anthropic's."""

    def __init__(self):
        self.tools = {}  # as last offered
        self.system_prompt = ""  # as last sent
        self.results = queue.Queue()
        self.last_was_error = None  # only Anthropic's format tells

    def respond(self, request):
        body = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
        arguments = self._arguments(body) if body.get("tools") else None  # without tools it asks for a title
        events = _anthropic_events(arguments) if request.path.endswith("/messages") else _openai_events(arguments)
        request.reply(body="".join(f"{event}\n\n" for event in events).encode(), Content_Type="text/event-stream")

    def _arguments(self, body):
        """Of the call to make, if one is due."""
        self.tools = {tool["name"]: tool for tool in (each.get("function", each) for each in body["tools"])}
        said = {role: [] for role in ("system", "user", "assistant", "tool")}
        for message in [{"role": "system", "content": body.get("system")}, *body["messages"]]:
            said[message["role"]].append(_text(message["content"]))
            for block in message["content"] if isinstance(message["content"], list) else ():
                if block["type"] == "tool_result":
                    said["tool"].append(_text(block["content"]))
                    self.last_was_error = bool(block.get("is_error"))
        self.system_prompt = "\n".join(said["system"])
        if said["tool"]:
            return self.results.put(said["tool"][-1])
        script = re.search("CALL (.*?) END", " ".join(said["user"]))
        return script and script[1]


def _text(content):
    return "".join(block.get("text", "") for block in content) if isinstance(content, list) else content or ""


def _openai_events(arguments):
    call = {"index": 0, "id": "call-1", "type": "function", "function": {"name": TOOL_NAME, "arguments": arguments}}
    delta, reason = ({"tool_calls": [call]}, "tool_calls") if arguments else ({"content": "All done."}, "stop")
    chunks = [{"index": 0, "delta": delta}, {"index": 0, "delta": {}, "finish_reason": reason}]
    return [*(f"data: {json.dumps({'choices': [chunk]})}" for chunk in chunks), "data: [DONE]"]


def _anthropic_events(arguments):
    if arguments:
        block = {"type": "tool_use", "id": "call-1", "name": TOOL_NAME, "input": {}}
        delta, reason = {"type": "input_json_delta", "partial_json": arguments}, "tool_use"
    else:
        block, delta, reason = {"type": "text", "text": ""}, {"type": "text_delta", "text": "All done."}, "end_turn"
    usage = {"input_tokens": 1, "output_tokens": 1}
    events = {
        "message_start": {"message": {"id": "m", "type": "message", "role": "assistant", "usage": usage}},
        "content_block_start": {"index": 0, "content_block": block},
        "content_block_delta": {"index": 0, "delta": delta},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": reason}, "usage": usage},
        "message_stop": {},
    }
    return [f"event: {kind}\ndata: {json.dumps({'type': kind} | fields)}" for kind, fields in events.items()]
