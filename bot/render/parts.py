"""Lines that several messages share."""

from collections.abc import Iterable, Iterator

from bot.render.markup import bold, escape, mentions, tagged, when
from bot.rules.kind import View
from bot.services.notices import SideStatus, TurnRef

_STATES = {"in": "✅ {} is in", "waiting": "⏳ {} is waiting", None: "{}"}


def view_lines(view: View) -> Iterator[str]:
    for section in view.sections:
        if not section.rows and not section.note:
            continue
        yield f"### {escape(section.title)}"
        if section.note:
            yield f"-# {escape(section.note)}"
        for row in section.rows:
            yield tagged(row.code, _detailed(bold(row.name), row.detail))
            yield from (f"↳ {tagged(inner.code, _detailed(escape(inner.name), inner.detail))}" for inner in row.rows)


def _detailed(name: str, detail: str) -> str:
    return f"{name} · {escape(detail)}" if detail else name


def side_lines(sides: Iterable[SideStatus]) -> Iterator[str]:
    for side in sides:
        yield f"{_STATES[side.state].format(bold(side.name))} · {mentions(side.players) or 'no player'}"


def deadline_line(turn: TurnRef) -> str:
    return f"Orders are due {when(turn.deadline)}."


def how_it_closes(turn: TurnRef) -> str:
    if turn.moderator_resolves:
        return "The moderator resolves this turn."
    return "The turn resolves sooner if every side is in."
