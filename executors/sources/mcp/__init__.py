"""The 1C MCP toolkit as a transport for single objects. Only `client` needs the `mcp` extra."""
