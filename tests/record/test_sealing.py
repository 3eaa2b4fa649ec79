"""What a record seals besides orders: changes of rules, the computer's orders, numbered rolls and secret edits."""

import json
from dataclasses import replace

import pytest

from benchmarks.hostile_files import zipped
from bot.archive import departure
from bot.rules import proof
from bot.rules.kind import MODERATORS, RulesChange, side_audience
from bot.rules.kinds import KINDS
from bot.rules.record import file
from bot.rules.record.verify import verify
from tests.cli.test_verify import changed, fails, leaves, of_type, read, rehashed, run
from tests.exports import export
from tests.formats.club import FOUNDED
from tests.rebellions import record_of, resolve, second_month, surrender

__all__ = ["run"]
GROUND = KINDS["ground"]
COVER = RulesChange("0.2.0", "Cover counts double.")


async def test_a_running_campaign_is_told_of_new_rules_once_and_gives_its_orders_again(war, monkeypatch):
    await resolve(war)
    await war.alice.dm("U1 attack Saltmarsh\nready")
    async with war.bot_down():
        monkeypatch.setattr(GROUND, "rules_changes", (COVER,))
    await war.restart()
    for told in (war.text(), war.alice.dms_since(0), war.bob.dms_since(0)):
        assert told.count(COVER.summary) == 1
    assert COVER.summary in (await war.bob.slash("campaign record")).text
    await war.bob.dm("ready")
    await war.wait(900)
    assert len(war.reports()) == 1
    await war.alice.dm("ready")
    await war.wait(900)
    assert "attack Saltmarsh" in war.reports()[1].content
    verdict = verify(read(await record_of(war)))
    assert verdict.difference is None
    assert verdict.not_replayed == [
        "Turn 1: it was played under rules version 1, and this is 2. Warturn 0.2.0 replays it."
    ]


async def test_a_campaign_that_was_over_is_told_when_an_undo_brings_it_back(war, monkeypatch):
    await resolve(war)
    await war.mod.press(await war.mod.slash("mod end"), "End the campaign")
    async with war.bot_down():
        monkeypatch.setattr(GROUND, "rules_changes", (COVER,))
    assert COVER.summary not in war.text()
    await war.mod.press(await war.mod.slash("turn undo"), "Reopen")
    assert war.text().index(COVER.summary) < war.text().rindex("Turn 1 is open")


async def test_the_computers_orders_are_made_again_by_the_same_version_only(table, monkeypatch, run):
    monkeypatch.setattr(GROUND, "computer_version", 1)
    await table.mod.slash("campaign create", name="Kessar")
    await table.alice.slash("campaign join", side="Crown")
    await table.mod.press(await table.mod.slash("campaign start"), "Start, with the computer playing")
    await resolve(table)
    record = await record_of(table)
    assert [each.get("computer") for each in of_type(record, "window")[0]["entry"]["orders"]] == [None, 1]
    unmarked = json.loads(json.dumps(record))
    del of_type(unmarked, "window")[0]["entry"]["orders"][1]["computer"]
    unmarked = rehashed(unmarked)

    def outcome(record):
        status, said = run(record, options=["--json"])
        return status, *json.loads(said)["computer"].values()

    assert outcome(record) == outcome(unmarked) == (0, 1, 0)
    monkeypatch.setattr(GROUND, "computer", lambda war, side, dice: GROUND.defaults(war, side))
    assert "The computer gives League other orders" in run(record)[1]
    assert outcome(unmarked) == (0, 0, 1)
    monkeypatch.setattr(GROUND, "computer_version", GROUND.computer_version + 1)
    assert outcome(record) == (0, 0, 1)


async def test_a_name_that_looks_like_a_die_is_no_difference(war):
    await war.mod.slash("mod edit", target="U1", field="name", value="Guards d6=7")
    await war.alice.dm("U1 attack Saltmarsh")
    await resolve(war)
    record = await record_of(war)
    assert "d6=7" in json.dumps(of_type(record, "window")[0]["reveal"]["events"][1:])
    assert not fails(record)


async def test_numbered_rolls_are_sealed_erased_and_moved(war, run):
    await war.alice.slash("roll", dice="4d6kh3 # the ambush")
    await war.bob.slash("roll", dice="1d77777", private=True)
    await war.bob.slash("roll", dice="d8 vs d6")
    await resolve(war)
    record = await record_of(war)
    assert "77777" not in json.dumps(record["rolls"]) and record["rolls"][0]["results"][0]["label"] == "the ambush"
    assert json.loads(run(record, options=["--json"])[1])["rolls"] == {"count": 3, "sealed": 3}
    paths = [path for path in leaves(record) if path[0] == "rolls"]
    passing = {path for path in paths if not fails(changed(record, path))}
    assert passing == {path for path in paths if {"by", "label", "notes"} & set(path)}
    forged = changed(record, ("rolls", 0, "results", 0, "throws", 0, "total"))
    forged["rolls"][0]["digest"] = proof.roll_digest(forged["rolls"][0]["results"])
    unhashed = [{key: value for key, value in roll.items() if key != "digest"} for roll in record["rolls"]]
    for rolls in (record["rolls"][:-1], record["rolls"][1:], [], forged["rolls"], unhashed):
        assert fails(record | {"rolls": rolls})

    there = war.guild.create_text_channel("there")
    await war.mod.slash("mod import", there, file=("record.json", json.dumps(record).encode()))
    assert "Roll 4" in (await war.bob.slash("roll", there, dice="d6")).text
    await war.bot.services.privacy.erase(war.alice.id)
    for channel, count in ((None, 3), (there, 4)):
        record = await record_of(war, channel)
        assert "ambush" not in json.dumps(record["rolls"]) and str(war.alice.id) not in json.dumps(record)
        assert (run(record)[0], len(record["rolls"])) == (0, count)


def test_rolls_past_their_room_lose_their_dice_and_not_their_place(monkeypatch):
    settings = file.Settings(deadline="", time_zone="", grace_seconds=0, moderator_resolves=False)
    export = departure.Departure(file.Head(name="", kind="ground", chain="", settings=settings), "{}", False, False)
    result = json.dumps({"results": [{"reading": "1d6"}]})
    row = {"user_id": 0, "private": False, "rolled_at": FOUNDED, "digest": None, "result": result}
    export.receive("rolls", [row | {"key": number} for number in (1, 2, 3)])
    monkeypatch.setattr(departure, "_ROLLS_BYTES", 2 * len(result))
    assert [bool(roll.results) for roll in export._rolls()] == [True, True, False]


def test_too_many_rolls_are_refused_before_any_is_read(run):
    status, said = run(zipped(b'{"rolls":[' + b"{}," * 200_000 + b"{}]}"))
    assert (status, "100,000 numbered rolls" in said) == (2, True)


@pytest.mark.parametrize("audience", [side_audience(1), MODERATORS])
async def test_an_edit_that_is_not_for_everyone_is_shown_to_nobody_else_until_the_end(table, monkeypatch, audience):
    kind = KINDS["rebellion"]
    edit = kind.edit
    monkeypatch.setattr(kind, "edit", lambda *given: replace(edit(*given), audience=audience, sentence="Zebras."))
    await second_month(table)
    done = await table.mod.slash("mod edit", target="C4", field="guard", value="321")
    assert "What changed is secret" in table.text()

    async def knows(person):
        return "Zebras" in (await person.slash("campaign record")).text

    is_governments = audience != MODERATORS
    assert ("Zebras" in table.bob.dms_since(0), await knows(table.bob)) == (is_governments,) * 2
    assert ("Zebras" in done.text, await knows(table.mod)) == (not is_governments,) * 2
    assert not await knows(table.alice) and not await knows(table.spectator)
    during = await export(table)
    public = table.text() + table.alice.dms_since(0) + b"".join(during.values()).decode()
    assert "Zebras" not in public and '"321"' not in public
    assert not fails(json.loads(during["record.json"]))

    await surrender(table)
    assert await knows(table.alice)
    ended = await export(table)
    assert b"Zebras" in ended["chronicle.html"]
    record = json.loads(ended["record.json"])
    verdict = verify(read(record))
    assert (verdict.difference, verdict.gaps) == (None, [])
    assert all(fails(changed(record, path)) for path in leaves(record) if "secret_edit" in path)
    there = table.guild.create_text_channel("there")
    await table.mod.slash("mod import", there, file=("record.json", ended["record.json"]))
    assert (await record_of(table, there))["links"][:-1] == record["links"]
