"""Judging the reader against messages whose meanings were written down first."""

import tomllib
from functools import cache
from pathlib import Path

from bot.rules import kinds
from bot.rules.dice.stream import Dice
from bot.rules.reading.submission import read_submission
from bot.rules.reading.words import Word
from bot.rules.tables import standard_tables
from tests.rules.builder import KESSAR

WINDOWS = {None: 0, "budget": 0, "first attacks": 1, "month 2": 2}


def cases_in(name):
    return tomllib.loads((Path(__file__).parents[1] / "examples" / name).read_text(encoding="utf-8"))["orders"]


@cache
def position(scenario, side_name, window):
    kind, state = kinds.set_up(KESSAR if scenario == "kessar" else kinds.built_in_scenario(scenario), standard_tables())
    for _ in range(WINDOWS[window]):
        state = kind.advance(state, {}, Dice(b"typed"))
    if window == "month 2":
        state = state.launch(1, "B4", state.regions["B4"].guard, mustered=25)[0] if not state.fleets_of(1) else state
    side = kind.situation(state).sides.index(side_name)
    return kind, kind.known(state, side), side


def judge(case):
    """Say whether a message was read "right", "asked" about, or "wrong": with an order saved that was not meant."""
    kind, known, side = position(case["scenario"], case["side"], case.get("window"))
    defaults = kind.defaults(known, side)

    def orders_of(text):
        plain = [each for each in text.split("; ") if each not in ("READY", "no order", "ask", "")]
        reading = kind.read(known, side, "\n".join(plain), {})
        assert not reading.needs_writer, (text, reading)
        return reading.orders

    def in_force(orders):
        return {key: order for key, order in {**defaults, **orders}.items() if order != defaults.get(key)}

    earlier = orders_of(case.get("earlier", ""))
    meant = orders_of(case["meant"]) if case["meant"] != "ask" else earlier | orders_of(case.get("safe", ""))
    understood = read_submission(kind, known, side, case["text"], earlier, {})
    reading, wanted = understood.reading, {**defaults, **meant}
    changed = {**{key: defaults.get(key) for key in reading.cancelled}, **reading.orders}
    is_ready = understood.stance is Word.READY
    if any(order != wanted.get(key) for key, order in changed.items()) or (is_ready and "READY" not in case["meant"]):
        return "wrong", reading
    if reading.needs_writer:
        return "asked", reading
    saved = {} if Word.CLEAR in understood.words else earlier
    if case["meant"] == "ask" or in_force(reading.applied_to(saved)) != in_force(meant):
        return "wrong", reading
    return "right" if is_ready == ("READY" in case["meant"]) else "asked", reading
