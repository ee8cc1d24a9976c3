"""The HTTP client with which listeners send."""

import asyncio
import logging

import httpx

_USER_AGENT = "DiscordBot (adrenatray, 1)"  # Discord may block any other form
logging.getLogger("httpx").setLevel(logging.WARNING)  # below that it logs each address, and these are passwords


async def new_client(timeout_s: float) -> httpx.AsyncClient:
    """On a thread, since reading the certificates would hold the table up. It follows no redirect."""
    headers = {"user-agent": _USER_AGENT}
    return await asyncio.to_thread(httpx.AsyncClient, headers=headers, timeout=timeout_s, trust_env=False)
