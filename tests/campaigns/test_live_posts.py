import pytest

from bot.rules.record.story import with_subject
from tests.club import ALICE, BOB, MOD, Club
from tests.databases import fresh_database
from tests.table import files, labels


def lobbies(table, channel=None):
    return [post for post in table.posts(channel) if "Start" in labels(post)]


def lobby(table):
    [post] = lobbies(table)
    return post


def lobby_text(table):
    """A long lobby takes two messages, and the second has the buttons."""
    return "\n".join(post.content for post in table.posts() if post.id <= lobby(table).id)


async def test_the_lobby_follows_seats_settings_and_armies(table):
    alice, mod = table.alice, table.mod
    await mod.slash("campaign create", name="Kessar")
    first = lobby(table).id
    await alice.press(lobby(table), "Join Crown")
    assert alice.mention in lobby(table).content
    await table.restart()
    await mod.slash("mod settings", deadline="3d", pace="staged", add_moderator=table.bob.member)
    for part in ("A turn lasts 3 days", "staged", table.bob.mention):
        assert part in lobby_text(table)
    await alice.slash("army new", name="Host")
    await alice.slash("army add", army="Host", echelon="regiment", name="Sea Wolves")
    await alice.slash("army field", army="Host")
    assert "Sea Wolves" in lobby_text(table)
    await alice.slash("campaign leave")
    assert alice.mention not in lobby(table).content
    assert lobby(table).id == first
    assert "board.png" in await files(lobby(table))


async def test_a_reroll_replaces_the_war_in_the_same_post(table):
    await table.mod.slash("campaign create", name="Kessar", scenario="random")
    before = await files(lobby(table))
    await table.mod.press(lobby(table), "Reroll")
    assert (await files(lobby(table)))["scenario.toml"] != before["scenario.toml"]
    assert table.text().count("## Kessar") == 1


async def test_the_start_takes_the_buttons_and_leaves_the_board(table):
    await table.start()
    [post] = [post for post in table.posts()[:2] if "how the campaign began" in post.content]
    assert not lobbies(table)
    assert "board.png" in await files(post)


@pytest.mark.parametrize(
    ("command", "button"), [("mod end", "End the campaign"), ("mod delete", "Delete the campaign")]
)
async def test_a_lobby_that_is_over_loses_its_buttons(table, command, button):
    await table.mod.slash("campaign create", name="Kessar")
    await table.mod.press(await table.mod.slash(command), button)
    assert not lobbies(table)
    assert table.posts()[0].content.startswith("Kessar was ")


async def test_a_moved_lobby_lives_on_in_the_new_channel_alone(table):
    await table.mod.slash("campaign create", name="Kessar")
    den = table.guild.create_text_channel("den")
    await table.mod.slash("mod move", den, campaign="Kessar")
    await table.alice.slash("campaign join", den, side="Crown")
    [moved] = lobbies(table, den)
    assert table.alice.mention in moved.content
    assert not lobbies(table)


async def test_an_edit_outlasts_an_outage_and_a_restart(table):
    await table.mod.slash("campaign create", name="Kessar")
    table.fail("PATCH", f"/channels/{table.channel.id}/messages/{lobby(table).id}", 503)
    await table.alice.slash("campaign join", side="Crown")
    assert table.alice.mention not in lobby(table).content
    await table.restart()
    table.stop_failing()
    await table.wait(300)
    assert table.alice.mention in lobby(table).content


async def test_a_deleted_lobby_is_posted_again_at_the_next_change(table):
    await table.mod.slash("campaign create", name="Kessar")
    table.env.backend.delete_message(table.channel.id, lobby(table).id)
    await table.alice.slash("campaign join", side="Crown")
    assert table.alice.mention in lobby(table).content


async def test_a_burst_of_changes_costs_one_edit(tmp_path):
    async with fresh_database(tmp_path) as url:
        club = Club(url)
        await club.services.open()
        await club.services.campaigns.create(club.actor(MOD), "Kessar", None, None)
        await club.services.seats.join(club.actor(ALICE), "Crown")
        await club.services.seats.join(club.actor(BOB), "League")
        await club.services.seats.leave(club.actor(BOB))
        tags = [notice.tag for _, notice in await club.deliver()]
        await club.services.close()
    assert tags == ["Lobby", "Said", "Said", "Said", "Outdated"]


async def test_a_replaced_player_is_recorded_and_told_of_the_right_campaign(table):
    alice, den = table.alice, table.guild.create_text_channel("den")
    await table.start(den, name="Old War")
    await table.mod.press(await table.mod.slash("mod end", den), "End the campaign")
    await table.start()
    await table.seat("Crown", table.spectator)
    assert "You no longer play Crown in Kessar" in alice.dms[-1].content
    assert "You no longer play in Kessar" in await alice.dm("U1 defend")
    await table.bob.slash("campaign leave")
    log = (await table.mod.slash("campaign record")).text
    for part in (
        f"{alice.mention} no longer plays Crown",
        f"{table.spectator.mention} plays Crown",
        f"{table.bob.mention} left League",
    ):
        assert part in log


@pytest.mark.parametrize(
    ("deed", "told"),
    [
        ("left Crown.", "A player left Crown."),
        ("started the campaign.", "A moderator started the campaign."),
        ("took back an invitation to play Crown.", "A moderator took back an invitation to play Crown."),
        ("fielded Host as Crown.", "Someone fielded Host as Crown."),
        ("The rules changed.", "The rules changed."),
    ],
)
def test_a_chronicles_note_has_a_subject(deed, told):
    assert with_subject(deed) == told
