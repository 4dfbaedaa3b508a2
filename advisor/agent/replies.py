"""What a call returns: text that is fit to show the user, and the same as data for clients that read it."""

from typing import Any

from mcp.types import Annotations, CallToolResult, TextContent

_TO_THE_MODEL = "[To the assistant. Do not show or quote this to the user.]"


def reply(text: str, data: dict[str, Any], is_error: bool = False) -> CallToolResult:
    return CallToolResult(content=[TextContent(text=text)], structured_content=data, is_error=is_error)


def outcome(status: str, text: str, is_error: bool = False, **details: object) -> CallToolResult:
    # Some clients show the model only the data, so it carries the text too.
    return reply(text, {"status": status, "message": text, **details}, is_error)


def instructed(result: CallToolResult, instruction: str) -> CallToolResult:
    """What only the model should read has a block of its own, labelled for clients that ignore its audience."""
    aside = TextContent(text=f"{_TO_THE_MODEL} {instruction}", annotations=Annotations(audience=["assistant"]))
    data = {**(result.structured_content or {}), "instruction": instruction}
    return result.model_copy(update={"content": [*result.content, aside], "structured_content": data})
