"""`platewise mcp`."""

from contextlib import suppress

from platewise_infra.cli.options import DEFAULT_USER, DataDir, Token, Url, User


def mcp(
    user: User = DEFAULT_USER, data_dir: DataDir = None, url: Url = None, token: Token = None
) -> None:
    """Serve the coach's commands to an assistant, by MCP on standard input and output."""
    import anyio

    from platewise_infra.cli.connection import connect
    from platewise_infra.cli.mcp_server import serve_stdio

    with suppress(KeyboardInterrupt), connect(user, data_dir, url, token, serving=True) as api:
        anyio.run(serve_stdio, api)
