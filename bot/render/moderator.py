"""Messages about what a moderator does: settings, rulings, proxy orders, edits, previews and undos."""

from discord import ButtonStyle

from bot.render.actions import Action
from bot.render.markup import bold, escape, mentions
from bot.render.parts import quote_lines, refused_lines
from bot.render.pictures import pictures
from bot.render.post import Button, Post, posts, render, text_files
from bot.render.turns import event_lines, event_log
from bot.services.consent import ConsentAsked
from bot.services.notices import (
    ConfirmUndo,
    Edited,
    Preview,
    ProxyReceipt,
    ReplayWaiting,
    Ruling,
    RulingDue,
    RulingSent,
    SettingsShown,
    TurnRef,
)


@render.register
def settings(notice: SettingsShown) -> list[Post]:
    return posts([*map(escape, notice.lines), f"Moderated by {mentions(notice.moderators) or 'nobody'}."])


def _open_next(turn: TurnRef) -> Button:
    return Button(f"Open turn {turn.turn + 1}", Action.OPEN.id(turn.campaign.id, turn.window_id), ButtonStyle.success)


@render.register
def ruling_due(notice: RulingDue) -> list[Post]:
    line = (
        f"{mentions(notice.moderators)}: turn {notice.turn.turn} waits for you. Post what happened with `/mod ruling`, "
        "or name a `side` there to tell it something privately. Then open the next turn."
    )
    return posts([line], rows=[[_open_next(notice.turn)]], ping=notice.moderators)


@render.register
def ruling(notice: Ruling) -> list[Post]:
    title = f"Private result for {escape(notice.side)}" if notice.side else "Ruling"
    where = [f"-# {escape(notice.campaign.name)}"] * bool(notice.side)
    where += ["-# **Undone.** This was for a turn that has since been taken back."] * notice.undone
    return posts(
        [
            f"## {title}, turn {notice.turn}{' (undone)' * notice.undone}",
            *where,
            *map(escape, notice.text.splitlines()),
        ],
        most=5,
    )


@render.register
def ruling_sent(notice: RulingSent) -> list[Post]:
    line = (
        f"Sent to {bold(notice.side)}. Its players can also read it in `/campaign history`."
        if notice.side
        else "Posted."
    )
    return posts([line], rows=[[_open_next(notice.turn)] * notice.can_open])


@render.register
def proxy_receipt(notice: ProxyReceipt) -> list[Post]:
    title = (
        f"{bold(notice.side)} now has just these orders:" if notice.saved else "I found no order, so nothing changed."
    )
    lines = [title, *(line for text in notice.saved for line in quote_lines(text)), *refused_lines(notice.refused)]
    return posts([*lines, *(f"💬 {escape(remark)}" for remark in notice.remarks)])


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
        *["What the turn showed of hidden forces cannot be unlearned. The rest stays secret."] * notice.has_secrets,
    ]
    ids = (notice.campaign.id, notice.window_id, notice.turn)
    buttons = [
        Button(label, Action.UNDO.id(*ids, replay), ButtonStyle.danger)
        for replay, label in enumerate(("Reopen", "Replay"))
    ]
    return posts(lines, rows=[[*buttons, Button("Cancel", Action.CANCEL.id())]])


@render.register
def consent_asked(notice: ConsentAsked) -> list[Post]:
    lines = [
        f"{mentions([notice.by])} wants to {escape(notice.wants)}",
        f"{escape(notice.why)}, so these sides must agree:",
        *(f"{bold(side.name)} {mentions(side.players)}" for side in notice.sides),
    ]
    ids = (notice.campaign.id, notice.number)
    buttons = [
        Button("Agree", Action.CONSENT.id(*ids, 1), ButtonStyle.success),
        Button("Refuse", Action.CONSENT.id(*ids, 0)),
    ]
    return posts(lines, rows=[buttons], ping=[player for side in notice.sides for player in side.players])


@render.register
def replay_waiting(notice: ReplayWaiting) -> list[Post]:
    turn = notice.turn
    line = f"{mentions(notice.moderators)}: make your changes with `/mod edit`, then replay turn {turn.turn}."
    replay = Button("Replay now", Action.RESOLVE.id(turn.campaign.id, turn.window_id, 0), ButtonStyle.primary)
    return posts([line], rows=[[replay]], ping=notice.moderators)
