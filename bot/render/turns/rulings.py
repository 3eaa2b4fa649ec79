"""Messages about a moderator's rulings, maps and drafts."""

from collections.abc import Iterator
from enum import auto

from discord import ButtonStyle, ui

from bot.render.core.actions import Action, Pressable
from bot.render.core.file import File
from bot.render.core.markup import bold, clip, escape, mentions
from bot.render.core.parts import quote_lines, stored_files
from bot.render.core.post import OPTIONS_A_MENU, Button, Menu, Option, Post, Row, batched, posts, render
from bot.render.core.wire import Box, form
from bot.rules.text import listed
from bot.services.core.notices import TurnRef
from bot.services.turns.notices import Drafts, Ruling, RulingDue, RulingSent
from bot.services.turns.rulings import Terms

HOW_TO_CHECK = (
    "### Checking a ruling's dice",
    "I roll them only as the ruling is sent, from a key that the moderator cannot foresee. Every try is shown.",
    "1. **The rolls** follow from the key under the ruling. It is the seed of the stream `ruling`, with no orders. "
    "docs/dice.md in Warturn's manual has the recipe.",
    "2. **The key** is HMAC-SHA-256 of the name beside it, keyed with the next seed to be published. Its hash was "
    "posted before the ruling, and the seed itself comes with its turn's report. If that turn is never played, "
    "`/campaign record` gets the seed.",
    "3. `warturn verify` checks both for every public ruling in `/campaign export`.",
)


class RulingAction(Pressable):
    RULING_DICE = auto()
    DRAFT_DELETE = auto()


def open_button(turn: TurnRef) -> Button:
    return Button(f"Open turn {turn.turn + 1}", Action.OPEN.id(turn.campaign.id, turn.window_id), ButtonStyle.success)


def check_buttons(*rulings: Ruling) -> list[Button]:
    return [Button("Check the ruling's dice", RulingAction.RULING_DICE.id())] * any(each.rolls for each in rulings)


def ruling_form(terms: Terms) -> ui.Modal:
    action = Action.RULING.id(terms.campaign_id, ".".join(map(str, terms.sides)), terms.turn or 0, terms.when)
    who = "Only the sides that you named read this." if terms.sides else "The whole channel reads this."
    return form(
        "Private result" if terms.sides else "Ruling",
        action,
        Box("text", "What happened", f"{who} I roll dice such as [[1d6]].", "The ford is held.", is_long=True),
        Box("files", "Pictures or files", files=10),
        Box("map", "A new map", "The board and the briefings show it from now on.", files=1),
    )


def waits_line(due: RulingDue) -> str:
    return (
        f"{mentions(due.moderators)}: turn {due.turn.turn} waits for you. Use `/mod ruling` with `side` and `draft` "
        "for each private result. Then use it with `open_turn`, to send them with your ruling and the next turn."
    )


@render.register
def ruling_due(notice: RulingDue) -> list[Post]:
    return posts([waits_line(notice)], rows=[[open_button(notice.turn)]], ping=notice.moderators)


def ruling_lines(notice: Ruling) -> Iterator[str]:
    title = "Map" if notice.is_map else "Ruling"
    if notice.side:
        title = f"Private {'map' if notice.is_map else 'result'} for {escape(notice.side)}"
    yield f"## {title}, turn {notice.turn}{' (undone)' * notice.undone}"
    yield from [f"-# {escape(notice.campaign.name)}"] * bool(notice.side)
    yield from ["-# **Undone.** This was for a turn that has since been taken back."] * notice.undone
    yield from map(escape, notice.text.splitlines())
    yield from [f"-# As it was written: <{notice.link}>"] * bool(notice.link)
    # A moderator can type a die and a number, but not small print.
    if notice.rolls:
        yield f"{'-# ' if notice.text else '🎲 '}I rolled {escape(', '.join(notice.rolls))}."
        yield f"-# Key `{notice.key}`" + f" of `{notice.key_name}`" * bool(notice.key_name)
    elif "🎲" in notice.text:
        yield "-# I rolled nothing for this."


@render.register
def ruling(notice: Ruling) -> list[Post]:
    return posts(ruling_lines(notice), rows=[check_buttons(notice)], files=stored_files(notice.files), most=5)


@render.register
def ruling_sent(notice: RulingSent) -> list[Post]:
    whom, files = bold(notice.side) if notice.side else "everyone", []
    sent = f"Sent to {whom}. Its players can also read it in `/campaign history`." if notice.side else "Posted."
    lines = [
        {
            "sent": sent,
            "noted": "That message is now the ruling. `/campaign history` keeps it as it reads now.",
            "with the turn": "The map is set. It will be in the post that opens the next turn.",
            "drafted": f"Drafted for {whom}. It waits in `/mod drafts`, and goes out when the next turn opens.",
        }[notice.how]
    ]
    if notice.rolls:
        lines.append(f"🎲 I rolled {escape(', '.join(notice.rolls))}.")
    if notice.closed:
        lines.append(f"-# A player of {escape(listed(notice.closed))} has DMs closed, and must look there to find it.")
    if notice.replaced is not None:
        lines.append("It replaces your earlier draft for them, and any files that were with that.")
        files = [File("earlier-draft.txt", notice.replaced.encode())] * bool(notice.replaced)
    return posts(lines, rows=[[open_button(notice.turn)] * notice.can_open], files=files)


@render.register
def drafts(notice: Drafts) -> list[Post]:
    lines, options = ["## Drafts"], []
    for each in notice.drafts:
        title = f"For {each.side or 'everyone'}, turn {each.turn}"
        lines += [f"### {escape(title)}", *quote_lines(each.text), *(f"📎 {escape(name)}" for name in each.files)]
        lines += [f"-# **Held back.** {escape(each.held_back)}"] * bool(each.held_back)
        options.append(Option(title, str(each.id), clip(" ".join(each.text.split()), 100)))
    footer = (
        "-# They go out when the next turn opens. To replace one, write a new draft for the same sides."
        if options
        else "There are none. Write one with `/mod ruling draft:True`."
    )
    rows: list[Row] = [
        Menu("Delete a draft…", RulingAction.DRAFT_DELETE.id(notice.turn.campaign.id, page), some, several=True)
        for page, some in enumerate(batched(options, OPTIONS_A_MENU))
    ]
    return posts(lines, footer=[footer], rows=[*rows, [open_button(notice.turn)] * notice.can_open])
