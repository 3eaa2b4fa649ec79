"""Messages about a server that has changed: a lost channel, a move, a departure, a deletion."""

from enum import auto

from discord import ButtonStyle

from bot.render.actions import Action, Pressable
from bot.render.markup import bold, escape, mentions
from bot.render.post import Button, Post, posts, render
from bot.services.care import ConfirmDelete, Moved
from bot.services.departures import Departed
from bot.services.trouble import CutOff


class CareAction(Pressable):
    CARE_DELETE = auto()
    CARE_TAKE_OVER = auto()


@render.register
def cut_off(notice: CutOff) -> list[Post]:
    campaign = notice.campaign
    lines = [
        f"⚠️ **I cannot post for {escape(campaign.name)}** in <#{campaign.channel_id}>.",
        escape(notice.cause),
        f"{'I have stopped the clock. ' * notice.clock_stopped}Orders and waiting posts are kept.",
    ]
    if notice.to_players:
        ask = "I could not reach a moderator. Ask one, or anyone with Manage Server, to mend that"
        return posts([*lines, f"{ask} or to run `/mod move` in another channel."])
    way_on = "Once that is mended I go on by myself. Or run `/mod move` in another channel, to continue there."
    return posts([*lines, way_on], rows=[[Button("Try the channel now", Action.RETRY.id(campaign.id))]])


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
    if notice.side and notice.running:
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
    take_over = Button("Take over", CareAction.CARE_TAKE_OVER.id(notice.campaign.id), ButtonStyle.primary)
    return posts(lines, rows=[[take_over]], ping=notice.players)


@render.register
def confirm_delete(notice: ConfirmDelete) -> list[Post]:
    lines = [
        f"Delete {bold(notice.campaign.name)} (<#{notice.campaign.channel_id}>) for good?",
        "Its seats, orders, rolls and history all go, and this cannot be undone.",
        "To keep a copy, run `/campaign export` first. To stop play but keep the history, use `/mod end`.",
    ]
    button = Button("Delete the campaign", CareAction.CARE_DELETE.id(notice.campaign.id), ButtonStyle.danger)
    return posts(lines, rows=[[button, Button("Cancel", Action.CANCEL.id())]])
