"""Battles at the table, fog and an umpire's desk open whole from each version that had them."""

import json

import pytest

from tests.exports import export
from tests.formats.test_formats import HERE, opened, verified
from tests.photos import colours

WITH_A_DESK = [
    path.with_name("database.sql.gz")
    for path in sorted(HERE.glob("*/expected.json"))
    if "umpire" in json.loads(path.read_bytes())
]


async def ends_and_replays(room):
    await room.mod.press(await room.mod.slash("mod end"), "End the campaign")
    exported = await export(room)
    assert verified(exported["record.json"]).gaps == []
    return exported["chronicle.html"].decode()


@pytest.mark.parametrize("path", WITH_A_DESK, ids=lambda path: path.parent.name)
async def test_results_fog_letters_sheets_and_drafts_play_on(table, tmp_path, path):
    rooms, _ = await opened(table, tmp_path, path)

    room = rooms["table"]
    await room.bob.press(await room.bob.pick(await room.bob.slash("turn battles"), "Battle for Saltmarsh"), "Confirm")
    assert "Crown takes Saltmarsh" in room.reports()[-1].content
    assert "The gate fell." in await ends_and_replays(room)

    room = rooms["fog"]
    assert "a green moon" in (await room.alice.slash("campaign board")).text
    await room.alice.dm("ready")
    assert "Turn 4 is open" in room.text()
    await ends_and_replays(room)

    room = rooms["umpire"]
    await room.mod.press(await room.mod.slash("letters"), "Pass it on")
    assert "make peace" in room.bob.dms_since(0)
    await room.mod.slash("turn open")
    told = room.alice.dms_since(0)
    assert all(words in told for words in ("Your spy returns.", "Take Scania", "35 (+5 a turn)"))
    assert await colours(room.alice.dms) == ["blue"] and "Take Scania" not in room.bob.dms_since(0)
    await ends_and_replays(room)
