"""Messages about what is stored, and erasing it."""

from enum import auto

from discord import ButtonStyle

from bot.render.core.actions import Action, Pressable
from bot.render.core.markup import bold, escape
from bot.render.core.post import Button, Post, posts, render
from bot.rules.text import counted, listed
from bot.services.delivery.old_dms import DAYS_KEPT
from bot.services.privacy.personal_data import ConfirmErase, Erased, Holdings


class PrivacyAction(Pressable):
    PRIVACY_ASK = auto()
    PRIVACY_ERASE = auto()


@render.register
def holdings(notice: Holdings) -> list[Post]:
    counts = (
        (notice.campaigns, "campaign"),
        (notice.messages, "order message"),
        (notice.letters, "letter"),
        (notice.files, "file"),
        (notice.drafts, "draft ruling"),
        (notice.rolls, "numbered roll"),
        (notice.armies, "army list"),
        (notice.draws, "marker draw"),
    )
    yours = listed([counted(count, what) for count, what in counts if count]) or "no campaign, roll, army or draw"
    lines = [
        "## Your data",
        "**What I store**",
        "- Your Discord id, the sides you play and what you moderate, to know who may do what.",
        "- Your orders and rulings, with their times, to run turns and settle disputes.",
        "- Your letters, pictures and files, and what you write about a battle, to show them to their readers.",
        f"- Which of your DMs I have read, so that none counts twice. I forget that after {DAYS_KEPT} days.",
        "- Your armies, marker draws, and rolls in a campaign's channel.",
        "",
        "I store no name or avatar, and read no chat in servers.",
        "",
        "**Who can read it**",
        "Open orders: only your side. After a turn: whoever the game reveals them to. "
        "A letter: your side, those that it is for, and an umpire who holds it. "
        "Whoever hosts this bot can read its whole database.",
        "",
        "**For how long**",
        "Until you erase it here. A campaign's part also goes when a moderator deletes the campaign.",
        "",
        f"Under your id I have {yours}.",
    ]
    if notice.policy_url:
        lines.append(f"The host's privacy policy: <{notice.policy_url}>")
    if notice.contact:
        lines.append(f"To reach the host: {escape(notice.contact)}")
    return posts(lines, rows=[[Button("Erase my data…", PrivacyAction.PRIVACY_ASK.id())]])


@render.register
def confirm_erase(notice: ConfirmErase) -> list[Post]:
    lines = [
        "**Erase your data, in every server?** This cannot be undone.",
        "",
        "**Goes:** your id, the text of your orders and rulings (this turn's too), your letters, pictures and files, "
        "your saved armies, "
        "and the names that you gave rolls and draws.",
        "",
        "**Stays, without your id:** the moves that your side made, dice results, and the names, counters and "
        "notes that are part of a campaign. Messages already in Discord, and exports already made, stay as they are.",
    ]
    if notice.leaving:
        lines += [
            "",
            f"You will leave {listed(map(bold, notice.leaving))}. Each channel is told which place is free, and why.",
        ]
    erase = Button("Erase my data", PrivacyAction.PRIVACY_ERASE.id(), ButtonStyle.danger)
    return posts(lines, rows=[[erase, Button("Cancel", Action.CANCEL.id())]])


@render.register
def erased(notice: Erased) -> list[Post]:
    lines = ["Your data is erased. If you play or DM me again, I start storing it afresh."]
    if at := notice.off_the_disk_at:
        lines.append(
            f"-# Any traces in unused parts of my database's file are overwritten <t:{int(at.timestamp())}:R>."
        )
    return posts(lines)
