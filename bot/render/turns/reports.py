"""Messages in the life of a turn: its opening, each player's briefing, and the report."""

from collections.abc import Iterator, Mapping, Sequence

from discord import ButtonStyle

from bot.render.core.actions import Action
from bot.render.core.markup import bold, escape, mentions, unmarked
from bot.render.core.parts import (
    act_button,
    deadline_line,
    goal_lines,
    how_it_closes,
    players_of,
    quote_lines,
    stored_files,
    turn_name,
    units_button,
    view_lines,
)
from bot.render.core.post import Button, Post, posts, render, text_files, with_note
from bot.render.orders.guide import example_lines
from bot.render.pictures.files import closing_charts, pictures
from bot.render.turns.rulings import check_buttons, open_button, ruling_lines, waits_line
from bot.rules.kind import Event
from bot.rules.text import listed
from bot.services.core.notices import Notice
from bot.services.turns.notices import (
    Briefing,
    ModeratorsTurn,
    NotAllIn,
    Opening,
    Report,
    TurnFailed,
    TurnReports,
    WarOver,
)

_HOW_TO_WRITE = "-# To send a letter instead, start with `To`, a side and a colon. To ask a question, start `Umpire:`."
_CLOSINGS = {
    "all in": "Every side was in",
    "deadline": "The deadline passed",
    "moderator": "Resolved by the moderator",
    "replay": "Replayed with the same orders and dice",
}


@render.register
def opening(notice: Opening) -> list[Post]:
    turn = notice.turn
    awaited = [side for side in notice.sides if side.state == "waiting" or (side.state and not turn.at_table)]
    # A board that has no picture is given in words.
    in_words = list(view_lines(notice.board)) if notice.board and not notice.board.map and not turn.stage else []
    lines = [
        *(line for each in notice.rulings if not each.is_map for line in ruling_lines(each)),
        *(f"✏️ {escape(change)}" for change in notice.changes),
        f"## {turn_name(turn).capitalize()}" if turn.stage else f"## Turn {turn.turn} is open",
        f"{deadline_line(turn)} {how_it_closes(turn)}",
        " · ".join(f"{bold(side.name)} {players_of(side)}" for side in awaited),
        *(() if turn.at_table else goal_lines(notice.goal)),
        *in_words,
    ]
    buttons = [
        act_button(turn),
        Button("Who is in?", Action.STATUS.id(turn.campaign.id)),
        *[Button("Board in words", Action.BOARD.id(turn.campaign.id))] * notice.has_board,
        *units_button(turn.campaign, notice.board),
    ]
    players = [player for side in awaited for player in side.players]
    footer = [f"-# Dice seed hash `{notice.commitment}`"]
    enclosed = dict.fromkeys((*notice.maps, *(file for each in notice.rulings for file in each.files)))
    files = [*pictures(notice.board.map if notice.board else None), *stored_files(enclosed)]
    rows = [buttons, check_buttons(*notice.rulings)]
    return posts(lines, footer=footer, rows=rows, files=files, ping=players, most=6 if notice.rulings else 2)


def only_opens(notice: Notice) -> bool:
    """Say whether a notice is an opening with no board, ruling or map of its own, and so can go with a report."""
    return isinstance(notice, Opening) and not (notice.board or notice.rulings or notice.changes or notice.maps)


def in_a_thread(opening: Sequence[Post]) -> list[Post]:
    """Add to a turn's opening how to wake its thread, since Discord passes on nothing from an archived one."""
    note = "-# If buttons and commands stop working here, Discord has archived this thread. Write in it to wake it."
    return [*opening[:-1], *with_note(opening[-1], note)]


@render.register
def briefing(notice: Briefing) -> list[Post]:
    turn, campaign = notice.turn, notice.turn.campaign
    lines = [f"## {escape(notice.side)}, {turn_name(turn)}", f"-# {escape(campaign.name)} · <#{campaign.channel_id}>"]
    if notice.news:
        lines.append(f"{'So far' if turn.stage else 'Last turn'}: {bold(notice.news)}")
    lines += [deadline_line(turn), *goal_lines(notice.goal), *view_lines(notice.view)]
    footer = ["", "Reply with your orders, then say `ready`."]
    if notice.guide:
        footer += ["For example:", *example_lines(notice.guide)]
        footer += [_HOW_TO_WRITE] * turn.free_text
    ids = (campaign.id, turn.window_id)
    buttons = [
        Button("My orders" if turn.free_text else "Order by menu", Action.PANEL.id(campaign.id), ButtonStyle.primary),
        Button("Ready", Action.SAY.id(*ids, "ready"), ButtonStyle.success),
    ]
    if notice.can_repeat:
        buttons.append(Button("Same as last turn", Action.SAY.id(*ids, "same")))
    if notice.goal.aim:
        buttons.append(Button("Rules", Action.RULES.id(campaign.id)))
    return posts(
        lines, footer=footer, rows=[buttons], files=[*pictures(notice.map), *stored_files(notice.maps)], most=2
    )


def event_lines(title: str, events: Sequence[Event], words: Mapping[int, Sequence[str]]) -> Iterator[str]:
    outcome, *others = events
    yield from (f"## {title}: {escape(outcome.title)}", *map(escape, outcome.lines))
    for event in others:
        if event.kind != "orders":
            yield ""
            yield f"{'⚔️' if event.kind == 'battle' else '▫️'} {bold(event.title)}"
            yield from (f"{'' if event.kind == 'battle' else '-# '}{escape(line)}" for line in event.lines)
    for event in others:
        if event.kind == "orders":
            yield from (f"### Orders of {escape(event.title)}", *(f"• {escape(line)}" for line in event.lines))
            own = words.get(event.side, event.rolls) if event.side is not None else ()
            yield from (line for text in own for line in quote_lines(text))
            yield from [""] * bool(own)
            # Anyone can type a die and a number, but not outside the quotation.
            if event.rolls or any("🎲" in text for text in own):
                yield f"-# I rolled {escape(', '.join(event.rolls)) or 'nothing for this side'}."


def event_log(events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        title = f"Orders of {event.title}" if event.kind == "orders" else event.title
        yield from ("", f"== {title} ==", *(() if event.kind == "orders" else event.lines), *event.log)


@render.register
def report(notice: Report) -> list[Post]:
    lines = list(event_lines(f"Turn {notice.turn}", notice.events, notice.words))
    if notice.private:
        lines.insert(1, f"-# {escape(notice.campaign.name)} · this has secrets that the channel's report does not")
    closing = _CLOSINGS[notice.closing] + (f" {mentions([notice.called_by])}" if notice.called_by else "")
    seed = f"-# Seed `{notice.seed}`" + " until the war ends" * (notice.seed == "withheld")
    footer = [f"-# {closing}. Every roll is in the log.", seed, f"-# Record `{notice.chain}`"]
    if notice.publishes:
        footer.insert(0, "-# Every turn's secrets and seed are now in `/campaign history` and `/campaign export`.")
    board = notice.board.map
    files = [*pictures(board), *stored_files(notice.files), *text_files(f"turn-{notice.turn}-log.txt", _log(notice))]
    check = Button("Check the dice", Action.CHECK_DICE.id(notice.turn, notice.seed))
    own = [Button("My side's report", Action.OWN_REPORT.id(notice.campaign.id, notice.turn), ButtonStyle.primary)]
    buttons = [*own * notice.sides_have_their_own, *units_button(notice.campaign, notice.board), check]
    if due := notice.ruling_due:
        footer = [waits_line(due), f"-# Next seed hash `{notice.next_commitment}`", *footer]
        buttons.insert(0, open_button(due.turn))
    result = posts(lines, footer=footer, files=files, rows=[buttons], ping=due.moderators if due else ())
    if notice.is_last and notice.board.sections:
        result += posts(["## The end of the war", *view_lines(notice.board)], files=closing_charts(board), most=1)
    return result


@render.register
def turn_reports(notice: TurnReports) -> list[Post]:
    return [post for each in notice.reports for post in report(each)] + [
        post for each in notice.rulings for post in render(each)
    ]


def _log(notice: Report) -> Iterator[str]:
    yield f"{notice.campaign.name}, turn {notice.turn}"
    yield from event_log(notice.events)
    if notice.board.sections:
        yield from ("", "== The board afterwards ==", *map(unmarked, view_lines(notice.board)))
    yield from ("", "== Checking the dice ==", f"seed: {notice.seed}", f"seed hash: {notice.commitment}")
    for seal in notice.seals:
        yield from (f"side: {seal.side}", f"  orders: {seal.orders}", f"  salt: {seal.salt}", f"  hash: {seal.hash}")
    yield f"record: {notice.chain}"
    yield 'Each hash is SHA-256 of "salt|orders". The stream [dice "NAME"] is HMAC-SHA-256, keyed with the seed,'
    yield 'of "hash,hash|NAME|0", then "...|1" and so on, read as big-endian 32-bit words. A die of N sides shows'
    yield "word mod N + 1, skipping any word at or above the last multiple of N. Rolls are listed in the order drawn."


@render.register
def war_over(notice: WarOver) -> list[Post]:
    where = f"-# {escape(notice.campaign.name)} · the final report is in <#{notice.campaign.channel_id}>"
    return posts([f"## {escape(notice.outcome.title)}", *map(escape, notice.outcome.lines), where])


@render.register
def not_all_in(notice: NotAllIn) -> list[Post]:
    turn = notice.turn
    line = (
        f"{listed(map(bold, notice.waiting))} {'is' if len(notice.waiting) == 1 else 'are'} not in. "
        f"Resolve turn {turn.turn} anyway? Saved orders count"
        f"{'' if turn.free_text else ', and defaults fill in the rest'}."
    )
    if turn.at_table:
        line = f"Not every battle has its result. Resolve turn {turn.turn} anyway? Whatever has none is rolled."
    resolve = Button("Resolve anyway", Action.RESOLVE.id(turn.campaign.id, turn.window_id, 1), ButtonStyle.danger)
    return posts([line], rows=[[resolve, Button("Wait", Action.CANCEL.id())]])


@render.register
def moderators_turn(notice: ModeratorsTurn) -> list[Post]:
    turn = notice.turn
    why = "every side is in" if notice.all_in else "the deadline has passed"
    line = f"{mentions(notice.moderators)}: {why} for turn {turn.turn}. It resolves when you say so."
    resolve = Button("Resolve", Action.RESOLVE.id(turn.campaign.id, turn.window_id, 0), ButtonStyle.primary)
    return posts([line], rows=[[resolve]], ping=notice.moderators)


@render.register
def turn_failed(notice: TurnFailed) -> list[Post]:
    ids = (notice.turn.campaign.id, notice.turn.window_id)
    line = (
        f"⚠️ {mentions(notice.moderators)}: I hit an error while resolving turn {notice.turn.turn}. "
        "Nothing has changed, and every order is still saved and secret. The host's log has the details."
    )
    buttons = [Button("Try again", Action.RESOLVE.id(*ids, 0)), Button("Reopen the turn", Action.REOPEN.id(*ids))]
    return posts([line], rows=[buttons], ping=notice.moderators)
