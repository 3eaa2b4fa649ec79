"""Routing buttons, menus and modals to their handlers by id.

discord.py's own views and modals do not outlive a restart.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import discord
from discord import Interaction
from discord.ext import commands

from bot.render.core.actions import Action, Pressable, read_id
from bot.render.core.post import Post
from bot.rules.errors import Refusal
from bot.rules.text import storable
from cogs.replies import Handler, in_place, reply, report_error

_Handler = TypeVar("_Handler", bound=Handler)
_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def on(action: Pressable) -> Callable[[_Handler], _Handler]:
    """Mark a cog's method as an action's handler. It gets the id's arguments, as the types that it declares."""

    def mark(handler: _Handler) -> _Handler:
        vars(handler)["action"] = action
        return handler

    return mark


def _data(interaction: Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})


def picked(interaction: Interaction) -> list[str]:
    """Return what was chosen in a menu."""
    return list(_data(interaction).get("values", ()))


def numbers(written: str) -> tuple[int, ...]:
    """Read a list of numbers from an id, which has full stops between them."""
    return tuple(int(each) for each in written.split(".") if each)


def typed(interaction: Interaction, box: str = "text") -> str:
    """Return what was written in one of a form's boxes."""
    boxes = (each["component"] for each in _data(interaction)["components"])
    return next((storable(each.get("value") or "") for each in boxes if each["custom_id"] == box), "")


def _handlers(cog: commands.Cog) -> Iterator[tuple[str, Handler]]:
    for name, member in inspect.getmembers(type(cog), inspect.isfunction):
        if isinstance(action := getattr(member, "action", None), Pressable):
            yield action, getattr(cog, name)


class ComponentsCog(commands.Cog):
    def __init__(self, cogs: Iterable[commands.Cog]) -> None:
        handlers = [pair for cog in (self, *cogs) for pair in _handlers(cog)]
        self._handlers = dict(handlers)
        if len(self._handlers) < len(handlers):
            raise ValueError("Two handlers share an action")

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _ROUTED:
            return
        try:
            action, arguments = read_id(_data(interaction)["custom_id"]) or ("", [])
            if action not in self._handlers:
                raise Refusal("That button is no longer in use.")
            handler = self._handlers[action]
            _, *parameters = inspect.signature(handler).parameters.values()
            await handler(
                interaction, *(each.annotation(text) for each, text in zip(parameters, arguments, strict=True))
            )
        except Exception as error:
            await report_error(interaction, error)

    @on(Action.CANCEL)
    async def cancel(self, interaction: Interaction) -> None:
        await in_place(interaction)
        await reply(interaction, Post("Nothing was changed."))
