"""Make this version's fixtures through the real bot: uv run python -m tests.formats.make

They go in a folder named after the version in pyproject.toml. Remake them freely until that version is released.
After that, NEVER remake, edit or delete them: they stand for what hosts and players have on disk, and if a later
version cannot open them, it is that version that needs a migration. Raise the version, and make a new folder.
"""

import asyncio
import gzip
import json
import re
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from bot.rules.kinds import built_in_scenario
from tests.exports import export, play_freeform, play_ground
from tests.formats.club import found_club
from tests.kinds.test_invasion import LANDING, staged
from tests.photos import picture
from tests.rebellions import begin, surrender
from tests.results.test_results import at_the_table
from tests.table import open_table
from tests.tools.test_army import exported, manager

HERE = Path(__file__).parent
SHEETS = b"side,gold,gold per turn,objective (note)\nSweden,40,5,Take Scania\nDenmark,30,5,Take Gotland"
SWAMP = b'terrain = [{ roll = "1-100", name = "swamp", cover = 3 }]'


async def use_the_tools(room):
    await room.mod.slash("campaign create", name="Waiting")
    await room.alice.slash("campaign join", side="Crown")
    await room.alice.slash("army new", name="Host")
    await room.alice.slash("army add", army="Host", echelon="brigade", name="Wolves")
    await room.alice.slash("army attach", army="Host", unit="Wolves", element="artillery")
    await room.alice.slash("army officers", army="Host")
    await room.alice.slash("markers draw", sizes="8, 8, 6", name="Red Platoon")
    await room.alice.slash("roll", dice="2d6")
    await room.alice.slash("roll", dice="d8 vs d6", private=True)
    await manager(room).slash("tables upload", file=("tables.toml", SWAMP))


async def queue_posts(room):
    """Discord is down for a turn's report, the next opening and a player's briefing."""
    await room.start()
    await room.alice.dm("U1 attack Saltmarsh")
    for channel in (room.channel, room.alice.dm_channel):
        room.fail("POST", f"/channels/{channel.id}/messages", 503)
    await room.mod.slash("turn resolve", force=True)
    assert not room.reports()


async def rise(room):
    """Month 2, with a colony taken, a siege, prizes refitting, and a strike fleet that the rebels cannot see."""
    await begin(room)
    await room.alice.dm("stealth\nready")
    await room.alice.dm("F1 F2 land Far Reach\nF3 besiege Sable\nF4 split 10 move Edge\nready")
    await room.bob.dm("ready")


async def wait_for_the_table(room):
    """One battle is settled, and the other's result waits to be confirmed, with its story and photo."""
    await at_the_table(room)
    await room.mod.slash("turn result", battle="Royal Arsenal", winner="Crown")
    photo = ("table.png", picture("green"))
    await room.alice.slash("turn result", battle="Saltmarsh", winner="Crown", story="The gate fell.", photo=photo)


async def fight_under_fog(room):
    """Turn 3 of a rolled war, with a build under way and a modifier."""
    await room.mod.slash("campaign create", name="Fog", sides="Orks, Eldar, Guard")
    await room.mod.slash("mod edit", target="war", field="fog", value="on")
    await room.alice.slash("campaign join", side="Orks")
    await room.mod.press(await room.mod.slash("campaign start"), "Start, with the computer playing")
    for _ in range(2):
        await room.alice.dm("build 1 light infantry\nready")
    await room.mod.slash("mod modifier", side="Orks", place="P1", amount=2, reason="a green moon")


async def keep_a_desk(room):
    """Between turns, with sheets, a map, a held letter and a drafted result."""
    await room.mod.slash("campaign create", name="North", kind="freeform", sides="Sweden, Denmark")
    await room.mod.slash("mod settings", umpire=True, letters="held")
    await room.mod.slash("mod map", file=("map.png", picture("blue")))
    await room.mod.slash("sheet upload", file=("sheets.csv", SHEETS))
    for player, side in ((room.alice, "Sweden"), (room.bob, "Denmark")):
        await player.slash("campaign join", side=side)
    await room.mod.slash("campaign start")
    await room.alice.dm("To Denmark: shall we make peace?")
    await room.alice.slash("sheet give", to="Denmark", counter="gold", amount=10)
    for player in (room.alice, room.bob):
        await player.dm("We dig in.\nready")
    await room.mod.slash("mod ruling", side="Sweden", text="Your spy returns.", draft=True)


async def play(rooms):
    lobby, midturn, landing, freeform, ended, queued, rebellion, peace, table, fog, umpire = rooms.values()
    await use_the_tools(lobby)
    await play_ground(midturn)
    await midturn.alice.dm("U4 attack Saltmarsh")
    await staged(landing)
    await landing.bob.dm("guard reserve blue beach\nunready")
    await play_freeform(freeform)
    await freeform.alice.dm("Burn the boats at São Telmo [[d6]]")
    await ended.start()
    await ended.mod.slash("turn resolve", force=True)
    await ended.mod.press(await ended.mod.slash("mod end"), "End the campaign")
    for room in (rebellion, peace):
        await rise(room)
    await rebellion.bob.dm("G1 attack Sable")
    await surrender(peace)
    await wait_for_the_table(table)
    await fight_under_fog(fog)
    await keep_a_desk(umpire)
    await queue_posts(queued)


async def make(folder, scratch):
    async with open_table(scratch, seed="formats") as table:
        rooms = found_club(table)
        await play(rooms)
        made = {
            "army.toml": await exported(rooms["lobby"].alice, "Host"),
            "scenario-kessar.toml": built_in_scenario("kessar").encode(),
            "rebellion.toml": built_in_scenario("rebellion").encode(),
            "scenario-meridian.toml": built_in_scenario("meridian").encode(),
            "scenario-landing.toml": LANDING.lstrip(),
        }
        for name in ("midturn", "staged", "freeform", "ended", "peace"):
            made[f"record-{name}.json.gz"] = gzip.compress((await export(rooms[name]))["record.json"], mtime=0)
        made["midwar-rebellion.json.gz"] = gzip.compress((await export(rooms["rebellion"]))["record.json"], mtime=0)
        expected = {
            name: {"ids": room.ids, "hashes": re.findall(r"Record `(\w+)`", room.text())}
            for name, room in rooms.items()
        }
        for name in ("midturn", "staged", "freeform", "rebellion"):
            expected[name]["seed_hash"] = re.findall(r"seed hash `(\w+)`", rooms[name].text())[-1]
    with closing(sqlite3.connect(scratch / "warturn.db")) as database:
        for name in ("outbox", "armies", "marker_draws", "rolls", "house_tables", "letters", "proposals", "files"):
            assert database.execute(f"SELECT count(*) FROM {name}").fetchone()[0], name
        made["database.sql.gz"] = gzip.compress("\n".join(database.iterdump()).encode(), mtime=0)
    made["expected.json"] = f"{json.dumps(expected, indent=1)}\n".encode()
    folder.mkdir(exist_ok=True)
    for name, data in made.items():
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(HERE / version, Path(scratch)))
