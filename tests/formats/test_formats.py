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

from bot.rules import kinds, proof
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
    written = json.loads(record)
    kind = kinds.KINDS[written["kind"]]
    assert kind.name == "rebellion" or verdict.not_replayed == []
    for state in states_in(written):
        assert kind.form.dump(kind.form.load(state)) == kind.form.upgraded(state), "The state changed with no upgrade."
    return verdict


def states_in(record):
    return [state for link in record["links"] for state in (link.get("state"), link["entry"].get("known")) if state]


async def the_rebellion_plays_on(room, expected, version):
    is_told = ("has changed the rules" in room.text(), "A siege now takes 25 ships" in room.alice.dms_since(0))
    assert is_told == (version == "0.2.0",) * 2
    assert "G1" not in (await room.alice.slash("campaign board")).text
    await resolve(room)
    assert "G1: attack Sable" in room.bob.dms_since(0)
    await surrender(room)
    verdict = verified((await export(room))["record.json"])
    assert [turn.chain for turn in verdict.turns][:2] == expected["hashes"]
    assert verdict.turns[2].seed_hash == expected["seed_hash"]


async def opened(table, tmp_path, path, prepare=lambda database: None):
    """Restart the bot on a released version's database."""
    expected = json.loads(path.with_name("expected.json").read_bytes())
    rooms = found_club(table)
    assert all(rooms[name].ids == then["ids"] for name, then in expected.items()), "the simulator's ids changed"
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript(gzip.decompress(path.read_bytes()).decode())
        with database:
            prepare(database)
    async with table.bot_down():
        table.settings.database_url = f"sqlite:///{tmp_path}/old.db"
        table.skip(HOUR)
    return rooms, expected


@each("database.sql.gz")
async def test_a_database_migrates_and_everything_in_it_plays_on(table, tmp_path, path):
    rooms, expected = await opened(table, tmp_path, path)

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
        await the_rebellion_plays_on(rooms["rebellion"], expected["rebellion"], path.parent.name)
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


async def undo(room, how, channel=None):
    asked = await room.mod.press(await room.mod.slash("turn undo", channel), how)
    if "asked" in asked.text:
        for player in (room.alice, room.bob):
            await player.press(room.posts(channel), "Agree")
    if how == "Replay":
        await room.mod.press(room.posts(channel), "Replay now")


async def moves_whole(room):
    """Export the campaign, verify it and import it. Returns the verdict."""
    record, there = (await export(room))["record.json"], room.guild.create_text_channel("there")
    verdict = verified(record)
    await room.mod.slash("mod import", there, file=("record.json", record))
    assert "I replayed its record, and every hash matches" in room.text(there)
    before, after = json.loads(record), json.loads((await export(room, there))["record.json"])
    assert (after["links"][:-1], after["rolls"]) == (before["links"], before["rolls"])
    return verdict


@each("database.sql.gz")
async def test_old_states_that_are_undone_into_or_started_from_still_verify_and_import(table, tmp_path, path):
    rooms, _ = await opened(table, tmp_path, path)
    for name, how in (("midturn", "Replay"), ("staged", "Reopen"), ("freeform", "Reopen"), ("ended", "Reopen")):
        room = rooms[name]
        await undo(room, how)
        await room.mod.slash("turn resolve", force=True)
        *earlier, last = (await moves_whole(room)).turns
        assert earlier[0].undone and not last.undone and room.reports(), name

    lobby = rooms["lobby"]
    await lobby.alice.slash("roll", dice="d6")
    await lobby.bob.slash("campaign join", side="League")
    await lobby.mod.slash("campaign start")
    await lobby.alice.dm("U1 attack Saltmarsh")
    await lobby.mod.slash("turn resolve", force=True)
    verdict = await moves_whole(lobby)
    # Before 0.3.0, a roll got no hash.
    sealed = 1 if path.parent.name in ("0.1.0", "0.2.0") else 3
    assert (len(verdict.turns), verdict.rolls, verdict.sealed_rolls) == (1, 3, sealed)


async def test_an_undo_request_and_its_waiting_post_survive_the_migration(table, tmp_path):
    def ask_as_0_2_0_did(database):
        ids = json.loads((HERE / "0.2.0/expected.json").read_bytes())["midturn"]["ids"]
        channel, moderator, bob = ids[1], ids[2], ids[6]
        [(entries, chain, at)] = database.execute("SELECT entries, chain, created_at FROM campaigns WHERE id = 2")
        entry = {"type": "act", "at": "2026-02-01T00:00:12+00:00", "act": "asked to undo turn 1.", "turn": 2}
        number, chain = entries + 1, proof.chain(chain, entry)
        request = {"number": number, "window": 4, "phase": "open", "same_orders": False, "waiting": [[1, [3]]]}
        post = {"campaign": {"id": 2, "name": "Kessar", "channel_id": channel}, "number": number, "turn": 1}
        post |= {"same_orders": False, "by": moderator, "sides": [{"name": "League", "players": [bob]}]}
        database.execute(
            "INSERT INTO record (campaign_id, number, type, entry, chain, at, window_id, user_id, audience, readers) "
            "VALUES (2, ?, 'act', ?, ?, ?, 4, ?, 'everyone', '[]')",
            (number, json.dumps(entry), chain, at, moderator),
        )
        database.execute(
            "UPDATE campaigns SET undo_request = ?, entries = ?, chain = ? WHERE id = 2",
            (json.dumps(request), number, chain),
        )
        database.execute(
            "INSERT INTO outbox (address, campaign_id, type, notice, nonce, chunks_sent) "
            "VALUES (?, 2, 'UndoRequest', ?, 'undo', 0)",
            (f"channel:{channel}", json.dumps(post)),
        )
        database.execute("REPLACE INTO destinations VALUES (?, ?, 0, 0, 0, 0)", (f"channel:{channel}", at))

    rooms, _ = await opened(table, tmp_path, HERE / "0.2.0/database.sql.gz", ask_as_0_2_0_did)
    room = rooms["midturn"]
    assert "undo turn 1, and play it again with new dice" in room.text()
    assert room.mod.mention in room.text() and room.bob.mention in room.text()
    await room.bob.press(room.posts(), "Agree")
    assert "Turn 1 is undone. It reopens with new dice" in room.text()
    assert all(turn.undone for turn in verified((await export(room))["record.json"]).turns)


@each("record-*.json.gz")
async def test_an_export_verifies_and_imports(table, path):
    record = gzip.decompress(path.read_bytes())
    hashes = json.loads(path.with_name("expected.json").read_bytes())[re.split("[-.]", path.name)[1]]["hashes"]
    turns = verified(record).turns
    assert [turn.chain for turn in turns] == hashes
    await table.mod.slash("mod import", file=("record.json", record))
    assert hashes[-1] in (await table.bob.slash("campaign history", turn=turns[-1].turn)).text
    written = json.loads(record)
    if (kind := kinds.KINDS[written["kind"]]).name != "rebellion":
        sides = kind.situation(kind.form.load(states_in(written)[-1])).sides
        for player, side in zip((table.alice, table.bob), sides, strict=True):
            await player.slash("campaign join", side=side)
        await table.mod.slash("campaign start")
        await undo(table, "Reopen")
        await table.mod.slash("turn resolve", force=True)
        *earlier, last = verified((await export(table))["record.json"]).turns
        assert earlier[-1].undone and not last.undone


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
