"""A war with regions, money, teams and fog, played from its screens."""

from pathlib import Path

FILE = ("war.toml", (Path(__file__).parents[1] / "examples/four-regions.toml").read_bytes())


async def started(table):
    return await table.start(
        file=FILE, sides=("Red", "Pink", "Blue"), players=(table.alice, table.spectator, table.bob)
    )


async def test_a_unit_is_built_and_another_moved_from_menus_alone(table):
    alice = (await started(table)).alice
    assert "Team Sun: Red and Pink." in table.text()
    panel = await alice.slash("orders")
    for picks in (
        ("build New unit", "Regiment of 3 light infantry"),
        ("build New unit", "Form it at Ford"),
        ("U2 Rifles", "Move to Middle"),
    ):
        for pick in picks:
            panel = await alice.pick(panel, pick)
    assert "a regiment of 3 light infantry at Ford (180 RP, ready for turn 3)" in panel.text
    assert "reserve in Middle (moves there)" in panel.text
    before = len(alice.dms)
    await alice.press(panel, "Ready")
    await table.spectator.dm("ready")
    await table.bob.dm("ready")
    briefing = alice.dms_since(before)
    assert "Treasury: 135 RP" in briefing and "in the rear of Middle" in briefing and "Forming" in briefing


async def test_a_moderator_can_preview_under_fog(table):
    await started(table)
    assert (
        "Only the forces and money that you can see"
        in (await table.mod.slash("turn preview", orders="Red: rest defend")).text
    )
