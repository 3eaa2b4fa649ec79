from bot.rules.dice.stream import Dice
from bot.rules.files import read_toml
from bot.rules.forces import file
from bot.rules.ground.scenario_file import Scenario, SideEntry, UnitEntry
from bot.rules.kinds import built_in_scenario, set_up
from bot.rules.tables import standard_tables


def test_an_army_file_passes_over_every_key_that_a_scenario_has():
    for scenario, army in ((Scenario, file._File), (SideEntry, file._Side), (UnitEntry, file._Unit)):
        assert set(scenario.model_fields) == set(army.model_fields)


def test_an_invaders_army_is_imported_from_its_scenario():
    text = built_in_scenario("first-landing")
    army = file.read_army(text, "Invader", standard_tables(), Dice(b"x").stream("officers")).army
    assert [unit.name for unit in army.units] == [unit["name"] for unit in read_toml(text)["sides"][0]["units"]]
    assert "invader =" not in file.as_toml(army)


def test_an_army_is_imported_from_a_scenario_whose_battles_are_at_the_table():
    def crown(text):
        return file.read_army(text, "Crown", standard_tables(), Dice(b"x").stream("officers")).army

    by_dice = built_in_scenario("kessar")
    at_table = f'battles = "table"\ntable_points = 500\n{by_dice}'
    _, war = set_up(at_table, standard_tables())
    assert war.battles == "table"
    assert crown(at_table) == crown(by_dice)
    assert [unit.name for unit in crown(at_table).units] == [unit.name for unit in war.units_of(0)]
