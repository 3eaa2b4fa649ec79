"""Messages about a deadline that has moved or is near."""

from bot.render.core.actions import Action
from bot.render.core.markup import bold, escape, mentions
from bot.render.core.parts import act_button, deadline_line, turn_name
from bot.render.core.post import Button, Post, posts, render
from bot.services.clock.notices import NewDeadline, Reminder


@render.register
def new_deadline(notice: NewDeadline) -> list[Post]:
    who = f"{mentions([notice.by])} " if notice.by else ""
    return posts([f"{who}{escape(notice.why)}", deadline_line(notice.turn), mentions(notice.ping)], ping=notice.ping)


@render.register
def reminder(notice: Reminder) -> list[Post]:
    turn, campaign = notice.turn, notice.turn.campaign
    who = f"{mentions([notice.ping])} " if notice.ping else ""
    line = (
        f"⏳ {who}{bold(notice.side)} is not in for {turn_name(turn)} of {escape(campaign.name)}. {deadline_line(turn)}"
    )
    if turn.at_table:
        line = f"⏳ {who}Turn {turn.turn} of {escape(campaign.name)} still waits for battles. {deadline_line(turn)}"
    buttons = [
        act_button(turn),
        Button("Mute reminders", Action.MUTE.id()),
    ]
    return posts([line], rows=[buttons], ping=[notice.ping] if notice.ping else [])
