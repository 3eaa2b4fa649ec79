"""Messages about who plays: joining, invitations, teammates and leaving."""

from discord import ButtonStyle

from bot.render.core.actions import Action
from bot.render.core.markup import bold, escape, mentions
from bot.render.core.parts import campaign_choice
from bot.render.core.post import Button, Post, posts, render
from bot.services.campaigns.consent import ConsentAsked
from bot.services.campaigns.invitations import Invitation
from bot.services.campaigns.notices import Joined, JoinRequest, Teammates
from bot.services.campaigns.seats import WhichToLeave

_REACH = {
    "open": "I have sent you a DM: that is where your briefings will come.",
    "unknown": "Discord did not let me check your DMs just now. If no briefing comes, use `/orders` here.",
    "flagged": "Discord is blocking my DMs for now, which is not your doing. Play with `/orders` here.",
    "closed": "⚠️ **Your DMs are closed, so I cannot brief you.** To open them, tap this server's name, then "
    "Privacy Settings, and allow direct messages. Or leave them closed, and play with `/orders` here.",
}


def welcome(notice: Joined) -> Post:
    """Write the DM that shows whether a new player can be reached."""
    return Post(
        f"This is where I will brief you on {bold(notice.campaign.name)} (<#{notice.campaign.channel_id}>), "
        "and where you can send me secret orders. Say `help` at any time."
    )


def joined(notice: Joined, reach: str) -> list[Post]:
    side = bold(notice.side)
    lines = {
        "seated": [f"You play {side}."],
        "next turn": [f"You will play {side} from the next turn. Nobody may hold two sides in one turn."],
        "asking": [f"Others must agree before you play {side}, so I have asked them to let you in."],
    }[notice.seating]
    return posts([*lines, _REACH[reach]])


@render.register
def join_request(notice: JoinRequest) -> list[Post]:
    ids = (notice.campaign.id, notice.seat_id)
    line = (
        f"{mentions(notice.side.players)}: {mentions([notice.user_id])} asks to join {bold(notice.side.name)}. "
        "They would share the side's orders from then on."
    )
    buttons = [Button("Let them in", Action.ADMIT.id(*ids), ButtonStyle.success), Button("No", Action.DECLINE.id(*ids))]
    return posts([line], rows=[buttons], ping=notice.side.players)


@render.register
def invitation(notice: Invitation) -> list[Post]:
    line = f"{mentions([notice.user_id])}: a moderator invites you to play {bold(notice.side)}"
    if notice.in_place_of:
        line += f", in place of {mentions(notice.in_place_of)}"
    if notice.beside:
        line += f", beside {mentions(notice.beside)}, who would see your orders"
    ids = (notice.campaign.id, notice.seat_id)
    buttons = [Button("Accept", Action.ACCEPT.id(*ids), ButtonStyle.success), Button("Decline", Action.PASS.id(*ids))]
    return posts(
        [f"{line}.", "-# Nothing changes unless you accept. Then I brief you by DM."],
        rows=[buttons],
        ping=[notice.user_id],
    )


@render.register
def teammates(notice: Teammates) -> list[Post]:
    where = f"{bold(notice.side)} in {bold(notice.campaign.name)} (<#{notice.campaign.channel_id}>)"
    return posts([f"👥 You now share {where} with {mentions(notice.others)}. Teammates see each other's new orders."])


@render.register
def which_to_leave(notice: WhichToLeave) -> list[Post]:
    if not notice.campaigns:
        return posts(["You hold no side in any campaign, so there is nothing to leave."])
    lines, rows = campaign_choice(
        [
            (each, "", Button(f"Leave {each.name}", Action.LEAVE.id(each.id), ButtonStyle.danger))
            for each in notice.campaigns
        ]
    )
    title = "**Give up your side?** Nothing changes until you press a button."
    return posts([title, *lines], rows=[*rows, [Button("Cancel", Action.CANCEL.id())]])


@render.register
def consent_asked(notice: ConsentAsked) -> list[Post]:
    lines = [
        f"{mentions([notice.by])} wants to {escape(notice.wants)}",
        f"{escape(notice.why)}, so these sides must agree:",
        *(f"{bold(side.name)} {mentions(side.players)}" for side in notice.sides),
        "-# Nothing changes until each of them has agreed.",
    ]
    ids = (notice.campaign.id, notice.number)
    buttons = [
        Button("Agree", Action.CONSENT.id(*ids, 1), ButtonStyle.success),
        Button("Refuse", Action.CONSENT.id(*ids, 0)),
    ]
    return posts(lines, rows=[buttons], ping=[player for side in notice.sides for player in side.players])
