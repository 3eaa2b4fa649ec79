"""/privacy: after an erasure nothing of a person is in the database, and their campaigns go on."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import discord
import pytest

from bot.rules import proof
from bot.rules.errors import Refusal
from bot.services.orders.drafts import Draft
from bot.services.orders.sorting import Incoming
from bot.settings import Settings
from tests.table import HOUR, table_with


def database(table):
    return Path(table.settings.database_url.removeprefix("sqlite:///"))


def rows(table):
    with closing(sqlite3.connect(database(table))) as connection:
        connection.row_factory = sqlite3.Row
        names = [row[0] for row in connection.execute("select name from sqlite_master where type = 'table'")]
        return {name: [dict(row) for row in connection.execute(f"select * from {name}")] for name in names}


def holding(table, trace):
    return {name for name, found in rows(table).items() if str(trace).lower() in str(found).lower()}


def hashed(table):
    """What a verifier depends on: the record, and that every sheet still gives its hash."""
    stored = rows(table)
    for sheet in stored["sheets"]:
        text = proof.orders_text(Draft.model_validate_json(sheet["draft"]).orders())
        assert sheet["hash"] in (None, proof.orders_hash(sheet["salt"], text))
    return [(json.loads(row["entry"]), row["chain"]) for row in stored["record"]]


def zebra_is_on_disk(table):
    """In another process: closing a file of the database in this one would drop the bot's locks on it."""
    script = "import pathlib, sys; print(any(b'zebra' in p.read_bytes() for p in pathlib.Path(sys.argv[1]).iterdir()))"
    return b"True" in subprocess.check_output([sys.executable, "-c", script, database(table).parent])


async def erase(person):
    asked = await person.press(await person.slash_in_dm("privacy"), "Erase my data…")
    assert "is erased" in (await person.press(asked, "Erase my data")).text


async def test_erasing_leaves_no_id_and_no_words_anywhere(table):
    mod, alice, carol = table.mod, table.alice, table.person("carol")
    await table.start(kind="freeform")
    await table.seat("Crown", carol, let_in_by=alice)
    await alice.slash("roll", dice="2d6 # zebra label")
    await alice.slash("army new", name="Zebra Host")
    await carol.slash("army new", name="Carol's Own")
    await mod.slash("army allow", army="Carol's Own", player=carol.member, units=30)
    await alice.slash("markers draw", squads=3, size=8, name="Zebra Platoon", specialists="zebra sniper")
    await alice.dm("Zebra charge [[2d6]]", attach=[("zebra.txt", b"\xff\xfe\x00")])
    await carol.dm("Otter holds")
    await mod.slash("turn resolve", force=True)
    await mod.press(await mod.slash("turn undo"), "Replay")
    await mod.slash("turn resolve")
    await mod.press(table.posts(), "Open turn 2")
    await carol.dm("same")
    await alice.dm("same\nzebra again")
    for channel in (table.channel, carol.dm_channel, alice.dm_channel):
        table.fail("POST", f"/channels/{channel.id}/messages", 503)
    await alice.dm("zebra thrice")
    await mod.slash("turn resolve", force=True)
    await mod.slash("mod ruling", text="The walrus wins")
    assert holding(table, "zebra") >= {"outbox", "sheets", "submissions", "rolls", "armies", "marker_draws"}
    assert holding(table, mod.id) >= {"outbox", "windows", "record", "armies", "moderators"}
    shown = await alice.slash("privacy")
    assert shown.private
    assert "1 campaign, 3 order messages, 1 numbered roll, 1 army list and 1 marker draw" in shown.text
    record = hashed(table)

    await erase(alice)
    await erase(mod)
    for trace in (alice.id, alice.dm_channel.id, mod.id, "zebra", "walrus"):
        assert not holding(table, trace)
    assert hashed(table)[: len(record)] == record
    table.stop_failing()
    await table.wait(HOUR)
    latest = table.text().split("## Turn 2:")[1]
    assert "Otter holds" in latest
    assert "zebra" not in latest.lower()
    assert "has no moderator" in latest
    assert "Roll 2" in (await carol.slash("roll", dice="d6")).text
    assert "Draw 1" in (await carol.slash("markers show", number=1)).text
    assert "Otter holds" in (await carol.slash("campaign history", turn=1)).text


async def test_erased_words_leave_the_files_too(table):
    await table.start(kind="freeform")
    await table.alice.dm("zebra charge " * 150)
    assert zebra_is_on_disk(table)
    await erase(table.alice)
    assert not zebra_is_on_disk(table)


async def test_erasing_in_mid_turn_keeps_orders_and_never_reads_old_dms_again(war):
    alice, carol = war.alice, war.person("carol")
    await war.seat("Crown", carol, let_in_by=alice)
    await war.wait(60)
    await alice.dm("U1 attack P7\nzebra")
    await carol.dm("U3 attack P6")
    before = len(war.posts())
    await erase(alice)
    await erase(war.bob)
    sent_orders, sent_none = (post.content.replace("League", "Crown") for post in war.posts()[before:])
    assert sent_none.startswith(sent_orders)

    # Simulated DMs cannot overtake each other, so this one is handed in late.
    earlier = discord.utils.snowflake_time(carol.dms[-1].id) - timedelta(seconds=30)
    late = Incoming(discord.utils.time_snowflake(earlier), carol.id, earlier, None, "U2 recover")
    await war.bot.services.inbox.receive(late)
    standing = (await carol.slash("orders")).text
    assert "**attack Saltmarsh**" in standing
    assert standing.count("**attack") == 2

    await alice.slash("campaign join", side="League")
    await war.restart()
    assert not holding(war, "zebra")


@pytest.mark.parametrize("leaves_first", [False, True])
async def test_erasing_is_no_way_to_change_sides_within_a_turn(war, leaves_first):
    alice = war.alice
    await alice.dm("U1 attack P7")
    await war.bob.slash("campaign leave")
    if leaves_first:
        await alice.slash("campaign leave")
    await erase(alice)
    assert not holding(war, alice.id)
    assert "from the next turn" in (await alice.slash("campaign join", side="League")).text
    assert "erased their data this turn" in war.posts()[-1].content
    await alice.slash("campaign leave")
    await war.seat("League", alice)
    await alice.dm("U7 attack P2")
    assert len(rows(war)["submissions"]) == 1
    assert "You play" in (await war.spectator.slash("campaign join", side="Crown")).text

    await war.mod.slash("turn resolve", force=True)
    assert "now plays League" in war.text()
    await war.seat("League", war.bob, let_in_by=alice)
    assert war.posts()[-1].content.endswith("plays League.")


@pytest.mark.parametrize("leaves_first", [False, True])
async def test_erasing_in_a_freeform_game_takes_the_side_out_and_shows_nothing(table, leaves_first):
    players = (table.alice, table.bob, table.spectator)
    await table.start(kind="freeform", sides=("Crown", "League", "Guild"), players=players)
    await table.alice.dm("zebra charge\nready")
    await table.bob.dm("ready")
    for player in players[:2] * leaves_first:
        await player.slash("campaign leave")
    before = len(table.posts())
    await erase(table.alice)
    await erase(table.bob)
    sent_orders, sent_none = (post.content.replace("League", "Crown") for post in table.posts()[before:])
    assert sent_orders == sent_none
    assert "is gone, so the side is not in" in sent_orders
    assert "still stand" not in sent_orders
    assert [sheet["in_at"] for sheet in rows(table)["sheets"]] == [None] * 3


async def test_privacy_shows_the_hosts_policy_and_contact(tmp_path):
    host = {"privacy_policy_url": " https://example.org/a_b ", "host_contact": "Sam,\n@everyone"}
    async with table_with(Settings(database_url=f"sqlite:///{tmp_path}/warturn.db", **host)) as table:
        shown = (await table.alice.slash("privacy")).text
    assert "privacy policy: <https://example.org/a_b>" in shown
    assert "To reach the host: Sam, " in shown
    with pytest.raises(Refusal, match="PRIVACY_POLICY_URL"):
        Settings(privacy_policy_url="example.org")
