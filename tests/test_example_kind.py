"""The game in docs/adding-a-kind.md, played through the real bot."""

import re
import sys
from importlib import import_module

import pytest

from bot.rules.kind import Kind
from tests.made_up_kinds import registered
from tests.table import files
from tests.test_docs import block

ROOMS = {"Foxes": 73, "Hares": 86, "Owls": 97}


@pytest.fixture
async def example(tmp_path, monkeypatch):
    (tmp_path / "example_kind.py").write_text(block("adding-a-kind", "python"), encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    module = import_module("example_kind")
    async with registered(module.HideAndSeek) as kind:
        yield kind
    del sys.modules[module.__name__]


async def rooms_in(messages):
    """The sides whose room is named in these messages or their files."""
    texts = [message.content for message in messages]
    for message in messages:
        texts += [data.decode() for data in (await files(message)).values()]
    return {side for side, room in ROOMS.items() if re.search(rf"\b{room}\b", "\n".join(texts))}


def test_the_example_has_only_the_core(example):
    assert example.__bases__ == (Kind,)


async def test_each_side_sees_its_own_secret_and_no_other(example, table):
    scenario = ("manor.toml", f'kind = "hide"\nsides = {list(ROOMS)}'.encode())
    players = dict(zip(ROOMS, (table.alice, table.bob, table.person("carol")), strict=True))
    await table.start(file=scenario, sides=ROOMS, players=players.values())
    assert "from 1 to 99" in await table.alice.dm("hide 100")
    for side, player in players.items():
        await player.dm(f"hide {ROOMS[side]}\nsearch 1\nready")

    assert "Found: nobody" in table.reports()[-1].content
    for side, player in players.items():
        assert f"in room {ROOMS[side]}" in player.dms[-1].content, "the briefing for turn 2"
        assert await rooms_in(player.dms) == {side}
        assert await rooms_in((await player.slash("campaign board")).messages) == {side}
        assert await rooms_in((await player.slash("campaign history", turn=1)).messages) <= {side}
    for onlooker in (table.mod, table.spectator):
        board = await onlooker.slash("campaign board")
        assert (board.text.count("not seen"), await rooms_in(board.messages)) == (3, set())
    assert not await rooms_in(table.posts())


async def test_a_game_is_played_to_its_end_and_then_shows_everything(example, table):
    await table.start(kind="hide", sides=("Foxes", "Hares"))
    await table.alice.dm("hide 73\nsearch 86\nready")
    await table.bob.dm("hide 86\nready")
    assert "Found: Hares" in table.text()
    assert await rooms_in((await table.spectator.slash("campaign board")).messages) == {"Foxes", "Hares"}
