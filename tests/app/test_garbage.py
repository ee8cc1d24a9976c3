"""Garbage is collected between steps, and none is left for ever."""

import asyncio
import gc
import weakref

import pytest

from adrenatray.app.hosting import garbage
from tests.rigs.loops import eventually, run_apart


class Ring:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def no_other_collecting():
    gc.disable()
    yield
    gc.enable()


def test_young_garbage_goes_once_changes_pause():
    async def play():
        ring = weakref.ref(Ring())
        garbage.Collector().after_a_change()
        assert ring() is not None
        await eventually(lambda: ring() is None)

    run_apart(play())


def test_what_outlived_a_step_goes_in_the_end(monkeypatch):
    monkeypatch.setattr(garbage, "_QUIET_S", 0)
    monkeypatch.setattr(garbage, "_ROUNDS_BETWEEN_OLD", 3)

    async def play():
        collector = garbage.Collector()

        async def step():
            collector.after_a_change()
            await asyncio.sleep(0.01)

        held = Ring()
        ring = weakref.ref(held)
        await step()
        del held
        await step()
        await step()
        assert ring() is None

    run_apart(play())
