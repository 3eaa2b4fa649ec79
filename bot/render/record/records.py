"""A campaign's record: reading, exporting and importing it, as messages."""

from collections.abc import Iterator
from datetime import datetime

from bot.render.core.markup import escape, mentions
from bot.render.core.parts import quote_lines, refused_lines
from bot.render.core.post import Post, posts, render
from bot.rules.limits import MIB
from bot.rules.record.file import MOST_BYTES
from bot.rules.text import capitalised, counted
from bot.services.record.notices import Deeds, Export, ImportPosted, Submissions, Submitted

_HAS_MORE = "There is more than I can list. `/campaign export` has all of it that is public."


def _time(moment: datetime) -> str:
    return f"<t:{int(moment.timestamp())}:F>"


@render.register
def submissions(notice: Submissions) -> list[Post]:
    lines = [f"## What was sent in turn {notice.turn}"]
    for side in notice.sides:
        lines.append(f"### {escape(side.side)}" + (f" ({escape(side.note)})" if side.note else ""))
        if not (side.submissions or side.left_out):
            lines.append("These orders are not public." if side.submissions is None else "Nothing was sent.")
        for index, each in enumerate(side.submissions or ()):
            lines += ["", *_submitted(each)] if index else _submitted(each)
    return posts(lines, footer=[_HAS_MORE] * notice.has_more)


def _submitted(sent: Submitted) -> Iterator[str]:
    yield f"{mentions([sent.by]) if sent.by else 'Someone'}{' **by proxy**' * sent.proxy} · {_time(sent.at)}"
    if sent.erased:
        yield "-# Erased at its author's request."
        return
    yield from quote_lines(sent.text)
    if sent.read_as != (sent.text,):
        yield f"-# Read as: {escape('; '.join(sent.read_as)) or 'no order'}"
    yield from refused_lines(sent.refused)


@render.register
def deeds(notice: Deeds) -> list[Post]:
    lines = [f"## The record of {escape(notice.campaign.name)}", "-# Newest first" if notice.deeds else "Nothing yet."]
    for deed in reversed(notice.deeds):
        lines.append(f"{mentions([deed.by])} {escape(deed.text)}" if deed.by else escape(capitalised(deed.text)))
        lines.append(f"-# {_time(deed.at)}")
    return posts(lines, footer=[_HAS_MORE] * notice.has_more + [f"-# Record `{notice.chain}`"] * bool(notice.chain))


@render.register
def export(notice: Export) -> list[Post]:
    uses = (
        "`warturn verify` checks its hashes now, and replays it once the war is over."
        if notice.hides_state
        else "Check it with `warturn verify`, or play on elsewhere with `/mod import`."
    )
    lines = [
        f"## {escape(notice.campaign.name)}, exported",
        "**The chronicle** is the story so far. Download it, and open it in a browser.",
    ]
    if notice.parts:
        lines.append(f"**The record** is the proof. {uses}")
    else:
        lines.append(f"The record is past the limit of {MOST_BYTES // MIB} MiB, so I could not attach it.")
    if notice.parts > 1:
        lines.append(f"It is in {notice.parts} parts. Give them all together.")
    if notice.in_one_zip:
        lines.append("Both are in the zip. Unzip it to read the chronicle, and give it as it is to check or import.")
    secrets = " This game's secrets are left out too." if notice.withholds else ""
    lines.append(f"Neither holds open orders, letters or private results.{secrets}")
    return posts(lines, footer=[f"-# Record `{notice.chain}`"])


@render.register
def import_posted(notice: ImportPosted) -> list[Post]:
    then = "Its war is over." if notice.over else f"Play goes on at turn {notice.turn}, with new dice."
    checked = (
        f"I found no difference in its record, but could not replay {counted(notice.not_replayed, 'part')} of it."
        if notice.not_replayed
        else "I replayed its record, and every hash matches."
    )
    footer = [
        f"-# Record `{notice.chain}`",
        "-# If that is what `/campaign record` shows in the old channel, it is whole.",
    ]
    return posts([f"{mentions([notice.by])} imported a campaign. {then}", checked], footer=footer)
