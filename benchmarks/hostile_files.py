"""The worst files that fit the stated limits, and an honest long record to set beside them."""

import io
import json
import zipfile
from collections.abc import Callable, Iterable
from datetime import timedelta
from itertools import chain, count, repeat
from pathlib import Path

from benchmarks.club import CROWN, LEAGUE, MODERATOR, open_club
from bot.archive.departure import Departure
from bot.rules import kinds, limits, proof
from bot.rules.dice.stream import commitment
from bot.rules.record.file import FORMAT, MOST_BYTES, VERSION
from bot.rules.record.packing import NAME
from bot.rules.tables import standard_tables

_AT = "2030-01-01T00:00:00+00:00"
_FREEFORM = {"title": "War", "sides": ["Red", "Blue"], "reveal": "everyone", "turn": 1}
_PART_BYTES = 8 * limits.MIB


def _filled(lines: Iterable[str], start: str = "", end: str = "") -> bytes:
    """Return a file with as many of the lines as a file may hold."""
    text = io.StringIO()
    for line in chain([start], lines):
        if text.tell() + len(line) + len(end) > limits.FILE_BYTES:
            break
        text.write(line)
    return (text.getvalue() + end).encode()


def _deep_tables(tables: int) -> bytes:
    depth = limits.FILE_DEPTH
    return "".join(f"[k{n}{'.a' * (depth - 1)}]\n" for n in range(tables // depth)).encode()


TOML_FILES: dict[str, Callable[[], bytes]] = {
    "a key of 16,000 parts": lambda: b"a." * 16_000 + b"a=1",
    "a key of quoted parts": lambda: _filled(repeat('"a" . '), end="a=1"),
    "a header of 900 parts over its keys": lambda: _filled((f"k{n}=1\n" for n in count()), f"[{'a.' * 899}a]\n"),
    "a long key after strings that look open": lambda: b"a = '\"\"\"' # '''\n" + b"b." * 16_000 + b"a=1",
    "lists in lists": lambda: _filled(repeat("["), "a="),
    "a number of a million digits": lambda: _filled(repeat("f"), "kind=0x"),
    "quotes that never close": lambda: _filled(repeat('"\\')),
    "nothing but strings": lambda: _filled(repeat('"" ')),
    "nothing but lines": lambda: _filled(repeat("\n"), end="="),
    "too many tables": lambda: _filled(f"[k{n}.a.a.a.a]\n" for n in count()),
    "as many tables as allowed": lambda: _deep_tables(limits.FILE_TABLES),
    "as many empty rows as allowed": lambda: b"elements=[" + b"{}," * (limits.FILE_TABLES - 1) + b"]",
    "as many keys as allowed": lambda: "".join(f"k{n}=1\n" for n in range(limits.FILE_VALUES)).encode(),
    "as many wrong values as allowed": lambda: b"terrains=[" + b"1," * (limits.FILE_VALUES - 1) + b"]",
}
"""Makers of TOML files, each of which is refused as a scenario, as an army and as tables."""


def zipped(chunks: bytes | Iterable[bytes], name: str = NAME) -> bytes:
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(name, "w") as file,
    ):
        for chunk in [chunks] if isinstance(chunks, bytes) else chunks:
            file.write(chunk)
    return packed.getvalue()


def _head(kind: str = "freeform", **more: object) -> bytes:
    settings = {"deadline": "48 hours", "time_zone": "UTC", "grace_seconds": 0, "moderator_resolves": False}
    head = {"format": FORMAT, "version": VERSION, "name": "War", "kind": kind, "chain": "", "settings": settings}
    return json.dumps(head | more).encode()[:-1] + b',"links":['


def _repeated(start: bytes, item: bytes, end: bytes, size: int = MOST_BYTES - limits.MIB) -> bytes:
    block = item * (limits.MIB // len(item))
    return zipped([_head(), start, *[block] * (size // len(block)), end, b"]}"])


def chained(kind: str, state: object, *later: dict, known: object = None, scenario: object = None) -> bytes:
    """Make a record's zip with true hashes, as a forger would."""
    start = {"type": "start", "at": _AT, "kind": kind, "scenario": proof.digest(scenario or {})}
    start |= {"state": proof.digest(state)} | ({"known": known} if known else {})
    links, last = [{"entry": start, "state": state}, *later], ""
    for link in links:
        link["chain"] = last = proof.chain(last, link["entry"])
    return zipped(
        _head(kind, chain=last, scenario=scenario or {}) + json.dumps(links, separators=",:").encode()[1:] + b"}"
    )


def _empty_units() -> bytes:
    kind, war = kinds.set_up(None, standard_tables())
    return chained(kind.name, kind.form.dump(war) | {"units": {f"U{n}": {} for n in range(limits.LINK_VALUES // 4)}})


def endless_dice(messages: int = 10_000) -> bytes:
    """Make a record with a properly sealed turn, whose replay would roll a thousand dice for each message."""
    state, seed = _FREEFORM, bytes(32)
    orders = [{"unit": f"{n:05}", "verb": "says", "targets": ["1000d1000000"], "words": ""} for n in range(messages)]
    salt, text = proof.orders_salt(seed, 0), "; ".join(f"{order['unit']} says 1000d1000000" for order in orders)
    entry = {"type": "window", "at": _AT, "turn": 1, "step": 0, "closing": "all in", "replay": False}
    entry |= {
        "rules_version": 1,
        "commitment": commitment(seed),
        "events": proof.report_digest([salt], [{}]),
        "state": "0" * 64,
    }
    entry["orders"] = [{"side": 0, "hash": proof.orders_hash(salt, text), "submissions": []}]
    sheet = {"side": 0, "salt": salt, "orders": orders, "submissions": []}
    return chained(
        "freeform", state, {"entry": entry, "reveal": {"seed": seed.hex(), "sheets": [sheet], "events": [{}]}}
    )


def _many_members() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(60_000):
            archive.writestr(str(number), b"")
    return packed.getvalue()


_SHEET = b'{"entry":{},"chain":"","reveal":{"events":[],"sheets":[{"side":0,"salt":"",'
RECORDS: dict[str, Callable[[], bytes]] = {
    "2 MiB of empty links": lambda: _repeated(b"", b"{},", b"{}", 2 * limits.MIB),
    "99 MiB of empty links": lambda: _repeated(b"", b"{},", b"{}"),
    "a link of 99 MiB of lists": lambda: _repeated(b'{"state":[', b"[],", b"0]}"),
    "a link of one string": lambda: _repeated('{"state":"🐎'.encode(), b"a", b'"}'),
    "a link of brackets": lambda: _repeated(b"", b"[", b""),
    "a link of unknown keys": lambda: zipped([_head(), json.dumps(dict.fromkeys(range(20_000), 0)).encode(), b"]}"]),
    "as many empty orders as allowed": lambda: zipped([_head(), _SHEET, b'"orders":[', b"{}," * 240_000, b"{}]}]}}]}"]),
    "99 MiB of empty submissions": lambda: _repeated(_SHEET + b'"submissions":[', b"{},", b"{}]}]}}"),
    "a state of empty units": _empty_units,
    "a state of unknown keys": lambda: chained("freeform", _FREEFORM | dict.fromkeys(map(str, range(200_000)), 0)),
    "a zip of 60,000 files": _many_members,
    "ten million dice": endless_dice,
}
"""Makers of zips, each of which `/mod import` refuses."""


async def honest_record(folder: Path, turns: int = 200, scenario: str | None = None) -> list[tuple[str, bytes]]:
    """Play a war in which both sides send orders and nobody wins, and return the files of its record."""
    scenario = scenario or kinds.built_in_scenario("kessar").replace("turn_limit = 12", "turn_limit = 0")
    async with open_club(folder / "honest.db") as club:
        await club.start(scenario)
        for _ in range(turns):
            for player in (CROWN, LEAGUE):
                await club.dm(player, "all defend\nready")
            club.now += timedelta(minutes=11)
            await club.services.turns.beat()
            await club.services.turns.run_due()
            await club.deliver()
        async with club.services.records.export(club.actor(MODERATOR), _PART_BYTES) as (_, export):
            files = []
            while some := await export.call(Departure.next_files, _PART_BYTES):
                files += some
    return files
