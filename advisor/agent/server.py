"""The stdio server. While it runs, the SDK sends anything else that is written to stdout to stderr."""

import threading
from typing import Any

import anyio
from mcp import MCPError, stdio_server
from mcp.server import Server, ServerRequestContext
from mcp.types import (
    INVALID_PARAMS,
    CallToolRequestParams,
    CallToolResult,
    InputRequiredResult,
    ListToolsResult,
)

from advisor.agent.request import TOOL
from advisor.agent.tool import AdvisorTool
from advisor.language import user_language
from advisor.version import __version__
from lexicon.message import Message


def serve() -> None:
    anyio.run(_serve, AdvisorTool())


async def _serve(tool: AdvisorTool) -> None:
    async def list_tools(*_: object) -> ListToolsResult:
        return ListToolsResult(tools=[TOOL])

    async def call_tool(
        context: ServerRequestContext[Any], call: CallToolRequestParams
    ) -> CallToolResult | InputRequiredResult:
        if call.name != TOOL.name:
            unknown = Message(f"Unknown tool. The only one is {TOOL.name}.", f"未知工具。唯一的工具是 {TOOL.name}。")
            raise MCPError(INVALID_PARAMS, unknown.say(user_language()))
        return await tool.call(context, call)

    server = Server("plugin-advisor", version=__version__, on_list_tools=list_tools, on_call_tool=call_tool)
    async with stdio_server() as (incoming, outgoing):
        threading.Thread(target=tool.warm_up, daemon=True).start()
        await server.run(incoming, outgoing, server.create_initialization_options())
