"""Stargrunt's odds and tests, as messages."""

from collections.abc import Iterator
from fractions import Fraction

from bot.render.core.markup import bold, escape
from bot.render.core.post import Post, posts, render
from bot.rules.stargrunt import pools
from bot.rules.stargrunt.markers import LEADERSHIPS, Quality
from bot.rules.stargrunt.morale import Check, Correction
from bot.rules.tables.schema import Pool
from bot.rules.text import counted
from bot.services.tools.markers import PoolSheet, SquadNews

SWATCHES = dict(zip(Quality, "🟨🟩🟦🟧🟥", strict=True))


def pool_source(*, house: bool) -> str:
    return "These pools and their sizes are this server's house rules." if house else "Pool contents are a house rule."


def _chance(chance: Fraction) -> str:
    if chance in (0, 1):
        return "certain" if chance else "none"
    # Rounding must not make a chance look certain or impossible.
    return f"{chance} ({min(max(float(chance), 0.001), 0.999):.1%})"


@render.register
def pool_sheet(notice: PoolSheet) -> list[Post]:
    source = f"-# {pool_source(house=notice.house)}"
    if pool := notice.chosen:
        total = sum(pools.full_bag(pool))
        head = [f"## Pool: {escape(pool.name)}", f"{total} markers · {pools.sizes_served(notice.pools, pool)}"]
        return posts([*head, *_odds(pool, total)], footer=[source])
    lines = ["## Marker pools"]
    for pool in notice.pools:
        held = [f"{count} {quality}" for quality in Quality if (count := sum(pools.counts(pool, quality)))]
        lines += [f"{bold(pool.name)} · {pools.sizes_served(notice.pools, pool)}", f"-# {', '.join(held)}"]
    return posts(lines, footer=["Give `/markers pool` a name or a size to see the odds.", source])


def _odds(pool: Pool, total: int) -> Iterator[str]:
    for quality in Quality:
        cells = pools.counts(pool, quality)
        if held := sum(cells):
            yield f"{SWATCHES[quality]} **{quality}** d{quality.die} · {_chance(Fraction(held, total))}"
            yield "-# " + ", ".join(
                f"{count} × {quality} {value}" for value, count in zip(LEADERSHIPS, cells, strict=True) if count
            )
            yield f"-# One or more in a draw of {pools.HAND}: {_chance(pools.chance_in_hand(held, total))}"
    yield "### Of any quality"
    for index, value in enumerate(LEADERSHIPS):
        held = sum(pools.counts(pool, quality)[index] for quality in Quality)
        yield f"**Leadership {value}** · {_chance(Fraction(held, total))}"


@render.register
def squad_news(notice: SquadNews) -> list[Post]:
    entry, platoon = notice.entry, notice.sheet.platoon
    whose = " · ".join(filter(None, (f"Draw {notice.sheet.stub.number}", escape(platoon.muster.name))))
    where = f"-# {whose} · entry {platoon.recorded} in its record"
    if isinstance(entry, Correction):
        return posts([f"{bold(entry.unit)} is set by hand from {entry.before} to **{entry.after}**.", where])
    marker = entry.marker
    lines = [
        f"### {entry.kind.capitalize()} test: {escape(entry.unit)}",
        f"{SWATCHES[marker.quality]} {marker} rolls d{marker.quality.die} = **{entry.face}**",
        f"It must beat **{entry.to_beat}** (leadership {marker.leadership} + threat {entry.threat}).",
        _outcome(entry),
        f"-# Chance to pass: {_chance(entry.chance)}",
    ]
    return posts([*lines, where])


def _outcome(check: Check) -> str:
    if check.kind == "reaction":
        return "✅ **Passed.** The action goes ahead." if check.passed else "❌ **Failed.** The action is cancelled."
    if check.passed:
        return f"✅ **Passed.** It stays **{check.after}**."
    how = f"**Failed** with half of {check.to_beat} or less" if check.levels_lost == 2 else "**Failed**"
    change = f"it stays **{check.after}**" if check.before == check.after else f"{check.before} → **{check.after}**"
    return f"❌ {how}, which costs {counted(check.levels_lost, 'level')}: {change}."


def record_line(number: int, entry: Check | Correction) -> str:
    start = f"Entry {number} · {escape(entry.unit)}"
    if isinstance(entry, Correction):
        return f"{start} set by hand: {entry.before} → {entry.after}"
    result = "passed" if entry.passed else f"failed, {entry.after}" if entry.levels_lost else "failed"
    return f"{start} {entry.kind}: d{entry.marker.quality.die} = {entry.face} against {entry.to_beat}, {result}"
