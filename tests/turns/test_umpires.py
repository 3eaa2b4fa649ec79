"""Umpires see the whole state and act in secret, and never see an open order."""

from tests.exports import export, verified
from tests.table import manager


async def umpired(table, **given):
    await table.mod.slash("campaign create", name="War", **given)
    await table.mod.slash("mod settings", umpire=True)


async def test_an_umpire_gives_up_playing_before_the_start_and_for_good(table):
    await table.mod.slash("campaign create", name="War")
    await table.mod.slash("campaign join", side="Crown")
    assert "must leave theirs first" in (await table.mod.slash("mod settings", umpire=True)).text
    await table.mod.slash("campaign leave")
    await table.mod.slash("mod settings", umpire=True, add_moderator=table.spectator.member)
    assert "The moderators are umpires" in table.text()
    await table.mod.press(await table.mod.slash("campaign start"), "Start, with the computer playing")
    assert "only before the start" in (await table.mod.slash("mod settings", umpire=False)).text
    await table.mod.slash("mod settings", remove_moderator=table.spectator.member)
    assert "has been one" in (await table.mod.slash("mod seat", side="Crown", player=table.spectator.member)).text


async def test_a_manager_who_plays_is_told_how_to_become_an_umpire(table):
    await umpired(table)
    admin = manager(table)
    await admin.slash("campaign join", side="Crown")
    await table.mod.press(await table.mod.slash("campaign start"), "Start, with the computer playing")
    assert "/campaign leave" in (await admin.slash("turn pause")).text
    await admin.slash("campaign leave")
    await admin.slash("turn pause")
    assert "now moderates the campaign too" in table.text()


async def test_an_umpire_sees_the_rebellion_whole_and_springs_a_fleet_unannounced(table):
    await umpired(table, kind="rebellion")
    await table.alice.slash("campaign join", side="Rebels")
    await table.mod.slash("campaign start")
    await table.alice.dm("ready")
    boards = [(await each.slash("campaign board")).text for each in (table.mod, table.alice, manager(table))]
    assert ["unseen" in board for board in boards] == [False, True, True]
    posts, dms = len(table.posts()), len(table.alice.dms)
    made = await table.mod.slash("mod edit", target="Government", field="new fleet", value="777")
    assert "Done, in secret." in made.text
    [code] = [each for each in await table.mod.suggestions("mod edit", "target") if each.startswith("G")][-1:]
    assert "Done, in secret." in (await table.mod.slash("mod edit", target=code, field="ships", value="78")).text
    assert (len(table.posts()), len(table.alice.dms)) == (posts, dms)
    assert "secret" not in (await table.alice.slash("campaign record")).text
    assert "777" in (await table.mod.slash("campaign record")).text
    assert b'"777"' not in b"".join((await export(table)).values())

    await table.mod.slash("mod edit", target="C4", field="name", value="Tollgate")
    assert "Tollgate" in table.posts()[-1].content
    await table.mod.slash("turn resolve", force=True)
    assert "secrets that the channel's report does not" in table.mod.dms_since(0)
    await table.mod.press(await table.mod.slash("mod end"), "End the campaign")
    assert "777" in (await table.alice.slash("campaign record")).text
    await verified(table)


async def test_under_fog_an_umpire_reads_closed_orders_and_no_open_one(table):
    await umpired(table, scenario="meridian")
    [side, *_] = await table.alice.suggestions("campaign join", "side")
    await table.alice.slash("campaign join", side=side)
    await table.mod.press(await table.mod.slash("campaign start"), "Start, with the computer playing")
    await table.alice.dm("U1 recover")
    assert "has not been resolved" in (await table.mod.slash("campaign submissions", turn=1)).text
    posts = len(table.posts())
    assert "was Fresh" in (await table.mod.slash("mod edit", target="U1", field="readiness", value="worn")).text
    assert len(table.posts()) == posts and "Worn" in table.alice.dms[-1].content
    await table.alice.dm("ready")
    assert "U1 recover" in (await table.mod.slash("campaign submissions", turn=1)).text
    assert "U1 recover" not in (await table.spectator.slash("campaign submissions", turn=1)).text
