"""Single battles and their odds, as messages."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, sqrt

from bot.render.core.markup import bold, escape
from bot.render.core.post import Post, posts, render, text_files
from bot.rules.battles.log import modifiers_in_words
from bot.rules.battles.single.matchup import TITLES, Briefing, Fact
from bot.services.tools.battles import BattleFought, BattleOdds


@render.register
def _fought(notice: BattleFought) -> list[Post]:
    briefing, account = notice.briefing, notice.account
    head = [f"-# ⚔️ {escape(briefing.title)}", f"## {escape(account.verdict)}", escape(account.story)]
    log = text_files("battle-log.txt", account.log)
    return posts([*head, *_sides(briefing, account.facts)], footer=_footer(briefing), files=log)


@render.register
def _odds(notice: BattleOdds) -> list[Post]:
    briefing, odds = notice.briefing, notice.odds
    chances = [f"{escape(verdict)}: {bold(_chance(chance, odds.trials))}" for verdict, chance in odds.chances]
    head = [f"### 📊 {escape(briefing.title)}: the odds", *chances, f"-# {_method(odds.trials)}"]
    return posts([*head, *_sides(briefing, odds.facts)], footer=_footer(briefing))


def _sides(briefing: Briefing, facts: Sequence[Sequence[Fact]]) -> Iterator[str]:
    for title, side, own in zip(TITLES, briefing.sides, facts, strict=True):
        yield ""
        yield bold(title) + f" · {escape(side.force)}" * bool(side.force)
        modifiers = [modifiers_in_words(side.modifiers)] if side.modifiers or not side.conditions else []
        yield f"-# {escape(' · '.join([*modifiers, *side.conditions]))}"
        yield from (f"{escape(fact.label)}: {escape(fact.text)}" for fact in own)


def _footer(briefing: Briefing) -> list[str]:
    notes = [f"⚠️ {escape(note)}" for note in briefing.notes]
    return ["", *notes, f"-# Unofficial house rules include {escape(briefing.house_rules)}."]


def _chance(chance: Fraction, trials: int | None) -> str:
    if trials is None:
        if chance in (0, 1):
            return "certain" if chance else "impossible"
        return f"{float(chance):.1%} ({chance})"
    # A sample never shows that something is certain, or impossible.
    if not Fraction(1, 100) <= chance <= Fraction(99, 100):
        return f"{int(chance * trials):,} of {trials:,}"
    return f"{float(chance):.0%}"


def _method(trials: int | None) -> str:
    if trials is None:
        return "These chances are exact."
    # The margin is two standard errors of an even chance, whose error is the largest.
    return f"From {trials:,} trial battles, so good to about {ceil(100 / sqrt(trials))} points either way."
