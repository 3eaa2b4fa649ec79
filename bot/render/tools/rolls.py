"""Dice rolls and odds, as messages."""

from collections.abc import Iterator, Sequence

from bot.render.core.markup import bold, escape, length, mentions
from bot.render.core.post import CONTENT_LIMIT, Post, posts, render, text_files
from bot.rules.dice import wording
from bot.rules.dice.evaluate import Face, Result
from bot.rules.dice.labels import rule_in
from bot.services.tools.rolls import OddsFound, Rolled


@render.register
def _rolled(notice: Rolled) -> list[Post]:
    head = []
    if notice.number is not None and notice.user_id is not None:
        seen = " · the channel sees only that you rolled" if notice.private else ""
        head = [f"-# Roll {notice.number} · {mentions([notice.user_id])}{seen}"]
    lines = [*head, *(line for result in notice.results for line in _lines(result, dice=True))]
    if length("\n".join(lines)) <= CONTENT_LIMIT:
        return [Post("\n".join(lines))]
    totals = [*head, *(line for result in notice.results for line in _lines(result, dice=False))]
    every_die = text_files("dice.txt", wording.plain_lines(notice.results))
    return posts(totals, footer=["-# Every die is in the attached file."], files=every_die, most=1)


def _lines(result: Result, *, dice: bool) -> Iterator[str]:
    yield f"🎲 {_title(result.reading, result.label)}"
    for throw in result.throws:
        # The working is our own digits and signs. The invisible character keeps a minus from starting a list.
        working = f"\u200b{wording.working(throw, _face)} → " if dice else ""
        yield f"{working}{bold(wording.outcome(throw))}"
    yield from _small([*result.notes, *(wording.key(result.throws, marks="r!✓✗↦") if dice else ())])


def _face(face: Face) -> str:
    text = wording.face_text(face)
    return f"~~{text.removesuffix('d')}~~" if face.dropped or face.rerolled else text


@render.register
def _odds(notice: OddsFound) -> list[Post]:
    odds = notice.odds
    figures = [f"{escape(name)}: {bold(figure)}" for name, figure in wording.headlines(odds)]
    chart = "\n".join(["```", *wording.chart(odds), "```"])
    return posts([f"📊 {_title(odds.reading, odds.label)}", *_small(odds.notes), *figures, chart])


def _title(reading: str, label: str) -> str:
    # Without its #, a label such as "keep the lowest" would look applied.
    return f"`{reading}` {'# ' if rule_in(label) else ''}{escape(label)}".rstrip()


def _small(notes: Sequence[str]) -> list[str]:
    return [f"-# {escape(' · '.join(notes))}"] if notes else []
