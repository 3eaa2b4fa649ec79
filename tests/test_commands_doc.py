"""docs/commands.md is written from the real commands. To write it again: uv run python -m tests.test_commands_doc"""

import asyncio
import tempfile
from itertools import groupby
from pathlib import Path

import typer
from discord import AppCommandOptionType, app_commands

from bot.cli import app
from tests.table import open_table

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

<!-- Do not edit. To write this page again: uv run python -m tests.test_commands_doc -->

Options in [brackets] can be left out. Orders are not commands: send them by DM, as [Playing](playing.md) shows."""
TYPES = {
    AppCommandOptionType.boolean: "true or false",
    AppCommandOptionType.attachment: "a file",
    AppCommandOptionType.user: "a member",
    AppCommandOptionType.channel: "a channel",
}


def plain(text):
    return " ".join(text.split()).replace("<", "\\<").replace("*", "\\*")


def takes(option):
    if option.choices:
        return ", ".join(choice.name for choice in option.choices)
    if option.type is not AppCommandOptionType.string and None not in (option.min_value, option.max_value):
        return f"{option.min_value:,} to {option.max_value:,}"
    return TYPES.get(option.type)


def slash_lines(tree):
    commands = [each for each in tree.walk_commands() if isinstance(each, app_commands.Command)]
    commands.sort(key=lambda command: command.root_parent.name if command.root_parent else "")
    for root, members in groupby(commands, key=lambda command: command.root_parent):
        yield f"\n## /{root.name}\n\n{plain(root.description)}.\n" if root else "\n## Single commands\n"
        for command in members:
            yield f"- **`/{command.qualified_name}`**: {plain(command.description)}"
            for option in command.parameters:
                name = option.display_name if option.required else f"[{option.display_name}]"
                values = f" ({plain(takes(option))})" if takes(option) else ""
                yield f"  - `{name}`{values}: {plain(option.description)}"


def terminal_lines(command, name):
    if hasattr(command, "commands"):
        for word, subcommand in command.commands.items():
            yield from terminal_lines(subcommand, f"{name} {word}")
        return
    yield f"- **`{name}`**: {plain(command.help)}"
    for option in command.params:
        spelled = " / ".join([*option.opts, *option.secondary_opts])
        spelled = spelled if spelled.startswith("-") else spelled.upper()
        about = f": {plain(option.help)}" if option.help else ""
        yield f"  - `{spelled if option.required else f'[{spelled}]'}`{about}"


async def reference():
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(folder) as table:
            lines = [INTRODUCTION, *slash_lines(table.bot.tree)]
    lines += ["\n## In a terminal\n", "A refusal is one line on standard error, with exit status 2.\n"]
    return "\n".join([*lines, *terminal_lines(typer.main.get_command(app), "warturn")]) + "\n"


async def test_the_command_reference_matches_the_real_commands():
    assert PAGE.read_text(encoding="utf-8") == await reference(), __doc__


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(reference()), encoding="utf-8")
