"""Stargrunt marker draws, as messages."""

from collections.abc import Iterator
from enum import auto

from discord import ButtonStyle

from bot.render.core.actions import Pressable
from bot.render.core.markup import bold, clip, escape, how_soon, mentions, unmarked
from bot.render.core.post import Button, Menu, Option, Post, Row, posts, render, text_files
from bot.render.tools.counters import picture
from bot.render.tools.marker_odds import SWATCHES, pool_source, record_line
from bot.rules.stargrunt import pools
from bot.rules.stargrunt.markers import Marker
from bot.rules.stargrunt.muster import Muster
from bot.rules.stargrunt.platoon import Platoon, letter
from bot.rules.text import counted, listed
from bot.services.tools.markers import DrawList, DrawSheet, DrawStub

_ENTRIES_SHOWN = 3


class MarkerAction(Pressable):
    MARKERS_DISCARD = auto()
    MARKERS_ASSIGN = auto()
    MARKERS_IN_ORDER = auto()
    MARKERS_COMMAND = auto()
    MARKERS_ARMOUR = auto()
    MARKERS_KEEP = auto()
    MARKERS_UNDO = auto()
    MARKERS_REVEAL = auto()
    MARKERS_PAGE = auto()


@render.register
def draw_stub(notice: DrawStub) -> list[Post]:
    return posts([f"🔒 **Draw {notice.number}** · {mentions([notice.owner])} drew markers in private."])


@render.register
def draw_sheet(notice: DrawSheet) -> list[Post]:
    """Show a draw as one message, so that a press can replace it. Its picture is too slow to draw on the event loop."""
    platoon, number = notice.platoon, notice.stub.number
    record = [record_line(*each) for each in enumerate(platoon.record, platoon.recorded - len(platoon.record) + 1)]
    files = [picture(platoon, number)]
    if len(record) > _ENTRIES_SHOWN:
        files += text_files(f"draw-{number}-record.txt", map(unmarked, record))
    lines = [
        f"## {_title(notice)}",
        *([f"*{escape(notice.news)}*"] if notice.news else ()),
        f"{mentions([notice.stub.owner])} · {_makeup(platoon.muster)}",
        *_marker_lines(platoon),
        *_specialist_lines(platoon),
        *(f"-# {line}" for line in (*_working(platoon), *record[-_ENTRIES_SHOWN:])),
    ]
    return posts(lines, footer=[_next_step(platoon)], rows=list(_controls(notice)), files=files, most=1)


def _title(sheet: DrawSheet) -> str:
    name = sheet.platoon.muster.name
    return f"{'🔒 ' * sheet.private}Draw {sheet.stub.number}{f' · {escape(name)}' if name else ''}"


def _makeup(muster: Muster) -> str:
    squads = counted(muster.squads, "squad")
    if muster.sizes:
        squads += f" of {listed(map(str, muster.sizes)) if len(set(muster.sizes)) > 1 else muster.sizes[0]}"
    kinds = ["command platoon"] * muster.command + ["powered armour"] * muster.armour
    return " · ".join([squads, f"{escape(muster.pool.name)} pool", *kinds])


def _shown(marker: Marker) -> str:
    return f"{SWATCHES[marker.quality]} **{marker}** d{marker.quality.die}"


def _marker_lines(platoon: Platoon) -> Iterator[str]:
    for place in (*platoon.assigned, *platoon.unassigned):
        squad = platoon.squad_of(place)
        held = f" · {squad} · {platoon.confidence_of(squad)}" if squad else ""
        yield f"`{letter(place)}` {_shown(platoon.marker(place))}{held}"
        upgrades = ["command"] * (place == platoon.commander) + ["powered armour"] * (place == platoon.armoured)
        if upgrades:
            yield f"-# ↳ drawn as {platoon.drawn[place].marker}, raised by {listed(upgrades)}"
    if platoon.discarded:
        yield f"-# Discarded: {', '.join(_label(platoon, place) for place in platoon.discarded)}"


def _specialist_lines(platoon: Platoon) -> Iterator[str]:
    for offer in platoon.offers:
        if offer.kept is None:
            yield f"{bold(offer.name)} keeps one of:"
            yield from (f"↳ {_shown(pull.marker)}" for pull in offer.pulls)
        else:
            kept = offer.pulls[offer.kept].marker
            yield f"{_shown(kept)} · {escape(offer.name)} · {platoon.confidence_of(offer.name)}"
            yield f"-# ↳ put back {offer.pulls[1 - offer.kept].marker}"
    if waiting := platoon.muster.specialists[len(platoon.offers) :]:
        yield f"-# Still to draw: {escape(listed(waiting))}"


def _working(platoon: Platoon) -> Iterator[str]:
    def rolls(pulls: tuple[pools.Pull, ...]) -> str:
        return ", ".join(f"d{pull.sides}={pull.face}" for pull in pulls)

    muster = platoon.muster
    yield "Rolls: " + "; ".join(
        [rolls(platoon.drawn), *(f"{escape(offer.name)} {rolls(offer.pulls)}" for offer in platoon.offers)]
    )
    notes = [pool_source(house=muster.house_pools), "Markers are drawn without replacement (house rule)."]
    if muster.pool_by_name:
        notes.append("The pool was chosen by name, not by squad size.")
    elif len(set(muster.sizes)) > 1:
        mean = f"{sum(muster.sizes)} ÷ {muster.squads} counts as {pools.mean_size(muster.sizes)}"
        notes.append(f"Mixed sizes use their mean (house rule): {mean}.")
    if len(platoon.drawn) > sum(pools.full_bag(muster.pool)):
        notes.append("The pool ran out and was refilled (house rule).")
    yield " ".join(notes)
    if not platoon.to_discard:
        if muster.command and platoon.commander is None and not platoon.command_choices:
            yield "No command upgrade: every leadership is already 1."
        if muster.armour and platoon.armoured is None and not platoon.armour_choices:
            yield "No powered-armour upgrade: nothing goes past Elite (house rule)."


def _next_step(platoon: Platoon) -> str:
    steps = []
    if platoon.to_discard:
        steps.append(f"discard {counted(platoon.to_discard, 'marker')}")
    elif platoon.unassigned:
        steps.append("give each squad a marker")
    steps += ["use the command upgrade"] * bool(platoon.command_choices)
    steps += ["use the powered-armour upgrade"] * bool(platoon.armour_choices)
    if offer := platoon.open_offer:
        steps.append(f"pick for {escape(offer.name)}")
    return f"**Next:** {listed(steps)}." if steps else "**Ready.** Test with `/markers confidence` or `reaction`."


def _label(platoon: Platoon, place: int) -> str:
    return f"{platoon.marker(place)} ({letter(place)})"


def _controls(sheet: DrawSheet) -> Iterator[Row]:
    platoon, ids = sheet.platoon, (sheet.id, sheet.revision)

    def option(place: int, becomes: Marker | None = None) -> Option:
        label = f"{letter(place)} · {platoon.marker(place)}{f' → {becomes}' if becomes else ''}"
        return Option(label, str(place), platoon.squad_of(place) or "")

    free, buttons = [option(place) for place in platoon.unassigned], []
    if spare := platoon.to_discard:
        yield Menu(f"Discard {counted(spare, 'marker')}", MarkerAction.MARKERS_DISCARD.id(*ids), free, spare > 1)
    elif free:
        squad = platoon.muster.squad_names[len(platoon.assigned)]
        yield Menu(f"Marker for {squad}", MarkerAction.MARKERS_ASSIGN.id(*ids), free)
        buttons.append(Button("Assign in order", MarkerAction.MARKERS_IN_ORDER.id(*ids), ButtonStyle.primary))
    if led := [option(place, platoon.marker(place).better_led()) for place in platoon.command_choices]:
        yield Menu("Command: improve one leader", MarkerAction.MARKERS_COMMAND.id(*ids), led)
    if raised := [option(place, platoon.marker(place).better_quality()) for place in platoon.armour_choices]:
        yield Menu("Powered armour: raise one quality", MarkerAction.MARKERS_ARMOUR.id(*ids), raised)
    if offer := platoon.open_offer:
        yield [
            Button(f"{clip(offer.name, 20)}: {pull.marker}", MarkerAction.MARKERS_KEEP.id(*ids, choice))
            for choice, pull in enumerate(offer.pulls)
        ]
    if platoon.can_undo:
        buttons.append(Button("Undo choices", MarkerAction.MARKERS_UNDO.id(*ids)))
    if sheet.private:
        buttons.append(Button("Reveal to all", MarkerAction.MARKERS_REVEAL.id(sheet.stub.number), ButtonStyle.danger))
    yield buttons


@render.register
def draw_list(notice: DrawList) -> list[Post]:
    lines = ["## Draws in this channel"]
    for draw in notice.draws:
        if isinstance(draw, DrawStub):
            lines.append(f"**🔒 Draw {draw.number}** · {mentions([draw.owner])} · {how_soon(draw.drawn_at)}")
        else:
            lines.append(f"**{_title(draw)}** · {mentions([draw.stub.owner])} · {how_soon(draw.stub.drawn_at)}")
            lines.append(f"-# {_makeup(draw.platoon.muster)}")
    turns = [("Newer", notice.page - 1), ("Older", notice.page + 1)]
    buttons = [Button(label, MarkerAction.MARKERS_PAGE.id(page)) for label, page in turns if 0 <= page < notice.pages]
    hint = "Open one with `/markers show`." if notice.draws else "None yet. Start with `/markers draw`."
    return posts(lines, footer=[hint], rows=[buttons], most=1)


def squad_choices(sheet: DrawSheet) -> Iterator[tuple[str, str]]:
    """Yield the label and the value of a suggestion, for each unit that has a marker."""
    platoon = sheet.platoon
    for unit, marker in platoon.units.items():
        value = f"#{sheet.stub.number} {unit}"
        yield " · ".join(filter(None, (value, str(marker), platoon.confidence_of(unit), platoon.muster.name))), value
