"""A battle's sheet as a web page that prints on one page."""

from html import escape

from bot.render.core.file import File
from bot.render.core.post import Post, render
from bot.rules.kind import Row, Section
from bot.services.results.notices import SheetToPrint

_ROWS_AT_FULL_SIZE, _MOST_ROWS = 8, 60
"""How many units a force can have before the type shrinks, and before the rest are only counted."""
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
@page {{ margin: 12mm; }}
body {{ font: 1rem/1.35 system-ui, sans-serif; max-width: 50rem; margin: auto; padding: .8rem;
  overflow-wrap: anywhere; }}
h1 {{ font: bold 1.8em Georgia, serif; margin: 0; }}
h2 {{ font-size: 1.15em; margin: .7em 0 .1em; border-bottom: 2px solid; }}
p {{ margin: .2em 0; }}
small {{ color: #555; }}
.forces {{ display: grid; grid-template-columns: repeat(auto-fit, minmax(17rem, 1fr)); gap: 0 1.5em; }}
.forces p {{ padding: .15em 0; border-bottom: 1px solid #ccc; }}
.result p {{ padding-top: 1.4em; border-bottom: 1px solid; }}
@media print {{ body {{ font-size: {size:.1f}pt; padding: 0; max-width: none; }} }}
</style>
<small>{where}</small>
<h1>{title}</h1>
{ground}
<div class="forces">{forces}</div>
<div class="result"><h2>Result</h2>{blanks}</div>
<p><small>Enter it with /turn result, or with the buttons on the battle's post.</small></p>
"""


@render.register
def sheet_to_print(notice: SheetToPrint) -> list[Post]:
    turn, contest, (ground, *forces) = notice.of.turn, notice.of.contest, notice.of.sheet.sections
    rows = min(_MOST_ROWS, max(_ROWS_AT_FULL_SIZE, *(len(force.rows) for force in forces)))
    blanks = ("Winner", "Attacker's losses", "Defender's losses") if contest.has_losses else ("Success or failure",)
    page = _PAGE.format(
        title=escape(contest.title),
        where=escape(f"{turn.campaign.name}, turn {turn.turn}"),
        size=10.5 * (_ROWS_AT_FULL_SIZE / rows) ** 0.45,
        ground=_section(ground),
        forces="".join(map(_section, forces)),
        blanks="".join(f"<p>{blank}</p>" for blank in blanks),
    )
    name = f"turn-{turn.turn}-{contest.key.replace('/', '-')}.html"
    return [Post("Open this in a browser to print it.", files=[File(name, page.encode())])]


def _section(section: Section) -> str:
    rows = list(section.rows)
    if (extra := len(rows) - _MOST_ROWS) > 1:
        # The garrison and the markers come last.
        rows[-extra - 2 : -2] = [Row("", f"{extra} more units", "listed in /turn battles")]
    lines = "".join(f"<p>{_row(row)}{''.join(f'<br>{_row(inner)}' for inner in row.rows)}</p>" for row in rows)
    return f"<section><h2>{escape(section.title)}</h2><small>{escape(section.note)}</small>{lines}</section>"


def _row(row: Row) -> str:
    return f"{escape(row.code)} <b>{escape(row.name)}</b> · {escape(row.detail)}"
