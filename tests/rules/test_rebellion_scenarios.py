"""A rebellion's scenario: written, rolled, edited in its lobby, and renamed."""

import gzip
import json
from pathlib import Path

import pytest

from bot.rules import kinds, proof, set_up
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.kind import Edit
from bot.rules.rebellion import rolled
from bot.rules.rebellion.war import GOVERNMENT, REBELS
from bot.rules.tables import standard_tables
from tests.rules.rebels import BEFORE_THE_WAR, KIND, Scene, month


def lobby(scenario=None, sides=None, seed=b"lobby"):
    return set_up.first("rebellion", scenario, sides, standard_tables(), Dice(seed))


def edited(made, *edits):
    for edit in edits:
        made = set_up.edited(made, Edit(*edit.split("|")), b"edit").set_up
    return made


def from_its_file(made):
    return kinds.set_up(set_up.as_file("rebellion", made.scenario, with_secrets=False), standard_tables())[1]


def test_a_rolled_sector_has_its_own_names_and_strengths_and_its_file_makes_it_again():
    first, second = (lobby("random", seed=seed) for seed in (b"1", b"2"))
    for key in ("colonies", "guards", "outposts", "shipyards"):
        assert first.scenario[key] != second.scenario[key]
    assert (first.state.temperament, from_its_file(first)) == ("hidden", first.state)


def test_the_rebels_know_a_rolled_colonys_strength_at_peace():
    war = lobby("random").state
    assert [each.guard for each in KIND.known(war, REBELS).regions.values()] == [e.guard for e in war.regions.values()]
    assert "in peace: guard" in str(KIND.briefing(KIND.known(Scene(war).play().war, REBELS), REBELS))


def test_every_name_that_can_be_rolled_can_be_ordered():
    for name in rolled.COLONIES:
        assert month().region("C4", name=name).fleet("Rim", 9).read(f"F1 attack the {name}").orders["F1"].targets
    for name in (*rolled.RIMS, *rolled.EDGES):
        assert month(edge=f"the {name}").fleet("Rim", 9).read(f"F1 go to the {name}").orders["F1"].targets == ("Edge",)


def test_a_reroll_keeps_the_sides_and_the_options():
    made = edited(lobby("random"), "war|difficulty|Hard", "war|add side|Miners", "Rebels|budget|6000")
    assert not made.recipe.by_hand
    war = set_up.rerolled(made, None, b"again").state
    assert (war.difficulty, war.sides, war.budget) == ("hard", ("Rebels", "Government", "Miners"), 6000)
    assert war.regions != made.state.regions


@pytest.mark.parametrize(
    ("typed", "sides"),
    [
        ("Free Worlds, Hegemony", ("Free Worlds", "Hegemony")),
        ("Red, Gold and Hegemony", ("Red", "Hegemony", "Gold")),
        ("The Government, Red, Gold", ("Red", "The Government", "Gold")),
    ],
)
def test_of_named_sides_the_government_is_the_one_that_says_so_or_else_the_last(typed, sides):
    assert lobby(sides=typed).state.sides == sides


def test_a_file_sets_all_that_the_lobby_can():
    text = """kind = "rebellion"
    sides = ["Rebels", "Miners", "Government"]
    difficulty = "Easy"
    temperament = "wary"
    rim = "The Marches"
    shipyards = ["b2", "Colony C1"]
    guards = { C4 = 40 }
    outposts = { C4 = 26 }
    starbases = { C4 = 2 }
    """
    edits = ["war|add side|Miners, Spare,", "Spare|remove|", "war|level|easy", "war|temperament|wary"]
    edits += ["Rim|name|The Marches", "B1|trait|none", "D4|trait|none", "B2|trait|shipyard"]
    made = edited(lobby('kind = "rebellion"'), *edits, "C4|guard|40", "C4|outpost|26", "C4|starbases|2")
    assert made.state == lobby(text).state == from_its_file(made)
    region = made.state.regions["C4"]
    assert (region.guard.count, region.outpost.size, len(region.bases)) == (40, 26, 2)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('difficulty = "brutal"', "Choose easy, normal or hard"),
        ('rim = "The Edge"', "would be read as part of an order"),
        ('rim = "Eden"\ncolonies = { A1 = "Eden" }', "Two places are named"),
        ('shipyards = ["B1"]\npopulous = ["B1"]', "not both"),
        ("guards = { E9 = 5 }", 'There is no region "E9"'),
        ('sides = ["a", "b", "c", "d"]\nallies = ["e", "f", "g", "h"]', "at most 6 rebel commands"),
    ],
)
def test_a_bad_key_is_refused_with_its_cause(lines, cause):
    with pytest.raises(Refusal, match=cause):
        lobby(f'kind = "rebellion"\n{lines}')


def test_every_name_can_be_changed_in_play_and_the_old_ones_are_gone_from_every_screen():
    war = month(1).fleet("Rim", 60).fleet("Edge", 60).war
    names = {"Rim": "Tortuga", "the edge": "The Long Dark", "F1": "Night Watch", "Side: Government": "Hegemony"}
    for target, name in names.items():
        war = KIND.edit(war, Edit(target, "name", name)).state
    scene = Scene(war)
    orders = scene.read("Night Watch move to the Long Dark\nF2 move Tortuga").orders
    assert proof.orders_text(orders) == "F1 move Edge; F2 move Rim"
    assert KIND.edit(war, Edit("Night Watch", "place", "the long dark")).state.fleets["F1"].at == "Edge"
    after = scene.play("F1 move Edge\nF2 move Rim")
    refusals = [each.reason for each in scene.read("F1 attack A1\nF2 recall 1").refused]
    menus = [(each.label, each.hint) for code in ("F1", "F2") for each in KIND.choices(war, REBELS, (code,), {})]
    views = [KIND.briefing(war, side).sections for side in (REBELS, GOVERNMENT)]
    shown = str([after.report, refusals, menus, views, KIND.view(war).sections, KIND.rules(war)])
    assert [old for old in ("Rim", "Edge", "1st Fleet") if old in shown] == []
    assert "move to the Long Dark" in after.report


def test_a_war_of_0_2_0_goes_on_at_easy_and_its_lobby_is_as_a_new_one():
    path = Path(__file__).parents[1] / "formats/0.2.0/midwar-rebellion.json.gz"
    links = json.loads(gzip.decompress(path.read_bytes()))["links"]
    first, *_, last = (KIND.form.load(link["entry"]["known"]) for link in links if "known" in link["entry"])
    assert (last.budget, last.difficulty) == (None, "easy")
    assert (
        Scene(first).change(launched=(0, 0)).war == Scene(KIND.known(BEFORE_THE_WAR, None)).change(launched=(0, 0)).war
    )
