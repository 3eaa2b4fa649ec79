"""Messages about a campaign as a whole: its lobby, status, board, history, settings and end."""

from discord import ButtonStyle

from bot.render.core.actions import Action
from bot.render.core.markup import bold, escape, mentions
from bot.render.core.parts import (
    act_button,
    deadline_line,
    goal_lines,
    how_it_closes,
    side_lines,
    stored_files,
    turn_name,
    units_button,
    view_lines,
)
from bot.render.core.post import (
    BUTTONS_A_ROW,
    OPTIONS_A_MENU,
    Button,
    File,
    Menu,
    Option,
    Post,
    Row,
    batched,
    posts,
    render,
)
from bot.render.pictures.files import pictures
from bot.rules.text import listed
from bot.services.campaigns.notices import (
    Board,
    CampaignList,
    ConfirmEnd,
    EmptySides,
    History,
    Lobby,
    Rules,
    SettingsShown,
    Status,
)
from bot.services.core.notices import CampaignRef, SideStatus

_STARTED = "This is how the campaign began. `/campaign status` says where it stands now."
_STAGES = {
    "lobby": "Taking players. The moderator starts it when every side has one.",
    "resolving": "The turn has closed, and is being resolved.",
    "failed": "The turn could not be resolved. The moderator can try again with `/turn resolve`, or reopen it.",
    "held": "The turn was undone. It is replayed, with the same orders and dice, when the moderator says so.",
    "ruling": "The turn has closed, and waits for the moderator's ruling.",
    "ended": "This campaign is over.",
}


@render.register
def lobby(notice: Lobby) -> list[Post]:
    lines = [
        f"## {escape(notice.campaign.name)}",
        f"{escape(notice.title)}, moderated by {mentions(notice.moderators) or 'nobody'}.",
        *map(escape, notice.facts),
        *_aims(notice),
        *view_lines(notice.board),
    ]
    take = "Take a side below. " if notice.sides else ""
    footer = ["### Players", *side_lines(notice.sides)] if notice.sides else [""]
    footer += [f"-# {escape(' '.join(notice.terms))}"] * bool(notice.terms)
    footer.append(
        _STARTED if notice.started else f"{take}You will send your orders in secret, by DM or with `/orders`."
    )
    files, more = pictures(notice.board.map), []
    if notice.can_set_up:
        more.append(Button("Set up", Action.SET_UP.id(notice.campaign.id)))
    if notice.rolled_scenario:
        files.append(File("scenario.toml", notice.rolled_scenario.encode()))
        more.append(Button("Reroll", Action.REROLL.id(notice.campaign.id)))
    rows = [] if notice.started else _lobby_rows(notice.campaign, notice.sides, *more)
    return posts(lines, footer=footer, rows=rows, files=files)


@render.register
def empty_sides(notice: EmptySides) -> list[Post]:
    line = f"Nobody plays {escape(listed(notice.sides))} yet. Players take a side with `/campaign join`."
    fill = Button("Start, with the computer playing", Action.FILL.id(notice.campaign.id))
    return posts([line], rows=[[fill] * notice.has_computer])


def _aims(notice: Lobby) -> list[str]:
    sharing: dict[tuple[str, ...], list[str]] = {}
    for side, aim in zip(notice.sides, notice.aims, strict=False):
        sharing.setdefault(aim, []).append(bold(side.name))
    if len(notice.sides) > 2 and len(sharing) == 1:
        sharing = {notice.aims[0]: ["**Every side**"]}
    return [f"🎯 {listed(names)}: {escape(' '.join(aim))}" for aim, names in sharing.items() if aim]


def _lobby_rows(campaign: CampaignRef, sides: tuple[SideStatus, ...], *more: Button) -> list[Row]:
    joins = [
        Button(
            f"Join {side.name}", Action.JOIN.id(campaign.id, index if side.id is None else side.id), ButtonStyle.primary
        )
        for index, side in enumerate(sides)
    ]
    return [*batched(joins, BUTTONS_A_ROW), [Button("Start", Action.START.id(campaign.id), ButtonStyle.success), *more]]


@render.register
def status(notice: Status) -> list[Post]:
    turn, campaign = notice.turn, notice.campaign
    lines = [f"## {escape(campaign.name)}{f', {turn_name(turn)}' if turn else ''}"]
    rows: list[Row] = _lobby_rows(campaign, notice.sides) if notice.stage == "lobby" else []
    if turn and notice.stage == "open":
        lines.append(f"{deadline_line(turn)} {how_it_closes(turn)}")
        rows = [[act_button(turn)]]
    else:
        lines.append(_STAGES[notice.stage])
    if turn and notice.stage == "failed":
        rows = [[Button("Reopen the turn", Action.REOPEN.id(campaign.id, turn.window_id))]]
    if turn and notice.stage == "ruling":
        rows = [[Button(f"Open turn {turn.turn + 1}", Action.OPEN.id(campaign.id, turn.window_id))]]
    lines += [*side_lines(notice.sides), *goal_lines(notice.goal)]
    if notice.news:
        lines.append(escape(notice.news))
    footer = [f"-# {escape(notice.title)}, moderated by {mentions(notice.moderators) or 'nobody'}"]
    if notice.commitment:
        footer.append(f"-# Dice seed hash `{notice.commitment}`")
    return posts(lines, footer=footer, rows=rows)


@render.register
def rules(notice: Rules) -> list[Post]:
    lines = [f"## The rules of {escape(notice.campaign.name)}"]
    for topic in notice.topics:
        lines += [f"### {escape(topic.title)}", *(f"• {escape(line)}" for line in topic.lines)]
    return posts(lines, footer=["-# `/help` lists the orders, and `/campaign status` says how the game stands."])


@render.register
def board(notice: Board) -> list[Post]:
    title = f"## {escape(notice.campaign.name)}{f', turn {notice.turn}' if notice.turn else ''}"
    nothing = ["I keep no board for this game. `/campaign history` has its turns."] * (not notice.maps)
    files = [*pictures(notice.board.map), *stored_files(notice.maps)]
    lines = [title, *(list(view_lines(notice.board)) or nothing)]
    return posts(lines, files=files, rows=[units_button(notice.campaign, notice.board)])


@render.register
def history(notice: History) -> list[Post]:
    lines = [f"## {escape(notice.campaign.name)}"]
    if not notice.turns:
        return posts([*lines, "No turn has been resolved yet."])
    lines += [f"**Turn {turn}** {escape(headline)}" for turn, headline in notice.turns]
    latest = [Option(f"Turn {turn}", str(turn), headline) for turn, headline in reversed(notice.turns)]
    footer = ["-# For an earlier report, use `/campaign history turn:`"] if len(latest) > OPTIONS_A_MENU else []
    menu = Menu("Read a turn's report…", Action.REPORT.id(notice.campaign.id), latest[:OPTIONS_A_MENU])
    return posts(lines, footer=footer, rows=[menu])


@render.register
def campaign_list(notice: CampaignList) -> list[Post]:
    lines = [
        " · ".join(filter(None, (bold(each.campaign.name), f"<#{each.campaign.channel_id}>", each.progress, each.role)))
        for each in notice.campaigns
    ]
    return posts(lines or ["There is no campaign in this server yet. Make one with `/campaign create`."])


@render.register
def confirm_end(notice: ConfirmEnd) -> list[Post]:
    line = f"End {bold(notice.campaign.name)}? Open orders are discarded unread. Its history stays."
    if notice.publishes:
        line += " **The secret orders, hidden forces and seeds of past turns are published**, so it cannot be undone."
    elif notice.can_undo:
        line += " To play on later, `/turn undo` brings it back, at the start of its last resolved turn."
    else:
        line += " No turn has been resolved, so it cannot be brought back."
    end = Button("End the campaign", Action.END.id(notice.campaign.id), ButtonStyle.danger)
    return posts([line], rows=[[end, Button("Cancel", Action.CANCEL.id())]])


@render.register
def settings(notice: SettingsShown) -> list[Post]:
    return posts([*map(escape, notice.lines), f"Moderated by {mentions(notice.moderators) or 'nobody'}."])
