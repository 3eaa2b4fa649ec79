"""The sheets on a phone, their file, and what changed in them."""

from bot.render.core.file import File
from bot.render.core.markup import bold, escape
from bot.render.core.parts import view_lines
from bot.render.core.post import Post, posts, render
from bot.services.sheets.notices import ConfirmUndoOfSheets, SheetsChanged, SheetsFile, SheetsShown

_HOW_TO_EDIT = (
    "-# `/mod edit` takes a side, a name such as `gold` or `objective`, and then `40`, `+5`, `+5 per turn`, a note's "
    "text, `public` or `remove`. `/sheet download` gives it all as a spreadsheet."
)


@render.register
def sheets_shown(notice: SheetsShown) -> list[Post]:
    lines = list(view_lines(notice.view)) or ["There are no counters or notes to show."]
    footer = [f"-# {escape(notice.remark)}"] * bool(notice.remark) + [_HOW_TO_EDIT] * notice.moderates
    return posts([f"## {escape(notice.campaign.name)}", *lines], footer=footer)


@render.register
def sheets_file(notice: SheetsFile) -> list[Post]:
    lines = [
        f"These are the sheets of {bold(notice.campaign.name)}. Change them, save as CSV, and use `/sheet upload`.",
        "-# A new column makes a counter or a note. `public` lists the lines that everyone sees. `playing` takes "
        "yes, no, or new for a side that arrives. Leave `version` as it is, so that I can keep later gifts.",
        *[f"-# {escape(notice.remark)}"] * bool(notice.remark),
    ]
    # Without the mark, Excel does not read the file as UTF-8.
    return posts(lines, files=[File("sheets.csv", notice.text.encode("utf-8-sig"))])


@render.register
def sheets_changed(notice: SheetsChanged) -> list[Post]:
    footer = [f"-# {escape(remark)}" for remark in notice.remarks]
    return posts([escape(notice.headline), *(f"• {escape(line)}" for line in notice.changes)], footer=footer, most=2)


@render.register
def confirm_undo_of_sheets(notice: ConfirmUndoOfSheets) -> list[Post]:
    [question] = render(notice.question)
    lines = [f"**The sheets go back to when turn {notice.question.turn} closed.** After the undo:"]
    lines += [f"• {escape(line)}" for line in notice.changes]
    return posts(lines, footer=["", *question.content.split("\n")], rows=question.rows, most=1)
