"""The record of a war with hidden state, while it is fought and once it is over."""

import asyncio
import json

import pytest

from bot.rules import proof
from bot.rules.record.story import Chapter
from tests.cli.test_verify import changed, fails, leaves, of_type, read, run
from tests.exports import story_of
from tests.rebellions import edit, raise_the_net, record_of, resolve, second_month, surrender
from tests.table import open_table

__all__ = ["run"]


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    async def play():
        async with open_table(tmp_path_factory.mktemp("table")) as table:
            await second_month(table)
            await table.alice.dm("F1 attack C4")
            await table.bob.dm("all hold")
            await resolve(table)
            for how in ("Replay", "Reopen"):
                await table.mod.press(await table.mod.slash("turn undo"), how)
                await edit(table, "C4", "guard", "3")
                await resolve(table)
            await raise_the_net(table)
            await table.bob.dm("all move Concord")
            await resolve(table)
            during = await record_of(table)
            await surrender(table)
            return during, await record_of(table)

    return asyncio.run(play())


def rechained(record):
    record, chain = json.loads(json.dumps(record)), ""
    for link in record["links"]:
        record["chain"] = link["chain"] = chain = proof.chain(chain, link["entry"])
    return record


def test_it_is_incomplete_in_a_few_lines_until_the_end_and_then_verified(records, run):
    during, ended = records
    status, said = run(during)
    assert status == 3
    gaps = said.partition("could not replay:\n")[2].splitlines()[:-1]
    assert len(gaps) <= 4
    assert "5 parts (Turn 1, window 2 to Turn 3): the record withholds the orders of Government and the seed" in said
    assert run(ended)[0] == 0
    assert during["chain"] in [link["chain"] for link in ended["links"]]


def test_the_chronicle_has_the_nets_maps_during_the_war_and_whole_ones_after_it(records):
    during, ended = ([told.board for told in story_of(read(record)) if isinstance(told, Chapter)] for record in records)
    assert all(board and board.map for board in during)
    assert len(during) == len(ended) - 1
    # Before the war, every colony has the guard that everyone knows it to have at peace.
    assert {square.guard for square in during[0].map.squares} == {25}
    assert all(None in [square.guard for square in board.map.squares] for board in during[1:])
    assert not any(None in [square.guard for square in board.map.squares] for board in ended)


def test_a_change_to_what_the_public_was_shown_is_noticed(records):
    during, ended = records
    last = len(during["links"]) - 1
    ships = ("links", last, "entry", "known", "fleets", "F2", "ships", "light")
    assert fails(changed(during, ships))
    assert fails(changed(during, ("links", last, "reveal", "events", 0, "title")))
    # A host who lied from the start is caught once the state is out.
    assert not fails(rechained(changed(during, ships)))
    assert fails(rechained(changed(ended, ships)))
    without = json.loads(json.dumps(ended))
    del without["links"][last]["entry"]["known"]
    assert fails(rechained(without))


def test_the_governments_messages_are_sealed_without_being_counted(records):
    during, ended = records
    assert all(each["submissions"] == [] for link in of_type(during, "window") for each in link["entry"]["orders"][1:])
    sheet = ("links", len(during["links"]) - 1, "reveal", "sheets", 1)
    paths = [path for path in leaves(ended) if path[:5] == sheet and path[-1] in ("text", "sent_at", 0)]
    assert any("bundled" in path for path in paths)
    assert all(fails(changed(ended, path)) for path in paths)
    ended = json.loads(json.dumps(ended))
    ended["links"][sheet[1]]["reveal"]["sheets"][1] |= {"submissions": [], "bundled": []}
    assert fails(ended)
