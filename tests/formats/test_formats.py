"""What each version left on disk still opens whole. See make.py before changing a fixture."""

import gzip
import hashlib
import json
import re
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from bot.rules import kinds
from bot.rules.record.packing import unpack
from bot.rules.record.verify import verify
from bot.rules.tables import standard_tables
from tests.exports import export
from tests.formats.club import found_club
from tests.rebellions import resolve, surrender
from tests.table import HOUR, files
from tests.tools.test_army import exported

HERE = Path(__file__).parent


def each(pattern):
    paths = sorted(HERE.glob(f"*/{pattern}"))
    assert paths, f"No fixture is named {pattern}."
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


def verified(record):
    verdict = verify(unpack([("record.json", record)]))
    assert verdict.difference is None
    return verdict


async def the_rebellion_plays_on(room, expected):
    assert "G1" not in (await room.alice.slash("campaign board")).text
    await resolve(room)
    assert "G1: attack Sable" in room.bob.dms_since(0)
    await surrender(room)
    verdict = verified((await export(room))["record.json"])
    assert [turn.chain for turn in verdict.turns][:2] == expected["hashes"]
    assert verdict.turns[2].seed_hash == expected["seed_hash"]


@each("database.sql.gz")
async def test_a_database_migrates_and_everything_in_it_plays_on(table, tmp_path, path):
    expected = json.loads(path.with_name("expected.json").read_bytes())
    rooms = found_club(table)
    assert all(rooms[name].ids == then["ids"] for name, then in expected.items()), "the simulator's ids changed"
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript(gzip.decompress(path.read_bytes()).decode())
    async with table.bot_down():
        table.settings.database_url = f"sqlite:///{tmp_path}/old.db"
        table.skip(HOUR)

    queued = rooms["queued"]
    assert "1st Guards: attack Saltmarsh" in queued.reports()[0].content
    assert "Turn 2 is open" in queued.text()
    assert "Crown, turn 2" in queued.alice.dms_since(0)

    for name, saved in (
        ("midturn", ": attack Saltmarsh"),
        ("staged", "Line v the garrison, reinforced by Guard"),
        ("freeform", "Burn the boats at São Telmo"),
    ):
        room = rooms[name]
        assert not room.reports()
        await room.mod.slash("turn resolve", force=True)
        assert saved in room.text()
        seed = re.findall(r"Seed `(\w{64})`", room.text())[-1]
        assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == expected[name]["seed_hash"]

    for name in ("midturn", "staged", "freeform", "ended"):
        room, hashes = rooms[name], expected[name]["hashes"]
        assert hashes[-1] in (await room.spectator.slash("campaign history", turn=1)).text
        assert "started the campaign" in (await room.spectator.slash("campaign record")).text
        verdict = verified((await export(room))["record.json"])
        assert [turn.chain for turn in verdict.turns][: len(hashes)] == hashes
    assert "> 1st attack the ridge" in (await rooms["midturn"].bob.slash("campaign submissions", turn=1)).text

    if "rebellion" in expected:
        await the_rebellion_plays_on(rooms["rebellion"], expected["rebellion"])
        assert "Orders of Government" in (await rooms["peace"].spectator.slash("campaign history", turn=1)).text

    lobby = rooms["lobby"]
    assert "Wolves" in (await lobby.alice.slash("army show", army="Host")).text
    assert "Red Platoon" in (await lobby.alice.slash("markers show")).text
    assert "Roll 3" in (await lobby.alice.slash("roll", dice="d6")).text
    assert b"swamp" in (await files((await lobby.bob.slash("tables download")).message))["tables.toml"]
    assert "❌" not in (await lobby.mod.slash("mod settings", pace="staged")).text
    await lobby.bob.slash("campaign join", side="League")
    await lobby.mod.slash("campaign start")
    assert "Crown, turn 1" in lobby.alice.dms_since(0)


@each("record-*.json.gz")
async def test_an_export_verifies_and_imports(table, path):
    record = gzip.decompress(path.read_bytes())
    hashes = json.loads(path.with_name("expected.json").read_bytes())[re.split("[-.]", path.name)[1]]["hashes"]
    turns = verified(record).turns
    assert [turn.chain for turn in turns] == hashes
    await table.mod.slash("mod import", file=("record.json", record))
    assert hashes[-1] in (await table.bob.slash("campaign history", turn=turns[-1].turn)).text


@each("midwar-rebellion.json.gz")
def test_an_export_that_withholds_secrets_verifies_as_far_as_it_can(path):
    verdict = verified(gzip.decompress(path.read_bytes()))
    hashes = json.loads(path.with_name("expected.json").read_bytes())["rebellion"]["hashes"]
    assert ([turn.chain for turn in verdict.turns], bool(verdict.gaps)) == (hashes, True)


@each("rebellion.toml")
def test_a_rebellions_scenario_sets_up_with_its_budget_and_colonies(path):
    text = path.read_text(encoding="utf-8")
    war, written = kinds.set_up(text, standard_tables())[1], tomllib.loads(text)
    assert (war.budget, {code: each.name for code, each in war.regions.items()}) == (
        written["budget"],
        written["colonies"],
    )


@each("scenario-*.toml")
def test_a_scenario_sets_up_with_every_unit_and_point(path):
    text = path.read_text(encoding="utf-8")
    kind, state = kinds.set_up(text, standard_tables())
    shown = repr(kind.view(kind.known(state, None)))
    names = re.findall(r'\bname = "([^"]+)"', text)
    assert names and [name for name in names if name not in shown] == []


def holds(new, old):
    """A later format may add keys, but loses nothing."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@each("army.toml")
async def test_an_army_imports_whole(table, path):
    await table.bob.slash("army import", file=(path.name, path.read_bytes()))
    again = await exported(table.bob, "Host")
    assert holds(tomllib.loads(again.decode()), tomllib.loads(path.read_text(encoding="utf-8")))
