import discord
import pytest

from bot.rules.kinds import built_in_scenario


async def test_joining_sends_a_dm_and_says_so(table):
    await table.mod.slash("campaign create", name="Kessar")
    assert await table.alice.suggestions("campaign join", "side", "lea") == ["League"]
    joined = await table.alice.slash("campaign join", side="CROWN")
    assert "You play **Crown**" in joined.text
    assert "sent you a DM" in joined.text
    assert len(table.alice.dms) == 1
    assert "Did you mean League?" in (await table.bob.slash("campaign join", side="Leage")).text
    assert "Nobody plays League" in (await table.mod.slash("campaign start")).text


async def test_before_the_start_a_player_changes_side_at_once(table):
    await table.mod.slash("campaign create", name="Kessar")
    for side in ("Crown", "League"):
        await table.alice.slash("campaign join", side=side)
    status = (await table.bob.slash("campaign status")).text
    assert "**Crown** · no player" in status
    assert f"**League** · {table.alice.mention}" in status


async def test_an_occupied_side_must_let_a_newcomer_in(war):
    await war.alice.dm("U1 attack Saltmarsh")
    assert "asked them" in (await war.spectator.slash("campaign join", side="Crown")).text
    for person in (war.spectator, war.bob, war.mod):
        assert "Only a player of Crown" in (await person.press(war.posts(), "Let them in")).text
    assert "hold no side" in (await war.spectator.slash("orders")).text

    await war.alice.press(war.posts(), "Let them in")
    await war.alice.dm("U2 attack Karst Mines")
    shared = await war.spectator.dm("status")
    assert "attack Karst Mines" in shared
    assert "Saltmarsh" not in shared


async def test_a_declined_request_cannot_be_accepted_later(war):
    await war.spectator.slash("campaign join", side="Crown")
    await war.alice.press(war.posts(), "No")
    assert "answered or withdrawn" in (await war.alice.press(war.posts(), "Let them in")).text


@pytest.mark.parametrize("leaves_first", [False, True])
async def test_a_change_of_side_waits_for_the_next_turn(war, leaves_first):
    await war.bob.slash("campaign leave")
    if leaves_first:
        await war.alice.slash("campaign leave")
    assert "from the next turn" in (await war.alice.slash("campaign join", side="League")).text
    assert "Free Brigade" not in await war.alice.dm("status")
    await war.mod.slash("turn resolve", force=True)
    assert "League, turn 2" in war.alice.dms[-1].content
    assert "**Crown** is not in yet · no player" in (await war.bob.slash("campaign status")).text


async def test_a_channel_holds_one_campaign_and_a_server_many(war):
    assert "already has a campaign" in (await war.bob.slash("campaign create", name="Mine")).text
    closed = {war.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    staff = war.guild.create_role("Staff")
    war.env.backend.get_member(war.guild.id, war.bot.user.id).role_ids.append(staff.id)
    closed |= dict.fromkeys((war.mod.member, staff), discord.PermissionOverwrite(view_channel=True))
    await war.restart()
    await war.mod.slash("campaign create", war.guild.create_text_channel("staff", overwrites=closed), name="Hidden")
    await war.mod.slash("campaign create", war.guild.create_text_channel("open"), name="Visible")
    listing = (await war.alice.slash("campaign list")).text
    assert "**Visible**" in listing
    assert "turn 1 · you play" in listing
    assert "Hidden" not in listing
    assert "Hidden" in (await war.mod.slash("campaign list")).text


async def test_a_scenario_can_be_uploaded_as_windows_saves_it(table):
    text = built_in_scenario("kessar").replace("Crown", "Empire").replace("\n", "\r\n")
    await table.start(sides=("empire", "league"), file=("mine.toml", text.encode("utf-8-sig")))
    assert "Empire, turn 1" in table.alice.dms[-1].content


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"scenario": "kesar"}, "Did you mean kessar?"),
        ({"kind": "naval"}, "no kind of campaign"),
        ({"name": "x" * 81}, "at most 80 characters"),
        ({"file": ("a.toml", b"#" * (2**20 + 1))}, "the limit is 1 MiB"),
        ({"file": ("a.toml", "title = 'é'".encode("cp1252"))}, "UTF-8"),
        ({"file": ("a.toml", built_in_scenario("kessar").replace("coastal", "costal").encode())}, "São Telmo"),
        ({"scenario": "kessar", "file": ("a.toml", b"")}, "not both"),
    ],
)
async def test_a_bad_request_makes_no_campaign(table, given, reason):
    refusal = await table.mod.slash("campaign create", **{"name": "War", **given})
    assert reason in refusal.text
    assert refusal.private
    assert "no campaign in this channel" in (await table.mod.slash("campaign status")).text


async def test_only_the_scenarios_of_the_chosen_kind_are_suggested(table):
    async def offered(**filled):
        return await table.mod.suggestions("campaign create", "scenario", **filled)

    assert await offered() == ["first-landing", "kessar", "meridian", "rebellion", "random"]
    assert await offered(kind="Ground") == ["first-landing", "kessar", "meridian", "random"]
    assert await offered(kind="rebellion") == ["rebellion", "random"]
    assert await offered(kind="freeform") == await offered(kind="naval") == []
