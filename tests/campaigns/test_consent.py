"""What a moderator who has played can do only with the other sides' agreement."""

import pytest

from tests.privacy.test_privacy import erase
from tests.rebellions import record_of, resolve
from tests.tools.test_army import manager


async def undo(table):
    return (await table.mod.press(await table.mod.slash("turn undo"), "Reopen")).text


async def playing_the_rebels(table):
    await table.start(kind="rebellion", sides=("Rebels", "Government"), players=(table.mod, table.bob))
    await resolve(table, 2)


@pytest.mark.parametrize("has_sat", [True, False])
async def test_a_moderator_who_has_left_his_seat_or_plays_by_proxy_cannot_undo_alone(table, has_sat):
    await table.start(players=(table.mod if has_sat else table.alice, table.bob))
    if has_sat:
        await table.mod.slash("campaign leave")
    else:
        await table.mod.slash("mod proxy", side="Crown", orders="U1 attack P5")
    await resolve(table, 3)
    assert "asked every other side" in await undo(table)
    assert "is undone" not in table.text()


async def test_an_erased_player_is_not_taken_for_a_moderator_who_was_there_all_along(war):
    await resolve(war)
    await erase(war.alice)
    assert "Turn 1 is undone" in await undo(war)


async def test_an_erased_player_who_takes_the_campaign_over_cannot_undo_alone(table):
    admin = manager(table)
    await table.start(players=(admin, table.bob))
    await resolve(table)
    await erase(admin)
    asked = await admin.press(await admin.slash("turn undo"), "Reopen")
    assert "cannot tell" in asked.text and "A moderator has played" not in table.text()


async def test_someone_who_answers_for_two_sides_is_pinged_and_asked_once(table):
    await table.start(kind="freeform", sides=("Red", "Blue", "Green"), players=(table.mod, table.bob, table.alice))
    await table.alice.slash("campaign leave")
    await table.bob.slash("campaign join", side="Green")
    await resolve(table)
    await table.mod.slash("turn open")
    await erase(table.alice)
    await table.mod.press(await table.mod.slash("turn undo"), "Reopen")
    assert table.posts()[-1].content.count(table.bob.mention) == 2
    await table.bob.press(table.posts(), "Agree")
    assert "Turn 1 is undone" in table.text()


@pytest.mark.parametrize("answer", ["Agree", "Refuse"])
async def test_an_edit_that_would_show_a_playing_moderator_more_waits_for_the_other_side(table, answer):
    await playing_the_rebels(table)
    for field, value in (("crews", "5"), ("comms", "no"), ("pickets", "1"), ("comms", "yes")):
        reply = await table.mod.slash("mod edit", target="Side: Rebels", field=field, value=value)
        assert ("asked the sides" if value == "yes" else "Done") in reply.text
    assert "G1" not in (await table.mod.slash("campaign board")).text
    await table.bob.press(table.posts(), answer)
    assert ("G1" in (await table.mod.slash("campaign board")).text) == (answer == "Agree")
    assert sum(link["entry"]["type"] == "edit" for link in (await record_of(table))["links"]) == 3 + (answer == "Agree")


@pytest.mark.parametrize("way", ["invites himself", "unseats the player first"])
async def test_a_playing_moderator_needs_consent_to_change_sides_where_there_are_secrets(table, way):
    await playing_the_rebels(table)
    if way == "unseats the player first":
        await table.mod.slash("mod seat", side="Government", computer=True)
    await table.seat("Government", table.mod)
    assert "wants to change sides" in table.posts()[-1].content
    await resolve(table)
    assert "settled" in (await table.bob.press(table.posts(), "Agree")).text
    assert "G1" not in (await table.mod.slash("campaign board")).text


async def test_a_change_of_side_that_lapsed_can_be_asked_for_again(table):
    await playing_the_rebels(table)
    await table.mod.slash("campaign join", side="Government")
    await resolve(table)
    await table.mod.slash("campaign join", side="Government")
    await table.bob.press(table.posts(), "Agree")
    await resolve(table)
    assert "G1" in (await table.mod.slash("campaign board")).text


async def test_rulings_of_an_undone_turn_are_marked(table):
    await table.start(kind="freeform")
    await resolve(table)
    await table.mod.slash("mod ruling", text="The ford falls.")
    await table.mod.slash("turn open")
    await table.mod.slash("mod ruling", text="You find gold.", side="Crown")
    await undo(table)
    await resolve(table)
    await table.mod.slash("mod ruling", text="The ford holds.")
    posts = [post for turn in (1, 2) for post in (await table.alice.slash("campaign history", turn=turn)).messages]
    marked = {
        word: "(undone)" in post.content
        for post in posts
        for word in ("falls", "holds", "gold")
        if word in post.content
    }
    assert marked == {"falls": True, "holds": False, "gold": True}


async def test_ending_and_undoing_both_say_that_an_undo_brings_the_campaign_back(war):
    assert "cannot be brought back" in (await war.mod.slash("mod end")).text
    await resolve(war)
    question = await war.mod.slash("mod end")
    assert "for good" not in question.text and "brings it back" in question.text
    await war.mod.press(question, "End the campaign")
    assert "An undo brings it back" in (await war.mod.slash("turn undo")).text
    await undo(war)
    assert "brings the campaign back from its end" in war.text()
