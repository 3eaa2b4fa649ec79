"""Turning a post into the arguments that discord.py's send and edit calls take."""

import io
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.render.core.markup import clip
from bot.render.core.post import Menu, Post


def to_send(post: Post) -> dict[str, Any]:
    arguments = {"content": post.content, "allowed_mentions": _mentions(post)}
    if post.more:
        arguments["embeds"] = [discord.Embed(description=text) for text in post.more]
    if post.rows:
        arguments["view"] = _view(post)
    if post.files:
        arguments["files"] = _files(post)
    return arguments


def to_edit(post: Post) -> dict[str, Any]:
    view = _view(post) if post.rows else None
    return {"content": post.content, "allowed_mentions": _mentions(post), "view": view, "attachments": _files(post)}


class Box(NamedTuple):
    """A place to type in a form. What is typed comes back under `name`."""

    name: str
    label: str
    hint: str = ""
    example: str = ""
    default: str = ""
    is_long: bool = False
    required: bool = True
    files: int = 0
    """How many files it takes, in place of text."""


def form(title: str, custom_id: str, *boxes: Box) -> ui.Modal:
    modal = ui.Modal(title=clip(title, 45), custom_id=custom_id)
    for box in boxes:
        label = ui.Label[ui.Modal](
            text=clip(box.label, 45), description=clip(box.hint, 100) or None, component=_input(box)
        )
        modal.add_item(label)
    modal.stop()
    return modal


def _input(box: Box) -> ui.Item[ui.Modal]:
    if box.files:
        return ui.FileUpload(custom_id=box.name, required=False, max_values=box.files)
    return ui.TextInput(
        custom_id=box.name,
        style=discord.TextStyle.paragraph if box.is_long else discord.TextStyle.short,
        placeholder=clip(box.example, 100) or None,
        default=box.default or None,
        required=box.required,
    )


def text_modal(title: str, custom_id: str, label: str, hint: str, example: str, default: str = "") -> ui.Modal:
    return form(title, custom_id, Box("text", label, hint, example, default, is_long=True))


def _mentions(post: Post) -> discord.AllowedMentions:
    users = [discord.Object(user) for user in post.ping]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)


def _files(post: Post) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.data), file.name, description=file.description) for file in post.files]


def _view(post: Post) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(post.rows):
        if isinstance(row, Menu):
            view.add_item(_menu(row, number))
            continue
        for button in row:
            label = clip(button.label, 80)
            view.add_item(
                ui.Button(label=label, custom_id=button.id, style=button.style, disabled=button.disabled, row=number)
            )
    # Presses are routed by id. A stopped view is one that discord.py does not keep in memory.
    view.stop()
    return view


def _menu(menu: Menu, row: int) -> ui.Select[ui.View]:
    options = [
        discord.SelectOption(
            label=clip(option.label, 100), value=option.value, description=clip(option.hint, 100) or None
        )
        for option in menu.options
    ]
    most = len(options) if menu.several else 1
    return ui.Select(custom_id=menu.id, placeholder=clip(menu.prompt, 150), options=options, max_values=most, row=row)
