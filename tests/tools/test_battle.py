import re

import pytest

from tests.table import files
from tests.test_docs import check_dice


async def log_of(reply):
    return (await files(reply.message))["battle-log.txt"].decode()


async def test_a_skirmish_gives_the_outcome_the_losses_and_dice_that_can_be_checked(table, tmp_path):
    fought = await table.alice.slash(
        "battle skirmish",
        attacker="Thirty infantry (skill 3) + 2x tanks",
        surprised="defender",
        ask_surrender=True,
        government_morale="defender",
        rescued="attacker",
        attacker_modifier=2,
        attacker_withdraws=60,
    )
    assert not fought.private
    for words in (
        "## The attacker wins",
        "The defender surrenders after 1 round.",
        "**Attacker** · 30 infantry and 2 tanks, skill 3",
        "+1 (-1 a rescued army, +2 the moderator's ruling) · withdraws at 60% losses",
        "+1 for known rebel defeats · caught asleep",
        "Surrendered: ",
        "-# Unofficial house rules",
    ):
        assert words in fought.text
    assert re.search(r"^Lost: .*\nLeft: .*, skill 4", fought.text, re.M)
    log = await log_of(fought)
    checked = check_dice(tmp_path, log, re.search(r"seed hash: (\w+)", log)[1])
    assert re.fullmatch(r"All [1-9]\d+ rolls are right.\n", checked.stdout), checked.stderr


async def test_a_quick_battle_needs_no_options_and_has_fresh_dice_each_time(table):
    first, second = [await log_of(await table.alice.slash("battle quick")) for _ in range(2)]
    assert " wins. " in first
    assert first.split("seed: ")[1] != second.split("seed: ")[1]


async def test_a_quick_battles_odds_are_exact(table):
    given = {"attacker_skill": 1, "attacker_tech": 9, "air_vs_fort": "attacker", "infantry_vs_fort": "attacker"}
    odds = await table.alice.slash("battle quick", odds=True, untrained="attacker", **given)
    assert "The attacker wins: **67.7% (21/31)**" in odds.text
    assert "exact" in odds.text
    assert not await files(odds.message)


async def test_a_fleet_battle_shows_every_modifier_in_a_campaigns_channel_too(war):
    fought = await war.spectator.slash(
        "battle fleet",
        attacker="2 fleets, 35 fighters",
        deep_space=True,
        tactics="attacker",
        veteran="attacker",
        attacker_tech=10,
        stealth="attacker",
        sensors_upgraded=True,
        attacker_hunts=2,
        orbital_craft="defender",
        no_surrender="defender",
    )
    assert not fought.private
    assert "+9 (+4 a veteran commander, +2 tech level 10, +1 stealth against upgraded sensors, +2 tr" in fought.text
    assert "+0 (+4 a Government commander, -4 orbital defence craft away from a planet)" in fought.text
    assert "Lost: 1 heavy, 4 medium, 20 light\nLeft: nothing" in fought.text
    assert "5 fighters stay out" in fought.text
    assert "Initiative" in await log_of(fought)


async def test_a_starbase_that_stands_is_described_in_full(table):
    fought = await table.alice.slash("battle starbase", attacker="Government fleet", damage=81_352, torpedoes=20)
    for words in (
        "The starbase is retaken without harm after 1 round.",
        "Starbase: 81,352 points (81%) of damage, 14 torpedoes left",
        "Wrecked: 24 heavy guns, 48 light guns and 8 launchers",
        "Explosion chance: 24% a round",
        "Repair: structure 81 weeks, weapons 80 weeks",
    ):
        assert words in fought.text


async def test_rebels_destroy_a_starbase_or_spare_it(table):
    silenced = await table.alice.slash("battle starbase", attacker="picket", spies="before the war")
    assert "Lost: nothing" in silenced.text
    assert "Starbase exploded: at " in silenced.text
    spared = await table.alice.slash("battle starbase", attacker="4 fleets", defender="picket, base", spare_base=True)
    assert "left for the boarders" in spared.text
    assert "Starbase: undamaged" in spared.text


async def test_sampled_odds_state_their_sample_and_typical_losses(table):
    odds = await table.alice.slash("battle starbase", attacker="100 ships", defender="the capital", odds=True)
    assert 35 <= int(re.search(r"The attacker wins: \*\*(\d+)%", odds.text)[1]) <= 70
    assert re.search(r"From \d+ trial battles", odds.text)
    assert re.search(r"Typical losses: \d+ of 100 ships", odds.text)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"attacker": "80 marines skill 3", "technicians_skill": 10}, "The base is taken"),
        ({"attacker": "80 marines", "attacker_skill": 9, "command_crew": False}, "no command crew was sent"),
        ({"attacker": "10 marines", "route": "sweep the whole base"}, "The boarders are repelled"),
        ({"attacker": "boarding party", "spies": "before the war"}, "no patrols"),
        ({"attacker": "boarding party", "spies": "during the war", "recaptured": True}, "has no spies"),
        ({"attacker": "boarding party", "defender": "40 marines skill 2"}, "they meet 40 marines skill 2"),
        ({"attacker": "30 marines", "odds": True}, "The base blows up: **"),
    ],
)
async def test_boarding(table, given, words):
    assert words in (await table.alice.slash("battle boarding", **given)).text


async def test_a_refusal_is_private_and_typed_text_stays_text(table):
    refused = await table.alice.slash("battle fleet", attacker="20 light crusers")
    assert refused.private
    assert "Did you mean cruiser?" in refused.text
    assert not table.posts()
    fought = await table.alice.slash("battle quick", attacker="**raiders** ||x||")
    assert "\\*\\*raiders\\*\\* \\|\\|" in fought.text


async def test_the_largest_battle_fits_one_message(table):
    fought = await table.alice.slash(
        "battle starbase",
        attacker="20 fleets, 30 carriers, 3 fighters, 5 scouts",
        defender="20 Government fleets, 5 bases, 5 capital bases, 30 cannon, 10 platforms",
        damage=70_000,
    )
    assert len(fought.messages) == 1


async def test_presets_are_suggested_alone_or_after_what_was_typed(table):
    suggestions = table.alice.suggestions
    assert await suggestions("battle skirmish", "attacker") == ["raiders", "standard outpost"]
    assert await suggestions("battle fleet", "attacker", "10 ships, pic") == ["10 ships, picket"]
    assert await suggestions("battle fleet", "attacker", "2 dou") == ["2 double fleet"]
    assert (await suggestions("battle fleet", "attacker", "2 fleet"))[0] == "2 fleet"
    assert await suggestions("battle fleet", "attacker", "picket, " * 20) == []
    assert "the capital" in await suggestions("battle starbase", "defender", "cap")
    assert "standard starbase" in await suggestions("battle boarding", "defender")


async def test_a_force_in_plain_words_is_fought_as_it_was_meant(table):
    fought = await table.alice.slash(
        "battle boarding", attacker="boarding party minus 20 marines", defender="capital starbase with 50 marines"
    )
    assert "60 marines skill 3" in fought.text
    assert "50 marines skill 5" in fought.text


async def test_a_skill_in_doubt_is_asked_about_unless_an_option_settles_it(table):
    asked = await table.alice.slash("battle skirmish", attacker="10 infantry, a pair of tanks skill 5")
    assert asked.private
    assert "the skill of the infantry" in asked.text
    fought = await table.alice.slash(
        "battle skirmish", attacker="10 infantry, a pair of tanks skill 5", attacker_skill=2
    )
    assert "10 infantry and 2 tanks, skill 2" in fought.text


async def test_victors_of_the_highest_skill_can_fight_again(table):
    for command, attacker in (("skirmish", "40 infantry skill 10"), ("boarding", "900 marines skill 10")):
        defender = {"defender": "1 infantry"} if command == "skirmish" else {}
        fought = await table.alice.slash(f"battle {command}", attacker=attacker, **defender)
        assert fought.text.count("skill 10") >= 2
        assert "skill 11" not in fought.text
