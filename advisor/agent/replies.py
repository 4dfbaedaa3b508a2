"""What a call returns: text for the model, and the same as data for clients that read it."""

from typing import Any

from mcp.types import CallToolResult, TextContent


def reply(text: str, data: dict[str, Any], is_error: bool = False) -> CallToolResult:
    return CallToolResult(content=[TextContent(text=text)], structured_content=data, is_error=is_error)


def outcome(status: str, text: str, is_error: bool = False, **details: object) -> CallToolResult:
    # Some clients show the model only the data, so it carries the text too.
    return reply(text, {"status": status, "message": text, **details}, is_error)
