"""Makes simcord wait for the bot cheaply. It replaces private parts, which is why simcord's version is pinned."""

import simcord
from simcord import env as simulator

_settle = simcord.Env._settle_internal
_is_parked, _virtualize = simulator._is_parked, simulator._virtualize_recognized_waits


async def _settle_patiently(env, timeout=None, idle=0.003, **more):
    """Poll often, since each action waits out one poll. Give a starting bot as long as any action, and not 5 s."""
    await _settle(env, timeout=max(timeout or 0, env.settle_timeout), idle=idle, **more)


def _is_at_work(state):
    """Say whether the bot waits for a thread or its database. There is then no need to look into each of its tasks."""
    services = getattr(state.bot, "services", None)
    engines = (services.transactions.database._writer, services.transactions.database._reader) if services else ()
    return state.work.executors or any(engine.pool.checkedout() for engine in engines)


def install():
    simcord.Env._settle_internal = _settle_patiently
    simulator._is_parked = lambda state, *task: not _is_at_work(state) and _is_parked(state, *task)
    simulator._virtualize_recognized_waits = lambda state, tasks: _is_at_work(state) or _virtualize(state, tasks)
