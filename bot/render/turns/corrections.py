"""Messages about a moderator's edits, previews and undos."""

from discord import ButtonStyle

from bot.render.core.actions import Action
from bot.render.core.markup import escape, mentions
from bot.render.core.parts import refused_lines
from bot.render.core.post import Button, Post, posts, render, text_files
from bot.render.pictures.files import pictures
from bot.render.turns.reports import event_lines, event_log
from bot.services.turns.notices import ConfirmUndo, Edited, Preview, ReplayWaiting


@render.register
def edited(notice: Edited) -> list[Post]:
    after = ["-# Every side must say ready again. An order that is no longer legal goes back to its player."]
    return posts([f"✏️ {mentions([notice.by])} made a change.", escape(notice.change), *after * notice.mid_turn])


@render.register
def preview(notice: Preview) -> list[Post]:
    lines = [*refused_lines(notice.refused), *event_lines("Preview", notice.events, {})]
    footer = ["-# Your typed orders on throwaway dice. Nothing was saved, and no open order was read."]
    files = [*pictures(notice.board.map), *text_files("preview-log.txt", event_log(notice.events))]
    return posts(lines, footer=footer, files=files)


@render.register
def confirm_undo(notice: ConfirmUndo) -> list[Post]:
    lines = [
        f"**Undo turn {notice.turn}?** It and any later edits are taken back. Open orders are discarded unread.",
        *["**This campaign is over. An undo brings it back**, and play goes on."] * notice.revives,
        "**Reopen** starts the turn again, with new dice and no orders.",
        "**Replay** keeps its orders and dice, and waits while you use `/mod edit`.",
        *["**New results** keeps its orders, and offers its battles to the table again."] * notice.has_results,
        *["What the turn showed of hidden forces cannot be unlearned. The rest stays secret."] * notice.has_secrets,
    ]
    ids = (notice.campaign.id, notice.window_id, notice.turn)
    buttons = [
        Button(label, Action.UNDO.id(*ids, replay), ButtonStyle.danger)
        for replay, label in enumerate(("Reopen", "Replay", "New results")[: 2 + notice.has_results])
    ]
    return posts(lines, rows=[[*buttons, Button("Cancel", Action.CANCEL.id())]])


@render.register
def replay_waiting(notice: ReplayWaiting) -> list[Post]:
    turn = notice.turn
    line = f"{mentions(notice.moderators)}: make your changes with `/mod edit`, then replay turn {turn.turn}."
    replay = Button("Replay now", Action.RESOLVE.id(turn.campaign.id, turn.window_id, 0), ButtonStyle.primary)
    return posts([line], rows=[[replay]], ping=notice.moderators)
