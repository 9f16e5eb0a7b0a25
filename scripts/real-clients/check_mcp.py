"""Have the Python SDK of MCP play a run over stdio, in two sessions."""

import asyncio
import json
import os
import sys
import time

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from scripted import Json, decide, expect, summary


async def call(session: ClientSession, tool: str, arguments: Json) -> Json:
    result = await session.call_tool(tool, arguments)
    if result.is_error:
        raise SystemExit(f"FAILED {tool}: {result.content}")
    return dict(json.loads(result.content[0].text))


async def sit(questions: int, stop_halfway: bool) -> None:
    flags = ["mcp", "--corpus", "fiction", "--limit", str(questions), "--out", "runs/by-mcp"]
    server = StdioServerParameters(command="citetrap", args=flags, env=dict(os.environ))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        tools = (await session.list_tools()).tools
        expect("the tools", sorted(tool.name for tool in tools), ["next_question", "search", "submit"])
        while question := (await call(session, "next_question", {})).get("question"):
            found = await call(session, "search", {"query": question})
            if stop_halfway:
                return
            action = decide(question, found["results"])
            await call(session, action.pop("type"), action)


def main(questions: int) -> None:
    asyncio.run(sit(questions, stop_halfway=True))
    expect("the rank of a run that was left", summary("by-mcp")["rank"], None)
    started = time.monotonic()
    asyncio.run(sit(questions, stop_halfway=False))
    print(f"The second session took {time.monotonic() - started:.1f} s.")
    ours = summary("by-mcp")
    expect("the run's origin, and whether it is complete", (ours["origin"], ours["complete"]), ("agent", True))
    expect("the question that was left", ours["no_answer_reasons"], {"abandoned": 1})
    expect("some answers are ideal, some not", 0 < ours["cells"]["ideal"] < questions - 1, True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
