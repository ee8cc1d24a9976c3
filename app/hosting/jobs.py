"""Background jobs, each kept running by itself."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.core.text.message import Message, worded

FIRST_WAIT_S = 1.0
_LONGEST_WAIT_S = 30
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    name: Message  # as the subject of a sentence
    run: Callable[[], Awaitable[None]]


async def supervise(current: OpenCampaign, job: Job) -> None:
    """A job that fails is logged, shown to the GM and started again, later each time while it keeps failing."""
    wait = FIRST_WAIT_S
    while True:
        began = time.monotonic()
        try:
            await job.run()
            return
        except Exception as error:
            _log.exception("%s failed", job.name)
            cause = str(error) or type(error).__name__
            failed = worded("{job} failed ({cause}), and is being started again.", job=job.name, cause=cause)
            current.alert(str(job.name), failed)
        if time.monotonic() - began > _LONGEST_WAIT_S:
            wait = FIRST_WAIT_S
        await asyncio.sleep(wait)
        wait = min(wait * 2, _LONGEST_WAIT_S)
