"""Messages about a campaign's move or deletion, and about someone's departure from it."""

from discord import ButtonStyle

from bot.render.core.actions import Action, Pressable
from bot.render.core.markup import bold, mentions
from bot.render.core.post import Button, Post, posts, render
from bot.services.campaigns.departures import WORDS_GONE, Departed
from bot.services.campaigns.moving import ConfirmDelete, Moved


class MovingAction(Pressable):
    DELETE = "care_delete"
    TAKE_OVER = "care_take_over"


@render.register
def moved(notice: Moved) -> list[Post]:
    return posts([f"{bold(notice.campaign.name)} has moved to <#{notice.campaign.channel_id}>."])


@render.register
def departed(notice: Departed) -> list[Post]:
    roles = " and ".join([f"played {bold(notice.side or '')}"] * bool(notice.side) + ["moderated"] * notice.moderated)
    lines = [
        f"{mentions([notice.who])}, who {roles}, has left the server."
        if notice.who
        else f"Someone who {roles} has had their data erased, and is out of the campaign."
    ]
    if notice.words_gone:
        lines.append(WORDS_GONE)
    elif notice.side and notice.running:
        lines.append("Any orders saved for the side still stand.")
    if notice.side_is_empty:
        computer = " or the computer" * notice.has_computer
        who = f"{mentions(notice.moderators)} can" if notice.moderators else "a moderator can"
        lines.append(f"Anyone can take the side with `/campaign join`, or {who} `/mod seat` a player{computer}.")
    if notice.moderators:
        if notice.moderated:
            lines.append(f"Still moderating: {mentions(notice.moderators)}.")
        return posts(lines, ping=notice.moderators)
    lines += [
        "**This campaign has no moderator.** Anyone with Manage Server can take it over, and then name another.",
        mentions(notice.players),
    ]
    take_over = Button("Take over", MovingAction.TAKE_OVER.id(notice.campaign.id), ButtonStyle.primary)
    return posts(lines, rows=[[take_over]], ping=notice.players)


@render.register
def confirm_delete(notice: ConfirmDelete) -> list[Post]:
    lines = [
        f"Delete {bold(notice.campaign.name)} (<#{notice.campaign.channel_id}>) for good?",
        "Its seats, orders, rolls and history all go, and this cannot be undone.",
        "To keep a copy, run `/campaign export` first. To stop play but keep the history, use `/mod end`.",
    ]
    button = Button("Delete the campaign", MovingAction.DELETE.id(notice.campaign.id), ButtonStyle.danger)
    return posts(lines, rows=[[button, Button("Cancel", Action.CANCEL.id())]])
