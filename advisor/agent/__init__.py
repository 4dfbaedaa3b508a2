"""The `plugin_advisor` tool, served over MCP."""
