"""Messages about a channel that the bot cannot post in, and turns that a restored database lacks."""

from bot.render.core.actions import Action
from bot.render.core.markup import bold, escape, mentions
from bot.render.core.post import BUTTONS_A_ROW, ROWS, Button, Post, batched, posts, render
from bot.services.core.snowflakes import time_of
from bot.services.delivery.lost_channels import ChannelTrouble, CutOff
from bot.services.delivery.old_dms import DAYS_KEPT
from bot.services.delivery.restoring import HeldFromLostTurn, Restored


@render.register
def channel_trouble(notice: ChannelTrouble) -> list[Post]:
    campaign = notice.campaign
    line = f"⚠️ I could not post for {bold(campaign.name)} in <#{campaign.channel_id}>. {escape(notice.cause)}"
    return posts([line], rows=[[Button("Try the channel now", Action.RETRY.id(campaign.id))]])


_AFTER_A_RESTORE = {
    "lobby": ("It is back in its lobby.", "check the seats, then start it again with `/campaign start`"),
    "open": (
        "It is back in turn {turn}, and paused. That turn's orders and dice may be known by now, so it has a new seed, "
        "and no side is in. Check your orders with `/orders`, change what you like, and say `ready` again.",
        "make any lost changes again, then run `/turn resume`",
    ),
    "ruling": (
        "It is back at the ruling on turn {turn}, and paused. The next turn will have a new seed.",
        "make any lost rulings again, then run `/turn open` and `/turn resume`",
    ),
    "replay": (
        "It is back at the replay of turn {turn}, and paused.",
        "make any lost edits again, replay the turn, then run `/turn resume`",
    ),
}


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
def restored(notice: Restored) -> list[Post]:
    state, to_do = _AFTER_A_RESTORE[notice.stage]
    lines = [
        f"⚠️ **{escape(notice.campaign.name)} has been restored from a backup** (<#{notice.campaign.channel_id}>).",
        "I have posted things that my database no longer holds, so later play, seats and settings are lost.",
        state.format(turn=notice.turn),
        "DMs written for later turns are held, each with a button to use it.",
        f"{mentions(notice.moderators) or 'Moderator'}: {to_do}. "
        "To keep the later turns instead, ask the host for a newer backup, or import a newer export.",
    ]
    return posts(lines, ping=notice.moderators)


@render.register
def held_from_lost_turn(notice: HeldFromLostTurn) -> list[Post]:
    line = (
        "**Not saved yet.** My database was restored from a backup, which lacks the turn that you wrote this for. "
        f"I keep it for {DAYS_KEPT} days from when you wrote it. Press a button when the turn that you want is open."
    )
    sent = f"-# Your message of <t:{int(time_of(notice.message_id).timestamp())}:f>"
    several = len({offer.campaign.id for offer in notice.offers}) > 1
    buttons = [
        Button(
            f"Use for turn {offer.turn}" + f": {offer.side}, {offer.campaign.name}" * several,
            Action.USE.id(offer.campaign.id, offer.turn, offer.step, notice.message_id),
        )
        for offer in notice.offers
    ]
    return posts([line, sent], rows=batched(buttons, BUTTONS_A_ROW)[:ROWS])
