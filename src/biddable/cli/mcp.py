"""`biddable mcp`: the running graph as a Model Context Protocol server, on standard input."""

import argparse
import asyncio
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from biddable.cli.connection import add_graph_option
from biddable.cli.mcp_tools import RobotTools
from biddable.errors import BiddableError
from biddable.nodes.claims import find_graph
from biddable.nodes.client import CONNECT_SECONDS, Client
from biddable.robots.registry import load_robot

INSTRUCTIONS = (
    "These tools move a real legged robot, through a safety compiler. Most motions wait for a "
    "person to say yes at the robot's own console, page or microphone. You cannot answer for "
    "them, or reset an emergency stop. Trust `outcome`: only `done` means that it happened."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_graph_option(parser)


def run(args: argparse.Namespace) -> int:
    with Client(find_graph(args.namespace), "mcp") as client:
        client.connect()
        client.wait(lambda: client.state, CONNECT_SECONDS)
        if client.state is None:
            raise BiddableError(f"no answer from the bridge in {client.address}")
        asyncio.run(_serve(RobotTools(client, load_robot(client.state.robot).catalogue)))
    return 0


async def _serve(tools: RobotTools) -> None:
    async def list_tools(_context: Any, _params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools.described)

    async def call_tool(_context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        return await tools.call(params.name, params.arguments or {})

    server: Server[Any] = Server(
        "biddable", instructions=INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool
    )
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())
