"""Lines that several messages share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.render.core.actions import Action
from bot.render.core.file import File
from bot.render.core.markup import bold, escape, mentions, tagged, when
from bot.render.core.post import BUTTONS_A_ROW, Button, Row, batched
from bot.rules.kind import Goal, Refused, View
from bot.rules.reading.enclosures import without_seals
from bot.rules.text import nearest, quoted
from bot.services.core.notices import CampaignRef, FileRef, SideStatus, TurnRef

_SEEN_ON_A_PHONE = 20
_STATES = {"in": "✅ {} is in", "waiting": "⏳ {} is not in yet", None: "{}"}


def view_lines(view: View) -> Iterator[str]:
    for section in view.sections:
        if not section.rows and not section.note:
            continue
        yield f"### {escape(section.title)}"
        if section.note:
            yield f"-# {escape(section.note)}"
        for row in section.rows:
            yield tagged(row.code, _detailed(bold(row.name), row.detail))
            yield from (f"↳ {tagged(inner.code, _detailed(escape(inner.name), inner.detail))}" for inner in row.rows)


def _detailed(name: str, detail: str) -> str:
    return f"{name} · {escape(detail)}" if detail else name


def goal_lines(goal: Goal) -> Iterator[str]:
    if goal.aim:
        yield f"🎯 **To win:** {escape(' '.join(goal.aim))}"
    yield from (f"• {escape(line)}" for line in goal.progress)
    if goal.is_last_turn:
        yield "⚠️ **This is the last turn.**"
    elif goal.turns_left:
        yield f"• {goal.turns_left} turns left, counting this one."


def side_lines(sides: Iterable[SideStatus]) -> Iterator[str]:
    for side in sides:
        yield f"{_STATES[side.state].format(bold(side.name))} · {players_of(side)}"


def deadline_line(turn: TurnRef) -> str:
    if turn.paused:
        return "The campaign is paused, so there is no deadline."
    return f"{'Results' if turn.at_table else 'Orders'} are due {when(turn.deadline)}."


def how_it_closes(turn: TurnRef) -> str:
    if turn.paused:
        return f"You can still send {'results' if turn.at_table else 'orders'}."
    if turn.moderator_resolves:
        return "The moderator resolves this turn."
    return "Whatever has none by then is rolled." if turn.at_table else "The turn resolves sooner if every side is in."


def act_button(turn: TurnRef) -> Button:
    """Return the button for what the turn waits for."""
    label, action = ("Battles", Action.BATTLES) if turn.at_table else ("Give orders", Action.PANEL)
    return Button(label, action.id(turn.campaign.id), ButtonStyle.primary)


def players_of(side: SideStatus) -> str:
    return "the computer" if side.computer else mentions(side.players) or "no player"


def turn_name(turn: TurnRef) -> str:
    return f"turn {turn.turn}, {escape(turn.stage)}" if turn.stage else f"turn {turn.turn}"


def quote_lines(text: str) -> Iterator[str]:
    """Quote someone's own text, line by line."""
    return (f"> {escape(line) or chr(0x200B)}" for line in without_seals(text).splitlines())


def refused_lines(refusals: Iterable[Refused]) -> Iterator[str]:
    for refused in refusals:
        yield f"❌ Not taken: {escape(quoted(refused.line))}"
        yield f"↳ {escape(refused.reason)}"


def campaign_choice(choices: Sequence[tuple[CampaignRef, str, Button]]) -> tuple[list[str], list[Row]]:
    """Give each campaign a line that says where it is, and a button. Names that could be mistaken get numbers."""
    names = [campaign.name[:_SEEN_ON_A_PHONE] for campaign, _, _ in choices]
    # Other alphabets have letters that look just like these.
    is_unclear = any(
        nearest(name, names[:at]) or not (name + names[0]).isascii() for at, name in enumerate(names) if at
    )
    lines, buttons = [], []
    for number, (campaign, more, button) in enumerate(choices, 1):
        mark = f"{number}. " * is_unclear
        lines.append(f"{mark}{bold(campaign.name)} in <#{campaign.channel_id}>{more}")
        buttons.append(replace(button, label=mark + button.label))
    return lines, [*batched(buttons, BUTTONS_A_ROW)]


def units_button(campaign: CampaignRef, board: View | None) -> list[Button]:
    """Return the button that goes with a picture of the board, if there is a picture."""
    return [Button("Look at a unit", Action.UNITS.id(campaign.id))] if board and board.map else []


def stored_files(files: Iterable[FileRef]) -> list[File]:
    return [File(each.label, b"", stored=(each.id, each.size)) for each in files]
