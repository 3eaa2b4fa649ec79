"""A message that is forwarded to the bot reads as if its text and files had been sent."""

import pytest

from tests.table import HOUR


async def forward(war, text="", attach=(), comment=""):
    """Alice forwards a message from a channel of her own."""
    notes, backend = war.guild.create_text_channel("notes"), war.env.backend
    source = backend.create_message(
        notes.id, war.alice.id, text, attachments=backend.store_attachments(notes.id, list(attach))
    )
    reference = {"type": 1, "channel_id": str(notes.id), "message_id": str(source.id)}
    await war.alice.member.user.send_dm(comment, reference=reference)


@pytest.mark.parametrize("missed", [False, True], ids=["live", "read back"])
async def test_forwarded_text_and_files_are_orders_and_the_comment_comes_after(war, missed):
    given = "U1 attack P7\nU2 attack P7", [("orders.txt", "U3 reserve São Telmo".encode("utf-16"))], "U2 recover"
    if missed:
        async with war.bot_down():
            await forward(war, *given)
            war.skip(HOUR)
    else:
        await forward(war, *given)
    await war.mod.slash("turn resolve", force=True)
    report = war.reports()[-1].content
    assert "1st Guards: attack Saltmarsh" in report
    assert "3rd Lancers: recover" in report
    assert "**reserve" in next(line for line in war.alice.dms_since(0).splitlines() if line.startswith("✅ `U3`"))


async def test_a_forward_needs_no_comment_and_its_bad_file_is_named(war):
    await forward(war, "U1 attack P7", [("map.png", b"\x89PNG")])
    receipt = war.alice.dms[-1].content
    assert "**attack Saltmarsh**" in receipt
    assert "png is a picture" in receipt
