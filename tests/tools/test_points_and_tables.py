from tests.table import files, manager, options

SWAMP = ("tables.toml", b'terrain = [{ roll = "1-100", name = "swamp", cover = 3 }]')


async def test_only_the_roller_rerolls_a_point_and_it_shows(table):
    rolled = await table.alice.slash("points", count=4)
    before = rolled.text.split("\n")
    assert not rolled.private
    assert "House rules: cover and aims" in rolled.text
    second = options(rolled.message)[1]["label"]
    refusal = await table.bob.pick(rolled, second)
    assert "Only whoever rolled" in refusal.result.followups[0].content
    assert refusal.result.followups[0].ephemeral

    await table.restart()
    await table.alice.pick(rolled, second)
    after = rolled.text.split("\n")
    assert "rerolled 1 time" in after[5]
    assert (before[:4], before[6:]) == (after[:4], after[6:])


async def test_the_most_points_that_an_invader_can_have_are_all_shown(table):
    rolled = await table.alice.slash("points", side="invader", count=24)
    whole = (await files(rolled.message))["full-text.txt"].decode()
    assert whole.count(", landing zone.") == 2
    assert sum(option["label"] in whole for option in options(rolled.message)) == 25


async def test_a_manager_replaces_a_table_for_this_server_only(table):
    admin, earlier = manager(table), await table.alice.slash("points")
    assert "Manage Server" in (await table.alice.slash("tables upload", file=SWAMP)).text
    assert "Changed: terrain" in (await admin.slash("tables upload", file=SWAMP)).text

    rolled = (await table.alice.slash("points", count=3)).text
    assert rolled.count("swamp, cover 3") == 3
    assert "this server's terrain" in rolled
    assert "swamp" not in (await table.alice.slash_in_dm("points")).text
    assert "tables have changed" in (await table.alice.pick(earlier, options(earlier.message)[0]["label"])).text

    downloaded = await files((await table.alice.slash("tables download")).message)
    bad = downloaded["tables.toml"].replace(b"swamp", b"bog").replace(b'"21-55"', b'"22-55"')
    assert "worlds: No row covers 21" in (await admin.slash("tables upload", file=("t.toml", bad))).text
    assert await files((await table.alice.slash("tables download")).message) == downloaded

    assert "Every table here is standard" in (await admin.slash("tables reset")).text
    assert "swamp" not in (await table.alice.slash("points")).text
