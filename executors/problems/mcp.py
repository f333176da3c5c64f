"""Why 1C could not be read through the MCP toolkit."""

from enum import StrEnum


class McpProblem(StrEnum):
    NO_SDK = "mcp_no_sdk"
    BAD_URL = "mcp_bad_url"
    BAD_CHANNEL = "mcp_bad_channel"
    UNREACHABLE = "mcp_unreachable"  # address, detail
    NO_TOOLKIT = "mcp_no_toolkit"  # address, detail: something else answers there
    WRONG_TOKEN = "mcp_wrong_token"
    TIMEOUT = "mcp_timeout"
    REFUSED = "mcp_refused"  # detail
    MALFORMED = "mcp_malformed"  # detail
    CUT = "mcp_cut"  # limit
    MASKED = "mcp_masked"
    UNKNOWN_TYPE = "mcp_unknown_type"  # name
    OTHER_BASE = "mcp_other_base"
