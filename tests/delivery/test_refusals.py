"""Discord limits a server or the bot, or the bot is put where it cannot work."""

from urllib.parse import parse_qs, urlsplit

import pytest

from bot.jobs.sending import try_dm
from bot.render.core.markup import length
from bot.render.core.post import CONTENT_LIMIT, File, Post, without_files
from bot.services.core.error_log import alarms
from tests.campaigns.test_server_changes import deny, warnings
from tests.delivery.test_delivery import both_ready, path
from tests.table import MINUTE

LIMITED = "Discord has limited file uploads"


@pytest.fixture(autouse=True)
def no_alarms():
    alarms.clear()
    yield
    alarms.clear()


async def test_a_report_goes_without_its_files_where_uploads_are_limited(war):
    war.fail("POST", path(war.channel), 403, 400001, times=1)
    await both_ready(war)
    [report] = war.reports()
    assert LIMITED in report.content and not report.attachments
    assert not war.mod.dms


async def test_a_reply_goes_without_its_files_where_uploads_are_limited(war):
    war.fail("PATCH", "/webhooks/*", 403, 400001, times=1)
    board = await war.alice.slash("campaign board")
    assert LIMITED in board.text and "Saltmarsh" in board.text
    assert board.private and not board.message.attachments


def test_a_full_post_keeps_its_words_when_its_files_are_left_out():
    full = Post("x" * CONTENT_LIMIT, files=[File("log.txt", b"log")])
    bare, note = without_files(full)
    assert bare == Post(full.content) and LIMITED in note.content and length(note.content) <= CONTENT_LIMIT


async def test_while_the_bot_is_flagged_players_play_on_and_get_their_dms_afterwards(war):
    before = len(war.alice.dms)
    war.fail("POST", path(war.alice.dm_channel), 403, 20026)
    await war.alice.send("U1 recover")
    assert war.alice.mention + " gets no DMs" not in war.text(), "a failed receipt is a secret"
    await both_ready(war)
    await war.wait(16 * MINUTE)
    await war.alice.send("U1 attack P7")
    await both_ready(war)
    await war.wait(16 * MINUTE)
    assert "attack Saltmarsh" in war.reports()[1].content
    assert war.text().count("Discord is blocking mine") == 1 and "DMs closed" not in war.text()
    assert alarms
    war.stop_failing()
    await war.wait(16 * MINUTE)
    arrived = war.alice.dms_since(before)
    assert "✅ `U1`" in arrived and "## Crown, turn 2" in arrived and "## Crown, turn 3" in arrived


async def test_a_flagged_post_is_kept_and_not_blamed_on_permissions(war):
    war.fail("POST", path(war.channel), 403, 20026, times=1)
    await both_ready(war)
    await war.wait(16 * MINUTE)
    assert len(war.reports()) == 1 and not war.mod.dms


async def test_a_flagged_reply_names_the_cause(war):
    war.fail("PATCH", "/webhooks/*", 403, 20026, times=1)
    assert "flagged me as spam" in (await war.alice.press(war.posts(), "Who is in?")).text
    assert alarms


@pytest.mark.parametrize(
    ("code", "reach"), [(None, "open"), (50007, "closed"), (20026, "flagged"), (40333, "unknown"), (0, "unknown")]
)
async def test_a_trial_dm_tells_closed_dms_from_the_bots_own_troubles(war, code, reach):
    if code is not None:
        war.fail("POST", path(war.alice.dm_channel), 403, code)
    with war.env._bot_scope():
        assert await try_dm(war.bot.jobs.intake, war.alice.id, Post("Hello")) == reach


@pytest.mark.parametrize("code", [0, 40333])
async def test_a_block_by_cloudflare_loses_no_receipt_and_pauses_nothing(war, code):
    before = len(war.alice.dms)
    war.fail("POST", "/channels/*/messages", 403, code)
    await war.alice.send("U1 attack P7")
    await both_ready(war)
    war.stop_failing()
    await war.wait(MINUTE)
    assert "✅ `U1`" in war.alice.dms_since(before)
    assert len(war.reports()) == 1 and not warnings(war.mod)


@pytest.mark.parametrize("command", ["campaign create", "mod move", "mod import"])
async def test_a_server_with_the_commands_but_not_the_bot_gets_the_invite_link(table, command):
    given = {
        "campaign create": {"name": "Kessar"},
        "mod move": {"campaign": "Kessar"},
        "mod import": {"file": ("war.zip", b"PK")},
    }
    table.bot._connection._remove_guild(table.bot.get_guild(table.guild.id))
    refused = await table.mod.slash(command, **given[command])
    query = parse_qs(urlsplit(refused.text.splitlines()[-1].strip("<>")).query)
    assert "not a member" in refused.text and "I lack" not in refused.text
    assert query["client_id"] == [str(table.bot.application_id)] and "bot" in query["scope"][0].split()


async def test_a_voice_channels_chat_needs_connect(table):
    voice = table.guild.create_voice_channel("front")
    deny(table, voice, connect=True)
    assert "I lack a permission: Connect." in (await table.mod.slash("campaign create", voice, name="Kessar")).text
    deny(table, voice, speak=True)
    await table.start(voice, kind="freeform")
    deny(table, voice, connect=True)
    await table.env.settle()
    assert "Connect" in warnings(table.mod)[0].content


async def test_an_opening_in_a_thread_says_how_to_wake_it(war):
    war.env.backend.create_thread(war.channel.id, "front", war.mod.id)
    [thread] = war.channel.threads
    await war.start(thread, name="Second", kind="freeform", players=(war.person("carol"), war.person("dave")))
    assert war.text(thread).count("Write in it to wake it") == 1
    assert "wake it" not in war.text()
