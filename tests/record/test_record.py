"""The record as players meet it: submissions, the moderators' acts, an export, and playing on from one."""

import io
import json
import re
import zipfile

from bot.rules.record.packing import unpack
from bot.rules.record.verify import verify
from bot.services.record import records
from tests.exports import export, packed, play_freeform, play_ground
from tests.kinds.test_invasion import staged
from tests.table import labels, open_table


def verdict_on(data):
    verdict = verify(unpack([("record.json", data)]))
    assert verdict.difference is None
    return verdict


async def test_a_war_is_read_exported_and_played_on_at_another_host(tmp_path):
    async with open_table(tmp_path) as war:
        await play_ground(war)
        before = await export(war)
        await war.alice.dm("U1 attack Saltmarsh\nready")
        await war.bob.dm("U7 attack Hihgcourt")
        assert await export(war) == before
        assert "secret until then" in (await war.mod.slash("campaign submissions", turn=2)).text

        sent = await war.spectator.slash("campaign submissions", turn=1)
        assert sent.private
        for part in (
            "Crown (undone, and replayed with these orders)",
            f"{war.alice.mention} · <t:",
            "> 1st attack the ridge",
            "Read as: U1 1st Guards: attack Widow's Ridge",
            'Not taken: "U2 attack Saltmash"',
            f"{war.mod.mention} **by proxy**",
        ):
            assert part in sent.text
        assert "Read as: ready" not in sent.text
        assert "Crown" not in (await war.bob.slash("campaign submissions", turn=1, side="league")).text
        acts = (await war.spectator.slash("campaign record")).text
        for act in (
            "started the campaign",
            "entered orders for League by proxy",
            "resolved turn 1",
            "asked to undo turn 1",
        ):
            assert f"{war.mod.mention} {act}" in acts

        record, page = before["record.json"], before["chronicle.html"].decode()
        verdict = verdict_on(record)
        assert [turn.chain for turn in verdict.turns] == re.findall(r"Record `(\w+)`", war.text())
        assert verdict.chain in acts
        assert page.count('src="data:image/') == page.count("src=") == 3
        assert not re.search(r'<script|href="[^#]|https?:', page)
        board = (await war.spectator.slash("campaign board")).text.split("###")[1:]
        history = (await war.spectator.slash("campaign history", turn=1)).text
        seed_hash = re.findall(r"seed hash `(\w+)`", war.text())[-1]
        assert "already has a campaign" in (await war.mod.slash("mod import", file=("record.json", record))).text

    (tmp_path / "other").mkdir()
    async with open_table(tmp_path / "other", seed="other") as new:
        forged = record.replace(b'"verb":"attack"', b'"verb":"defend"', 1)
        assert "does not verify" in (await new.bob.slash("mod import", file=("record.json", forged))).text
        assert not new.posts()
        first, *more = packed(record, 4000)
        assert "Missing: 2" in (await new.bob.slash("mod import", file=first)).text
        parts = {f"part{number}": part for number, part in enumerate(reversed(more), 2)}
        assert "You are the moderator" in (await new.mod.slash("mod import", file=first, **parts)).text
        assert "Play goes on at turn 2" in new.text()
        assert verdict.chain in new.text()
        assert "❌" in (await new.mod.slash("mod settings", pace="staged")).text
        assert "Nobody plays Crown and League" in (await new.mod.slash("campaign start")).text
        await new.bob.slash("campaign join", side="Crown")
        await new.alice.slash("campaign join", side="League")
        await new.mod.slash("campaign start")
        assert "Turn 2 is open" in new.text()
        assert seed_hash not in new.text()
        assert (await new.spectator.slash("campaign board")).text.split("###")[1:] == board
        assert (await new.spectator.slash("campaign history", turn=1)).text == history
        assert (await new.spectator.slash("campaign submissions", turn=1)).text == sent.text

        await new.mod.press(await new.mod.slash("turn undo"), "Replay")
        # The moderator gave orders by proxy at the old host, so the sides are asked.
        for player in (new.alice, new.bob):
            await player.press(new.posts(), "Agree")
        await new.mod.press(new.posts(), "Replay now")
        await new.bob.dm("same\nready")
        await new.mod.slash("turn resolve", force=True)
        later, links = (await export(new))["record.json"], json.loads(record)["links"]
        assert json.loads(later)["links"][: len(links)] == links
        assert [turn.turn for turn in verdict_on(later).turns] == [1, 1, 1, 2]
        assert not verdict_on(later).not_replayed


async def test_a_staged_turn_goes_on_from_its_second_window(table):
    await staged(table)
    record, there = (await export(table))["record.json"], table.guild.create_text_channel("there")
    await table.mod.slash("mod import", there, file=("record.json", record))
    await table.mod.press(await table.mod.slash("campaign start", there), "Start, with the computer playing")
    assert "Turn 1, placing reserves" in table.text(there)
    verdict = verdict_on((await export(table, there))["record.json"])
    assert [(turn.turn, turn.step) for turn in verdict.turns] == [(1, 0), (1, 1)]
    assert not verdict.not_replayed


async def test_secret_orders_and_private_results_stay_out_of_everything(table):
    assert "no campaign" in (await table.alice.slash("campaign export")).text
    await play_freeform(table, reveal="moderators")
    assert "cavalry" in (await table.mod.slash("campaign submissions", turn=1)).text
    await table.mod.slash("mod settings", add_moderator=table.spectator.member)
    for person in (table.bob, table.spectator):
        assert "cavalry" not in (await person.slash("campaign submissions", turn=1)).text
    assert "spy" not in (await table.bob.slash("campaign record")).text
    exported = await export(table)
    for data in exported.values():
        assert not re.search(rb"cavalry|spy|[^0-9a-zA-Z+/]2d6[^0-9a-zA-Z+/]", data)
    assert b"<script" not in exported["chronicle.html"]
    assert b"&lt;script&gt;" in exported["chronicle.html"]
    assert "withholds the orders of Red and the orders of Blue" in verdict_on(exported["record.json"]).not_replayed[0]

    there = table.guild.create_text_channel("there")
    await table.bob.slash("mod import", there, file=("record.json", exported["record.json"]))
    assert "could not replay 2 parts" in table.text(there)
    assert "not public" in (await table.bob.slash("campaign submissions", there, turn=1)).text
    again = json.loads((await export(table, there))["record.json"])
    assert again["links"][:-1] == json.loads(exported["record.json"])["links"]


async def test_a_won_war_arrives_finished_and_can_still_be_undone(war):
    await war.bob.dm("surrender")
    await war.bob.press(war.bob.dms, labels(war.bob.dms[-1])[0])
    await war.mod.slash("turn resolve", force=True)
    there = war.guild.create_text_channel("there")
    imported = await war.mod.slash("mod import", there, file=("record.json", (await export(war))["record.json"]))
    assert "Its war is over" in imported.text
    assert "is over" in (await war.alice.slash("campaign join", there, side="Crown")).text
    await war.mod.press(await war.mod.slash("turn undo", there), "Reopen")
    assert "Turn 1 is open" in war.text(there)
    assert not verdict_on((await export(war, there))["record.json"]).over


async def test_a_listing_that_is_too_long_gives_the_newest_and_says_so(war, monkeypatch):
    for unit in ("U1", "U2", "U3"):
        await war.alice.dm(f"{unit} defend")
    await war.mod.slash("mod edit", target="U1", field="name", value="Old Guard")
    await war.mod.slash("turn resolve", force=True)
    assert "more than I can list" not in (await war.bob.slash("campaign submissions", turn=1)).text
    monkeypatch.setattr(records, "_LISTED_BYTES", 1300)
    sent = (await war.bob.slash("campaign submissions", turn=1, side="Crown")).text
    assert re.findall(r"> (U\d) defend", sent) == ["U2", "U3"]
    acts = (await war.bob.slash("campaign record")).text
    assert "Old Guard" in acts and "started" not in acts
    assert all("more than I can list" in text for text in (sent, acts))


async def test_an_export_too_large_for_a_message_is_one_zip_that_verifies_and_imports(war, monkeypatch):
    await war.mod.slash("turn resolve", force=True)
    plain = await export(war)
    monkeypatch.setattr("cogs.records.FILE_LIMIT", sum(map(len, plain.values())) - 1)
    assert "Both are in the zip" in (await war.mod.slash("campaign export")).text
    [(name, both)] = (await export(war)).items()
    with zipfile.ZipFile(io.BytesIO(both)) as inside:
        assert {member: inside.read(member) for member in inside.namelist()} == plain
    assert verdict_on(both).chain == json.loads(plain["record.json"])["chain"]

    monkeypatch.setattr("cogs.records.FILE_LIMIT", len(both) - 1)
    assert {"record", "chronicle"} == {re.split(r"[-.]", each)[0] for each in await export(war)}

    imported = await war.mod.slash("mod import", war.guild.create_text_channel("there"), file=(name, both))
    assert "You are the moderator" in imported.text
    assert "no uploaded pictures" in imported.text
