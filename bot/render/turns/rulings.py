"""Messages about a moderator's rulings."""

from discord import ButtonStyle

from bot.render.core.actions import Action
from bot.render.core.markup import bold, escape, mentions
from bot.render.core.post import Button, Post, posts, render
from bot.services.core.notices import TurnRef
from bot.services.turns.notices import Ruling, RulingDue, RulingSent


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
