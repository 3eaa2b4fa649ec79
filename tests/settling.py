"""Makes simcord wait for the bot cheaply. It replaces private parts, which is why simcord's version is pinned."""

import asyncio

import simcord
from simcord import _runtime, _settlement

_settle = simcord.Env._settle_internal
_POLL, _PATIENCE = 0.001, 10


async def _settle_cheaply(env, timeout=None, idle=0.003, **more):
    """Let the bot finish what it is plainly doing, before simcord looks into each of its tasks at every step.

    A starting bot gets as long as any action, and not 5 s.
    """
    loop = asyncio.get_running_loop()
    until = loop.time() + _PATIENCE
    _settlement._run_due_virtual_callbacks(env._settlement_state(), until)
    while loop.time() < until:
        if loop._ready:
            await asyncio.sleep(0)
        elif env._work.executors:
            await asyncio.wait(env._work.executors, timeout=until - loop.time())
        elif _waits_for_its_database(env):
            await asyncio.sleep(_POLL)
        else:
            break
    await _settle(env, timeout=max(timeout or 0, env.settle_timeout), idle=idle, **more)


def _waits_for_its_database(env):
    services = getattr(env.bot, "services", None)
    engines = (services.transactions.database._writer, services.transactions.database._reader) if services else ()
    return any(engine.pool.checkedout() for engine in engines)


def install():
    simcord.Env._settle_internal = _settle_cheaply
    # Each callback is looked for in a list, by comparing all of its fields.
    _runtime._CallbackRecord.__eq__ = object.__eq__
