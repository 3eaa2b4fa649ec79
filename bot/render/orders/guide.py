"""Help."""

from collections.abc import Iterator

from bot.render.core.actions import Action
from bot.render.core.markup import escape
from bot.render.core.parts import goal_lines
from bot.render.core.post import Button, Post, posts, render
from bot.rules.kind import Guide
from bot.services.orders.notices import Help

_WORDS = (
    "### Words, each alone on a line",
    "`ready` you are done",
    "`unready` you need more time",
    "`status` your orders so far",
    "`clear` drop them all",
    "`same` last turn's orders",
    "`mute`, `unmute` reminders, as a DM of its own",
    "`leave` give up a side, as a DM of its own",
    "### Letters",
    "Start a DM with `To`, a side and a colon, or with `Umpire:`. `/letter` and `/letters` work too.",
)
_COMMANDS = (
    "### In the campaign's channel",
    "`/orders` give orders in a private panel",
    "`/campaign join`, `leave`, `status`, `rules`, `board`, `history`, `list`",
    "`/sheet` counters and notes in a freeform game",
    "`/campaign submissions`, `record` and `export` show the proof",
    "### For a moderator",
    "`/campaign create` a ground war, a rebellion or a freeform game, then `start` it",
    "`/turn resolve`, `deadline`, `pause`, `resume`, `open`, `preview`, `undo`",
    "`/mod settings`, `seat`, `proxy`, `edit`, `ruling`, `drafts`, `map`, `move`, `import`, `end`, `delete`",
    "### With or without a campaign",
    "`/roll 4d6kh3`, or DM `roll 2d6`",
    "`/odds` a roll's exact chances",
    "`/battle` settle one fight",
    "`/army` build armies",
    "`/points` roll Vital Points",
    "`/markers` Stargrunt markers",
    "`/tables` house tables",
    "`/privacy` see or erase your data",
)


def example_lines(guide: Guide) -> Iterator[str]:
    return (f"> {escape(example)}" for example in guide.examples)


@render.register
def help_text(notice: Help) -> list[Post]:
    """Give a player their goal, orders and words, and anyone else the commands."""
    lines = ["## Warturn", *goal_lines(notice.goal)]
    footer = ["-# Moderators cannot read open orders. Whoever hosts this bot can read its database."]
    if guide := notice.guide:
        lines += ["### Orders, by DM", "Write them like this:", *example_lines(guide), ""]
        lines += [f"`{verb}` {escape(meaning)}" for verb, meaning in guide.verbs]
        return posts([*lines, *_WORDS], rows=[[Button("All commands", Action.COMMANDS.id())]])
    lines += [
        "Every side gives its orders in secret. The turn resolves when all are in, or at the deadline.",
        "When you play a side, I brief you by DM each turn, and you reply with your orders.",
    ]
    return posts([*lines, *_WORDS, *_COMMANDS], footer=footer)
