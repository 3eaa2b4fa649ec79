"""A battle's sheet, the list of battles, and a result on its way to counting."""

from enum import auto

from discord import ButtonStyle, ui

from bot.render.core.actions import Pressable
from bot.render.core.file import File
from bot.render.core.markup import bold, escape, mentions
from bot.render.core.parts import deadline_line, how_it_closes, quote_lines, stored_files, view_lines
from bot.render.core.post import OPTIONS_A_MENU, ROWS, Button, Menu, Option, Post, batched, posts, render
from bot.render.core.wire import Box, form
from bot.rules.optional import Contest
from bot.services.core.notices import TurnRef
from bot.services.results.notices import BattleList, BattleSheet, Proposed, Settled, Told

_LOSSES = "none, light (a tenth), heavy (a third), destroyed, or such as U3: 2 light infantry"


class ResultAction(Pressable):
    BATTLE_SHEET = auto()
    BATTLE_PRINT = auto()
    BATTLE_WON = auto()
    BATTLE_LOSSES = auto()
    BATTLE_RESULT = auto()
    BATTLE_ROLL = auto()
    BATTLE_CONFIRM = auto()
    BATTLE_DISPUTE = auto()
    BATTLE_WITHDRAW = auto()
    BATTLE_REOPEN = auto()


def _ids(turn: TurnRef, contest: Contest) -> tuple[int, int, str]:
    return turn.campaign.id, turn.window_id, contest.key


def _where(turn: TurnRef) -> str:
    return f"{escape(turn.campaign.name)}, turn {turn.turn}"


@render.register
def battle_sheet(notice: BattleSheet) -> list[Post]:
    contest, ids = notice.contest, _ids(notice.turn, notice.contest)
    lines = [
        f"## ⚔️ {escape(contest.title)}",
        f"{escape(contest.about)} {mentions(notice.players)}",
        *(view_lines(notice.sheet) if contest.parties else ["Only those who fight it can see its sheet."]),
    ]
    then = f" Once it is settled, I offer {escape(contest.holds_up)}." * bool(contest.holds_up)
    footer = [f"-# {_where(notice.turn)}. {deadline_line(notice.turn)}{then}"]
    action, label = (ResultAction.BATTLE_WON, "{} won") if contest.has_losses else (ResultAction.BATTLE_RESULT, "{}")
    buttons = [
        Button(label.format(name), action.id(*ids, party), ButtonStyle.primary)
        for party, name in enumerate(contest.winners)
    ]
    to_print = [Button("Sheet to print", ResultAction.BATTLE_PRINT.id(*ids))] * bool(contest.parties)
    state = notice.settled or notice.proposed
    rows = [to_print] if state else [buttons, [Button("Roll it", ResultAction.BATTLE_ROLL.id(*ids)), *to_print]]
    return [*posts(lines, footer=footer, rows=rows, ping=notice.players, most=2), *(render(state) if state else ())]


def losses_form(action: str, winner: int) -> ui.Modal:
    """Ask for both sides' losses. They start as the usual ones for this winner."""
    boxes = (
        Box(party, f"The {party}'s losses", _LOSSES, default="light" if number == winner else "heavy", required=False)
        for number, party in enumerate(("attacker", "defender"))
    )
    story = Box("story", "A few lines for the chronicle", is_long=True, required=False)
    photos = Box("files", "Photos of the table", files=4)
    return form(f"The {('attacker', 'defender')[winner]} won", action, *boxes, story, photos)


@render.register
def battle_list(notice: BattleList) -> list[Post]:
    turn = notice.turn
    lines = [f"## Battles of turn {turn.turn}", f"{deadline_line(turn)} {how_it_closes(turn)}"]
    for line in notice.lines:
        then = f" Then comes {line.contest.holds_up}." * bool(line.contest.holds_up)
        lines += [f"{'✅' if line.state.startswith('Settled') else '⚔️'} {bold(line.contest.title)}"]
        lines += [escape(f"{line.contest.about} {line.state}{then}")]
    options = [Option(line.contest.title, line.contest.key, line.state or line.contest.about) for line in notice.lines]
    prompt = "Open a sheet, or enter a result…"
    menus = [
        Menu(prompt, ResultAction.BATTLE_SHEET.id(turn.campaign.id, turn.window_id, page), some)
        for page, some in enumerate(batched(options, OPTIONS_A_MENU)[:ROWS])
    ]
    return posts(lines, footer=["-# You can also enter a result with `/turn result`."], rows=menus)


@render.register
def proposed(notice: Proposed) -> list[Post]:
    ids, asked = (*_ids(notice.turn, notice.contest), notice.proposal_id), mentions(notice.asked)
    whose = f"{mentions([notice.by])}'s result" if notice.by else "A side's result"
    lines = [f"{bold(notice.contest.title)} · {whose}{' is disputed' * notice.disputed}", escape(notice.result)]
    story, photos = _told(notice.told)
    lines += story
    withdraw = [Button("Withdraw", ResultAction.BATTLE_WITHDRAW.id(*ids))] * bool(notice.contest.parties)
    confirm = ResultAction.BATTLE_CONFIRM.id(*ids)
    if notice.disputed:
        ruling = f"{asked}: rule on it here, or give another result with `/turn result`."
        lines.append(ruling if asked else "Agree on a result, or it is rolled at the deadline.")
        buttons = [Button("Let it stand", confirm), Button("Roll it", ResultAction.BATTLE_ROLL.id(*ids[:-1]))]
    else:
        lines.append(f"{asked}: it counts once you confirm it.")
        buttons = [
            Button("Confirm", confirm, ButtonStyle.success),
            Button("Dispute", ResultAction.BATTLE_DISPUTE.id(*ids), ButtonStyle.danger),
        ]
    return posts(
        lines, footer=[f"-# {_where(notice.turn)}"], rows=[[*buttons, *withdraw]], files=photos, ping=notice.asked
    )


@render.register
def settled(notice: Settled) -> list[Post]:
    who = f" · given by {mentions([notice.by])}" if notice.by else ""
    who += f", confirmed by {mentions([notice.confirmed_by])}" if notice.confirmed_by else ""
    back = Button("Take it back (moderator)", ResultAction.BATTLE_REOPEN.id(*_ids(notice.turn, notice.contest)))
    lines = [f"✅ {bold(notice.contest.title)} is settled.", escape(notice.result)]
    story, photos = _told(notice.told)
    return posts([*lines, *story], footer=[f"-# {_where(notice.turn)}{who}"], rows=[[back]], files=photos)


def _told(told: Told | None) -> tuple[list[str], list[File]]:
    return (list(quote_lines(told.story)), stored_files(told.photos)) if told else ([], [])
