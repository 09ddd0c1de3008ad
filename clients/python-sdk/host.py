"""Forwards the ask list to the Python SDK and prints what comes back.

It switches on what the SDK offers, and adds no recovery of its own: no reconnecting, no fallback, no second try.
"""

import asyncio
import json
import os
import site
import sys
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

# Python is started without its own packages, so this is the only copy that can load. Unlike PYTHONPATH, this reads
# .pth files, which pywin32 needs.
site.addsitedir(os.environ["MCP_LAB_PACKAGES"])

import httpx2
from mcp import Client, StdioServerParameters, types
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from pydantic import BaseModel

Json = dict[str, Any]

NOTIFICATION_WAIT_SECONDS = 3
FIRST_STATELESS_REVISION = "2026-07-28"
CALL_TIMEOUT_SECONDS = int(os.environ.get("MCP_LAB_CALL_TIMEOUT_MS", "0")) / 1000 or None

lists: dict[str, list[str]] = {}
# Set when the SDK reports that a list, or the resource with this URI, has changed.
changes: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)


def value_for(field: Json) -> Any:
    if "items" in field:
        return [value_for(field["items"])]
    titled: list[Json] = field.get("oneOf") or field.get("anyOf") or []
    choices = field.get("enum") or [each["const"] for each in titled]
    return choices[0] if choices else {"boolean": True, "string": "text"}.get(field.get("type", ""), 1)


async def elicit(context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
    """Fills in only the required fields, so that any default in the answer is the SDK's doing."""
    if not isinstance(params, types.ElicitRequestFormParams):
        return types.ElicitResult(action="accept")
    form = params.requested_schema
    content = {name: value_for(form["properties"].get(name, {})) for name in form.get("required", [])}
    return types.ElicitResult(action="accept", content=content)


async def sample(context: object, params: object) -> types.CreateMessageResult:
    return types.CreateMessageResult(role="assistant", model="host", content=types.TextContent(text="An answer."))


async def roots(context: object) -> types.ListRootsResult:
    return types.ListRootsResult.model_validate({"roots": [{"uri": "file:///project", "name": "project"}]})


async def ignore_progress(progress: float, total: float | None, message: str | None) -> None:
    pass


async def notice(message: object) -> None:
    match message:
        case types.ToolListChangedNotification():
            changes["tools"].set()
        case types.PromptListChangedNotification():
            changes["prompts"].set()
        case types.ResourceListChangedNotification():
            changes["resources"].set()
        case types.ResourceUpdatedNotification():
            changes[message.params.uri].set()


async def hear_of(subject: str) -> bool:
    with suppress(asyncio.TimeoutError):
        await asyncio.wait_for(changes[subject].wait(), NOTIFICATION_WAIT_SECONDS)
    return changes.pop(subject).is_set()


async def server_for(entry: Json, stack: AsyncExitStack) -> Any:
    if entry["type"] == "stdio":
        return StdioServerParameters(command=entry["command"], args=entry["args"], env=entry.get("env"))
    if entry["type"] == "sse":
        return sse_client(entry["url"], headers=entry.get("headers"))
    if not entry.get("headers"):
        return entry["url"]
    # Headers need an HTTP client of the application's. These are the timeouts of the SDK's own.
    http = httpx2.AsyncClient(headers=entry["headers"], timeout=httpx2.Timeout(30, read=300))
    return streamable_http_client(entry["url"], http_client=await stack.enter_async_context(http))


def stateless(client: Client) -> bool:
    return client.protocol_version >= FIRST_STATELESS_REVISION


async def connect(entry: Json, stack: AsyncExitStack) -> Client:
    client = Client(
        await server_for(entry, stack),
        client_info=types.Implementation(name="mcp-lab-host", version="1"),
        list_roots_callback=roots,
        sampling_callback=sample,
        sampling_capabilities=types.SamplingCapability(tools=types.SamplingToolsCapability()),
        elicitation_callback=elicit,
        message_handler=notice,
        log_level="info",
    )
    await stack.enter_async_context(client)
    offered = client.server_capabilities
    tools, prompts, resources = (
        bool(each and each.list_changed) for each in (offered.tools, offered.prompts, offered.resources)
    )
    if stateless(client) and (tools or prompts or resources):
        await stack.enter_async_context(
            client.listen(tools_list_changed=tools, prompts_list_changed=prompts, resources_list_changed=resources)
        )
    return client


async def names_of(client: Client, kind: str) -> list[str]:
    """A list is fetched once, and again only when the SDK reports that it has changed."""
    if kind in lists and not await hear_of(kind):
        return lists[kind]
    field = "resource_templates" if kind == "templates" else kind
    names = lists[kind] = []
    cursor = None
    while True:
        page = await getattr(client, f"list_{field}")(cursor=cursor)
        names += [item.name for item in getattr(page, field)]
        if (cursor := page.next_cursor) is None:
            return names


async def perform(client: Client, ask: Json, stack: AsyncExitStack) -> BaseModel | Json:
    values = ask.get("with", {})
    match ask:
        case {"call": name}:
            # Like an application, a host that has listed the tools calls only those that its SDK gave it.
            if "tools" in lists and name not in lists["tools"] and name not in await names_of(client, "tools"):
                raise LookupError(f"The SDK lists no tool {name}.")
            return await client.call_tool(name, values, CALL_TIMEOUT_SECONDS, ignore_progress)
        case {"prompt": name}:
            return await client.get_prompt(name, values)
        case {"read": uri}:
            return await client.read_resource(uri)
        case {"subscribe": uri} if stateless(client):
            await stack.enter_async_context(client.listen(resource_subscriptions=[uri]))
            return {}
        case {"subscribe": uri}:
            return await client.subscribe_resource(uri)
        case {"complete": name}:
            argument = {"name": ask["argument"], "value": ask.get("value", "")}
            return await client.complete(types.PromptReference(name=name), argument)
    return {ask["list"]: await names_of(client, ask["list"])}


def show(answer: BaseModel | Json) -> None:
    if isinstance(answer, BaseModel):
        answer = answer.model_dump(mode="json", by_alias=True, exclude_unset=True)
    print(json.dumps(answer, ensure_ascii=False, separators=(",", ":")), flush=True)


def report(error: Exception) -> None:
    """An error that the SDK raises is an answer. Those of its background tasks come in groups."""
    for inner in getattr(error, "exceptions", ()):
        report(inner)
    if not hasattr(error, "exceptions"):
        show({"error": f"{type(error).__name__}: {error}"})


async def forward(entry: Json, asks: list[Json]) -> None:
    async def answer(ask: Json) -> None:
        try:
            show(await perform(client, ask, stack))
        except Exception as error:
            report(error)

    async with AsyncExitStack() as stack:
        client = await connect(entry, stack)
        for ask in asks:
            await answer(ask)
        for ask in asks:
            if "subscribe" in ask and await hear_of(ask["subscribe"]):
                await answer({"read": ask["subscribe"]})


def main() -> None:
    if "--version" in sys.argv:
        print(version("mcp"))
        return
    [entry] = json.loads(Path(os.environ["MCP_LAB_CONFIG"]).read_bytes())["mcpServers"].values()
    asks = json.loads(os.environ["MCP_LAB_ASK"])
    try:
        asyncio.run(forward(entry, asks))
    except Exception as error:
        report(error)


if __name__ == "__main__":
    main()
